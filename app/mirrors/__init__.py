"""Mirror grids (Advent of Code 2023, day 16).

Read `grid` first, for the vocabulary. `beam` follows one start, and `scan` counts all the starts at once.
`layers` colours the tiles of a `picture`, which `poster` exports. `check` and `tester`
work out which of the known `mistakes` a user's program makes.
"""
