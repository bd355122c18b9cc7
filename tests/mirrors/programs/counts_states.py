import os
import sys

G = sys.stdin.read().split()
R, C = len(G), len(G[0])
DR, DC = [-1, 0, 1, 0], [0, 1, 0, -1]


def score(sr, sc, sd):
    pos, seen = [(sr, sc, sd)], set()
    while pos:
        r, c, d = pos.pop()
        if 0 <= r < R and 0 <= c < C and (r, c, d) not in seen:
            seen.add((r, c, d))
            for e in {
                ".": [d],
                "/": [[1, 0, 3, 2][d]],
                "\\": [[3, 2, 1, 0][d]],
                "|": [0, 2] if d % 2 else [d],
                "-": [d] if d % 2 else [1, 3],
            }[G[r][c]]:
                pos.append((r + DR[e], c + DC[e], e))
    return seen


if os.environ.get("SHOW_MAP"):
    on = {s[:2] for s in score(0, 0, 1)}
    for r in range(R):
        print("".join(".#"[(r, c) in on] for c in range(C)))
print(len(score(0, 0, 1)))
ans = 0
for r in range(R):
    ans = max(ans, len(score(r, 0, 1)), len(score(r, C - 1, 3)))
for c in range(C):
    ans = max(ans, len(score(0, c, 2)), len(score(R - 1, c, 0)))
print(ans)
