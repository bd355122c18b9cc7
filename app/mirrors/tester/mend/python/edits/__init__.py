"""Every edit that is tried on Python. Each function here finds the places where one sort of slip may be.

    operators.py    an operator, an operand, a sign, or a 1
    literals.py     a number, a string, or an entry of a list
    names.py        one name or attribute for another, and two things in each other's place
    omissions.py    a call, a copy or a `strip` that was left out
    statements.py   a statement that is needless, missing, in the wrong place or of the wrong form
    visited.py      the set of visited states, and whatever else one start leaves to the next
    edges.py        the grid's bounds, and the starts

An edit's cost says how seldom its slip is met: about 1 for `<` in place of `<=`, and 5 for a long shot.
"""

from app.mirrors.tester.mend.python.edits import (
    edges,
    literals,
    names,
    omissions,
    operators,
    statements,
    visited,
)

MAKERS = [
    maker
    for module in (operators, literals, names, omissions, statements, visited, edges)
    for maker in module.MAKERS
]
