grid = {x + y * 1j: ch for y, line in enumerate(open("input.txt")) for x, ch in enumerate(line.strip())}


def shine(pos, d):
    todo = [(pos, d)]
    done = set()
    while todo:
        pos, d = todo.pop()
        while pos in grid and (pos, d) not in done:
            done.add((pos, d))
            match grid[pos]:
                case "|" if d.real:
                    d = 1j
                    todo.append((pos - d, -d))
                case "-" if d.imag:
                    d = 1
                    todo.append((pos - d, -d))
                case "/":
                    d = -1j * d.conjugate()
                case "\\":
                    d = 1j * d.conjugate()
            pos += d
    return len({p for p, _ in done})


print(shine(0, 1))
print(max(shine(p, d) for p in grid for d in (1, -1, 1j, -1j) if p - d not in grid))
