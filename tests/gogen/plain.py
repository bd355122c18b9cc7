"""Plain Gogen code that the app is checked and timed against. It shares nothing with app/."""

from itertools import islice, pairwise

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXY"


def touching(a, b):
    return a != b and abs(a // 5 - b // 5) <= 1 and abs(a % 5 - b % 5) <= 1


NEAR = [{other for other in range(25) if touching(cell, other)} for cell in range(25)]


def bonds(words):
    return {pair for word in words for a, b in pairwise(word) if a != b for pair in ((a, b), (b, a))}


def is_solution(board, givens, words):
    return (
        sorted(board) == list(ALPHABET)
        and all(given in (".", letter) for given, letter in zip(givens, board, strict=True))
        and all(touching(board.index(a), board.index(b)) for a, b in bonds(words))
    )


def backtrack(givens, words, most=101):
    """Place one letter after another, each in every free cell that touches its placed partners."""
    pairs = bonds(words)
    partners = {letter: {b for a, b in pairs if a == letter} for letter in ALPHABET}
    given = {letter: cell for cell, letter in enumerate(givens) if letter != "."}
    if not all(touching(given[a], given[b]) for a, b in pairs if a in given and b in given):
        return []
    order = list(given)
    while left := [letter for letter in ALPHABET if letter not in order]:
        order.append(max(left, key=lambda letter: (len(partners[letter] & {*order}), len(partners[letter]))))

    def extend(placed, free):
        if not free:
            yield "".join(sorted(placed, key=placed.get))
            return
        letter = order[len(placed)]
        for cell in free.intersection(*(NEAR[placed[other]] for other in partners[letter] & placed.keys())):
            yield from extend(placed | {letter: cell}, free - {cell})

    return sorted(islice(extend(given, set(range(25)) - set(given.values())), most))


def classic(givens, words):
    """Narrow sets of cells by neighbourhoods until nothing changes. Return None if that stalls."""
    cells = {letter: {givens.index(letter)} if letter in givens else set(range(25)) for letter in ALPHABET}
    pairs, before = bonds(words), None
    while (count := sum(map(len, cells.values()))) != before:
        before = count
        for letter, partner in pairs:
            cells[letter] &= set().union(*(NEAR[cell] for cell in cells[partner]))
        solved = {cell for possible in cells.values() if len(possible) == 1 for cell in possible}
        for possible in cells.values():
            if len(possible) > 1:
                possible -= solved
    return "".join(sorted(cells, key=lambda letter: min(cells[letter]))) if before == 25 else None
