"""Finding the lines of print round a grid, and reading the words in them that may be clues."""

import re
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from app.gogen.dictionary import is_word
from app.gogen.photo.deskew import Box, Deskewed
from app.gogen.photo.words import LABELS, NO_WORD_COST, Word, costs_of
from app.gogen.puzzle import LETTERS
from app.picture_reader.pages import Grey
from app.picture_reader.printed import LINE_HEIGHT, Character, as_letter, find_lines, recognise

PIXELS_A_CELL = 60  # the scale at which lines are looked for
MOST_PIXELS = 900_000
SHOW_THROUGH = 0.4  # print with less than this share of the usual contrast is on the paper's other side
PLAIN_COST = 1.5  # a word that costs less needs no second look
LONG_LINE = 10  # times its height
# These words mark a line as a sentence. The longer ones could be clues, so one alone is not enough.
GLUE = frozenset(
    "A AN AND ARE AS AT BE BY CAN FOR FROM IN INTO IS IT OF ON OR SO THAT THE TO WITH YOU YOUR".split()  # noqa: SIM905
)


class Look(NamedTuple):
    """A way to prepare a line for the recogniser."""

    margin: float = 0
    stretch: float = 1
    blur: float = 0
    bleach: float = 0  # ink fainter than this is erased, since it may be showing through


LOOKS = (Look(), Look(margin=0.2, stretch=0.85, blur=1.6), Look(stretch=0.8, blur=1, bleach=0.4))


def boxes_of_lines(view: Deskewed, grids: list[Box]) -> list[Box]:
    """Return the boxes of the lines outside the grids, nearest to the middle first."""
    extent = view.extent
    scale = min(PIXELS_A_CELL, (MOST_PIXELS / extent.width / extent.height) ** 0.5)
    picture, corner = view.cut(extent, scale), np.array(extent[:2])
    # Blur the grids away, or a letter in a grid would be joined to the word beside it.
    hidden = np.zeros_like(picture)
    for grid in grids:
        corners = np.round((grid.grown(0.08).corners - corner) * scale).astype(np.int32)
        cv2.fillConvexPoly(hidden, corners, (1,))
    picture = np.where(hidden, cv2.medianBlur(picture, 71), picture)
    boxes = [Box.around(corners / scale + corner) for corners in find_lines(picture)]
    boxes = [box for box in boxes if all(max(box.gaps(grid.grown(-0.3))) > 0 for grid in grids)]
    depths = [_depth(view.cut(box, min(view.pitch, 200))) for box in boxes]
    usual = np.percentile(depths or [0], 80)
    printed = [box for box, depth in zip(boxes, depths, strict=True) if depth > SHOW_THROUGH * usual]
    return sorted(printed, key=lambda box: float(np.hypot(*box.corners.mean(axis=0))))


def widened(boxes: list[Box], grid: Box) -> list[Box]:
    """Widen the boxes and join those that meet, since the detector may miss a thin letter."""
    lines: list[Box] = []
    for box in sorted(boxes):
        left, right = box.left - box.height / 2, box.right + box.height / 2
        is_level_with_grid = box.gaps(grid)[1] < 0
        if is_level_with_grid and box.left > 0:
            left = max(left, grid.right + 0.08)
        elif is_level_with_grid:
            right = min(right, grid.left - 0.08)
        wide = box._replace(left=min(left, box.left), right=max(right, box.right))
        met = [line for line in lines if _are_one_line(line, box)]
        lines = [line for line in lines if line not in met] + [Box.union([wide, *met])]
    return lines


def _are_one_line(line: Box, box: Box) -> bool:
    across, down = line.gaps(box)
    return across < 0.1 * box.height and -down > 0.7 * max(line.height, box.height)


def _depth(line: Grey) -> float:
    darkest, lightest = np.percentile(line, [3, 97])
    return float((lightest - darkest) / max(lightest, 1))


def _read_runs(view: Deskewed, box: Box, look: Look) -> list[list[Character]]:
    box = box._replace(top=box.top - look.margin * box.height, bottom=box.bottom + look.margin * box.height)
    line = cv2.resize(view.cut(box, LINE_HEIGHT / box.height), None, fx=look.stretch, fy=1).astype(float)
    line = cv2.GaussianBlur(line, (0, 0), look.blur) if look.blur else line
    darkest, paper, lightest = np.percentile(line, [1, 50, 99])
    line = np.clip((line - darkest) / max(lightest - darkest, 1), 0, 1)
    is_dark_paper = paper - darkest < lightest - paper
    ink = line if is_dark_paper else 1 - line
    return _runs(recognise(np.asarray(255 * np.clip((1 - ink) / (1 - look.bleach), 0, 1), np.uint8)))


def legibility(view: Deskewed, box: Box) -> float:
    """Score how well a line reads. Upside down, it gives unlikely letters that seldom make words."""
    words = [_word(box, run) for run in _read_runs(view, box, Look())]
    known = [word for word in words if is_word(word.seen)]
    return float(sum(min(len(word.seen), 5) * np.exp(-word.seen_cost / len(word.seen)) for word in known) / 2)


