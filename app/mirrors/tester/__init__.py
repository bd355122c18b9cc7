"""Testing a day 16 program: from its runs so far to the next grids to try, or to a finding.

    runs.py      a *run* is the program on one grid, and an *outcome* is a run that has been judged
    grids.py     the grids to try; the *ladder* is the list that every program gets
    probe.py     learns how to test the program: where its answers are, and what size and line ends it needs
    search.py    climbs the ladder to a fault, and shrinks it
    naming.py    names the mistake behind a fault, or else describes its pattern
    finding.py   holds what was found, and wording.py has its sentences
    mending.py   makes the job for mend/, which finds a wrong line and proves a fix

The search starts no process. It asks a `Runner` for each run, and there are two:

    terminal/    runs the program in a process, for `gridlight test`
    replay.py    answers from the records of runs that a browser has made

This file imports nothing, so that `--help` stays instant.
"""
