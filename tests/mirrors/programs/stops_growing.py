import os
from pathlib import Path

layout = Path("input.txt").read_text().strip().split("\n")
size = len(layout)


def advance(beam):
    x, y, vx, vy = beam
    tile = layout[y][x]
    if tile == "|" and vx != 0:
        return [(x, y - 1, 0, -1), (x, y + 1, 0, 1)]
    if tile == "-" and vy != 0:
        return [(x - 1, y, -1, 0), (x + 1, y, 1, 0)]
    if tile == "/":
        vx, vy = -vy, -vx
    if tile == "\\":
        vx, vy = vy, vx
    return [(x + vx, y + vy, vx, vy)]


beams = {(0, 0, 1, 0)}
energized = set()
while True:
    before = len(energized)
    energized |= {(x, y) for x, y, _, _ in beams}
    if len(energized) == before:
        break
    beams = {new for beam in beams for new in advance(beam) if 0 <= new[0] < size and 0 <= new[1] < size}

if os.environ.get("SHOW_MAP"):
    for y in range(size):
        print("".join("#" if (x, y) in energized else "." for x in range(size)))
print(f"There are {len(energized)} energized tiles")
