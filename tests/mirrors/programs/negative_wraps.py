import fileinput
import os

with fileinput.input() as lines:
    rows = [line.rstrip() for line in lines]


def run(start):
    visited = set()
    beams = [start]
    while beams:
        beam = beams.pop()
        if beam in visited:
            continue
        i, j, di, dj = beam
        try:
            cell = rows[i][j]
        except IndexError:
            continue
        visited.add(beam)
        if cell == "\\":
            beams.append((i + dj, j + di, dj, di))
        elif cell == "/":
            beams.append((i - dj, j - di, -dj, -di))
        elif cell == "-" and di:
            beams += [(i, j + 1, 0, 1), (i, j - 1, 0, -1)]
        elif cell == "|" and dj:
            beams += [(i + 1, j, 1, 0), (i - 1, j, -1, 0)]
        else:
            beams.append((i + di, j + dj, di, dj))
    return {b[:2] for b in visited}


first = run((0, 0, 0, 1))
if os.environ.get("SHOW_MAP"):
    picture = [["."] * len(row) for row in rows]
    for i, j in first:
        picture[i][j] = "#"
    print("\n".join(map("".join, picture)))
print("p1", len(first))
last = len(rows) - 1
best = 0
for k in range(len(rows)):
    for s in (k, 0, 0, 1), (k, last, 0, -1), (0, k, 1, 0), (last, k, -1, 0):
        best = max(best, len(run(s)))
print("p2", best)
