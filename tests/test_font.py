"""Pictures get their text from one font, which any FreeType reads."""

from pathlib import Path

import pytest
from PIL import ImageFont

from app.drawing.font import font
from app.gogen.raster import png
from tests.samples import GOGEN_GRID, GOGEN_SOLUTION

TRUETYPE = b"\x00\x01\x00\x00"


def ink(size, weight):
    return sum(font(size, weight).getmask("Gridlight 46"))


def test_a_gogen_is_drawn_by_a_freetype_that_reads_only_truetype(monkeypatch):
    load = ImageFont.truetype

    def plain_truetype(file, size):
        if not Path(file).read_bytes().startswith(TRUETYPE):
            raise OSError("unimplemented feature")
        return load(file, size)

    monkeypatch.setattr(ImageFont, "truetype", plain_truetype)
    assert png(GOGEN_GRID.replace("\n", ""), GOGEN_SOLUTION).startswith(b"\x89PNG")


def test_the_size_and_the_weight_are_the_ones_asked_for():
    assert font(40).getname()[0] == "Inter"
    assert font(80).getlength("Gridlight") == pytest.approx(2 * font(40).getlength("Gridlight"), rel=0.05)
    assert ink(40, 100) < ink(40, 400) < ink(40, 550) < ink(40, 900)
