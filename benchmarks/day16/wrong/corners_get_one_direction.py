import time

start_time = time.time()

with open("input.txt") as file:
    layout = file.read().strip().splitlines()

LAST = len(layout) - 1
offset = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
rules = {
    ("/", "right"): ["up"],
    ("/", "left"): ["down"],
    ("/", "up"): ["right"],
    ("/", "down"): ["left"],
    ("\\", "right"): ["down"],
    ("\\", "left"): ["up"],
    ("\\", "up"): ["left"],
    ("\\", "down"): ["right"],
    ("|", "right"): ["up", "down"],
    ("|", "left"): ["up", "down"],
    ("-", "up"): ["left", "right"],
    ("-", "down"): ["left", "right"],
}


def calculate(x, y, direction):
    path = [(x, y, direction)]
    known = set(path)
    for x, y, direction in path:
        for new_direction in rules.get((layout[y][x], direction), [direction]):
            item = (x + offset[new_direction][0], y + offset[new_direction][1], new_direction)
            if 0 <= item[0] <= LAST and 0 <= item[1] <= LAST and item not in known:
                known.add(item)
                path.append(item)
    return len(set((p[0], p[1]) for p in path))


print("Task 1:", calculate(0, 0, "right"))

highest = 0
for y in range(len(layout)):
    for x in range(len(layout[y])):
        if y == 0:
            value = calculate(x, y, "down")
        elif y == LAST:
            value = calculate(x, y, "up")
        elif x == 0:
            value = calculate(x, y, "right")
        elif x == LAST:
            value = calculate(x, y, "left")
        else:
            continue
        if value > highest:
            # print("new best", x, y, value)
            highest = value

print("Task 2:", highest)
# print("--- %s seconds ---" % (time.time() - start_time))
