"""English words, from SCOWL. A list's size says how rare its words are: 10 is the commonest."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
DICTIONARY_SIZES = (10, 20, 35, 40, 50, 55, 60)
USABLE = re.compile(r"(?!.*(.)\1)[A-Y]{3,9}")
# No puzzle may have these words. They stay in `puzzle_words`, or every past day's puzzle would change.
WITHDRAWN = frozenset({"BLACKS", "WHITES"})
ENDINGS = ("S", "ES", "ED", "ING", "ER", "ERS", "EST", "LY", "IST", "ISTS")


def _read_lists(sizes: Iterable[int]) -> list[str]:
    """Return the British spellings in capitals, without names or words that have accents or apostrophes."""
    files = [
        FOLDER / "scowl" / f"{dialect}-{size}.json" for size in sizes for dialect in ("english", "british")
    ]
    words = [word for file in files for word in json.loads(file.read_bytes())]
    return [word.upper() for word in words if word.isascii() and word.isalpha() and word.islower()]


@cache
def _sizes() -> dict[str, int]:
    return {word: size for size in reversed(DICTIONARY_SIZES) for word in _read_lists([size])}


@cache
def dictionary() -> frozenset[str]:
    return frozenset(_sizes())


def is_word(text: str) -> bool:
    return text.upper() in _sizes()


def rarity(word: str) -> float:
    """Rate a word from 0 for the commonest to 1 for the rarest. A text that is no word rates 1."""
    commonest, rarest = DICTIONARY_SIZES[0], DICTIONARY_SIZES[-1]
    return (_sizes().get(word, rarest) - commonest) / (rarest - commonest)


@cache
def puzzle_words() -> tuple[str, ...]:
    """Return the common words that a newspaper would print. Some with J, Q or X come from a rarer list."""
    with_rare_letter = [word for word in _read_lists([35]) if len(word) <= 6 and re.search("[JQX]", word)]
    usable = {word for word in _read_lists([10, 20]) + with_rare_letter if USABLE.fullmatch(word)}
    return tuple(sorted(usable - _listed_in("unprintable.txt")))


@cache
def cheerless_words() -> frozenset[str]:
    """Return the words that a newspaper would print, but that do not suit a party."""
    return frozenset(_listed_in("cheerless.txt"))


def _listed_in(name: str) -> set[str]:
    """Return the words in one of our lists, each also with its regular endings."""
    forms = set()
    for word in re.sub("#.*", "", (FOLDER / name).read_text()).upper().split():
        stems = {word, word.removesuffix("E"), re.sub("Y$", "I", word)}
        forms |= {word, *(stem + ending for stem in stems for ending in ENDINGS)}
    return forms
