# first go at day 16. it just sits there, is python too slow for this?
f = open("input.txt")
mirrors = []
for line in f:
    mirrors.append(list(line.strip()))

size = len(mirrors)
lit = [[0] * size for i in range(size)]
todo = [(0, 0, "east")]

while todo != []:
    x, y, facing = todo.pop()
    while x >= 0 and y >= 0 and x < size and y < size:
        lit[y][x] = 1
        m = mirrors[y][x]
        if m == "|" and (facing == "east" or facing == "west"):
            todo.append((x, y - 1, "north"))
            facing = "south"
        elif m == "-" and (facing == "north" or facing == "south"):
            todo.append((x - 1, y, "west"))
            facing = "east"
        elif m == "/":
            if facing == "east":
                facing = "north"
            elif facing == "north":
                facing = "east"
            elif facing == "west":
                facing = "south"
            else:
                facing = "west"
        elif m == "\\":
            if facing == "east":
                facing = "south"
            elif facing == "south":
                facing = "east"
            elif facing == "west":
                facing = "north"
            else:
                facing = "west"

        if facing == "east":
            x = x + 1
        if facing == "west":
            x = x - 1
        if facing == "north":
            y = y - 1
        if facing == "south":
            y = y + 1
    # print("beam done", len(todo), "left")

total = 0
for row in lit:
    total = total + sum(row)
print(total)
