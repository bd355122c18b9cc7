"""Finding 5×5 grids: outlines of one size that stand in rows and columns, whatever their shape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, compress, product

import cv2
import numpy as np

from app.gogen.puzzle import CELLS, SIDE
from app.picture_reader.pages import Grey
from app.picture_reader.printed import Floats

SEARCH_SIDES = (1400, 3200)  # the second is tried only if the first finds nothing
SMALLEST_CELL = 13  # pixels, as searched
FEWEST_OUTLINES = 12  # dark givens that are linked have no outline of their own
MOST_OUTLINES, MOST_SEEDS = 3000, 300
REACH = 7  # cells from the seed, to see whether the grid goes on
TOLERANCE = 0.2  # of the distance between cells
LEAST_ROUNDNESS = 0.68  # a square has 0.79, and the triangles between links under 0.6

Spot = tuple[int, int]  # column and row


@dataclass(frozen=True)
class Outline:
    centre: Floats
    size: float
    hull: Floats
    form: tuple[float, ...]  # its roundness, and how it is stretched


@dataclass(frozen=True, eq=False)
class Lattice:
    to_picture: Floats  # a homography, from (column, row) with cells' centres at whole numbers
    shape: Floats  # a typical cell's outline about its centre, in the same units
    centres: Floats  # each cell's, which a curl in the page moves off the whole numbers
    found: int  # how many of its 25 outlines were seen

    def at(self, *spots: tuple[float, float]) -> Floats:
        return mapped(self.to_picture, np.array(spots, float))

    @property
    def pitches(self) -> tuple[float, float]:
        """The pixels from one column to the next, and from one row to the next, in the middle."""
        left, right, top, bottom = self.at((1.5, 2), (2.5, 2), (2, 1.5), (2, 2.5))
        return float(np.linalg.norm(right - left)), float(np.linalg.norm(bottom - top))

    def overlaps(self, other: "Lattice") -> bool:
        return bool(np.abs(mapped(self.to_picture, other.at((2, 2)), back=True) - 2).max() < 2.6)


def mapped(homography: Floats, points: Floats, *, back: bool = False) -> Floats:
    matrix = np.linalg.inv(homography) if back else homography
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, float)[None], matrix)[0], float)


def find_lattices(page: Grey) -> list[Lattice]:
    """The largest first."""
    for side in SEARCH_SIDES:
        scale = min(side / max(page.shape), 3)
        if min(page.shape) * scale < SIDE * SMALLEST_CELL:
            continue
        way = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        if found := _search(np.asarray(cv2.resize(page, None, fx=scale, fy=scale, interpolation=way))):
            # Pixels' centres are at whole numbers, so scaling moves them too.
            shift = (1 / scale - 1) / 2
            back = np.array([[1 / scale, 0, shift], [0, 1 / scale, shift], [0, 0, 1]])
            return [replace(each, to_picture=back @ each.to_picture) for each in found]
        if max(page.shape) <= side * 1.3:
            break
    return []


def _inkings(page: Grey) -> Iterator[Grey]:
    """Ways to part ink from paper: dark or light, strong or faint, and solid shapes without their links."""
    smooth = cv2.GaussianBlur(page, (0, 0), 0.9)
    for shades in (smooth, 255 - smooth):
        for block, margin in ((41, 14), (17, 4)):
            ink = cv2.adaptiveThreshold(
                shades, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, block, margin
            )
            yield np.asarray(ink)
        solid = cv2.adaptiveThreshold(shades, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 201, 6)
        yield np.asarray(cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8)))


def _search(page: Grey) -> list[Lattice]:
    """Each inking alone, and all together, since in a shadow no one of them shows every cell."""
    inkings = [_outlines(ink) for ink in _inkings(page)]
    kept: list[Lattice] = []
    for outlines in (*inkings, list(chain(*inkings))):
        for lattice in _lattices(_distinct(outlines)):
            # One grid can be found by its cells' insides, by their outsides, and by the gaps between links.
            rivals = [each for each in kept if each.overlaps(lattice)]
            if all(lattice.found > each.found for each in rivals):
                kept = [each for each in kept if each not in rivals] + [lattice]
    return sorted(kept, key=lambda lattice: -min(lattice.pitches))


def _outlines(ink: Grey) -> list[Outline]:
    """Those that are roundish or squarish."""
    found = []
    for contour in cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(contour) < 4 or not SMALLEST_CELL**2 <= (area := cv2.contourArea(contour)) < ink.size / 25:
            continue
        moments = cv2.moments(hull := cv2.convexHull(contour))
        roundness = 4 * np.pi * moments["m00"] / cv2.arcLength(hull, True) ** 2
        if area > 0.82 * moments["m00"] and roundness > LEAST_ROUNDNESS:
            centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
            form = (roundness, *(6 * moments[name] for name in ("nu20", "nu02", "nu11")))
            found.append(Outline(centre, moments["m00"] ** 0.5, np.asarray(hull[:, 0], float), form))
    return found


def _distinct(outlines: list[Outline]) -> list[Outline]:
    """The largest first, and one of any that are nearly the same."""
    found = sorted(outlines, key=lambda each: -each.size)[:MOST_OUTLINES]
    centres, sizes = np.array([each.centre for each in found]), np.array([each.size for each in found])
    kept = np.ones(len(found), bool)
    for at in reversed(range(len(found))):
        if kept[at]:
            is_same = np.abs(centres[:at] - centres[at]).max(axis=1) < 0.12 * sizes[at]
            kept[:at] &= ~(is_same & (sizes[:at] < 1.12 * sizes[at]))
    return list(compress(found, kept))


def _lattices(outlines: list[Outline]) -> Iterator[Lattice]:
    centres, sizes = np.array([each.centre for each in outlines]), np.array([each.size for each in outlines])
    forms = np.array([each.form for each in outlines])
    is_spent = np.zeros(len(outlines), bool)
    for seed in range(min(len(outlines), MOST_SEEDS)):
        if is_spent[seed]:
            continue
        unlikeness = np.abs(np.log(sizes / sizes[seed])) + 2 * np.abs(forms - forms[seed]).max(axis=1)
        alike = np.flatnonzero(unlikeness < 0.5)
        # Perspective makes far cells differ. Near ones must not, or gaps between links would pass for them.
        steps = _steps(centres[unlikeness < 0.18] - centres[seed], sizes[seed])
        grown = (
            _grown(centres[seed], steps, centres[alike]) if steps and len(alike) >= FEWEST_OUTLINES else {}
        )
        if len(grown) >= 16:  # a smaller one may have run along diagonals, and another seed may do better
            is_spent[alike[list(grown.values())]] = True
        if lattice := _five_by_five({spot: outlines[alike[at]] for spot, at in grown.items()}):
            yield lattice


def _steps(offsets: Floats, size: float) -> tuple[Floats, Floats] | None:
    """To the next column and to the next row."""
    lengths = np.linalg.norm(offsets, axis=1)
    near = [at for at in np.argsort(lengths)[:10] if 0.9 * size < lengths[at] < 3.3 * size]
    square_on = [
        at for at in near if abs(offsets[at] @ offsets[near[0]]) < 0.45 * lengths[at] * lengths[near[0]]
    ]
    if not square_on or lengths[square_on[0]] > 1.7 * lengths[near[0]]:
        return None
    across, down = sorted(offsets[[near[0], square_on[0]]], key=lambda step: -abs(step[0]) / np.hypot(*step))
    return across * np.sign(across[0]), down * np.sign(down[1])


def _grown(seed: Floats, steps: tuple[Floats, Floats], centres: Floats) -> dict[Spot, int]:
    """The centres that continue the seed's row and column, by their spots."""
    homography = np.vstack([np.column_stack([*steps, seed]), [0, 0, 1]])
    grown = {(0, 0): int(np.linalg.norm(centres - seed, axis=1).argmin())}
    tolerance = TOLERANCE * min(np.hypot(*step) for step in steps)
    while True:
        around = {(x + dx, y + dy) for x, y in grown for dx, dy in product((-1, 0, 1), repeat=2)}
        spots = sorted(spot for spot in around - grown.keys() if max(map(abs, spot)) <= REACH)
        misses = np.linalg.norm(mapped(homography, np.array(spots or [(0, 0)]))[:, None] - centres, axis=2)
        hits = {
            spot: int(miss.argmin())
            for spot, miss in zip(spots, misses, strict=False)
            if miss.min() < tolerance
        }
        if not (hits := {spot: at for spot, at in hits.items() if at not in grown.values()}):
            return grown
        grown |= hits
        if len(grown) >= 7 and (fitted := _fit(list(grown), centres[list(grown.values())])) is not None:
            homography = fitted


