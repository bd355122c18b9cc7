"""Gogen: fit A to Y into a 5×5 grid, so that each word can be traced through touching cells."""
