"""The lines of print round a grid, and the words in them."""

import re
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import cv2
import numpy as np
from propcache.api import cached_property

from app.gogen.dictionary import is_word
from app.gogen.photo import candidates
from app.gogen.photo.deskew import Box, Deskewed
from app.gogen.puzzle import LETTERS
from app.picture_reader.pages import Grey
from app.picture_reader.printed import LINE_HEIGHT, Character, Floats, as_letter, find_lines, recognise

PIXELS_A_CELL = 60  # at which lines are looked for
MOST_PIXELS = 900_000
SHOW_THROUGH = 0.4  # print this much fainter than the page's is on its other side
PLAIN_COST = 1.5
LONG_LINE = 10  # times its height
# They make a sentence of a line. Some could be clues, so it takes two.
GLUE = frozenset(
    "A AN AND ARE AS AT BE BY CAN FOR FROM IN INTO IS IT OF ON OR SO THAT THE TO WITH YOU YOUR".split()  # noqa: SIM905
)
# Often printed over or under a list, though each could be a clue.
LABELS = frozenset(
    "ANSWER CLUES DAILY EASY FIND HARD LETTERS LIST MEDIUM SOLUTION THESE TODAY WORD WORDS YESTERDAY".split()  # noqa: SIM905
)


class Look(NamedTuple):
    """A way to show a line to the recogniser."""

    margin: float = 0
    stretch: float = 1
    blur: float = 0
    bleach: float = 0  # ink fainter than this is wiped off, as showing through


LOOKS = (Look(), Look(margin=0.2, stretch=0.85, blur=1.6), Look(stretch=0.8, blur=1, bleach=0.4))


@dataclass(frozen=True, eq=False)
class Word:
    box: Box
    printed: str  # as the recogniser saw it
    costs: Floats  # of A to Y, for each character

    @cached_property
    def seen(self) -> str:
        return candidates.likeliest(self.costs).text

    @cached_property
    def candidates(self) -> list[candidates.Candidate]:
        return candidates.for_word(self.costs)

    @property
    def is_in_capitals(self) -> bool | None:
        """None if it is hard to tell, for many letters look the same in both cases."""
        lead = len(re.findall("[ABDEFGHLMNQRT]", self.printed[1:])) - len(
            re.findall("[abdefghmnqrt]", self.printed[1:])
        )
        return lead > 0 if lead else None


def boxes_of_lines(deskewed: Deskewed, grids: list[Box]) -> list[Box]:
    """Outside the grids, the nearest to the middle first."""
    extent = deskewed.extent
    scale = min(PIXELS_A_CELL, (MOST_PIXELS / extent.width / extent.height) ** 0.5)
    picture, corner = deskewed.cut(extent, scale), np.array(extent[:2])
    hidden = np.zeros_like(picture)
    for grid in grids:
        cv2.fillConvexPoly(
            hidden, np.round((grid.grown(0.08).corners - corner) * scale).astype(np.int32), (1,)
        )
    # A letter in the grid would join the word beside it.
    picture = np.where(hidden, cv2.medianBlur(picture, 71), picture)
    boxes = [Box.round(corners / scale + corner) for corners in find_lines(picture)]
    boxes = [box for box in boxes if all(max(box.gaps(grid.grown(-0.3))) > 0 for grid in grids)]
    depths = [_depth(deskewed.cut(box, min(deskewed.pitch, 200))) for box in boxes]
    usual = np.percentile(depths or [0], 80)
    printed = [box for box, depth in zip(boxes, depths, strict=True) if depth > SHOW_THROUGH * usual]
    return sorted(printed, key=lambda box: float(np.hypot(*box.corners.mean(axis=0))))


def widened(boxes: list[Box], grid: Box) -> list[Box]:
    """A thin letter may be left outside its line's box, or part the line in two."""
    lines: list[Box] = []
    for box in sorted(boxes):
        left, right = box.left - box.height / 2, box.right + box.height / 2
        if box.gaps(grid)[1] < 0:
            left, right = (
                (max(left, grid.right + 0.08), right)
                if box.left > 0
                else (left, min(right, grid.left - 0.08))
            )
        wide = box._replace(left=min(left, box.left), right=max(right, box.right))
        for line in [line for line in lines if _are_one_line(line, box)]:
            lines.remove(line)
            wide = Box.round(np.concatenate([wide.corners, line.corners]))
        lines.append(wide)
    return lines


def _are_one_line(line: Box, box: Box) -> bool:
    across, down = line.gaps(box)
    return across < 0.1 * box.height and -down > 0.7 * max(line.height, box.height)


def _depth(line: Grey) -> float:
    darkest, lightest = np.percentile(line, [3, 97])
    return float((lightest - darkest) / max(lightest, 1))


def characters_in(deskewed: Deskewed, box: Box, look: Look = LOOKS[0]) -> list[Character]:
    box = box._replace(top=box.top - look.margin * box.height, bottom=box.bottom + look.margin * box.height)
    line = cv2.resize(deskewed.cut(box, LINE_HEIGHT / box.height), None, fx=look.stretch, fy=1).astype(float)
    line = cv2.GaussianBlur(line, (0, 0), look.blur) if look.blur else line
    darkest, paper, lightest = np.percentile(line, [1, 50, 99])
    line = np.clip((line - darkest) / max(lightest - darkest, 1), 0, 1)
    is_dark_paper = paper - darkest < lightest - paper
    ink = line if is_dark_paper else 1 - line
    return recognise(np.asarray(255 * np.clip((1 - ink) / (1 - look.bleach), 0, 1), np.uint8)).characters


