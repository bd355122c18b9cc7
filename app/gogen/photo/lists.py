"""Which of the words on a page may be the puzzle's list: those in one style that stand together."""

from itertools import accumulate, combinations

import numpy as np
from scipy.sparse.csgraph import connected_components

from app.gogen.photo.deskew import Box, Deskewed
from app.gogen.photo.lattice import mapped
from app.gogen.photo.lines import Word

Block = list[Word]

MOST_LISTS = 24


def candidate_lists(words: list[Word], grid: Box) -> list[Block]:
    """Blocks alone, and joined with others like them. The longest first."""
    blocks = _blocks(words) if words else []
    blocks.sort(key=lambda block: max(box_of(block).gaps(grid)))
    lists: list[Block] = []
    for block in sorted(blocks, key=len, reverse=True)[:6]:
        alike = [other for other in blocks if other is not block and _are_alike(block, other)]
        alike.sort(key=lambda other: max(box_of(other).gaps(box_of(block))))
        lists += accumulate([block, *alike[:8]])
        lists += [block + other for other in alike[1:4]]
    distinct = {frozenset(each): each for each in lists}
    return sorted(distinct.values(), key=len, reverse=True)[:MOST_LISTS]


def box_of(block: Block) -> Box:
    return Box.round(np.concatenate([word.box.corners for word in block]))


def is_at_an_end(word: Word, block: Block) -> bool:
    """Nothing of the list is just above it, or nothing is just below, so it may be a heading or a credit."""
    column = [other.box.top for other in block if word.box.gaps(other.box)[0] < 0 and _are_near(word, other)]
    return word.box.top in (min(column), max(column))


def before_gaps(block: Block) -> list[Word]:
    """The words that have an empty line under them, in the middle of a column."""
    steps = {}
    for word in block:
        below = [other.box.top - word.box.top for other in block if word.box.gaps(other.box)[0] < 0]
        if drops := [drop for drop in below if drop > word.box.height / 2]:
            steps[word] = min(drops)
    usual = np.median(list(steps.values())) if len(steps) > 3 else np.inf
    # Words that run on in rows have no columns to have gaps in.
    if any(_are_side_by_side(word, other) for word, other in combinations(block, 2)):
        return []
    return [word for word, step in steps.items() if 1.7 * usual < step < 3.3 * usual]


def runs_off(deskewed: Deskewed, block: Block) -> bool:
    """There is ink on the picture's very edge, within a line or a column of the list."""
    on_edge = np.pad(
        np.zeros(np.maximum(np.array(deskewed.page.shape) - 2, 0), bool), 1, constant_values=True
    )
    x, y = mapped(deskewed.to_picture, np.argwhere(on_edge)[:, ::-1].astype(float), back=True).T
    box, line = box_of(block), float(np.median([word.box.height for word in block]))
    near = (abs(x - x.clip(box.left, box.right)) < 4 * line) & (
        abs(y - y.clip(box.top, box.bottom)) < 1.5 * line
    )
    shades, printed = deskewed.page[on_edge][near].astype(int), deskewed.cut(box, deskewed.pitch)
    # Print changes shade quickly, and a shadow does not.
    return int((abs(shades[3:] - shades[:-3]) > 0.4 * np.ptp(np.percentile(printed, [1, 99]))).sum()) > 5


def _blocks(words: list[Word]) -> list[Block]:
    joined = np.zeros((len(words),) * 2, bool)
    for (at, word), (to, other) in combinations(enumerate(words), 2):
        joined[at, to] = _are_near(word, other) and _are_alike([word], [other])
    count, labels = connected_components(joined, directed=False)
    return [[word for word, its in zip(words, labels, strict=True) if its == label] for label in range(count)]


def _are_near(word: Word, other: Word) -> bool:
    across, down = word.box.gaps(other.box)
    return (across < 0 and down < 0.9 * min(word.box.height, other.box.height)) or _are_side_by_side(
        word, other
    )


def _are_side_by_side(word: Word, other: Word) -> bool:
    (across, down), height = word.box.gaps(other.box), min(word.box.height, other.box.height)
    return down < -height / 2 and across < height


def _are_alike(block: Block, other: Block) -> bool:
    heights = [np.median([word.box.height for word in each]) for each in (block, other)]
    cases = {word.is_in_capitals for word in (*block, *other)}
    is_one_case = not cases >= {True, False} or _is_in_capitals(block) == _is_in_capitals(other)
    return is_one_case and bool(max(heights) < 1.5 * min(heights))


def _is_in_capitals(block: Block) -> bool:
    cases = [word.is_in_capitals for word in block]
    return cases.count(True) > cases.count(False)
