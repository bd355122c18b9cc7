"""Gridlight: solves grid puzzles, and shows why the answer is what it is."""