def legibility(deskewed: Deskewed, box: Box) -> float:
    """Upside down, a line is read as fewer and less likely letters, and seldom as words."""
    words = [_word(box, run) for run in _runs(characters_in(deskewed, box))]
    return (
        sum(
            min(len(word.seen), 5) * is_word(word.seen) * np.exp(-word.costs.min(axis=1).mean())
            for word in words
        )
        / 2
    )


def words_in(deskewed: Deskewed, boxes: list[Box]) -> list[Word]:
    """Those that may be clues: not the rules, a heading, or the letters that are left."""
    prose: list[Box] = []
    found: list[Word] = []
    for box in sorted(boxes, key=lambda box: box.top):
        # Reading is slow, so a paragraph's long lines are passed over once two have shown what it is.
        above = _line_above(box, prose)
        is_in_paragraph = above and _line_above(above, prose) and box.width > LONG_LINE * box.height
        words = [] if is_in_paragraph else _best_reading(deskewed, box)
        is_last_line = above and len(words) > 1 and not any(word.is_in_capitals for word in words)
        if is_in_paragraph or is_last_line or _is_sentence(words):
            prose.append(box)
        elif not _is_no_list(words):
            found += filter(_may_be_a_clue, words)
    return found


def _line_above(box: Box, lines: list[Box]) -> Box | None:
    touching = (line for line in lines if box.gaps(line)[0] < 0 and box.gaps(line)[1] < box.height / 2)
    return next((line for line in touching if line.top < box.top), None)


def _may_be_a_clue(word: Word) -> bool:
    is_spaced_out = word.box.width > len(word.seen) * word.box.height
    return len(word.seen) > 1 and _is_lettered(word.printed) and not is_spaced_out


def _best_reading(deskewed: Deskewed, box: Box) -> list[Word]:
    """A line that is not plainly of words is looked at again."""
    readings = []
    for look in LOOKS:
        readings.append(words := _joined(box, _runs(characters_in(deskewed, box, look))))
        if _is_sentence(words) or _is_no_list(words):
            return words
        if all(
            word.candidates[0].text == word.seen and word.candidates[0].cost < PLAIN_COST for word in words
        ):
            break
    # A reading that loses letters must not win by being shorter.
    return min(readings, key=lambda words: sum(word.candidates[0].cost - len(word.seen) for word in words))


def _is_sentence(words: list[Word]) -> bool:
    glue = [word.seen for word in words if word.seen in GLUE]
    return len(words) > 2 and (len(glue) > 1 or any(len(word) < 3 for word in glue))


def _is_no_list(words: list[Word]) -> bool:
    seen = [word.seen for word in words]
    is_heading = len(seen) > 1 and all(word in LABELS | GLUE or len(word) < 3 for word in seen)
    return is_heading or "GOGEN" in seen or _is_the_alphabet(seen)


def _joined(line: Box, runs: list[list[Character]]) -> list[Word]:
    """A gap beside a thin letter can pass for a space. Pieces that make a word only together are one."""
    pieces, words = [_word(line, run) for run in runs], []
    while pieces:
        count = max(
            count for count in range(1, min(len(pieces), 5) + 1) if _are_one_word(line, runs[:count], pieces)
        )
        words.append(_word(line, list(chain(*runs[:count]))) if count > 1 else pieces[0])
        runs, pieces = runs[count:], pieces[count:]
    return words


def _are_one_word(line: Box, runs: list[list[Character]], pieces: list[Word]) -> bool:
    pieces = pieces[: len(runs)]
    broken = [piece for piece in pieces if len(piece.seen) < 3 or not is_word(piece.seen)]
    if (
        len(runs) == 1
        or not broken
        or any(a.box.gaps(b.box)[0] > 0.6 * line.height for a, b in pairwise(pieces))
    ):
        return len(runs) == 1
    whole = _word(line, list(chain(*runs)))
    if whole.printed[0].isdigit():  # a numbered list
        return False
    return is_word(whole.seen) or (
        len(broken) == len(pieces) and whole.candidates[0].cost < candidates.NO_WORD_COST - 1
    )


def _runs(characters: list[Character]) -> list[list[Character]]:
    """Parted by spaces and commas, and by wide gaps, for which the recogniser may write nothing."""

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
        for at in (at for at, character in enumerate(run) if character.text == "l"):
            chances[at, swapped] = chances[at, swapped[::-1]]
    return Word(box, printed, candidates.costs_of(chances))


def _is_lettered(printed: str) -> bool:
    return 2 * len(re.findall("[A-Za-z]", printed)) > len(printed)


def _is_the_alphabet(seen: list[str]) -> bool:
    if all(len(word) > 2 and is_word(word) for word in seen):
        return False
    rising = [one < other for one, other in pairwise("".join(seen))]
    return len(rising) >= 3 and sum(rising) >= len(rising) - len(rising) // 7
