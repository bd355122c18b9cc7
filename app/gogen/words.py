"""English words, from SCOWL. A list's size says how rare its words are: 10 is the commonest."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
DICTIONARY_SIZES = (10, 20, 35, 40, 50, 55, 60)


def scowl(sizes: Iterable[int]) -> list[str]:
    """British spellings, in capitals. Names and words with accents or apostrophes are left out."""
    files = [
        FOLDER / "scowl" / f"{dialect}-{size}.json" for size in sizes for dialect in ("english", "british")
    ]
    words = [word for file in files for word in json.loads(file.read_bytes())]
    return [word.upper() for word in words if word.isascii() and word.isalpha() and word.islower()]


@cache
def dictionary() -> frozenset[str]:
    return frozenset(scowl(DICTIONARY_SIZES))


def is_word(text: str) -> bool:
    return text.upper() in dictionary()
