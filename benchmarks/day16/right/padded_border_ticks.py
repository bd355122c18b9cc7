import argparse
import logging

log = logging.getLogger("day16")

WALL = "#"
ARROWS = ">v<^"
DX = [1, 0, -1, 0]
DY = [0, 1, 0, -1]


def load(stream):
    body = [WALL + line.strip() + WALL for line in stream if line.strip()]
    lid = WALL * len(body[0])
    return [lid] + body + [lid]


def simulate(board, x, y, arrow):
    marks = [["" for _ in row] for row in board]
    photons = [{"x": x, "y": y, "dir": arrow}]
    tick = 0
    while photons:
        survivors = []
        for photon in photons:
            k = ARROWS.index(photon["dir"])
            px = photon["x"] + DX[k]
            py = photon["y"] + DY[k]
            cell = board[py][px]
            if cell == WALL or photon["dir"] in marks[py][px]:
                continue
            marks[py][px] += photon["dir"]
            if cell == "/":
                exits = "^<v>"[k]
            elif cell == "\\":
                exits = "v>^<"[k]
            elif cell == "|" and k % 2 == 0:
                exits = "^v"
            elif cell == "-" and k % 2 == 1:
                exits = "<>"
            else:
                exits = photon["dir"]
            survivors.extend({"x": px, "y": py, "dir": e} for e in exits)
        photons = survivors
        tick += 1
    log.debug("settled after %d ticks", tick)
    return sum(1 for row in marks for mark in row if mark)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("infile", type=argparse.FileType("r"))
    board = load(parser.parse_args().infile)
    bottom, right = len(board) - 1, len(board[0]) - 1

    result = {"part1": simulate(board, 0, 1, ">"), "part2": 0}
    for y in range(1, bottom):
        result["part2"] = max(result["part2"], simulate(board, 0, y, ">"), simulate(board, right, y, "<"))
    for x in range(1, right):
        result["part2"] = max(result["part2"], simulate(board, x, 0, "v"), simulate(board, x, bottom, "^"))
    for name, value in result.items():
        print(f"{name} -> {value}")


if __name__ == "__main__":
    main()
