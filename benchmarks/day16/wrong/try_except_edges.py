import sys

sys.setrecursionlimit(20000)

data = open("input.txt").read().splitlines()
been = set()


def light(y, x, way):
    try:
        spot = data[y][x]
    except IndexError:
        # fell off the edge
        return
    if (y, x, way) in been:
        return
    been.add((y, x, way))

    if spot == "\\":
        way = {"r": "d", "d": "r", "l": "u", "u": "l"}[way]
    elif spot == "/":
        way = {"r": "u", "u": "r", "l": "d", "d": "l"}[way]
    elif spot == "|" and way in "lr":
        way = "ud"
    elif spot == "-" and way in "ud":
        way = "lr"

    if "u" in way:
        light(y - 1, x, "u")
    if "d" in way:
        light(y + 1, x, "d")
    if "l" in way:
        light(y, x - 1, "l")
    if "r" in way:
        light(y, x + 1, "r")


light(0, 0, "r")
answer = {(a, b) for a, b, c in been}
# print(sorted(answer))
print("answer:", len(answer))
