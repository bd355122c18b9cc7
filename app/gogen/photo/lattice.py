"""Finding 5×5 grids: outlines of one size that stand in rows and columns, whatever their shape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, compress, product

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from app.gogen.photo.deskew import Deskewed, mapped
from app.gogen.puzzle import CELLS, SIDE
from app.picture_reader.pages import Floats, Grey

SEARCH_SIDES = (1400, 3200)  # the second is tried only if the first finds nothing
SMALLEST_CELL = 13  # pixels, after the page is scaled for the search
FEWEST_OUTLINES = 12  # dark givens that are linked have no outline of their own
MOST_OUTLINES, MOST_SEEDS = 3000, 300
REACH = 7  # a lattice grows this many cells from its seed, to show whether it is larger than 5×5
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
    centres: Floats  # of the cells; a curl in the page moves them off the whole numbers
    found: int  # how many of its 25 outlines were seen

    @property
    def pitches(self) -> tuple[float, float]:
        """The pixels from one column to the next, and from one row to the next, in the middle."""
        left, right, top, bottom = mapped(self.to_picture, np.array([(1.5, 2), (2.5, 2), (2, 1.5), (2, 2.5)]))
        return float(np.linalg.norm(right - left)), float(np.linalg.norm(bottom - top))

    def overlaps(self, other: "Lattice") -> bool:
        middle = mapped(other.to_picture, np.array([(2, 2)]))
        return bool(np.abs(mapped(self.to_picture, middle, back=True) - 2).max() < 2.6)

    def deskew(self, page: Grey) -> Deskewed:
        spacing = np.array(self.pitches) / min(self.pitches)
        homography = self.to_picture @ [[1 / spacing[0], 0, 2], [0, 1 / spacing[1], 2], [0, 0, 1]]
        centres = (self.centres - 2) * spacing
        return Deskewed(page, homography / homography[2, 2], spacing, self.shape * spacing, centres)


def find_lattices(page: Grey) -> list[Lattice]:
    """Return the page's 5×5 lattices, largest first."""
    for side in SEARCH_SIDES:
        scale = min(side / max(page.shape), 3)
        if min(page.shape) * scale < SIDE * SMALLEST_CELL:
            continue
        way = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        if found := _search(np.asarray(cv2.resize(page, None, fx=scale, fy=scale, interpolation=way))):
            # Pixels' centres are at whole numbers, so scaling moves them too.
            shift = (1 / scale - 1) / 2
            back = np.array([[1 / scale, 0, shift], [0, 1 / scale, shift], [0, 0, 1]])
            return [replace(lattice, to_picture=back @ lattice.to_picture) for lattice in found]
        if max(page.shape) <= side * 1.3:
            break
    return []


def _ink_masks(page: Grey) -> Iterator[Grey]:
    """Yield masks of strong ink, faint ink, and solid shapes without links, for dark ink and for light."""
    smooth = cv2.GaussianBlur(page, (0, 0), 0.9)
    for shades in (smooth, 255 - smooth):
        strong, faint, solid = (
            cv2.adaptiveThreshold(shades, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, *window)
            for window in ((41, 14), (17, 4), (201, 6))  # a size in pixels, and a margin in shades
        )
        unlinked = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))
        yield from map(np.asarray, (strong, faint, unlinked))


def _search(page: Grey) -> list[Lattice]:
    """Search each mask alone and then all together, since in a shadow no single mask shows every cell."""
    by_mask = [_outlines(ink) for ink in _ink_masks(page)]
    kept: list[Lattice] = []
    for outlines in (*by_mask, list(chain(*by_mask))):
        for lattice in _lattices(_distinct(outlines)):
            # One grid can be found by its cells' insides, by their outsides, and by the gaps between links.
            rivals = [other for other in kept if other.overlaps(lattice)]
            if all(lattice.found > rival.found for rival in rivals):
                kept = [other for other in kept if other not in rivals] + [lattice]
    return sorted(kept, key=lambda lattice: -min(lattice.pitches))


def _outlines(ink: Grey) -> list[Outline]:
    """Return the outlines that are roughly round or square, and of a size that a cell could be."""
    found = []
    for contour in cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = cv2.contourArea(contour)
        if len(contour) < 4 or not SMALLEST_CELL**2 <= area < ink.size / 25:
            continue
        hull = cv2.convexHull(contour)
        moments = cv2.moments(hull)
        roundness = 4 * np.pi * moments["m00"] / cv2.arcLength(hull, True) ** 2
        if area > 0.82 * moments["m00"] and roundness > LEAST_ROUNDNESS:
            centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
            form = (roundness, *(6 * moments[name] for name in ("nu20", "nu02", "nu11")))
            found.append(Outline(centre, moments["m00"] ** 0.5, np.asarray(hull[:, 0], float), form))
    return found


def _distinct(outlines: list[Outline]) -> list[Outline]:
    """Sort the outlines, largest first, and keep only the smallest of any that nearly coincide."""
    found = sorted(outlines, key=lambda outline: -outline.size)[:MOST_OUTLINES]
    centres = np.array([outline.centre for outline in found])
    sizes = np.array([outline.size for outline in found])
    kept = np.ones(len(found), bool)
    for at in reversed(range(len(found))):
        if kept[at]:
            is_same = np.abs(centres[:at] - centres[at]).max(axis=1) < 0.12 * sizes[at]
            kept[:at] &= ~(is_same & (sizes[:at] < 1.12 * sizes[at]))
    return list(compress(found, kept))