def _fit(spots: list[Spot], centres: Floats) -> Floats | None:
    homography = cv2.findHomography(np.array(spots, float), centres)[0]
    return None if homography is None or np.linalg.det(homography) <= 0 else np.asarray(homography, float)


def _five_by_five(grown: dict[Spot, Outline]) -> Lattice | None:
    if len(grown) < FEWEST_OUTLINES:
        return None
    seen = np.zeros((2 * REACH + 3,) * 2, bool)
    seen[tuple(np.array(list(grown)).T + REACH + 1)] = True
    counts = np.lib.stride_tricks.sliding_window_view(seen[1:-1, 1:-1], (SIDE, SIDE)).sum(axis=(2, 3))
    x, y = map(int, np.unravel_index(counts.argmax(), counts.shape))
    framed = seen[x : x + SIDE + 2, y : y + SIDE + 2]
    inside, sides = framed[1:-1, 1:-1], (framed[0], framed[-1], framed[:, 0], framed[:, -1])
    spans = all(side.any() for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1]))
    if inside.sum() < FEWEST_OUTLINES or not spans or sum(side.sum() > 2 for side in sides) > 1:
        return None
    cells = {(a, b): grown[a + x - REACH, b + y - REACH] for a, b in np.argwhere(inside).tolist()}
    centres = np.array([each.centre for each in cells.values()])
    if (homography := _fit(list(cells), centres)) is None:
        return None
    spots, seen_at = np.array(list(cells)), mapped(homography, centres, back=True)
    curl = np.linalg.lstsq(_powers(spots), seen_at - spots, rcond=1e-3)[0]
    # Gaps between links and letters of a monospaced text fit only roughly.
    if np.median(np.linalg.norm(seen_at - spots - _powers(spots) @ curl, axis=1)) > 0.04:
        return None
    shapes = [
        mapped(homography, each.hull, back=True) - at
        for each, at in zip(cells.values(), seen_at, strict=True)
    ]
    shapes.sort(key=lambda shape: cv2.contourArea(shape.astype(np.float32)))
    every = np.array([(cell % SIDE, cell // SIDE) for cell in CELLS])
    curled = every + np.clip(_powers(every) @ curl, -TOLERANCE, TOLERANCE)
    return Lattice(homography, shapes[len(shapes) * 2 // 5], curled, len(cells))


def _powers(spots: Floats) -> Floats:
    x, y = (spots - 2.0).T
    return np.column_stack([np.ones(len(x)), x, y, x * x, x * y, y * y])
