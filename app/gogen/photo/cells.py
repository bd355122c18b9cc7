"""The ink in a grid's cells, and the letters that it may be."""

from typing import NamedTuple

import cv2
import numpy as np

from app.gogen.photo.deskew import Box, Deskewed
from app.picture_reader.pages import Grey
from app.picture_reader.printed import FRAME_WIDTH, LINE_HEIGHT, Floats, recognise

PATCH = 80  # pixels across a cell
# Shares of the outline: ink is sought inside the one, and a letter reaches into the other.
RIM, INNER = 0.9, 0.72
FAINTEST = 18  # shades from the cell's own
SHOW_THROUGH = 0.3  # ink this much fainter than the rest is on the page's other side
LETTER_HEIGHT = 30  # in a line for the recogniser


class Ink(NamedTuple):
    glyph: Grey  # black on white, and cut close
    depth: float  # its contrast, as a share of the lighter of the ink and the paper


def inks_of(deskewed: Deskewed) -> dict[int, Ink]:
    reach = float(np.abs(deskewed.shape).max())
    scale = PATCH / 2 / reach
    rim, inner = (_mask(deskewed.shape * scale * share) for share in (RIM, INNER))
    boxes = (Box.round(centre[None]).grown(reach) for centre in deskewed.centres)
    inks = {
        cell: ink for cell, box in enumerate(boxes) if (ink := _ink(deskewed.cut(box, scale), rim, inner))
    }
    deepest = max((ink.depth for ink in inks.values()), default=0)
    return {cell: ink for cell, ink in inks.items() if ink.depth > SHOW_THROUGH * deepest}


def _mask(outline: Floats) -> Grey:
    mask = np.zeros((PATCH, PATCH), np.uint8)
    cv2.fillConvexPoly(mask, np.round(outline + (PATCH - 1) / 2).astype(np.int32), (1,))
    return mask


def _ink(patch: Grey, rim: Grey, inner: Grey) -> Ink | None:
    shades = cv2.GaussianBlur(patch, (0, 0), 0.8).astype(float)
    paper = float(np.median(shades[rim > 0]))
    darkest, lightest = np.percentile(shades[inner > 0], [1.5, 98.5])
    strongest = darkest if paper - darkest > lightest - paper else lightest
    if abs(strongest - paper) < FAINTEST:
        return None
    inked = np.clip((shades - paper) / (strongest - paper), 0, 1) * rim
    count, parts, stats, _ = cv2.connectedComponentsWithStats((inked > 0.42).astype(np.uint8))
    # What lies mostly in the rim is the outline, or a prize cell's number.
    central = [
        part
        for part in range(1, count)
        if stats[part, cv2.CC_STAT_AREA] > 12 and inner[parts == part].mean() > 0.5
    ]
    strokes = np.isin(parts, central).astype(np.uint8)
    left, top, width, height = cv2.boundingRect(strokes)
    is_off_centre = np.abs(np.array([left + width / 2, top + height / 2]) - PATCH / 2).max() > 0.2 * PATCH
    if max(width, height) < 0.2 * PATCH or is_off_centre:
        return None
    glyph = (255 - 255 * inked * cv2.dilate(strokes, np.ones((5, 5), np.uint8))).astype(np.uint8)
    close = glyph[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
    return Ink(close, abs(strongest - paper) / max(paper, strongest))


def chances_of(glyphs: list[Grey], *, backwards_too: bool = True) -> Floats:
    """Of A to Z, for each. They are read as one line, since the recogniser does badly on a letter alone."""
    if not glyphs:
        return np.zeros((0, 26))
    scale = LETTER_HEIGHT / np.median([glyph.shape[0] for glyph in glyphs])
    tiles = [_tile(glyph, scale) for glyph in glyphs]
    margin = np.full((LINE_HEIGHT, FRAME_WIDTH), 255, np.uint8)
    frames = recognise(np.hstack([margin, *tiles, margin])).frames
    widths = np.array([tile.shape[1] for tile in tiles])
    ends = (np.cumsum(widths) + FRAME_WIDTH) * len(frames) / (widths.sum() + 2 * FRAME_WIDTH)
    parts = np.split(frames, np.round(ends[:-1]).astype(int))
    chances = np.array([part.max(axis=0, initial=0) for part in parts])
    # The recogniser favours likely neighbours, and the other order evens that out.
    return (chances + chances_of(glyphs[::-1], backwards_too=False)[::-1]) / 2 if backwards_too else chances


def _tile(glyph: Grey, scale: float) -> Grey:
    scale = min(scale, (LINE_HEIGHT - 4) / glyph.shape[0])
    width, height = (max(round(side * scale), 1) for side in glyph.shape[::-1])
    tile = np.full((LINE_HEIGHT, max(width + 12, 32)), 255, np.uint8)
    top, left = (LINE_HEIGHT - height) // 2, (tile.shape[1] - width) // 2
    tile[top : top + height, left : left + width] = cv2.resize(
        glyph, (width, height), interpolation=cv2.INTER_AREA
    )
    return tile
