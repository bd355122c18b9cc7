"""A setter's own words: reading their list, and finding the most of them that one board can hold."""

import random
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from app.gogen.puzzle import CELLS, LETTERS, NO_GIVENS, Gogen
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, first_solutions
from app.text import PuzzleError, describe, listed, shorten

MOST_WORDS, LONGEST_WORD = 10, 25
LONGEST_LIST = 3000  # characters, which leaves room for numbers, spaces and repeats
MOST_NEIGHBOURS = 8
NUMBERS = {9: "nine", 10: "ten", 11: "eleven", 12: "twelve"}
LIST_MARKER = re.compile(r"^[ \t]*(\d{1,2}[.)]|•)", re.MULTILINE)
# Unicode does not count these strokes as accents.
WITHOUT_STROKES = str.maketrans("ØøŁłĐđĦħı", "OoLlDdHhi")
STAR = "*"
ONE_SEARCH_WORK, ALL_WORK = WORK_PER_SECOND // 5, WORK_PER_SECOND
QUICK_SEARCH_WORK = ONE_SEARCH_WORK // 20
UNLIKE_CELLS = (12, 6, 7, 2, 1, 0)  # any cell can be turned or flipped onto one of these
RANDOM_STARTS = 8


@dataclass(frozen=True)
class Theme:
    words: tuple[str, ...]  # in the setter's order, which breaks ties
    starred: frozenset[str] = frozenset()  # these matter most

    @property
    def text(self) -> str:
        return " ".join(word + STAR if word in self.starred else word for word in self.words)


def read_theme(text: str) -> Theme:
    # Check the length first, since the time to take off accents grows with its square.
    text = text.strip()
    if len(text) > LONGEST_LIST:
        raise PuzzleError(
            f"The list has {len(text):,} characters. The limit is {MOST_WORDS} words, "
            f"of up to {LONGEST_WORD} letters each."
        )
    tokens = _tokens(_with_stars_joined(text))
    typed = list(dict.fromkeys(token.strip(STAR) for token in tokens if token.strip(STAR)))
    for word in typed:
        if stray := re.search("[^A-Z]", word):
            raise PuzzleError(f"{describe(stray[0])} in {shorten(word)} is not one of the letters A to Y.")
        if not 2 <= len(word) <= LONGEST_WORD:
            raise PuzzleError(
                f"{shorten(word)} does not have 2 to {LONGEST_WORD} letters, as each word must."
            )
    if len(typed) > MOST_WORDS:
        raise PuzzleError(
            f"{typed[MOST_WORDS]} is word {MOST_WORDS + 1}, and the limit is {MOST_WORDS} words."
        )
    return Theme(tuple(typed), frozenset(token.strip(STAR) for token in tokens if STAR in token))


