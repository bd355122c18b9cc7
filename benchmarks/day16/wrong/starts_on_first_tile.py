# day 16 part 1
# example gives 46 but my real answer is too low??

with open("input.txt") as f:
    grid = [l.strip() for l in f]

moves = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}
beams = [(0, 0, "E")]
seen = {(0, 0, "E")}

while beams:
    r, c, d = beams.pop()
    nr = r + moves[d][0]
    nc = c + moves[d][1]
    if nr < 0 or nc < 0 or nr >= len(grid) or nc >= len(grid[0]):
        continue
    nxt = grid[nr][nc]
    # print(nr, nc, d, nxt)
    if nxt == "/":
        new = [{"N": "E", "E": "N", "S": "W", "W": "S"}[d]]
    elif nxt == "\\":
        new = [{"N": "W", "W": "N", "S": "E", "E": "S"}[d]]
    elif nxt == "|" and d in "EW":
        new = ["N", "S"]
    elif nxt == "-" and d in "NS":
        new = ["E", "W"]
    else:
        new = [d]
    for n in new:
        if (nr, nc, n) not in seen:
            seen.add((nr, nc, n))
            beams.append((nr, nc, n))

tiles = set()
for r, c, d in seen:
    tiles.add((r, c))

# for r in range(len(grid)):
#     print("".join("#" if (r, c) in tiles else "." for c in range(len(grid[0]))))
print(len(tiles))
