import numpy as np

raw = [list(s.strip()) for s in open("input.txt")]
arr = np.array(raw)
H, W = arr.shape


def shoot(pos, vel):
    # 1 = a beam went through sideways, 2 = up/down, 3 = both
    track = np.zeros((H, W), dtype=int)
    active = [(np.array(pos), np.array(vel))]
    while active:
        p, v = active.pop()
        while 0 <= p[0] < H and 0 <= p[1] < W:
            here = tuple(p)
            flag = 1 if v[0] == 0 else 2
            if track[here] & flag:
                break  # we're on an old path, nothing new to find
            track[here] |= flag
            s = arr[here]
            if s == "\\":
                v = v[::-1]
            elif s == "/":
                v = -v[::-1]
            elif (s == "|" and flag == 1) or (s == "-" and flag == 2):
                v = v[::-1]
                active.append((p - v, -v))
            p = p + v
    # import matplotlib.pyplot as plt
    # plt.imshow(track); plt.show()
    return np.count_nonzero(track)


print("1)", shoot((0, 0), (0, 1)))

top = [shoot((0, i), (1, 0)) for i in range(W)]
bottom = [shoot((H - 1, i), (-1, 0)) for i in range(W)]
left = [shoot((i, 0), (0, 1)) for i in range(H)]
right = [shoot((i, W - 1), (0, -1)) for i in range(H)]
print("2)", max(top + bottom + left + right))
