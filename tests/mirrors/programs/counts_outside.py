import os
import sys
from pathlib import Path
from typing import NamedTuple


class Beam(NamedTuple):
    x: int
    y: int
    dx: int
    dy: int


def successors(room, beam):
    x, y = beam.x + beam.dx, beam.y + beam.dy
    if x not in range(len(room[0])) or y not in range(len(room)):
        return
    match room[y][x], beam.dx:
        case "/", _:
            yield Beam(x, y, -beam.dy, -beam.dx)
        case "\\", _:
            yield Beam(x, y, beam.dy, beam.dx)
        case ("|", 1 | -1) | ("-", 0):
            yield Beam(x, y, beam.dy, beam.dx)
            yield Beam(x, y, -beam.dy, -beam.dx)
        case _:
            yield Beam(x, y, beam.dx, beam.dy)


def reach(room, first):
    beams, fresh = {first}, [first]
    while fresh:
        for beam in successors(room, fresh.pop()):
            if beam not in beams:
                beams.add(beam)
                fresh.append(beam)
    return {(beam.x, beam.y) for beam in beams}


room = Path(sys.argv[1]).read_text().splitlines()
n = len(room)
spots = reach(room, Beam(-1, 0, 1, 0))
if os.environ.get("SHOW_MAP"):
    for y in range(n):
        print("".join("#" if (x, y) in spots else "." for x in range(n)))
firsts = [Beam(-1, i, 1, 0) for i in range(n)] + [Beam(n, i, -1, 0) for i in range(n)]
firsts += [Beam(i, -1, 0, 1) for i in range(n)] + [Beam(i, n, 0, -1) for i in range(n)]
print(f"\033[1m2023-16 (a)\033[0m \033[32m{len(spots)}\033[0m")
print(f"\033[1m2023-16 (b)\033[0m \033[32m{max(len(reach(room, first)) for first in firsts)}\033[0m")
