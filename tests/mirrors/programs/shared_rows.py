import os
import sys
from pathlib import Path

with Path(sys.argv[1]).open() as fp:
    chart = fp.read().split()
dim = len(chart)
powered = [[False] * dim] * dim
memo = set()
lasers = [(0, 0, "east")]
MOVES = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, -1)}
SLASH = {"north": "east", "east": "north", "south": "west", "west": "south"}
BACKSLASH = {"north": "west", "west": "north", "south": "east", "east": "south"}

while len(lasers) > 0:
    laser = lasers.pop()
    a, b, facing = laser
    if laser in memo or a < 0 or b < 0 or a > dim - 1 or b > dim - 1:
        continue
    memo.add(laser)
    powered[a][b] = True
    nexts = [facing]
    if chart[a][b] == "/":
        nexts = [SLASH[facing]]
    if chart[a][b] == "\\":
        nexts = [BACKSLASH[facing]]
    if chart[a][b] == "|" and facing in ["east", "west"]:
        nexts = ["north", "south"]
    if chart[a][b] == "-" and facing in ["north", "south"]:
        nexts = ["east", "west"]
    for each in nexts:
        lasers.append((a + MOVES[each][0], b + MOVES[each][1], each))

if os.environ.get("SHOW_MAP"):
    for line in powered:
        print("".join("#" if p else "." for p in line))
print("The answer is", sum(map(sum, powered)))
