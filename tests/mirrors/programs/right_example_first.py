import os
from pathlib import Path

SAMPLE = r""".|...\.... |.-.\..... .....|-... ........|. ..........
.........\ ..../.\\.. .-.-/..|.. .|....-|.\ ..//.|...."""


def lit(grid, z, dz):
    beams, seen = [(z, dz)], set()
    while beams:
        z, dz = beams.pop()
        while z in grid and (z, dz) not in seen:
            seen.add((z, dz))
            if grid[z] in "/\\":
                dz = dz.conjugate() * (1j if grid[z] == "\\" else -1j)
            elif grid[z] == ("|" if dz.real else "-"):
                dz *= 1j
                beams.append((z - dz, -dz))
            z += dz
    return {z for z, _ in seen}


for name, text in ("sample", SAMPLE), ("input", Path("input.txt").read_text()):
    grid = {x + y * 1j: t for y, line in enumerate(text.split()) for x, t in enumerate(line)}
    if name == "input" and os.environ.get("SHOW_MAP"):
        on = lit(grid, 0j, 1 + 0j)
        for y, line in enumerate(text.split()):
            print("".join(".#"[x + y * 1j in on] for x in range(len(line))))
    entries = [(z, dz) for z in grid for dz in (1 + 0j, -1 + 0j, 1j, -1j) if z - dz not in grid]
    print(name)
    print("  Part 1:", len(lit(grid, 0j, 1 + 0j)))
    print("  Part 2:", max(len(lit(grid, *entry)) for entry in entries))
