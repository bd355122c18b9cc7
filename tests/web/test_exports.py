import base64
import csv
import io
import re
from xml.etree import ElementTree

import pytest
import resvg_py
from PIL import Image, ImageSequence
from PIL.ImageColor import getrgb

from app import drawing
from app.gogen.puzzle import Gogen
from app.mirrors.beam import trace
from app.mirrors.grid import PART_ONE, Grid, random_grid
from app.mirrors.layers import shade_arrival
from app.mirrors.picture import Picture
from app.mirrors.poster import ANIMATION, PREVIEW, STILL, lay_out
from app.mirrors.ring import MISSES_CORE, REACHES_CORE
from app.mirrors.scan import survey
from tests.examples import sample
from tests.mirrors import plain
from tests.samples import DAY_16, GOGEN, GOGEN_GRID, GOGEN_SOLUTION

SMALL = "..\\\n...\n"
DARK_TILE, FIRST, LAST = (21, 26, 43), (77, 59, 181), (252, 196, 54)
BEAM, GLYPH = (255, 246, 221), (191, 230, 255)
# W, M and O touch one another, and are among the widest letters.
LONGEST_WORDS = ["WM" * 21 + f"{number:08b}".replace("0", "W").replace("1", "O") for number in range(200)]
LONGEST_GOGEN = GOGEN_GRID + "\n\n" + "\n".join(LONGEST_WORDS)


def image(data):
    return Image.open(io.BytesIO(data))


def board_of(text, format):
    """Where the tiles are. The start and the layer do not move them."""
    grid = Grid(text)
    beam = trace(grid, PART_ONE)
    return lay_out(Picture(grid, PART_ONE, beam, shade_arrival(beam)), format=format).board


def colour_at(picture, point):
    return picture.convert("RGB").getpixel((int(point.real), int(point.imag)))


def tile_colours(picture, format=STILL):
    """Of SMALL, near each tile's top-right corner, where no line is."""
    board = board_of(SMALL, format)
    return [[colour_at(picture, board.centre(r - 0.42, c + 0.42)) for c in range(3)] for r in range(2)]


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.fixture
def written(monkeypatch):
    """Collect every text that is turned into pixels."""
    seen, render = [], resvg_py.svg_to_bytes

    def record(**options):
        seen.extend(texts(options["svg_string"]))
        return render(**options)

    monkeypatch.setattr(resvg_py, "svg_to_bytes", record)
    return seen


@pytest.mark.subprocess
def test_the_png_has_the_shown_start_and_layer(client, link_to):
    link = link_to(SMALL)
    top, bottom = tile_colours(image(client.get(f"{link}.png").data))
    assert (top[0], bottom) == (FIRST, [DARK_TILE, DARK_TILE, LAST])
    assert tile_colours(image(client.get(f"{link}.png?start=left-2&layer=directions").data)) == [
        [DARK_TILE] * 3,
        [FIRST] * 3,
    ]


def test_the_svg_holds_a_pixel_for_each_tile(client, link_to):
    root = ElementTree.fromstring(client.get(f"{link_to(SMALL)}.svg?start=top-1").text)
    heat = image(base64.b64decode(root.find(".//{*}image").get("href").split(",")[1])).convert("RGB")
    assert [[heat.getpixel((c, r)) for c in range(3)] for r in range(2)] == [
        [FIRST, DARK_TILE, DARK_TILE],
        [LAST, DARK_TILE, DARK_TILE],
    ]


def test_the_gif_energizes_a_tile_a_step(client, link_to):
    frames = [
        tile_colours(frame, ANIMATION)
        for frame in ImageSequence.Iterator(image(client.get(f"{link_to(SMALL)}.gif").data))
    ]
    assert [sum(colour != DARK_TILE for row in frame for colour in row) for frame in frames] == [
        1,
        2,
        3,
        4,
        4,
    ]


