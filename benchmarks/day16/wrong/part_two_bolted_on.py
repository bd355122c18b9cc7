import sys

sys.setrecursionlimit(30000)  # needed for the real input

inp = [x.strip() for x in open("input.txt").readlines()]
energised = set()
splitters_hit = set()


def beam(r, c, dr, dc):
    while 0 <= r < len(inp) and 0 <= c < len(inp[0]):
        energised.add((r, c))
        x = inp[r][c]
        if x == "/":
            dr, dc = -dc, -dr
        elif x == "\\":
            dr, dc = dc, dr
        elif x == "|" or x == "-":
            # loops can only happen through a splitter so only need to remember those
            if (r, c) in splitters_hit:
                return
            splitters_hit.add((r, c))
            if x == "|" and dc != 0:
                beam(r - 1, c, -1, 0)
                beam(r + 1, c, 1, 0)
                return
            if x == "-" and dr != 0:
                beam(r, c - 1, 0, -1)
                beam(r, c + 1, 0, 1)
                return
        r += dr
        c += dc


def attempt(r, c, dr, dc):
    energised.clear()
    splitters_hit.clear()
    beam(r, c, dr, dc)
    return len(energised)


print(attempt(0, 0, 0, 1))

###### PART 2 ######
scores = []
end = len(inp) - 1
for i in range(len(inp)):
    # left
    scores.append(attempt(i, 0, 0, 1))
    # right
    scores.append(attempt(i, end, 0, -1))
    # top
    scores.append(attempt(0, i, 1, 0))
    # bottom
    scores.append(attempt(end, i, 1, 0))
# scores.sort()
print(max(scores))
