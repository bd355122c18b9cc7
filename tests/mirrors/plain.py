"""The plain search that the fast code is checked and timed against. It shares nothing with app/."""

from collections import deque


def onward(symbol, down, right):
    if symbol == "/":
        return [(-right, -down)]
    if symbol == "\\":
        return [(right, down)]
    if symbol == "|" and right:
        return [(-1, 0), (1, 0)]
    if symbol == "-" and down:
        return [(0, -1), (0, 1)]
    return [(down, right)]


def starts(rows):
    """Map each start's name to its first (row, column, down, right)."""
    height, width = len(rows), len(rows[0])
    return (
        {f"top-{c + 1}": (0, c, 1, 0) for c in range(width)}
        | {f"bottom-{c + 1}": (height - 1, c, -1, 0) for c in range(width)}
        | {f"left-{r + 1}": (r, 0, 0, 1) for r in range(height)}
        | {f"right-{r + 1}": (r, width - 1, 0, -1) for r in range(height)}
    )


def search(rows, first):
    """Return the step at which the beam reaches each (row, column, down, right)."""
    steps = {first: 1}
    queue = deque([first])
    while queue:
        row, column, down, right = state = queue.popleft()
        for new_down, new_right in onward(rows[row][column], down, right):
            following = (row + new_down, column + new_right, new_down, new_right)
            if 0 <= following[0] < len(rows) and 0 <= following[1] < len(rows[0]) and following not in steps:
                steps[following] = steps[state] + 1
                queue.append(following)
    return steps


def energized(rows, first):
    return {(row, column) for row, column, _, _ in search(rows, first)}


def scan(rows):
    return {name: len(energized(rows, first)) for name, first in starts(rows).items()}


def cores(rows):
    """For each loop that a start reaches, return the tiles that it energizes and those starts' names."""
    reached = {name: set(search(rows, first)) for name, first in starts(rows).items()}
    onward_from = {state: set(search(rows, state)) for state in set().union(*reached.values())}
    loops = {
        frozenset(other for other in following if state in onward_from[other])
        for state, following in onward_from.items()
    }
    return [
        (energized(rows, state), {name for name, states in reached.items() if state in states})
        for state in (min(loop) for loop in loops if len(loop) > 1)
    ]
