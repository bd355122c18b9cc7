"""Reading a Gogen from a picture.

`lattice` finds 5×5 grids by their cells' outlines, and `flat` undoes the tilt. `cells` reads the givens,
`lines` the words, and `lists` which of them stand together. Each letter and word comes as *options*, each
with a *cost*: minus the logarithm of its chance. `checksum` takes the cheapest options with which the puzzle
solves, `verdict` says what is doubtful, and `reader` runs all this in the worker.

The server imports only `asking`, and `sighting`, which is the result.
"""
