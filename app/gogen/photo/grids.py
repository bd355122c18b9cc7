"""The grids that are printed on a page, and the letters in their cells.

A lattice is a grid if its cells have outlines and it is not part of a larger grid. The *depth* of an outline
or a letter is its contrast with the paper, from 0 to 1.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from app.gogen.photo.deskew import Box, Deskewed, mapped
from app.gogen.photo.lattice import find_lattices
from app.gogen.puzzle import SIDE
from app.picture_reader.pages import Floats, Grey
from app.picture_reader.printed import FRAME_WIDTH, LINE_HEIGHT, letter_chances

MOST_GRIDS = 12
FAINTEST_GRID = 0.05
# Print that is fainter than this share of the deepest is showing through from the other side of the paper.
FAINT_GRID, FAINT_INK = 0.4, 0.3
RAYS = 24
DARKEST_PAPER = 60  # below this shade, a ratio of shades is mostly noise
PATCH = 80  # pixels across a cell
# Ink is looked for inside RIM, and a letter must lie mostly inside INNER. Both are shares of a cell's size.
RIM, INNER = 0.9, 0.72
LEAST_CONTRAST = 18  # shades between a letter and its cell
LETTER_HEIGHT = 30  # pixels, in a line for the recogniser


class Ink(NamedTuple):
    glyph: Grey  # black on white, and closely cropped
    depth: float


@dataclass(frozen=True)
class PrintedGrid:
    view: Deskewed
    inks: dict[int, Ink]  # by cell
    depth: float  # of a typical cell's outline


def grids_on(page: Grey) -> list[PrintedGrid]:
    """Return the page's grids: the large ones first, and otherwise in reading order."""
    grids = []
    for lattice in find_lattices(page)[:MOST_GRIDS]:
        view = _fit_inside_outlines(lattice.deskew(page))
        depths = _outline_depths(view)
        depth = float(np.median(depths))
        # The letters of a text can stand in rows and columns too, but its spaces have no outline.
        has_outlines = depth > FAINTEST_GRID and np.percentile(depths, 16) > 0.35 * depth
        if has_outlines and not _is_part_of_larger_grid(view, depth):
            grids.append(PrintedGrid(view, inks_of(view), depth))
    deepest = max((grid.depth for grid in grids), default=0)
    grids = [grid for grid in grids if grid.depth >= FAINT_GRID * deepest]
    largest = max((grid.view.pitch for grid in grids), default=0)

    def place(grid: PrintedGrid) -> tuple[bool, int, float]:
        x, y = grid.view.to_picture[:2, 2]
        return grid.view.pitch < 0.8 * largest, round(y / (5 * largest)), x

    return sorted(grids, key=place)


def _is_part_of_larger_grid(view: Deskewed, depth: float) -> bool:
    """Look for cells beside and between these, since a sudoku's corner or alternate cells are 5×5 too."""

    def has_cells_at(centres: Floats) -> bool:
        return bool(np.percentile(_outline_depths(replace(view, centres=centres)), 30) > 0.6 * depth)

    rows, (across, down) = view.centres.reshape(SIDE, SIDE, 2), np.diag(view.spacing)
    has_room_between = (np.ptp(view.shape, axis=0) < 0.53 * view.spacing).all()
    if has_room_between and all(has_cells_at(view.centres + step / 2) for step in (across, down)):
        return True
    beyond = (rows[:, 0] - across, rows[:, -1] + across, rows[0] - down, rows[-1] + down)
    return sum(map(has_cells_at, beyond)) > 1


def _fit_inside_outlines(view: Deskewed) -> Deskewed:
    """Scale the cells' shape to just inside their outlines. A mask may have traced a halo or the outside."""
    reaches = np.arange(0.74, min(0.58 / np.abs(view.shape / view.spacing).max(), 1.8), 0.02)
    if len(reaches) < 2:
        return view
    shades = _shades_on_rays(view, reaches)
    change = np.median(np.abs(shades - shades[..., :1]), axis=(0, 1))
    return replace(view, shape=view.shape * reaches[np.argmax(change > 0.4 * change.max())])


def _outline_depths(view: Deskewed) -> Floats:
    """Return the depth that each cell's outline has for most of the way round."""
    shades = _shades_on_rays(view, np.linspace(0.82, 1.22, 17))
    depths = np.ptp(shades, axis=2) / np.maximum(shades.max(axis=2), DARKEST_PAPER)
    return np.asarray(np.percentile(depths, 25, axis=1))


