import sys

# The newlines stay in the buffer and act as the side walls.
data = sys.stdin.buffer.read().rstrip() + b"\n"
stride = data.index(b"\n") + 1
n = stride - 1
offsets = (1, stride, -1, -stride)  # east, south, west, north
NL, SLASH, BACK, PIPE, DASH = b"\n/\\|-"


def run(p, d):
    mask = bytearray(len(data))
    stack = [(p, d)]
    while stack:
        p, d = stack.pop()
        while 0 <= p < len(data) and data[p] != NL:
            bit = 1 << d
            if mask[p] & bit:
                break
            mask[p] |= bit
            t = data[p]
            if t == SLASH:
                d = 3 - d
            elif t == BACK:
                d ^= 1
            elif t == (DASH if d & 1 else PIPE):
                d = (d + 1) % 4
                stack.append((p - offsets[d], d ^ 2))
            p += offsets[d]
    return len(mask) - mask.count(0)


best = 0
last_row = len(data) - stride
for k in range(n):
    for p, d in ((k * stride, 0), (k, 1), (k * stride + n - 1, 2), (last_row + k, 3)):
        best = max(best, run(p, d))
print(run(0, 0), best)
