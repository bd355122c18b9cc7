import sys


class Solution:
    def __init__(self, filename):
        with open(filename) as fp:
            self.grid = [list(line) for line in fp.readlines()]
        self.m = len(self.grid)
        self.n = len(self.grid[0])

    def countTiles(self, start):
        dirs = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        seen = [[[False] * 4 for _ in range(self.n)] for _ in range(self.m)]
        st = [start]
        while st:
            r, c, k = st.pop()
            if r < 0 or r >= self.m or c < 0 or c >= self.n or seen[r][c][k]:
                continue
            seen[r][c][k] = True
            cur = self.grid[r][c]
            nxt = [k]
            if cur == "/":
                nxt = [[3, 2, 1, 0][k]]
            if cur == "\\":
                nxt = [[1, 0, 3, 2][k]]
            if cur == "|" and k in (0, 2):
                nxt = [1, 3]
            if cur == "-" and k in (1, 3):
                nxt = [0, 2]
            for t in nxt:
                st.append((r + dirs[t][0], c + dirs[t][1], t))
        res = 0
        for r in range(self.m):
            for c in range(self.n):
                if any(seen[r][c]):
                    res += 1
        return res

    def partOne(self):
        return self.countTiles((0, 0, 0))

    def partTwo(self):
        res = 0
        for r in range(self.m):
            res = max(res, self.countTiles((r, 0, 0)), self.countTiles((r, self.n - 1, 2)))
        for c in range(self.n):
            res = max(res, self.countTiles((0, c, 1)), self.countTiles((self.m - 1, c, 3)))
        return res


s = Solution(sys.argv[1])
# print(s.grid)
print("Part One :", s.partOne())  # slightly too high, no idea why
print("Part Two :", s.partTwo())
