"""Why a day 16 program is wrong: from one output that was pasted into Check, or from a search over many runs.

    output/         the one reader of what a program prints
    finding.py      the one record of what was found, and wording.py its sentences
    source.py       tells a program from what it prints, here and for the pages

    leads.py          Check: the mistakes that give one output
    comparison.py     Check: their map beside the true one
    witness_grids.py  Check: small grids that show a mistake, or tell several apart

    runs.py         a *run* is the program on one grid, and an *outcome* is a run, judged
    probe.py        the first runs: does it read the grid, and which numbers are its answers
    search.py       climbs the ladder of grids.py to a fault, and has it named and shrunk
    line_ends.py  naming.py  patterns.py  shrink.py
    terminal/       gridlight test: the runner that starts processes
    replay.py       the runner for a browser, which answers from the records of its runs

This file imports nothing, so that `--help` stays instant.
"""
