"""Marks, drawn by Pillow."""

from collections.abc import Iterable
from functools import cache
from math import ceil, floor

from PIL import Image, ImageDraw

from app.font import font
from app.mirrors.poster.marks import Circles, Label, Mark, Shapes

SMOOTHING = 4  # Pillow's shapes are jagged, so they are drawn large and reduced


def paint(image: Image.Image, marks: Iterable[Mark]) -> None:
    pen, fonts = ImageDraw.Draw(image), cache(font)
    for mark in marks:
        if isinstance(mark, Label):
            pen.text(
                (mark.at.real, mark.at.imag), mark.text, mark.colour, fonts(mark.size, mark.weight), "ls"
            )
        elif isinstance(mark, Shapes):
            _shapes(pen, mark)
        else:
            _circles(pen, mark)


def _shapes(pen: ImageDraw.ImageDraw, shapes: Shapes) -> None:
    xs, ys = zip(*((at.real, at.imag) for outline in shapes.outlines for at in outline), strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    mask = Image.new("L", ((ceil(max(xs)) - left + 1) * SMOOTHING, (ceil(max(ys)) - top + 1) * SMOOTHING))
    large = ImageDraw.Draw(mask)
    for outline in shapes.outlines:
        large.polygon([((at.real - left) * SMOOTHING, (at.imag - top) * SMOOTHING) for at in outline], 255)
    pen.bitmap((left, top), mask.reduce(SMOOTHING), shapes.colour)


def _circles(pen: ImageDraw.ImageDraw, circles: Circles) -> None:
    """One is drawn and the rest are copies, since a beam may have thousands of heads."""
    outer = circles.radius + circles.stroke / 2
    reach = ceil(outer) + 1
    mask, middle = Image.new("L", (2 * reach * SMOOTHING,) * 2), (reach * SMOOTHING,) * 2
    ImageDraw.Draw(mask).circle(middle, outer * SMOOTHING, 255)
    if circles.stroke:
        ImageDraw.Draw(mask).circle(middle, (outer - circles.stroke) * SMOOTHING, 0)
    mask = mask.reduce(SMOOTHING)
    for corner in {(round(at.real) - reach, round(at.imag) - reach) for at in circles.centres}:
        pen.bitmap(corner, mask, circles.colour)
