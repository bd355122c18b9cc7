"""Testing a day 16 program: from its runs so far to the next grids to try, or to a finding.

    runs.py      a *run* is the program on one grid, and an *outcome* is a run that has been judged
    probe.py     makes the first runs: does it read the grid, and which numbers are its answers?
    search.py    climbs the ladder of grids.py to a fault, and has the fault named and shrunk
    finding.py   holds what was found, and wording.py its sentences
    terminal/    runs the program in a process, for `gridlight test`
    replay.py    answers from the records of runs that a browser has made

This file imports nothing, so that `--help` stays instant.
"""
