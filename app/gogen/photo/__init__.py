"""Reading a Gogen from a picture. `reader` runs these steps in the worker:

1. `lattice` grows outlines of one size into rows and columns, under six thresholds. `grids` keeps those that
   are 5×5 and whose empty cells have `outlines`.
2. `deskew` undoes the tilt of the whole page, by the cells' homography, and `upright` picks the quarter turn.
3. `cells` reads the givens, `lines` the words, and `lists` which of the words stand together.
4. Each letter and word has `candidates`, each with a *cost*: minus the logarithm of its chance.
5. `search` takes the cheapest candidates with which the puzzle solves. A rival that also solves is a doubt,
   and `attempt` puts the corrections and the doubts in the `transcript`.

The server imports only `client` and `transcript`. tests/gogen/drawn draws pictures to try it on: tune on its
`tuning` pool, and leave `held_back` to the benchmark.
"""
