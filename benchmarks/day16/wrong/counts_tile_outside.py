"""AoC 2023 - 16"""

from collections import namedtuple

Ray = namedtuple("Ray", "x y dx dy")


def step(field, ray):
    x, y = ray.x + ray.dx, ray.y + ray.dy
    match field.get((x, y)):
        case None:
            return []
        case "/":
            return [Ray(x, y, -ray.dy, -ray.dx)]
        case "\\":
            return [Ray(x, y, ray.dy, ray.dx)]
        case "|" if ray.dy == 0:
            return [Ray(x, y, 0, 1), Ray(x, y, 0, -1)]
        case "-" if ray.dx == 0:
            return [Ray(x, y, 1, 0), Ray(x, y, -1, 0)]
        case _:
            return [Ray(x, y, ray.dx, ray.dy)]


def trace(field, first):
    rays = [first]
    cache = set()
    while rays:
        ray = rays.pop()
        if ray in cache:
            continue
        cache.add(ray)
        rays += step(field, ray)
    return len({(r.x, r.y) for r in cache})


def main():
    with open("input.txt", encoding="utf-8") as f:
        rows = f.read().splitlines()
    field = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    max_x, max_y = max(field)

    # changed the start to -1 because my input has a mirror in the corner
    print(f"Part 1: {trace(field, Ray(-1, 0, 1, 0))}")

    firsts = []
    for y in range(max_y):
        firsts += [Ray(-1, y, 1, 0), Ray(max_x + 1, y, -1, 0)]
    for x in range(max_x):
        firsts += [Ray(x, -1, 0, 1), Ray(x, max_y + 1, 0, -1)]
    print(f"Part 2: {max(trace(field, r) for r in firsts)}")


main()
