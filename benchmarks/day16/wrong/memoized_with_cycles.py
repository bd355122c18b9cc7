import sys

sys.setrecursionlimit(10**5)

lines = sys.stdin.read().split()
board = {complex(c, r): ch for r, line in enumerate(lines) for c, ch in enumerate(line)}
N = len(lines)

memo = {}


def dirs(ch, v):
    if ch == "\\":
        return [complex(v.imag, v.real)]
    if ch == "/":
        return [complex(-v.imag, -v.real)]
    if ch == "|" and v.imag == 0:
        return [-1j, 1j]
    if ch == "-" and v.real == 0:
        return [-1, 1]
    return [v]


def reach(z, v):
    # DP: the tiles lit from here only depend on (z, v), so part 2 is nearly free
    if z not in board:
        return frozenset()
    if (z, v) in memo:
        return memo[z, v]
    memo[z, v] = frozenset()  # stops infinite recursion
    out = {z}
    for w in dirs(board[z], v):
        out |= reach(z + w, w)
    memo[z, v] = frozenset(out)
    return memo[z, v]


print("silver", len(reach(0j, 1)))

gold = []
for k in range(N):
    gold.append(len(reach(complex(0, k), 1)))
    gold.append(len(reach(complex(N - 1, k), -1)))
    gold.append(len(reach(complex(k, 0), 1j)))
    gold.append(len(reach(complex(k, N - 1), -1j)))
# print(gold)
print("gold", max(gold))
