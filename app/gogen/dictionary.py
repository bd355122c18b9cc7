"""English words, from SCOWL. A list's size says how rare its words are: 10 is the commonest."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
DICTIONARY_SIZES = (10, 20, 35, 40, 50, 55, 60)
USABLE = re.compile(r"(?!.*(.)\1)[A-Y]{3,9}")
# A puzzle that draws one is made again. Taking it out of `puzzle_words` would change every past day's puzzle.
WITHDRAWN = frozenset({"BLACKS", "WHITES"})
ENDINGS = ("S", "ES", "ED", "ING", "ER", "ERS", "EST", "LY", "IST", "ISTS")


def scowl(sizes: Iterable[int]) -> list[str]:
    """British spellings, in capitals. Names and words with accents or apostrophes are left out."""
    files = [
        FOLDER / "scowl" / f"{dialect}-{size}.json" for size in sizes for dialect in ("english", "british")
    ]
    words = [word for file in files for word in json.loads(file.read_bytes())]
    return [word.upper() for word in words if word.isascii() and word.isalpha() and word.islower()]


@cache
def _sizes() -> dict[str, int]:
    return {word: size for size in reversed(DICTIONARY_SIZES) for word in scowl([size])}


@cache
def dictionary() -> frozenset[str]:
    return frozenset(_sizes())


def is_word(text: str) -> bool:
    return text.upper() in _sizes()


def rarity(word: str) -> float:
    """From 0 for the commonest words to 1 for the rarest, and for what is no word."""
    commonest, rarest = DICTIONARY_SIZES[0], DICTIONARY_SIZES[-1]
    return (_sizes().get(word, rarest) - commonest) / (rarest - commonest)


@cache
def puzzle_words() -> tuple[str, ...]:
    """Common words that a newspaper would print. J, Q and X need some help from a rarer list."""
    with_rare_letter = [word for word in scowl([35]) if len(word) <= 6 and re.search("[JQX]", word)]
    barred = {form for word in _unprintable() for form in _with_endings(word)}
    usable = {word for word in [*scowl([10, 20]), *with_rare_letter] if USABLE.fullmatch(word)}
    return tuple(sorted(usable - barred))


def _unprintable() -> list[str]:
    return re.sub("#.*", "", (FOLDER / "unprintable.txt").read_text()).upper().split()


def _with_endings(word: str) -> list[str]:
    stems = {word, word.removesuffix("E"), re.sub("Y$", "I", word)}
    return [word, *(stem + ending for stem in stems for ending in ENDINGS)]
