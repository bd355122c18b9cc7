"""Gridlight: a visualiser for mirror grids and Gogen puzzles."""