def test_each_frame_has_the_mirror_and_the_beam_so_far(client, link_to):
    gif = image(client.get(f"{link_to(SMALL)}.gif").data)
    board = board_of(SMALL, ANIMATION)
    # Along the mirror, then the beam's way in, its way out, and beside the beam on the first tile.
    places = [(2.25, 0.25), (1.9, 0.5), (2.5, 1.1), (0.5, 0.65)]
    seen = [
        [colour_at(frame, board.centre(y - 0.5, x - 0.5)) for x, y in places]
        for frame in ImageSequence.Iterator(gif)
    ]
    mirror, way_in, way_out, head = zip(*seen, strict=True)
    assert set(mirror) == {GLYPH}
    assert [colour == BEAM for colour in way_in] == [False, True, True, True, True]
    assert [colour == BEAM for colour in way_out] == [False, False, False, True, True]
    assert [min(colour) > 240 for colour in head] == [True, False, False, False, False]


def test_a_png_keeps_beams_that_are_thinner_than_a_pixel(client, link_to):
    text = ("." * 1200 + "\n") * 1200
    link, board = link_to(text), board_of(text, PREVIEW)
    for row in (600, 601, 602):
        preview = image(client.get(f"{link}/preview.png?start=left-{row}").data)
        assert {colour_at(preview, board.centre(row, 600) + 1j * down) for down in range(-2, 3)} != {
            DARK_TILE
        }


@pytest.mark.subprocess
def test_text_is_rendered_in_the_weight_that_it_was_measured_in():
    def ink(weight):
        svg = drawing.document(300, 60, drawing.label("Gridlight 46", 40j, 40, weight, "#000"))
        return sum(image(drawing.png(svg)).getchannel("A").tobytes())

    assert 0 < 1.3 * ink(400) < ink(700)
    assert drawing.text_width("Gridlight 46", 40, 400) < drawing.text_width("Gridlight 46", 40, 700)


def test_a_solved_gogens_picture_ignores_the_title_that_it_does_not_show(client, link_to):
    link = link_to(GOGEN)
    assert client.get(f"{link}.svg?title={'x' * 70}").text == client.get(f"{link}.svg").text


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        ("Michał’s 40th in Łódź", ["Michał’s 40th in Łódź"]),
        ("Şükrü Dvořák Nguyễn", ["Şükrü Dvořák Nguyễn"]),
        ("Ζωή и Ольга", ["Ζωή и Ольга"]),
        ("Ann 🎂 is 9", ["Ann is 9"]),
        ("\u0301", ["\u0301"]),
        ("Ann 田中", ["Gogen"]),
        (
            "Happy 80th birthday Grandma Margaret, from all of us in Kent",
            ["Happy 80th birthday Grandma", "Margaret, from all of us in Kent"],
        ),
    ],
)
def test_a_gogens_picture_never_misspells_its_title(client, link_to, title, lines):
    svg = client.get(f"{link_to(GOGEN)}.svg", query_string={"show": "puzzle", "title": title}).text
    assert set(lines) <= set(texts(svg))


def test_a_picture_of_a_step_counts_only_the_tiles_up_to_it(client, link_to):
    said = texts(client.get(f"{link_to(DAY_16)}.svg?start=top-1&layer=core&step=6").text)
    assert {"6 tiles", "energized from this start"} <= set(said)


def test_a_title_stays_text_in_a_gogens_svg(client, link_to):
    title = '<b a="1">&amp;'
    assert title in texts(
        client.get(f"{link_to(GOGEN)}.svg", query_string={"show": "puzzle", "title": title}).text
    )


@pytest.mark.parametrize("shape", sample([(1, 1200), (1, 1), (1200, 1), (110, 110), (700, 700)]))
def test_pictures_of_any_shape_are_bounded(client, link_to, shape):
    link = link_to(random_grid(*shape, 0.1, 3).text)
    start = client.get(f"{link}.json").json["best"][0]
    data = client.get(f"{link}.gif?start={start}").data
    assert max(image(data).size) <= 1100
    assert image(data).n_frames <= (20 if shape == (700, 700) else 50)
    assert len(data) < 2_000_000
    assert max(image(client.get(f"{link}.png").data).size) <= 1900
    assert image(client.get(f"{link}/preview.png").data).size == (1200, 630)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("", {"46 tiles", "energized from left-1", "Steps until the beam first energizes the tile", "33"}),
        ("?start=top-4&layer=core", {"51 tiles", "45 by the loop", "6 added"}),
        ("?against=top-4", {"46 and 51", "1 only left-1", "45 both", "6 only top-4"}),
        ("?layer=starts", {"40 starts", "and the tiles that they energize"}),
        ("?tool=sweep&start=top-2", {"Start 3 of 40. Best: 46"}),
        ("?step=2", {"2 tiles", "Step 2"}),
    ],
)
def test_the_png_and_the_svg_say_the_same(client, link_to, written, query, said):
    link = link_to(DAY_16)
    png, svg = image(client.get(f"{link}.png{query}").data), client.get(f"{link}.svg{query}").text
    assert written == texts(svg)
    crown = "Best so far: left-1" if "sweep" in query else "Best: top-4"
    assert said | {"Part 1 is 46 and part 2 is 51", crown} <= set(written)
    assert ElementTree.fromstring(svg).get("viewBox") == f"0 0 {png.width} {png.height}"


