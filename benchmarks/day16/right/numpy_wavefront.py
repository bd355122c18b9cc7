import numpy as np

with open("input.txt") as fh:
    layout = np.array([list(row) for row in fh.read().split()])

empty = layout == "."
slash = layout == "/"
back = layout == "\\"
vert = layout == "|"
horiz = layout == "-"
E, S, W, N = range(4)


def advance(front):
    """front[d] marks the tiles being entered in direction d."""
    e, s, w, n = front
    out_e = (e & (empty | horiz)) | (n & slash) | (s & back) | ((n | s) & horiz)
    out_w = (w & (empty | horiz)) | (s & slash) | (n & back) | ((n | s) & horiz)
    out_s = (s & (empty | vert)) | (w & slash) | (e & back) | ((e | w) & vert)
    out_n = (n & (empty | vert)) | (e & slash) | (w & back) | ((e | w) & vert)
    nxt = np.zeros_like(front)
    nxt[E, :, 1:] = out_e[:, :-1]
    nxt[W, :, :-1] = out_w[:, 1:]
    nxt[S, 1:, :] = out_s[:-1, :]
    nxt[N, :-1, :] = out_n[1:, :]
    return nxt


def energy(d, i, j):
    front = np.zeros((4, *layout.shape), dtype=bool)
    front[d, i, j] = True
    light = front.copy()
    while front.any():
        front = advance(front) & ~light
        light |= front
    return int(light.any(axis=0).sum())


rows, cols = layout.shape
totals = []
for i in range(rows):
    totals += [energy(E, i, 0), energy(W, i, -1)]
for j in range(cols):
    totals += [energy(S, 0, j), energy(N, -1, j)]

print(f"first star: {totals[0]}, second star: {np.max(totals)}")
