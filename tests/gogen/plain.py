"""Plain Gogen code that the app is checked and timed against. It shares nothing with app/."""

from itertools import islice, pairwise

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXY"


def touching(a, b):
    return a != b and abs(a // 5 - b // 5) <= 1 and abs(a % 5 - b % 5) <= 1


def bonds(words):
    return {pair for word in words for a, b in pairwise(word) if a != b for pair in ((a, b), (b, a))}


def is_solution(board, givens, words):
    return (
        sorted(board) == list(ALPHABET)
        and all(given in (".", letter) for given, letter in zip(givens, board, strict=True))
        and all(touching(board.index(a), board.index(b)) for a, b in bonds(words))
    )


def backtrack(givens, words, most=101):
    partners = {letter: [b for a, b in bonds(words) if a == letter] for letter in ALPHABET}

    def fits(letter, cell, placed):
        return all(touching(cell, placed[partner]) for partner in partners[letter] if partner in placed)

    def extend(placed):
        left = [letter for letter in ALPHABET if letter not in placed]
        if not left:
            yield "".join(sorted(placed, key=placed.get))
            return
        letter = max(left, key=lambda each: (sum(p in placed for p in partners[each]), len(partners[each])))
        for cell in set(range(25)) - set(placed.values()):
            if fits(letter, cell, placed):
                yield from extend(placed | {letter: cell})

    given = {letter: cell for cell, letter in enumerate(givens) if letter != "."}
    if not all(fits(letter, cell, given) for letter, cell in given.items()):
        return []
    return sorted(islice(extend(given), most))


NEAR = [{other for other in range(25) if touching(cell, other)} for cell in range(25)]


def classic(givens, words):
    """Narrow sets of cells by neighbourhoods until nothing changes. It can stall, and then gives None."""
    cells = {letter: {givens.index(letter)} if letter in givens else set(range(25)) for letter in ALPHABET}
    pairs, before = bonds(words), None
    while before != (before := sum(map(len, cells.values()))):
        for letter, partner in pairs:
            cells[letter] &= set().union(*(NEAR[cell] for cell in cells[partner]))
        solved = {cell for possible in cells.values() if len(possible) == 1 for cell in possible}
        for possible in cells.values():
            if len(possible) > 1:
                possible -= solved
    return "".join(sorted(cells, key=lambda letter: min(cells[letter]))) if before == 25 else None
