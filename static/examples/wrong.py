grid = open("input.txt").read().split()
height, width = len(grid), len(grid[0])


def energized(start):
    seen, beams = set(), [start]
    while beams:
        row, col, down, right = beams.pop()
        if not (0 <= row < height and 0 <= col < width):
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
for row in range(height):
    starts += [(row, 0, 0, 1), (row, width - 1, 0, -1)]
for col in range(width):
    starts += [(0, col, 1, 0), (height - 1, col, -1, 0)]
print("Part 1:", energized(starts[0]))
print("Part 2:", max(map(energized, starts)))
