"""Mending a wrong program: try small edits of its source, and prove one by running it.

    edit.py     an *edit* is one small change to a file, and a *fix* is up to four that are proved together
    trial.py    a *case* is a grid with its answers, and a *result* is how an edited copy did on one
    bench.py    runs the copies against the clock, and tells the host how it goes
    search.py   chooses the edits to try
    proof.py    makes sure of a fix, and wording.py has the sentences about it
    polish.py   makes a fix as small and as plain as it can be
    python/     makes Python's edits, and runs its copies. Nothing else here knows a language

This runs in the program's own interpreter: the user's in a terminal, and Pyodide in a browser. So it needs
only Python 3.9 and its standard library, as do the two modules of `check` with which it reads the answers.
"""