def _shades_on_rays(view: Deskewed, reaches: Floats) -> Floats:
    """Sample the page on rays from each centre, indexed by cell, ray and reach. Reach 1 is on the shape."""
    headings = np.linspace(0, 2 * np.pi, RAYS, endpoint=False)
    rays = np.column_stack([np.cos(headings), np.sin(headings)])
    sides = np.roll(view.shape, -1, axis=0) - view.shape
    normals = np.column_stack([sides[:, 1], -sides[:, 0]])
    # A ray leaves a convex shape by the nearest of the sides that it heads for.
    rim = rays / (rays @ normals.T / (normals * view.shape).sum(axis=1)).max(axis=1, keepdims=True)
    spots = np.concatenate([rim[:, None] * reaches[:, None] + centre for centre in view.centres])
    x, y = mapped(view.to_picture, spots.reshape(-1, 2)).T.astype(np.float32).reshape(2, -1, len(reaches))
    shades = cv2.remap(view.page, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(shades, float).reshape(len(view.centres), RAYS, -1)


def inks_of(view: Deskewed) -> dict[int, Ink]:
    """Return the ink in each cell that has any."""
    reach = float(np.abs(view.shape).max())
    scale = PATCH / 2 / reach
    rim, inner = (_mask(view.shape * scale * share) for share in (RIM, INNER))
    inks = {}
    for cell, (x, y) in enumerate(view.centres.tolist()):
        if ink := _ink(view.cut(Box(x, y, x, y).grown(reach), scale), rim, inner):
            inks[cell] = ink
    deepest = max((ink.depth for ink in inks.values()), default=0)
    return {cell: ink for cell, ink in inks.items() if ink.depth > FAINT_INK * deepest}


def _mask(outline: Floats) -> Grey:
    mask = np.zeros((PATCH, PATCH), np.uint8)
    cv2.fillConvexPoly(mask, np.round(outline + (PATCH - 1) / 2).astype(np.int32), (1,))
    return mask


def _ink(patch: Grey, rim: Grey, inner: Grey) -> Ink | None:
    shades = cv2.GaussianBlur(patch, (0, 0), 0.8).astype(float)
    paper = float(np.median(shades[rim > 0]))
    darkest, lightest = np.percentile(shades[inner > 0], [1.5, 98.5])
    strongest = darkest if paper - darkest > lightest - paper else lightest
    if abs(strongest - paper) < LEAST_CONTRAST:
        return None
    inked = np.clip((shades - paper) / (strongest - paper), 0, 1) * rim
    count, parts, stats, _ = cv2.connectedComponentsWithStats((inked > 0.42).astype(np.uint8))
    large = [part for part in range(1, count) if stats[part, cv2.CC_STAT_AREA] > 12]
    # A part that lies mostly in the rim is the cell's outline, or a prize cell's number.
    strokes = np.isin(parts, [part for part in large if inner[parts == part].mean() > 0.5]).astype(np.uint8)
    left, top, width, height = cv2.boundingRect(strokes)
    is_off_centre = np.abs(np.array([left + width / 2, top + height / 2]) - PATCH / 2).max() > 0.2 * PATCH
    if max(width, height) < 0.2 * PATCH or is_off_centre:
        return None
    glyph = (255 - 255 * inked * cv2.dilate(strokes, np.ones((5, 5), np.uint8))).astype(np.uint8)
    close = glyph[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
    return Ink(close, abs(strongest - paper) / max(paper, strongest))


def read_glyphs(glyphs: list[Grey]) -> Floats:
    """Return each glyph's chances of A to Z. They are read as one line, since a lone letter is read badly."""
    if not glyphs:
        return np.zeros((0, 26))
    scale = LETTER_HEIGHT / np.median([glyph.shape[0] for glyph in glyphs])
    tiles = [_tile(glyph, scale) for glyph in glyphs]
    margin = np.full((LINE_HEIGHT, FRAME_WIDTH), 255, np.uint8)
    frames = letter_chances(np.hstack([margin, *tiles, margin]))
    widths = np.array([tile.shape[1] for tile in tiles])
    ends = (np.cumsum(widths) + FRAME_WIDTH) * len(frames) / (widths.sum() + 2 * FRAME_WIDTH)
    parts = np.split(frames, np.round(ends[:-1]).astype(int))
    return np.array([part.max(axis=0, initial=0) for part in parts])


def _tile(glyph: Grey, scale: float) -> Grey:
    scale = min(scale, (LINE_HEIGHT - 4) / glyph.shape[0])
    width, height = (max(round(side * scale), 1) for side in glyph.shape[::-1])
    tile = np.full((LINE_HEIGHT, max(width + 12, 32)), 255, np.uint8)
    top, left = (LINE_HEIGHT - height) // 2, (tile.shape[1] - width) // 2
    scaled = cv2.resize(glyph, (width, height), interpolation=cv2.INTER_AREA)
    tile[top : top + height, left : left + width] = scaled
    return tile
