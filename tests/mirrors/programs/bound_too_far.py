import os
from pathlib import Path

with Path("input.txt").open() as fh:
    area = fh.read().split()


def inside(r, c):
    return 0 <= r <= len(area) and 0 <= c < len(area[0])


def main():
    beams, log = [(0, 0, 0, 1)], []
    for r, c, dr, dc in beams:
        if not inside(r, c) or (r, c, dr, dc) in log:
            continue
        log.append((r, c, dr, dc))
        if area[r][c] == "." or area[r][c] == "-|"[abs(dr)]:
            beams.append((r + dr, c + dc, dr, dc))
            continue
        if area[r][c] != "/":
            beams.append((r + dc, c + dr, dc, dr))
        if area[r][c] != "\\":
            beams.append((r - dc, c - dr, -dc, -dr))
    touched = {entry[:2] for entry in log}
    if os.environ.get("SHOW_MAP"):
        for r in range(len(area)):
            print("".join("#" if (r, c) in touched else "." for c in range(len(area))))
    print("Total:", len(touched))


main()
