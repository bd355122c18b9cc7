grid = open("input.txt").read().split()
size = len(grid)


def energized(start):
    seen, beams = set(), [start]
    while beams:
        row, col, down, right = beams.pop()
        if not (0 <= row < size and 0 <= col < size):
            continue
        if (row, col) in seen:
            continue
        seen.add((row, col))
        tile = grid[row][col]
        if tile == "/":
            ways = [(-right, -down)]
        elif tile == "\\":
            ways = [(right, down)]
        elif (tile == "|" and right) or (tile == "-" and down):
            ways = [(right, down), (-right, -down)]
        else:
            ways = [(down, right)]
        beams += [(row + d, col + r, d, r) for d, r in ways]
    return len(seen)


starts = []
for i in range(size):
    starts += [(i, 0, 0, 1), (i, size - 1, 0, -1)]
    starts += [(0, i, 1, 0), (size - 1, i, -1, 0)]
print("Part 1:", energized(starts[0]))
print("Part 2:", max(map(energized, starts)))