def words_in(view: Deskewed, boxes: list[Box]) -> list[Word]:
    """Read the words that may be clues, leaving out the rules, headings and the remaining letters."""
    prose: list[Box] = []
    found: list[Word] = []
    for box in sorted(boxes, key=lambda box: box.top):
        # Reading is slow, so a paragraph's long lines are skipped after its first two.
        above = _line_above(box, prose)
        is_in_paragraph = above and _line_above(above, prose) and box.width > LONG_LINE * box.height
        words = [] if is_in_paragraph else _best_reading(view, box)
        is_last_line = above and len(words) > 1 and not any(word.is_in_capitals for word in words)
        if is_in_paragraph or is_last_line or _is_sentence(words):
            prose.append(box)
        elif not _is_heading_or_alphabet(words):
            found += filter(_may_be_a_clue, words)
    return found


def _line_above(box: Box, lines: list[Box]) -> Box | None:
    touching = (line for line in lines if box.gaps(line)[0] < 0 and box.gaps(line)[1] < box.height / 2)
    return next((line for line in touching if line.top < box.top), None)


def _may_be_a_clue(word: Word) -> bool:
    is_spaced_out = word.box.width > len(word.seen) * word.box.height
    is_mostly_letters = 2 * len(re.findall("[A-Za-z]", word.printed)) > len(word.printed)
    return len(word.seen) > 1 and is_mostly_letters and not is_spaced_out


def _best_reading(view: Deskewed, box: Box) -> list[Word]:
    """Read a line with one look after another until its words are clear, and return the best reading."""
    readings = []
    for look in LOOKS:
        words = _joined(box, _read_runs(view, box, look))
        if _is_sentence(words) or _is_heading_or_alphabet(words):
            return words
        readings.append(words)
        cheapest = {word: word.candidates[0] for word in words}
        if all(best.text == word.seen and best.cost < PLAIN_COST for word, best in cheapest.items()):
            break
    # A reading that loses letters must not win by being shorter.
    return min(readings, key=lambda words: sum(word.candidates[0].cost - len(word.seen) for word in words))


def _is_sentence(words: list[Word]) -> bool:
    glue = [word.seen for word in words if word.seen in GLUE]
    return len(words) > 2 and (len(glue) > 1 or any(len(word) < 3 for word in glue))


def _is_heading_or_alphabet(words: list[Word]) -> bool:
    seen = [word.seen for word in words]
    is_heading = len(seen) > 1 and all(word in LABELS | GLUE or len(word) < 3 for word in seen)
    return is_heading or "GOGEN" in seen or _is_the_alphabet(seen)


def _joined(line: Box, runs: list[list[Character]]) -> list[Word]:
    """Make words of the runs. A gap beside a thin letter can pass for a space, so runs may be joined."""
    pieces, words = [_word(line, run) for run in runs], []
    while pieces:
        word, used = pieces[0], 1
        for count in range(2, min(len(pieces), 5) + 1):
            whole = _word(line, list(chain(*runs[:count])))
            if _are_one_word(pieces[:count], whole):
                word, used = whole, count
        words.append(word)
        runs, pieces = runs[used:], pieces[used:]
    return words


def _are_one_word(pieces: list[Word], whole: Word) -> bool:
    broken = [len(piece.seen) < 3 or not is_word(piece.seen) for piece in pieces]
    are_apart = any(left.box.gaps(right.box)[0] > 0.6 * whole.box.height for left, right in pairwise(pieces))
    is_numbered = whole.printed[0].isdigit()
    if are_apart or is_numbered or not any(broken):
        return False
    return is_word(whole.seen) or (all(broken) and whole.candidates[0].cost < NO_WORD_COST - 1)


def _runs(characters: list[Character]) -> list[list[Character]]:
    """Split a line at spaces and commas, and at wide gaps, for which the recogniser may write nothing."""

    def is_letter(character: Character) -> bool:
        return bool(as_letter(character.text)) or character.text.isalnum()

    runs = []
    for are_letters, members in groupby(characters, is_letter):
        run = list(members)
        gaps = np.diff([character.at for character in run])
        ends: list[int] = (np.flatnonzero(gaps > 2.3 * np.median(gaps)) + 1).tolist() if len(run) > 5 else []
        runs += [run[start:stop] for start, stop in pairwise([0, *ends, len(run)]) if are_letters]
    return runs


def _word(line: Box, run: list[Character]) -> Word:
    left, right = (line.left + line.width * character.at for character in (run[0], run[-1]))
    box = Box(left - line.height / 3, line.top, right + line.height / 3, line.bottom)
    printed = "".join(character.text for character in run)
    chances = np.array([character.chances for character in run])
    if sum(map(str.isupper, printed)) > len(printed) / 2:  # among capitals, l is I
        swapped = [LETTERS.index("I"), LETTERS.index("L")]
        for at, character in enumerate(run):
            if character.text == "l":
                chances[at, swapped] = chances[at, swapped[::-1]]
    return Word(box, printed, costs_of(chances))


def _is_the_alphabet(seen: list[str]) -> bool:
    if all(len(word) > 2 and is_word(word) for word in seen):
        return False
    rising = [one < other for one, other in pairwise("".join(seen))]
    return len(rising) >= 3 and sum(rising) >= len(rising) - len(rising) // 7