def test_the_png_has_the_ring_and_circles_where_the_beam_joins_the_core(client, link_to):
    link, board = link_to(DAY_16), board_of(DAY_16, STILL)
    plain, core = (image(client.get(f"{link}.png?start=top-4&layer={at}").data) for at in ("arrival", "core"))
    feet = [board.centre(-0.5, column) - board.ring * 0.11j for column in (0, 1)]
    assert [colour_at(plain, foot) for foot in feet] == [getrgb(MISSES_CORE), getrgb(REACHES_CORE)]
    on_circle = board.centre(7 + 0.495, 3 + 0.495)
    assert colour_at(core, on_circle) == (255, 255, 255) != colour_at(plain, on_circle)


def test_the_gif_counts_as_it_goes(client, link_to, written):
    client.get(f"{link_to(SMALL)}.gif")
    assert written[-15::3] == ["1 tile", "2 tiles", "3 tiles", "4 tiles", "4 tiles"]
    assert written[-13::3] == [f"Step {step} of 4" for step in (1, 2, 3, 4, 4)]


def test_a_comparisons_gif_plays_both_beams(client, link_to, written):
    client.get(f"{link_to(SMALL)}.gif?against=top-1")
    assert written[-15::3] == ["1 and 1", "2 and 2", "3 and 2", "4 and 2", "4 and 2"]


def test_a_comparisons_gif_ends_on_both_totals_when_one_beam_follows_the_other(client, link_to, written):
    client.get(f"{link_to(DAY_16)}.gif?against=top-2")
    counts = plain.scan(DAY_16.split())
    assert written[-3] == f"{counts['left-1']} and {counts['top-2']}"


def test_the_sweeps_gif_goes_round_and_ends_on_the_winner(client, link_to, written):
    client.get(f"{link_to(SMALL)}.gif?tool=sweep&start=top-2")
    order = [
        "left-1",
        "top-1",
        "top-2",
        "top-3",
        "right-1",
        "right-2",
        "bottom-3",
        "bottom-2",
        "bottom-1",
        "left-2",
        "left-1",
    ]
    counts = plain.scan(SMALL.split())
    assert [text.split()[-1] for text in written[-32::3]] == order
    assert [int(text.split()[0]) for text in written[-33::3]] == [counts[start] for start in order]


def test_each_view_exports_under_a_name_of_its_own(client, link_to):
    queries = ["", "start=top-4", "layer=core", "against=top-4", "step=2", "tool=sweep"]
    names = {client.get(f"{link_to(DAY_16)}.svg?{query}").headers["Content-Disposition"] for query in queries}
    assert len(names) == len(queries)


@pytest.mark.parametrize(("side", "has_mirrors"), [(200, True), (201, False)])
def test_the_gif_has_mirrors_wherever_the_page_does(client, link_to, side, has_mirrors):
    text = ("/" * side + "\n") * side
    board, gif = board_of(text, ANIMATION), image(client.get(f"{link_to(text)}.gif").data)
    middle = board.centre(100, 100)
    colours = {colour_at(gif, middle + along) for along in range(8)}
    assert (colours != {DARK_TILE}) == has_mirrors


