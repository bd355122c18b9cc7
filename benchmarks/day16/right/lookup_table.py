import sys

STEP = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
TURNS = {
    ".": {"U": "U", "D": "D", "L": "L", "R": "R"},
    "/": {"U": "R", "D": "L", "L": "D", "R": "U"},
    "\\": {"U": "L", "D": "R", "L": "U", "R": "D"},
    "|": {"U": "U", "D": "D", "L": "UD", "R": "UD"},
    "-": {"U": "LR", "D": "LR", "L": "L", "R": "R"},
}

G = sys.stdin.read().strip().split("\n")
R, C = len(G), len(G[0])


def score(start):
    seen = set()
    Q = [start]
    while Q:
        state = Q.pop()
        r, c, d = state
        if not (0 <= r < R and 0 <= c < C) or state in seen:
            continue
        seen.add(state)
        for nd in TURNS[G[r][c]][d]:
            dr, dc = STEP[nd]
            Q.append((r + dr, c + dc, nd))
    return len(set(s[:2] for s in seen))


starts = [(r, 0, "R") for r in range(R)]
starts += [(r, C - 1, "L") for r in range(R)]
starts += [(0, c, "D") for c in range(C)]
starts += [(R - 1, c, "U") for c in range(C)]
results = list(map(score, starts))
print("p1", results[0])
print("p2", max(results))
