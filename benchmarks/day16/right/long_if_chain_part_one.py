file = open("input.txt", "r")
lines = []
for line in file:
    lines.append(line.replace("\n", ""))
file.close()

beams = [[0, 0, "right"]]
visited = []
energized = []

while len(beams) > 0:
    beam = beams.pop(0)
    row = beam[0]
    col = beam[1]
    going = beam[2]

    # left the map
    if row < 0 or row >= len(lines):
        continue
    if col < 0 or col >= len(lines[0]):
        continue
    # been here before
    if beam in visited:
        continue
    visited.append(beam)
    if [row, col] not in energized:
        energized.append([row, col])

    char = lines[row][col]
    if going == "right":
        if char == "." or char == "-":
            beams.append([row, col + 1, "right"])
        elif char == "/":
            beams.append([row - 1, col, "up"])
        elif char == "\\":
            beams.append([row + 1, col, "down"])
        elif char == "|":
            beams.append([row - 1, col, "up"])
            beams.append([row + 1, col, "down"])
    elif going == "left":
        if char == "." or char == "-":
            beams.append([row, col - 1, "left"])
        elif char == "/":
            beams.append([row + 1, col, "down"])
        elif char == "\\":
            beams.append([row - 1, col, "up"])
        elif char == "|":
            beams.append([row - 1, col, "up"])
            beams.append([row + 1, col, "down"])
    elif going == "up":
        if char == "." or char == "|":
            beams.append([row - 1, col, "up"])
        elif char == "/":
            beams.append([row, col + 1, "right"])
        elif char == "\\":
            beams.append([row, col - 1, "left"])
        elif char == "-":
            beams.append([row, col - 1, "left"])
            beams.append([row, col + 1, "right"])
    elif going == "down":
        if char == "." or char == "|":
            beams.append([row + 1, col, "down"])
        elif char == "/":
            beams.append([row, col - 1, "left"])
        elif char == "\\":
            beams.append([row, col + 1, "right"])
        elif char == "-":
            beams.append([row, col - 1, "left"])
            beams.append([row, col + 1, "right"])

print("The answer is " + str(len(energized)))