def _with_stars_joined(text: str) -> str:
    """Join a star that stands alone to the word before it on its line, or else to the word after it."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and all(line.startswith(f"{STAR} ") for line in lines):  # These stars are bullets.
        lines = [line.removeprefix(STAR) for line in lines]
    lines = [re.sub(r"(?<=[^\s,;.])\s+\*+(?![^\s,;.])", STAR, line) for line in lines]
    return "\n".join(re.sub(r"(?<![^\s,;.])\*+\s+", STAR, line) for line in lines)


def _tokens(text: str) -> list[str]:
    """Return the words spelt as in a crossword: in capitals, with no accents, apostrophes or hyphens."""
    plain = re.sub("[\u0300-\u036f'\u2019-]", "", unicodedata.normalize("NFD", LIST_MARKER.sub("", text)))
    # Only a to z are made capitals, so that ß is refused rather than silently spelt SS.
    return [
        re.sub("[a-z]+", lambda run: run[0].upper(), token)
        for token in re.findall(r"[^\s,;.]+", unicodedata.normalize("NFC", plain).translate(WITHOUT_STROKES))
    ]


def _busiest_letter(puzzle: Gogen) -> str:
    return max(LETTERS, key=lambda letter: len(puzzle.partners[letter]))


def _board_for(words: Sequence[str], budget: Budget) -> str | None:
    """Find a board on which the words can be traced. By symmetry, one letter need try only six cells."""
    puzzle = Gogen.of(NO_GIVENS, words)
    for cell in UNLIKE_CELLS:
        if found := first_solutions(puzzle.with_given(cell, _busiest_letter(puzzle)), 1, budget):
            return found[0]
    return None


def random_board_for(words: Sequence[str], chance: random.Random) -> str:
    """Find a board for words that are known to fit, starting from a random letter in a random cell."""
    for _ in range(RANDOM_STARTS):
        pinned = Gogen.of(NO_GIVENS, words).with_given(chance.choice(CELLS), chance.choice("".join(words)))
        with suppress(OutOfWorkError):
            if found := first_solutions(pinned, 1, Budget(QUICK_SEARCH_WORK)):
                return found[0]
    return str(_board_for(words, Budget(ONE_SEARCH_WORK)))


class _Fitter:
    """Asks the solver for boards, within one budget, and remembers the sets of words that have none."""

    def __init__(self) -> None:
        self.budget, self.clashes = Budget(ALL_WORK), list[frozenset[str]]()

    def fits(self, words: Sequence[str], work: int = ONE_SEARCH_WORK) -> bool | None:
        """Say whether one board can hold the words, or return None if the work runs out."""
        if any(clash.issubset(words) for clash in self.clashes):
            return False
        # A little work is always allowed, since most boards that exist are found at once.
        allowed = max(min(work, self.budget.left), QUICK_SEARCH_WORK // 5)
        own = Budget(allowed)
        try:
            if _board_for(words, own):
                return True
            self.clashes.append(frozenset(words))
            return False
        except OutOfWorkError:
            return None
        finally:
            self.budget.left -= allowed - own.left


def most_that_fit(theme: Theme) -> tuple[str, ...]:
    """Return the most starred words that one board can hold, and with them the most others."""
    fitter, usable = _Fitter(), [word for word in theme.words if "Z" not in word]
    best: tuple[str, ...] = ()
    # Small sets come first, since each that clashes rules out larger ones. Hard cases wait for a second pass.
    choices = [choice for size in range(1, len(usable) + 1) for choice in combinations(usable, size)]
    ranked = sorted(choices, key=lambda choice: (-len(theme.starred.intersection(choice)), -len(choice)))
    rank = {choice: place for place, choice in enumerate([*ranked, best])}
    for order, work in (choices, QUICK_SEARCH_WORK), (ranked, ONE_SEARCH_WORK):
        for choice in order:
            if rank[choice] < rank[best] and fitter.fits(choice, work):
                best = choice
    if best:
        return best
    raise PuzzleError(" ".join(f"{word} {why}." for word, why in why_left_out(theme, ()).items()))


def why_left_out(theme: Theme, kept: Sequence[str]) -> dict[str, str]:
    """Map each word that was not kept to the rest of a sentence that says why."""
    fitter = _Fitter()
    return {word: _reason(word, list(kept), fitter) for word in theme.words if word not in kept}


def _reason(word: str, kept: list[str], fitter: _Fitter) -> str:
    if "Z" in word:
        return "has a Z, and a Gogen has only A to Y"
    puzzle = Gogen.of(NO_GIVENS, [word, *kept])
    letter = _busiest_letter(puzzle)
    count = len(puzzle.partners[letter])
    if count > MOST_NEIGHBOURS:
        return f"is out because {letter} would have to touch {NUMBERS.get(count, count)} letters"
    if fits := fitter.fits(puzzle.words):
        return "is not in this puzzle, though a board could hold it"
    if fits is None:
        return "is out because no board with it turned up within the work limit"
    for other in kept[::-1]:
        fewer = [rival for rival in kept if rival != other]
        if fitter.fits([word, *fewer]) is False:
            kept = fewer
    return f"fits no board together with {listed(kept)}" if kept else "fits no board"
