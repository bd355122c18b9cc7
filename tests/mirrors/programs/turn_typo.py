import os
import sys
from enum import Enum
from pathlib import Path


class Way(Enum):
    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)


BOUNCE = {
    ("/", Way.RIGHT): [Way.UP],
    ("/", Way.LEFT): [Way.DOWN],
    ("/", Way.UP): [Way.RIGHT],
    ("/", Way.DOWN): [Way.LEFT],
    ("\\", Way.RIGHT): [Way.DOWN],
    ("\\", Way.LEFT): [Way.UP],
    ("\\", Way.UP): [Way.RIGHT],
    ("\\", Way.DOWN): [Way.RIGHT],
    ("|", Way.RIGHT): [Way.UP, Way.DOWN],
    ("|", Way.LEFT): [Way.UP, Way.DOWN],
    ("-", Way.UP): [Way.LEFT, Way.RIGHT],
    ("-", Way.DOWN): [Way.LEFT, Way.RIGHT],
}


class Contraption:
    def __init__(self, text):
        self.rows = text.splitlines()
        self.size = len(self.rows)

    def energized(self, x, y, way):
        states = {(x, y, way)}
        work = [(x, y, way)]
        while work:
            x, y, way = work.pop()
            for out in BOUNCE.get((self.rows[y][x], way), [way]):
                state = (x + out.value[0], y + out.value[1], out)
                if state[0] in range(self.size) and state[1] in range(self.size) and state not in states:
                    states.add(state)
                    work.append(state)
        return {(x, y) for x, y, _ in states}

    def entries(self):
        for i in range(self.size):
            yield 0, i, Way.RIGHT
            yield self.size - 1, i, Way.LEFT
            yield i, 0, Way.DOWN
            yield i, self.size - 1, Way.UP


c = Contraption(Path(sys.argv[1]).read_text())
one = c.energized(0, 0, Way.RIGHT)
if os.environ.get("SHOW_MAP"):
    for y in range(c.size):
        print("".join("#" if (x, y) in one else "." for x in range(c.size)))
print({"part1": len(one), "part2": max(len(c.energized(*e)) for e in c.entries())})
