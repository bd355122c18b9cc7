from collections import deque

DEBUG = False


def parse(name):
    with open(name) as f:
        return [x.rstrip("\n") for x in f]


def show(g, cells):
    for i, row in enumerate(g):
        print("".join("#" if (i, j) in cells else ch for j, ch in enumerate(row)))


def bfs(g, i, j, di, dj):
    q = deque([(i, j, di, dj)])
    vis = set()
    while q:
        cur = q.popleft()
        i, j, di, dj = cur
        if cur in vis or i < 0 or j < 0 or i >= len(g) or j >= len(g[0]):
            continue
        vis.add(cur)
        ch = g[i][j]
        if ch == "." or (ch == "-" and di == 0) or (ch == "|" and dj == 0):
            q.append((i + di, j + dj, di, dj))
        elif ch == "/":
            q.append((i - dj, j - di, -dj, -di))
        elif ch == "\\":
            q.append((i + dj, j + di, dj, di))
        else:
            q.append((i + dj, j + di, dj, di))
            q.append((i - dj, j - di, -dj, -di))
    cells = {(v[0], v[1]) for v in vis}
    if DEBUG:
        show(g, cells)
    return len(cells)


# g = parse("test.txt")
g = parse("input.txt")
print("p1:", bfs(g, 0, 0, 0, 1))

# 51 on the sample, "too low" on mine
h, w = len(g), len(g[0])
ans = 0
for i in range(h):
    ans = max(ans, bfs(g, i, 0, 0, 1))
    ans = max(ans, bfs(g, i, w, 0, -1))
for j in range(w):
    ans = max(ans, bfs(g, 0, j, 1, 0))
    ans = max(ans, bfs(g, h, j, -1, 0))
print("p2:", ans)
