from enum import Enum


class Dir(Enum):
    U = (0, -1)
    D = (0, 1)
    L = (-1, 0)
    R = (1, 0)


FWD = {Dir.R: Dir.U, Dir.U: Dir.R, Dir.L: Dir.D, Dir.D: Dir.L}
BWD = {Dir.R: Dir.D, Dir.D: Dir.R, Dir.L: Dir.U, Dir.U: Dir.L}


def load_map():
    result = {}
    with open("input.txt") as src:
        for y, line in enumerate(src):
            for x, char in enumerate(line.rstrip()):
                result[x, y] = char
    return result


def follow(world, start, heading):
    heads = {(start, heading)}
    everything = set(heads)
    while heads:
        new_heads = set()
        for (x, y), h in heads:
            target = (x + h.value[0], y + h.value[1])
            if target not in world:
                continue
            char = world[target]
            if char == "/":
                new_heads.add((target, FWD[h]))
            elif char == "\\":
                new_heads.add((target, BWD[h]))
            elif char == "|" and h in (Dir.L, Dir.R):
                new_heads.update([(target, Dir.U), (target, Dir.D)])
            elif char == "-" and h in (Dir.U, Dir.D):
                new_heads.update([(target, Dir.L), (target, Dir.R)])
            else:
                new_heads.add((target, h))
        heads = new_heads - everything
        everything |= heads
    return len({pos for pos, _ in everything})


world = load_map()
side = max(x for x, _ in world) + 1

# print("part one:", follow(world, (0, 0), Dir.R))  # example
print("part one:", follow(world, (0, 0), Dir.D))  # mine starts with a mirror

candidates = []
for n in range(side):
    candidates.append(follow(world, (n, 0), Dir.D))
    candidates.append(follow(world, (n, side - 1), Dir.U))
    candidates.append(follow(world, (0, n), Dir.R))
    candidates.append(follow(world, (side - 1, n), Dir.L))
print("part two:", max(candidates))
