import sys

from gridkit import EAST, Grid, Vec, flood


def bounce(ch, v):
    sideways = v.y == 0
    if ch == "/":
        return [v.ccw() if sideways else v.cw()]
    if ch == "\\":
        return [v.cw() if sideways else v.ccw()]
    if ch == ("|" if sideways else "-"):
        return [v.cw(), v.ccw()]
    return [v]


def solve(grid, start):
    def successors(state):
        p, v = state
        return [(p + w, w) for w in bounce(grid[p], v) if p + w in grid]

    return len({p for p, v in flood(start, successors)})


def main():
    with open(sys.argv[1]) as f:
        grid = Grid(f.read())
    print("A:", solve(grid, (Vec(0, 0), EAST)))
    print("B:", max(solve(grid, start) for start in grid.border()))


if __name__ == "__main__":
    main()
