class Beam:
    def __init__(self, x, y, dx, dy):
        self.x = x
        self.y = y
        self.dx = dx
        self.dy = dy

    def __repr__(self):
        return f"Beam({self.x},{self.y} -> {self.dx},{self.dy})"


def get_input():
    with open("input.txt") as f:
        return f.read().split()


def run(cave, start):
    beams = [start]
    hot = set()
    boring = 0
    # the beams never stop so just wait until the number stops going up
    while boring < 3:
        before = len(hot)
        keep = []
        for b in beams:
            b.x += b.dx
            b.y += b.dy
            if not (0 <= b.x < len(cave[0]) and 0 <= b.y < len(cave)):
                continue
            hot.add((b.x, b.y))
            keep.append(b)
            t = cave[b.y][b.x]
            if t == "/":
                b.dx, b.dy = -b.dy, -b.dx
            elif t == "\\":
                b.dx, b.dy = b.dy, b.dx
            elif t == "|" and b.dx:
                b.dx, b.dy = 0, 1
                keep.append(Beam(b.x, b.y, 0, -1))
            elif t == "-" and b.dy:
                b.dx, b.dy = 1, 0
                keep.append(Beam(b.x, b.y, -1, 0))
        beams = keep
        # print(len(beams), len(hot))
        if len(hot) == before:
            boring += 1
        else:
            boring = 0
    return len(hot)


cave = get_input()
print("Part 1:", run(cave, Beam(-1, 0, 1, 0)))

options = []
for i in range(len(cave)):
    options.append(run(cave, Beam(-1, i, 1, 0)))
    options.append(run(cave, Beam(len(cave), i, -1, 0)))
    options.append(run(cave, Beam(i, -1, 0, 1)))
    options.append(run(cave, Beam(i, len(cave), 0, -1)))
print("Part 2:", max(options))