def _lattices(outlines: list[Outline]) -> Iterator[Lattice]:
    """Take each outline in turn as a seed, and grow a lattice from it through similar outlines."""
    centres = np.array([outline.centre for outline in outlines])
    sizes = np.array([outline.size for outline in outlines])
    forms = np.array([outline.form for outline in outlines])
    is_used = np.zeros(len(outlines), bool)
    for seed in range(min(len(outlines), MOST_SEEDS)):
        if is_used[seed]:
            continue
        unlikeness = np.abs(np.log(sizes / sizes[seed])) + 2 * np.abs(forms - forms[seed]).max(axis=1)
        alike = np.flatnonzero(unlikeness < 0.5)
        # Perspective lets far cells differ, but neighbours must match well, to rule out gaps between links.
        steps = _steps(centres[unlikeness < 0.18] - centres[seed], sizes[seed])
        if not steps or len(alike) < FEWEST_OUTLINES:
            continue
        grown = _grow(centres[seed], steps, centres[alike])
        if len(grown) >= 16:  # a smaller one may have run along diagonals, and another seed may do better
            is_used[alike[list(grown.values())]] = True
        if lattice := _five_by_five({spot: outlines[alike[at]] for spot, at in grown.items()}):
            yield lattice


def _steps(offsets: Floats, size: float) -> tuple[Floats, Floats] | None:
    """Return the steps from a seed to the next column and the next row, given its offsets to other cells."""
    lengths = np.linalg.norm(offsets, axis=1)
    near = [at for at in np.argsort(lengths)[:10] if 0.9 * size < lengths[at] < 3.3 * size]
    square_on = [
        at for at in near if abs(offsets[at] @ offsets[near[0]]) < 0.45 * lengths[at] * lengths[near[0]]
    ]
    if not square_on or lengths[square_on[0]] > 1.7 * lengths[near[0]]:
        return None
    across, down = sorted(offsets[[near[0], square_on[0]]], key=lambda step: -abs(step[0]) / np.hypot(*step))
    return across * np.sign(across[0]), down * np.sign(down[1])


def _grow(seed: Floats, steps: tuple[Floats, Floats], centres: Floats) -> dict[Spot, int]:
    """Spread out from the seed, ring by ring, and return the index of the centre found at each spot."""
    homography = np.vstack([np.column_stack([*steps, seed]), [0, 0, 1]])
    grown = {(0, 0): int(np.linalg.norm(centres - seed, axis=1).argmin())}
    tolerance = TOLERANCE * min(np.hypot(*step) for step in steps)
    while True:
        around = {(x + dx, y + dy) for x, y in grown for dx, dy in product((-1, 0, 1), repeat=2)}
        spots = sorted(spot for spot in around - grown.keys() if max(map(abs, spot)) <= REACH)
        if not spots:
            return grown
        hits = {}
        for spot, distances in zip(spots, cdist(mapped(homography, np.array(spots)), centres), strict=True):
            nearest = int(distances.argmin())
            if distances[nearest] < tolerance and nearest not in grown.values():
                hits[spot] = nearest
        if not hits:
            return grown
        grown |= hits
        if len(grown) >= 7 and (fitted := _fit(list(grown), centres[list(grown.values())])) is not None:
            homography = fitted


def _fit(spots: list[Spot], centres: Floats) -> Floats | None:
    homography = cv2.findHomography(np.array(spots, float), centres)[0]
    return None if homography is None or np.linalg.det(homography) <= 0 else np.asarray(homography, float)


def _five_by_five(grown: dict[Spot, Outline]) -> Lattice | None:
    """Fit a lattice to the fullest 5×5 window of the spots, unless the cells go on well beyond the window."""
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
    centres = np.array([outline.centre for outline in cells.values()])
    if (homography := _fit(list(cells), centres)) is None:
        return None
    spots, seen_at = np.array(list(cells)), mapped(homography, centres, back=True)
    curl = np.linalg.lstsq(_quadratics(spots), seen_at - spots, rcond=1e-3)[0]
    # Gaps between links and letters of a monospaced text fit only roughly.
    if np.median(np.linalg.norm(seen_at - spots - _quadratics(spots) @ curl, axis=1)) > 0.04:
        return None
    hulls = [mapped(homography, outline.hull, back=True) for outline in cells.values()]
    shapes = [hull - centre for hull, centre in zip(hulls, seen_at, strict=True)]
    shapes.sort(key=lambda shape: cv2.contourArea(shape.astype(np.float32)))
    every = np.array([(cell % SIDE, cell // SIDE) for cell in CELLS])
    curled = every + np.clip(_quadratics(every) @ curl, -TOLERANCE, TOLERANCE)
    return Lattice(homography, shapes[len(shapes) * 2 // 5], curled, len(cells))


def _quadratics(spots: Floats) -> Floats:
    x, y = (spots - 2.0).T
    return np.column_stack([np.ones(len(x)), x, y, x * x, x * y, y * y])
