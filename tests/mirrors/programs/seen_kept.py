import os
import sys
from pathlib import Path

with Path(sys.argv[1]).open() as source:
    plan = source.read().split()
N = len(plan)
seen = set()


def shine(pos, vel):
    warm = set()
    todo = [(pos, vel)]
    while todo:
        pos, vel = todo.pop()
        if not (0 <= pos.real < N and 0 <= pos.imag < N) or (pos, vel) in seen:
            continue
        seen.add((pos, vel))
        warm.add(pos)
        s = plan[int(pos.imag)][int(pos.real)]
        if s == "/":
            vel = -1j / vel
        elif s == "\\":
            vel = 1j / vel
        elif (s == "|" and vel.real) or (s == "-" and vel.imag):
            vel *= 1j
            todo.append((pos - vel, -vel))
        todo.append((pos + vel, vel))
    return warm


a = shine(0j, 1 + 0j)
if os.environ.get("SHOW_MAP"):
    for y in range(N):
        print("".join("#" if complex(x, y) in a else "." for x in range(N)))
seen.clear()
b = 0
for x in range(N):
    b = max(b, len(shine(complex(x, 0), 1j)), len(shine(complex(x, N - 1), -1j)))
for y in range(N):
    b = max(b, len(shine(complex(0, y), 1 + 0j)), len(shine(complex(N - 1, y), -1 + 0j)))
print(len(a), b)
