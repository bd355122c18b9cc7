"""Mirror grids (Advent of Code 2023, day 16).

`grid` has the vocabulary, `beam` follows one start and `scan` all of them. `layers` colours the tiles for a
`picture`, which `poster`, `raster` and `film` export. `check` and `tester` find a program's `mistakes`.
"""
