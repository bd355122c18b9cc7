"""Mirror grids (Advent of Code 2023, day 16)."""
