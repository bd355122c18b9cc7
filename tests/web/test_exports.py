import base64
import csv
import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw, ImageSequence

from app.mirrors.grid import random_grid
from tests.mirrors import plain
from tests.samples import DAY_16, GOGEN, GOGEN_SOLUTION

SMALL = "..\\\n...\n"
UNLIT, FIRST, LAST = (21, 26, 43), (77, 59, 181), (252, 196, 54)
BEAM, GLYPH = (255, 246, 221), (191, 230, 255)


def image(data):
    return Image.open(io.BytesIO(data))


def tile_colours(picture):
    """Of SMALL, near each tile's top-right corner, where no line is."""
    size, rgb = picture.width / 4.6, picture.convert("RGB")
    return [[rgb.getpixel(((1.72 + c) * size, (0.88 + r) * size)) for c in range(3)] for r in range(2)]


def test_the_png_has_the_shown_start_and_layer(client, link_to):
    link = link_to(SMALL)
    top, bottom = tile_colours(image(client.get(f"{link}.png").data))
    assert (top[0], bottom) == (FIRST, [UNLIT, UNLIT, LAST])
    assert tile_colours(image(client.get(f"{link}.png?start=left-2&layer=directions").data)) == [
        [UNLIT] * 3,
        [FIRST] * 3,
    ]


def test_the_svg_holds_a_pixel_for_each_tile(client, link_to):
    root = ElementTree.fromstring(client.get(f"{link_to(SMALL)}.svg?start=top-1").text)
    heat = image(base64.b64decode(root.find(".//{*}image").get("href").split(",")[1])).convert("RGB")
    assert [[heat.getpixel((c, r)) for c in range(3)] for r in range(2)] == [
        [FIRST, UNLIT, UNLIT],
        [LAST, UNLIT, UNLIT],
    ]


def test_the_gif_lights_a_tile_a_step(client, link_to):
    frames = [
        tile_colours(frame)
        for frame in ImageSequence.Iterator(image(client.get(f"{link_to(SMALL)}.gif").data))
    ]
    assert [sum(colour != UNLIT for row in frame for colour in row) for frame in frames] == [1, 2, 3, 4, 4]


def test_each_frame_has_the_mirror_and_the_beam_so_far(client, link_to):
    gif = image(client.get(f"{link_to(SMALL)}.gif").data)
    size = gif.width / 4.6
    # Along the mirror, then the beam's way in, its way out, and beside the beam on the first tile.
    places = [(2.25, 0.25), (1.9, 0.5), (2.5, 1.1), (0.5, 0.65)]
    seen = [
        [frame.convert("RGB").getpixel(((0.8 + x) * size, (0.8 + y) * size)) for x, y in places]
        for frame in ImageSequence.Iterator(gif)
    ]
    mirror, way_in, way_out, head = zip(*seen, strict=True)
    assert set(mirror) == {GLYPH}
    assert [colour == BEAM for colour in way_in] == [False, True, True, True, True]
    assert [colour == BEAM for colour in way_out] == [False, False, False, True, True]
    assert [colour == BEAM for colour in head] == [True, False, False, False, False]


def test_a_gif_draws_no_line_for_each_tile(client, link_to, monkeypatch):
    lines, draw = [], ImageDraw.ImageDraw.line
    monkeypatch.setattr(ImageDraw.ImageDraw, "line", lambda *arguments: lines.append(draw(*arguments)))
    assert client.get(f"{link_to(random_grid(60, 60, 1, 1).text)}.gif").status_code == 200
    assert 0 < len(lines) < 500


@pytest.mark.parametrize("shape", [(1, 1), (1, 1200), (1200, 1), (110, 110), (700, 700)])
def test_pictures_of_any_shape_are_bounded(client, link_to, shape):
    link = link_to(random_grid(*shape, 0.1, 3).text)
    start = client.get(f"{link}.json").json["best"][0]
    data = client.get(f"{link}.gif?start={start}").data
    assert max(image(data).size) <= 662
    assert image(data).n_frames <= 50
    assert len(data) < 2_000_000
    assert max(image(client.get(f"{link}.png").data).size) <= 1402


def test_the_map_and_the_scan(client, link_to):
    link = link_to(DAY_16)
    rows = client.get(f"{link}/map.txt?start=top-4").text.split()
    lit = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"}
    assert lit == plain.energized(DAY_16.split(), (0, 3, 1, 0))
    table = csv.DictReader(io.StringIO(client.get(f"{link}/scan.csv").text))
    assert {row["start"]: int(row["energized"]) for row in table} == plain.scan(DAY_16.split())


def test_a_gogens_pictures(client, link_to):
    link = link_to(GOGEN)
    letters = ElementTree.fromstring(client.get(f"{link}.svg").text).findall(".//{*}text")
    assert "".join(letter.text for letter in letters) == GOGEN_SOLUTION

    def colours_in_second_cell(query):
        return {
            colour
            for _, colour in image(client.get(f"{link}.png{query}").data)
            .crop((220, 70, 320, 170))
            .getcolors(9999)
        }

    assert colours_in_second_cell("?show=puzzle") == {(27, 33, 56)}
    assert (236, 238, 245) in colours_in_second_cell("")
    assert LAST in colours_in_second_cell("?word=MOULDING")


@pytest.mark.parametrize(("text", "query"), [(DAY_16, "?start=top-4"), (GOGEN, "?word=JIG")])
def test_a_link_preview_has_a_title_and_the_same_view(client, link_to, text, query):
    link = link_to(text)
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', client.get(link + query).text))
    assert tags["title"].startswith(("Mirror grid", "Gogen"))
    assert tags["image"] == f"http://localhost{link}.png{query}"
    assert image(client.get(tags["image"]).data).format == "PNG"
