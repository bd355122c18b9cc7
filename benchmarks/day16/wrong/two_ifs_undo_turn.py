UP = 0
RIGHT = 1
DOWN = 2
LEFT = 3

text = open("input.txt").read()
rows = text.split("\n")[:-1]
print("size", len(rows), len(rows[0]))


def mirror(symbol, d):
    if symbol == "/":
        if d == RIGHT:
            d = UP
        elif d == LEFT:
            d = DOWN
        elif d == UP:
            d = RIGHT
        elif d == DOWN:
            d = LEFT
    if symbol == "\\":
        if d == RIGHT:
            d = DOWN
        elif d == LEFT:
            d = UP
        if d == UP:
            d = LEFT
        elif d == DOWN:
            d = RIGHT
    return d


def forward(x, y, d):
    if d == UP:
        return (x, y - 1, d)
    if d == DOWN:
        return (x, y + 1, d)
    if d == LEFT:
        return (x - 1, y, d)
    return (x + 1, y, d)


history = {}
stack = [(0, 0, RIGHT)]
while len(stack) != 0:
    x, y, d = stack.pop()
    if x == -1 or y == -1 or x == len(rows[0]) or y == len(rows):
        continue
    if (x, y) not in history:
        history[(x, y)] = []
    if d in history[(x, y)]:
        # print("loop at", x, y)
        continue
    history[(x, y)].append(d)
    symbol = rows[y][x]
    if symbol == "|" and d in (LEFT, RIGHT):
        stack.append(forward(x, y, UP))
        stack.append(forward(x, y, DOWN))
    elif symbol == "-" and d in (UP, DOWN):
        stack.append(forward(x, y, LEFT))
        stack.append(forward(x, y, RIGHT))
    else:
        stack.append(forward(x, y, mirror(symbol, d)))

print("result", len(history.keys()))