@pytest.mark.parametrize("format", [STILL, ANIMATION, PREVIEW])
@pytest.mark.parametrize("shape", [(1, 1), (1, 300), (300, 2), (40, 200), (50, 30), (110, 110)])
def test_words_keep_within_the_picture_and_off_the_board(shape, format):
    grid = random_grid(*shape, 0.1, 3)
    beam = trace(grid, PART_ONE)
    poster = lay_out(Picture(grid, PART_ONE, beam, shade_arrival(beam)).until(1), survey(grid), format)
    board = poster.board
    left, top = board.corner.real - board.ring, board.corner.imag - board.ring
    right, bottom = left + board.width + 2 * board.ring, top + board.height + 2 * board.ring
    assert 0 <= left < right <= poster.width
    assert 0 <= top < bottom <= poster.height
    for label in ElementTree.fromstring(poster.svg()).findall("{*}text"):
        x, y, width, size = (float(label.get(name)) for name in ("x", "y", "textLength", "font-size"))
        assert 0 < x < poster.width - width
        assert size < y < poster.height
        assert x > right or y < top or y - size > bottom


def test_the_map_and_the_scan(client, link_to):
    link = link_to(DAY_16)
    rows = client.get(f"{link}/map.txt?start=top-4").text.split()
    lit = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"}
    assert lit == plain.energized(DAY_16.split(), (0, 3, 1, 0))
    table = csv.DictReader(io.StringIO(client.get(f"{link}/scan.csv").text))
    assert {row["start"]: int(row["energized"]) for row in table} == plain.scan(DAY_16.split())


@pytest.mark.parametrize("text", [GOGEN, LONGEST_GOGEN], ids=["usual", "longest"])
def test_an_unsolved_gogen_has_every_word(client, link_to, written, text):
    link = link_to(text)
    words = Gogen.from_text(client.get(f"{link}.txt").text).words
    png, svg = image(client.get(f"{link}.png?show=puzzle").data), client.get(f"{link}.svg?show=puzzle").text
    assert written == texts(svg)
    assert tuple(written[-len(words) :]) == words
    for label in ElementTree.fromstring(svg).findall("{*}text"):
        assert float(label.get("x")) + float(label.get("textLength")) < png.width
        assert float(label.get("y")) < png.height
        assert int(label.get("font-size")) >= 22


def test_a_gogens_preview_counts_the_words_that_do_not_fit(client, link_to, written):
    link = link_to(LONGEST_GOGEN.replace(LONGEST_WORDS[0], "MOW"))
    assert image(client.get(f"{link}/preview.png?show=puzzle").data).size == (1200, 630)
    assert written[-2:] == ["MOW", "199 more at the link"]
    client.get(f"{link_to(LONGEST_GOGEN)}/preview.png?show=puzzle")
    assert written[-1] == "The words are at the link"


def test_the_play_pages_preview_has_only_the_givens(client, link_to, written):
    page = client.get(f"{link_to(GOGEN)}/play").text
    client.get(re.search(r'og:image" content="([^"]+)"', page)[1])
    assert "".join(text for text in written if len(text) == 1) == "WVXCTRJYP"
    assert "MOULDING" in written


def test_a_gogens_pictures(client, link_to):
    link = link_to(GOGEN)
    letters = ElementTree.fromstring(client.get(f"{link}.svg").text).findall(".//{*}text")
    assert "".join(letter.text for letter in letters) == GOGEN_SOLUTION

    def colours_in_second_cell(query):
        return {
            colour
            for _, colour in image(client.get(f"{link}.png{query}").data)
            .convert("RGB")
            .crop((220, 70, 320, 170))
            .getcolors(9999)
        }

    assert colours_in_second_cell("?show=puzzle") == {(27, 33, 56)}
    assert (236, 238, 245) in colours_in_second_cell("")
    assert LAST in colours_in_second_cell("?word=MOULDING")


@pytest.mark.parametrize(("text", "query"), [(DAY_16, "?start=top-4"), (GOGEN, "?word=JIG")])
def test_a_link_preview_has_a_title_and_the_same_view(client, link_to, text, query):
    link = link_to(text)
    tags = dict(re.findall(r'property="og:([\w:]+)" content="([^"]+)"', client.get(link + query).text))
    assert tags["title"].startswith(("Mirror grid", "Gogen"))
    assert tags["image"] == f"http://localhost{link}/preview.png{query}"
    preview = image(client.get(tags["image"]).data)
    assert preview.format == "PNG"
    assert preview.size == (int(tags["image:width"]), int(tags["image:height"])) == (1200, 630)
