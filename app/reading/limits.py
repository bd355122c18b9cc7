"""How many lines a text may have."""

from app.settings import Settings
from app.text import PuzzleError

LINES_A_ROW = 4  # room for double spacing, titles and the like
FEWEST_LINES_ALLOWED = 1000


def most_lines(settings: Settings) -> int:
    return max(LINES_A_ROW * max(settings.max_side, settings.max_words), FEWEST_LINES_ALLOWED)


def check_lines(count: int, settings: Settings) -> None:
    if count > most_lines(settings):
        raise PuzzleError(
            f"The text has too many lines. The limits are {settings.max_side:,} rows for a grid, "
            f"and {settings.max_words:,} words for a list."
        )
