"""Day 16, with one object per tile."""


class Space:
    def __init__(self):
        self.entered = set()

    def reset(self):
        self.entered.clear()

    @property
    def energized(self):
        return len(self.entered) > 0

    def receive(self, dx, dy):
        if (dx, dy) in self.entered:
            return []
        self.entered.add((dx, dy))
        return self.deflect(dx, dy)

    def deflect(self, dx, dy):
        return [(dx, dy)]


class Mirror(Space):
    def __init__(self, sign):
        super().__init__()
        self.sign = sign

    def deflect(self, dx, dy):
        return [(self.sign * dy, self.sign * dx)]


class Splitter(Space):
    def __init__(self, upright):
        super().__init__()
        self.upright = upright

    def deflect(self, dx, dy):
        if self.upright and dx != 0:
            return [(0, -1), (0, 1)]
        if not self.upright and dy != 0:
            return [(-1, 0), (1, 0)]
        return super().deflect(dx, dy)


class Contraption:
    def __init__(self, lines):
        self.rows = [[self.build(symbol) for symbol in line.rstrip()] for line in lines]
        self.height = len(self.rows)
        self.width = len(self.rows[0])

    @staticmethod
    def build(symbol):
        if symbol in "/\\":
            return Mirror(-1 if symbol == "/" else 1)
        if symbol in "|-":
            return Splitter(symbol == "|")
        return Space()

    def tiles(self):
        for row in self.rows:
            yield from row

    def fire(self, x, y, dx, dy):
        for tile in self.tiles():
            tile.reset()
        beams = [(x, y, dx, dy)]
        while beams:
            x, y, dx, dy = beams.pop()
            if x < 0 or y < 0 or x >= self.width or y >= self.height:
                continue
            for ndx, ndy in self.rows[y][x].receive(dx, dy):
                beams.append((x + ndx, y + ndy, ndx, ndy))
        return sum(tile.energized for tile in self.tiles())

    def best(self):
        scores = []
        for x in range(self.width):
            scores.append(self.fire(x, 0, 0, 1))
            scores.append(self.fire(x, self.height - 1, 0, -1))
        for y in range(self.height):
            scores.append(self.fire(0, y, 1, 0))
            scores.append(self.fire(self.width - 1, y, -1, 0))
        return max(scores)


if __name__ == "__main__":
    with open("input.txt") as handle:
        contraption = Contraption(handle.readlines())
    print("Energized tiles:", contraption.fire(0, 0, 1, 0))
    print("Best configuration:", contraption.best())
