import os
import sys

g = {complex(x, y): c for y, row in enumerate(sys.stdin) for x, c in enumerate(row.strip())}


def fire(p, d):
    todo, done = [(p, d)], set()
    for p, d in todo:
        if p not in g or (p, d.real == 0) in done:
            continue
        done.add((p, d.real == 0))
        match g[p]:
            case "|" if d.real:
                ds = 1j, -1j
            case "-" if d.imag:
                ds = 1, -1
            case "/":
                ds = (-complex(d.imag, d.real),)
            case "\\":
                ds = (complex(d.imag, d.real),)
            case _:
                ds = (d,)
        todo += [(p + e, e) for e in ds]
    return {p for p, _ in done}


if os.environ.get("SHOW_MAP"):
    n, on = int(len(g) ** 0.5), fire(0, 1)
    print("\n".join("".join(".#"[complex(x, y) in on] for x in range(n)) for y in range(n)))
print(len(fire(0, 1)))
print(max(len(fire(p, d)) for p in g for d in (1, -1, 1j, -1j) if p - d not in g))
