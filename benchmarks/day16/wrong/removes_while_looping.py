import copy

puzzle = []
with open("input.txt", "r") as infile:
    for line in infile.readlines():
        puzzle.append([c for c in line.strip()])

picture = copy.deepcopy(puzzle)
lasers = [{"row": 0, "col": 0, "dir": 90}]  # compass degrees


def moveLaser(laser):
    if laser["dir"] == 0:
        laser["row"] -= 1
    elif laser["dir"] == 90:
        laser["col"] += 1
    elif laser["dir"] == 180:
        laser["row"] += 1
    elif laser["dir"] == 270:
        laser["col"] -= 1


def isOutside(laser):
    return laser["row"] < 0 or laser["col"] < 0 or laser["row"] >= len(puzzle) or laser["col"] >= len(puzzle)


# 100 was enough for the example, 1000 eats all my memory
for step in range(100):
    newLasers = []
    for laser in lasers:
        if isOutside(laser):
            lasers.remove(laser)
            continue
        picture[laser["row"]][laser["col"]] = "#"
        symbol = puzzle[laser["row"]][laser["col"]]
        if symbol == "/":
            laser["dir"] = (90 - laser["dir"]) % 360
        elif symbol == "\\":
            laser["dir"] = 270 - laser["dir"]
        elif (symbol == "|" and laser["dir"] in [90, 270]) or (symbol == "-" and laser["dir"] in [0, 180]):
            twin = copy.copy(laser)
            twin["dir"] = (laser["dir"] + 90) % 360
            laser["dir"] = (laser["dir"] - 90) % 360
            moveLaser(twin)
            newLasers.append(twin)
        moveLaser(laser)
    lasers += newLasers
    if step % 25 == 0:
        print("step", step, "lasers", len(lasers))

count = 0
for row in picture:
    count += row.count("#")
print("Energized:", count)
