import os
from pathlib import Path

with (Path(__file__).resolve().parent / "input.txt").open() as file:
    lines = file.readlines()

height = len(lines)
width = len(lines[0])
RIGHT, DOWN, LEFT, UP = range(4)
DX = [1, 0, -1, 0]
DY = [0, 1, 0, -1]


def light(x, y, d):
    marks = [[0] * width for _ in range(height)]
    pending = [(x, y, d)]
    while pending:
        x, y, d = pending.pop()
        while 0 <= x < width and 0 <= y < height and not marks[y][x] & 1 << d:
            marks[y][x] |= 1 << d
            c = lines[y][x]
            if c == "\\":
                d ^= 1
            elif c == "/":
                d = 3 - d
            elif c == "|" and d in (LEFT, RIGHT):
                pending.append((x, y - 1, UP))
                d = DOWN
            elif c == "-" and d in (UP, DOWN):
                pending.append((x - 1, y, LEFT))
                d = RIGHT
            x += DX[d]
            y += DY[d]
    return marks


def total(marks):
    return sum(m > 0 for row in marks for m in row)


print(f"Loaded {height} rows of {width}")
if os.environ.get("SHOW_MAP"):
    for row in light(0, 0, RIGHT):
        print("".join("#" if m else "." for m in row))
print("Answer 1:", total(light(0, 0, RIGHT)))
scores = []
for y in range(height):
    scores += [total(light(0, y, RIGHT)), total(light(width - 1, y, LEFT))]
for x in range(width):
    scores += [total(light(x, 0, DOWN)), total(light(x, height - 1, UP))]
print("Answer 2:", max(scores))
