"""Marks, drawn by Pillow."""

from collections.abc import Iterable
from functools import cache
from io import BytesIO
from math import ceil, floor

from PIL import Image, ImageDraw

from app.drawing.font import font
from app.drawing.marks import Circles, Label, Lines, Mark, Shapes

SMOOTHING = 4  # Pillow's shapes are jagged, so they are drawn large and reduced


def paint(image: Image.Image, marks: Iterable[Mark]) -> None:
    pen, fonts = ImageDraw.Draw(image), cache(font)
    for mark in marks:
        if isinstance(mark, Label):
            pen.text(
                (mark.at.real, mark.at.imag), mark.text, mark.colour, fonts(mark.size, mark.weight), "ls"
            )
        elif isinstance(mark, Circles):
            _circles(pen, mark)
        else:
            _paths(pen, mark)


def as_png(image: Image.Image, marks: Iterable[Mark]) -> bytes:
    paint(image, marks)
    file = BytesIO()
    image.save(file, "PNG", compress_level=4)
    return file.getvalue()


def _paths(pen: ImageDraw.ImageDraw, mark: Shapes | Lines) -> None:
    paths, reach = (mark.strokes, mark.width / 2) if isinstance(mark, Lines) else (mark.outlines, 0)
    xs, ys = zip(*((at.real, at.imag) for path in paths for at in path), strict=True)
    left, top = floor(min(xs) - reach), floor(min(ys) - reach)
    width, height = ceil(max(xs) + reach) - left + 1, ceil(max(ys) + reach) - top + 1
    mask = Image.new("L", (width * SMOOTHING, height * SMOOTHING))
    large = ImageDraw.Draw(mask)
    for path in paths:
        points = [((at.real - left) * SMOOTHING, (at.imag - top) * SMOOTHING) for at in path]
        if reach:
            large.line(points, 255, round(2 * reach * SMOOTHING), joint="curve")
        else:
            large.polygon(points, 255)
    pen.bitmap((left, top), mask.reduce(SMOOTHING), mark.colour)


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
