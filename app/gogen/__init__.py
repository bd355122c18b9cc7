"""Gogen: fit A to Y into a 5×5 grid, so that each word can be traced through touching cells.

`puzzle` has the vocabulary, `solve` the search, and `repair` the fixes for slips in copying. `explain`
reasons as a person would, and `play` makes hints of that reasoning. `setting` makes new puzzles.
"""
