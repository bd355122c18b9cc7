"""The styles of Gogen, which the pages call kinds."""

from app.gogen.puzzle import BLANK, CELLS, USUAL_GIVENS, Gogen, usual_part

CLASSIC, UBER, ULTRA = "classic", "uber", "ultra"
STYLES = {
    CLASSIC: "Every letter is in a word, and up to nine are given.",
    UBER: "Up to seven letters are in no word. Nine are given.",
    ULTRA: "Every letter is in a word, but only two to eight are given.",
}
MOST_UNUSED = 7
FEWEST_GIVENS = 2


def count_givens(puzzle: Gogen) -> int:
    return len(CELLS) - puzzle.givens.count(BLANK)


def has_usual_givens(puzzle: Gogen) -> bool:
    return puzzle.givens == usual_part(puzzle.givens) and count_givens(puzzle) == len(USUAL_GIVENS)


def is_of_style(puzzle: Gogen, style: str) -> bool:
    """Any puzzle may be called classic."""
    if style == UBER:
        return has_usual_givens(puzzle) and 0 < len(puzzle.unused) <= MOST_UNUSED
    if style == ULTRA:
        return not puzzle.unused and FEWEST_GIVENS <= count_givens(puzzle) < len(USUAL_GIVENS)
    return True
