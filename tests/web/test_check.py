import html
import json
import re

import pytest

from app.mirrors.grid import random_grid
from app.mirrors.mistakes.catalogue import BY_NAME
from app.mirrors.mistakes.witness_grids import stock_grid
from tests.examples import sample
from tests.mirrors import plain
from tests.samples import DAY_16, FULL_SIZE, PARTIAL

ROWS = DAY_16.split()
FIRST = (0, 0, 0, 1)
LIT = sorted(plain.energized(ROWS, FIRST))
STARTS, COUNTS = plain.starts(ROWS), plain.scan(ROWS)
HEADINGS = {(1, 0): "Down", (-1, 0): "Up", (0, 1): "Right", (0, -1): "Left"}


@pytest.fixture
def cache(shared_cache):
    return shared_cache


def check(client, link, output, **fields):
    return client.post(f"{link}/check", data={"output": output, **fields}, follow_redirects=True)


def named(page):
    return [html.unescape(mistake) for mistake in re.findall(r"<strong>(.*?)\.</strong>", page)]


def drawn(tiles, lit="#", dark=".", between="", rows=ROWS):
    return "".join(
        between.join((lit if (row, column) in tiles else dark) or tile for column, tile in enumerate(text))
        + "\n"
        for row, text in enumerate(rows)
    )


def visiting_tiles_once(rows, first):
    seen, beams = set(), [first]
    while beams:
        row, column, down, right = beams.pop()
        if 0 <= row < len(rows) and 0 <= column < len(rows[0]) and (row, column) not in seen:
            seen.add((row, column))
            beams += [(row + d, column + r, d, r) for d, r in plain.onward(rows[row][column], down, right)]
    return seen


@pytest.mark.parametrize(
    ("number", "part", "said"),
    [
        ("46", "1", ["46 is right"]),
        ("47", "1", ["too high, by 1", "would give your number", "<strong>Counting the position outside"]),
        ("49", "2", ["too low, by 2", "<strong>Leaving out the starts on the top side"]),
        ("Part 2: 49", "1", ["too low, by 2"]),
        ("Part 1: 46\npart 2 = 52", "2", ["46 is right", "52 is too high, by 1"]),
        (
            "Part 1: 46\nPart 2: 49",
            "1",
            ["Part 1: 46 is right", "Part 2: 49 is too low", "both your numbers"],
        ),
        ("46\n51", "1", ["Part 1: 46 is right", "Part 2: 51 is right"]),
        ("Answer: 46", "1", ["46 is right"]),
        (
            "--- Day 16 ---\nPart One: 46 (took 3 ms)\nPart Two:\n51 in 1.5s",
            "2",
            ["1: 46 is right", "2: 51 is right"],
        ),
        ("example p1=7 p2=9\np1=46 p2=51", "1", ["1: 46 is right", "2: 51 is right"]),
        ("(46, 51)", "1", ["1: 46 is right", "2: 51 is right"]),
        ("46 151", "1", ["1: 46 is right", "2: 151 is too high"]),
        ("1: 46\nSolution 2: 51.0 from row 73", "1", ["1: 46 is right", "2: 51 is right"]),
        ("46 tiles in 412 steps\n98% cpu\nProcess finished with exit code 0", "1", ["<h2>46 is right"]),
        ("top-2: 45", "2", ["Your count is right"]),
        (
            f"{drawn(LIT)}Part 1: 45\nPart 2: 51",
            "1",
            ["Your map is right", "Part 1: 45 is too low", "both your numbers"],
        ),
        (
            "".join(f"{count}\n" for count in COUNTS.values()) + "Part 2: 49",
            "1",
            ["All 40", "Part 2: 49 is too low"],
        ),
        ("Best is 51 from top-4", "2", ["51 is right"]),
        ("1,000", "2", ["1000 is too high", "None of the usual mistakes gives your number"]),
    ],
)
def test_checking_a_number(client, link_to, number, part, said):
    page = check(client, link_to(DAY_16), number, part=part).text
    assert [words for words in said if words not in page] == []


def choices(page):
    """Return what each button of the question sends."""
    question = page.partition('id="which-numbers"')[2]
    return re.findall(r'name="chosen" value="([^"]+)"', question)


TABLES = [
    "┌─────┬────────┬────────┐\n│ Day │ Part 1 │ Part 2 │\n├─────┼────────┼────────┤\n│ 16  │ {} │ {} │",
    "Part 1  Part 2\n{}    {}",
    "day,part1,part2\n15,510801,212763\n16,{},{}\n17,1023,1165",
    "Day  Part 1  Part 2\n14  109098  100064\n15  510801  212763\n16  {}  {}\n17  1023  1165",
    "14 109 100\n15 510 212\n16 {} {}\n17 123 165",
]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("off", [0, 1], ids=["right", "wrong"])
def test_a_table_is_read_rightly_or_asked_about(client, link_to, table, off):
    link, counts = link_to(FULL_SIZE), client.post("/api/solve", data=FULL_SIZE).json
    one, two = counts["part1"], counts["part2"] + off
    reply = check(client, link, table.format(one, two))
    if choices(reply.text):
        assert (off, 'id="finding"' in reply.text, str(one) in choices(reply.text)) == (1, False, True)
        reply = check(client, link, table.format(one, two), chosen=str(one))
        assert f"{one} {two}" in choices(reply.text)
        reply = check(client, link, table.format(one, two), chosen=f"{one} {two}")
    assert (reply.request.args["answer"], reply.request.args["answer2"]) == (str(one), str(two))
    assert f"Read {one} as part 1 and {two} as part 2." in reply.text


@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        ("47 none", "<h2>47 is too high"),
        ("none 48", "<h2>48 is too low"),
        ("none none", "No number was chosen"),
    ],
)
def test_one_part_can_be_chosen_alone(client, link_to, chosen, said):
    assert choices(check(client, link_to(DAY_16), "<i>46 47 48").text) == ["46", "47", "48", "none"]
    page = check(client, link_to(DAY_16), "<i>46 47 48", chosen=chosen).text
    assert (said in page, "<i>" in page) == (True, False)


@pytest.mark.parametrize("chosen", ["x", "1 2 3", "-1 2", "9" * 16, "١ ٢"])
def test_a_choice_that_was_not_offered_is_refused_and_the_text_is_kept(client, link_to, chosen):
    reply = check(client, link_to(DAY_16), "46 47 48", chosen=chosen)
    assert (reply.status_code, "46 47 48</textarea>" in reply.text) == (400, True)


@pytest.mark.parametrize(
    "output",
    ["Part 1 (ms): 2\nPart 2 (ms): 950\n45 51", "AssertionError: 47 != 46", "Test failed! Got 5", "47\n46"],
)
def test_numbers_that_may_be_something_else_get_no_verdict(client, link_to, output):
    assert choices(check(client, link_to(DAY_16), output).text)


def test_a_comma_before_four_digits_parts_two_choices(client, link_to):
    assert "936" in choices(check(client, link_to(FULL_SIZE), "16,6000,7000\n17,936,1157").text)


@pytest.mark.parametrize("word", ["None", "-1"])
def test_a_part_without_a_count_is_noted_beside_the_other(client, link_to, word):
    page = html.unescape(check(client, link_to(DAY_16), f"Part 1: 46\nPart 2: {word}").text)
    assert ("46 is right" in page, f"no count for part 2 in 'Part 2: {word}'" in page) == (True, True)


def test_swapped_answers_are_blamed_on_no_mistake(client, link_to):
    page = check(client, link_to(DAY_16), "Part 1: 51\nPart 2: 46").text
    assert ("It is the right answer to part 1" in page, "your number" in page) == (True, False)


def as_node_prints(rows):
    """Print the rows as Node does, which breaks a long array into lines."""
    halves = ([", ".join(map(repr, half)) for half in (row[:5], row[5:])] for row in rows)
    return "[\n" + ",\n".join(f"  [\n    {one},\n    {two}\n  ]" for one, two in halves) + "\n]\n"


@pytest.mark.parametrize(
    "printed",
    [
        drawn(LIT),
        f"{DAY_16}\n{drawn(LIT)}",
        drawn(LIT, "1", "0"),
        drawn(LIT, "#", " "),
        drawn(LIT, "#", ""),
        "".join(f"{list(row)}\n" for row in drawn(LIT).split()),
        "".join(f"{list(row)}\n" for row in drawn(LIT, "#", "").split()),
        f"{[list(row) for row in drawn(LIT).split()]}\n",
        f"{drawn(LIT).split()}\n",
        json.dumps(drawn(LIT).split(), indent=2) + "\n",
        as_node_prints(drawn(LIT).split()),
        f"{set(LIT)}\n",
    ],
    ids=lambda printed: printed[:16],
)
@pytest.mark.parametrize(
    ("after", "said"),
    [("44", "Part 1: 44 is too low"), ("46\n50", "Part 2: 50 is too low"), ("Energized: 46", "46 is right")],
)
def test_a_map_and_the_count_after_it_are_both_judged(client, link_to, printed, after, said):
    page = check(client, link_to(DAY_16), printed + after).text
    assert ("Your map is right, from left-1" in page, said in page) == (True, True)


def test_a_count_after_a_map_is_for_the_maps_part(client, link_to):
    page = check(client, link_to(DAY_16), drawn(plain.energized(ROWS, STARTS["top-4"])) + "51", part="2").text
    assert ("Your map is right, from top-4" in page, "Part 2: 51 is right" in page) == (True, True)


def test_a_map_that_cannot_be_read_leaves_the_answers_to_be_judged(client, link_to):
    page = check(client, link_to(DAY_16), drawn(LIT)[:50] + "\nPart 1: 45").text
    assert ("45 is too low" in page, "The map was not checked. Line 5" in page) == (True, True)


def test_part_twos_answer_given_as_part_one_is_told_just_that(client, link_to):
    page = check(client, link_to(DAY_16), "51", part="1").text
    assert "51 is the right answer to part 2, not to part 1" in page
    assert not re.search(
        "too high|mistakes|test grid", page.partition('id="finding"')[2].partition("</section>")[0]
    )


def test_checking_a_map_gives_a_link_that_restores_it(client, link_to, make_app):
    link = link_to(DAY_16)
    right = client.get(f"{link}/map.txt").text
    assert "Your map is right" in check(client, link, f"```\n{right}```").text
    reply = check(client, link, right.replace("######....", "#####....#"))
    assert "1 missing and 1 extra" in make_app().test_client().get(reply.request.url).text


@pytest.mark.parametrize(
    ("output", "said"),
    [
        ("##\n#.", "the map is 2 × 2, but the grid is 10 × 10"),
        ("#k#\n###", "Line 1, column 2"),
        ("lots", "whole number"),
        ("rows = open(0).read().split()\nprint(46, 51)", "looks like a program"),
        ("-1", "cannot be negative"),
    ],
)
def test_a_bad_map_is_refused_and_kept(client, link_to, output, said):
    reply = check(client, link_to(DAY_16), output)
    assert (reply.status_code, said in reply.text, f"{output}</textarea>" in reply.text) == (422, True, True)
    assert said in client.post(f"{link_to(DAY_16)}/check", data={"output": output}, headers=PARTIAL).text


@pytest.mark.parametrize(("start", "best"), [("top-4", True), ("left-3", False)])
def test_a_map_for_part_2_is_matched_to_its_start(client, link_to, start, best):
    link = link_to(DAY_16)
    page = check(client, link, client.get(f"{link}/map.txt?start={start}").text, part="2").text
    assert f"Your map is right, from {start}" in page
    assert ("not a best start" not in page) == best


@pytest.mark.parametrize(
    "output",
    [
        drawn(LIT, "X"),
        drawn(LIT, "O"),
        drawn(LIT, "#", "_"),
        drawn(LIT, "⬜", "⬛"),
        re.sub(" +\n", "\n", drawn(LIT, "#", " ")),
        drawn(LIT, "1", "0"),
        drawn(LIT, "1", "0", " "),
        drawn(LIT, "█", "·"),
        drawn(LIT, "#", ""),
        f"Energized:\n{drawn(LIT)}Part 1: 46",
        "".join(
            re.sub("[.]", lambda dot, row=row: ">" if (row, dot.start()) in LIT else ".", text) + "\n"
            for row, text in enumerate(ROWS)
        ),
        json.dumps([[(row, column) in LIT for column in range(10)] for row in range(10)]),
        "\n".join(str([int((row, column) in LIT) for column in range(10)]) for row in range(10)),
        repr(set(LIT)),
        json.dumps(LIT),
        "\n".join(f"{column},{row}" for row, column in LIT),
        "\n".join(f"{row + 1} {column + 1}" for row, column in LIT) + "\nPart 1: 46",
        ", ".join(f"Point {{ x: {column}, y: {row} }}" for row, column in LIT),
        repr(list(plain.search(ROWS, FIRST))),
    ],
    ids=lambda output: output[:24],
)
def test_energized_tiles_are_taken_as_programs_print_them(client, link_to, output):
    assert "Your map is right, from left-1" in check(client, link_to(DAY_16), output).text


@pytest.mark.parametrize(
    "line",
    [
        "{name}: {count}",
        "{name},{side},{number},{count}",
        "({row}, {column}) {heading} -> {count}",
        "x={column} y={row} dir={heading} tiles={count}",
        "{row} {column} {down} {right} {count}",
        "{count}",
    ],
)
def test_counts_for_each_start_are_taken_as_programs_print_them(client, link_to, line):
    def output(counts):
        return "\n".join(
            line.format(
                name=name,
                side=name.split("-")[0],
                number=name.split("-")[1],
                count=counts[name],
                row=row,
                column=column,
                down=down,
                right=right,
                heading=HEADINGS[down, right],
            )
            for name, (row, column, down, right) in STARTS.items()
        )

    link = link_to(DAY_16)
    assert "All 40 of your counts are right" in check(client, link, output(COUNTS)).text
    page = check(
        client, link, output({name: len(visiting_tiles_once(ROWS, first)) for name, first in STARTS.items()})
    ).text
    assert "of your 40 counts are wrong" in page
    assert named(page) == [BY_NAME["visited-tiles"].said]


def test_our_own_csv_is_taken_and_a_side_that_it_lacks_is_named(client, link_to):
    link = link_to(DAY_16)
    lines = client.get(f"{link}/scan.csv").text.splitlines()
    assert "All 40 of your counts are right" in check(client, link, "\n".join(lines)).text
    page = check(client, link, "\n".join(line for line in lines if "right" not in line)).text
    assert ("lacks right-1, " in page, named(page)) == (True, [BY_NAME["no-right"].said])


@pytest.mark.parametrize("start", sample(["right-16", "top-40", "bottom-77"]))
def test_a_wrong_map_of_a_real_input_gets_its_own_start_and_its_mistake(client, link_to, start):
    rows = FULL_SIZE.split()
    lit = plain.energized([row.replace("\\", "/") for row in rows], plain.starts(rows)[start])
    page = check(client, link_to(FULL_SIZE), drawn(lit, rows=rows), part="2").text
    guess = re.search(r"extra, from (\S+)</h2>", page)[1]
    assert plain.energized([row.replace("\\", "/") for row in rows], plain.starts(rows)[guess]) == lit
    assert "is a guess" in page
    assert BY_NAME["backslash-as-slash"].said in named(page)
    assert "It is the first tile" not in page


def test_a_map_that_fits_no_start_gets_no_first_difference(client, link_to):
    rows = [row.replace("/", "\\") if at > 12 else row for at, row in enumerate(FULL_SIZE.split())]
    output = drawn(plain.energized(rows, plain.starts(rows)["right-16"]), rows=rows)
    page = check(client, link_to(FULL_SIZE), output, part="2").text
    assert ("no start fits well enough" in page, "earliest tile" in page) == (True, False)


def test_a_map_from_another_start_is_not_told_that_it_lacks_its_first_tile(client, link_to):
    page = check(client, link_to(DAY_16), drawn(plain.energized(ROWS, STARTS["left-3"])), part="1").text
    assert ("Your map is right, from" in page, "does not begin at left-1" in page) == (True, True)


@pytest.mark.parametrize(
    ("output", "mistake"),
    [
        (drawn(LIT).replace("\n", ".\n"), "newline-column"),
        (drawn(LIT) + "." * 10, "newline-row"),
    ],
    ids=lambda value: value[:14],
)
def test_a_map_that_is_a_little_too_large_is_the_diagnosis(client, link_to, output, mistake):
    page = check(client, link_to(DAY_16), output).text
    assert ("but the grid is 10 × 10</h2>" in page, named(page)) == (True, [BY_NAME[mistake].said])


def test_positions_outside_and_a_transposed_map_are_diagnoses(client, link_to):
    page = check(client, link_to(DAY_16), repr({*LIT, (-1, 1), (10, 5)})).text
    assert ("positions outside the grid</h2>" in page, named(page)) == (True, [BY_NAME["exits-counted"].said])
    page = check(client, link_to(DAY_16), drawn({tile[::-1] for tile in LIT})).text
    assert named(page) == [BY_NAME["transposed"].said]


def test_the_first_difference_is_at_the_piece_that_the_named_mistake_is_about(client, link_to, monkeypatch):
    rows, right = FULL_SIZE.split(), plain.onward
    monkeypatch.setattr(plain, "onward", lambda *beam: [(0, -1)] if beam == ("/", -1, 0) else right(*beam))
    page = check(client, link_to(FULL_SIZE), drawn(plain.energized(rows, FIRST), rows=rows)).text
    assert named(page) == [BY_NAME["slash-north-west"].said]
    assert re.search(r"enters the / mirror at row \d+, column \d+ heading north", page)


def test_chance_is_not_offered_as_a_lead(client, link_to):
    link = link_to(FULL_SIZE)
    capped = client.get(f"{link}/map.txt?step=300").text.count("#")
    page = check(client, link, str(capped)).text
    assert ("matches by chance" in page, named(page)) == (True, [])
    assert not re.search("nearer to|It is the count from", check(client, link, "7000").text)


def submitted(page):
    return {
        name: html.unescape(value)
        for name, value in re.findall(r'hidden" name="(grid|among)" value="([^"]*)"', page)
    }


def test_the_test_grid_names_what_a_number_could_not(client, link_to):
    form = submitted(check(client, link_to(DAY_16), "1000").text)
    assert form == {"grid": stock_grid().text, "among": "all"}
    rows = form["grid"].split()
    counts = [len(visiting_tiles_once(rows, first)) for first in (FIRST, *plain.starts(rows).values())]

    def reply_to(output):
        return client.post("/mirrors/test-grid", data=form | {"output": output}, follow_redirects=True).text

    assert named(reply_to(f"{counts[0]}\n{max(counts)}")) == [BY_NAME["visited-tiles"].said]
    right = plain.scan(rows)
    for output in ("1000\n1001", f"{right['left-1']}\n{max(right.values())}"):
        assert 'href="/mirrors/program"' in reply_to(output)
    assert "lots</textarea>" in reply_to("lots")


def test_several_matches_get_a_grid_that_tells_them_apart(client, link_to):
    form = submitted(check(client, link_to(DAY_16), "46\n49").text)
    assert {"no-top", "top-misdirected"} <= set(form["among"].split(","))
    counts = plain.scan(form["grid"].split())
    output = f"{counts['left-1']}\n{max(count for name, count in counts.items() if 'top' not in name)}"
    page = client.post("/mirrors/test-grid", data=form | {"output": output}, follow_redirects=True).text
    assert named(page)[0] == BY_NAME["no-top"].said
    assert len(named(page)) < len(form["among"].split(","))


@pytest.mark.parametrize("name", ["first-tile-ignored", "visited-tiles", "no-top", "step-cap"])
def test_a_mistakes_link_leads_to_a_small_grid_that_shows_it(client, name):
    reply = client.get(f"/mirrors/mistakes/{name}", follow_redirects=True)
    assert named(reply.text) == [BY_NAME[name].said]
    assert len(client.get(reply.request.path.replace("/scan", ".txt")).text.split()) <= 3


def test_a_large_grid_says_what_was_not_tried(client, link_to):
    assert "too large to try" in check(client, link_to(random_grid(500, 500, 0.1, 1).text), "5").text


def test_check_opens_on_part_one_whichever_start_is_shown(client, link_to):
    page = client.get(f"{link_to(DAY_16)}?start=top-4").text
    opened = client.get(html.unescape(re.search(r'id="tool-check"[^>]* href="(.*?)"', page)[1])).text
    assert re.findall(r'name="part" value="(\w+)" checked', opened) == ["1"]


@pytest.mark.parametrize(
    ("query", "verdict"),
    [
        ("answer=45", "45 is too low, by 1"),
        ("answer=45&hide=answers", "45 is too low"),
        ("answer=46&start=top-4", "Part 1: 46 is right"),
        ("answer=46&start=top-4&part=start", "From top-4: 46 is too low, by 5"),
    ],
)
def test_a_verdict_says_what_it_judged_and_keeps_a_hidden_answer(client, link_to, query, verdict):
    assert f"<h2>{verdict}</h2>" in client.get(f"{link_to(DAY_16)}?{query}").text


@pytest.mark.parametrize(
    "output",
    ["40", "##########\n" + "..........\n" * 9, "top-4: 1\nleft-1: 2\nleft-3: 3"],
    ids=["number", "map", "counts"],
)
def test_no_finding_counts_the_tiles_while_the_answers_are_hidden(client, link_to, output):
    page = client.post(
        f"{link_to(DAY_16)}/check?hide=answers", data={"output": output}, follow_redirects=True
    ).text
    said = (
        re.search(r'id="legend".*?</figure>', page, re.S)[0]
        + re.search(r'id="finding".*id="summary"', page, re.S)[0]
    )
    assert not re.search(r"\b(45|46|51|\d+ missing)\b", re.sub(r"<[^>]*>", " ", said))


def test_a_program_in_the_box_takes_hidden_answers_to_its_page_and_back(client, link_to):
    link, program = link_to(DAY_16), "import sys\nimport os\nfor row in rows:\n  print(row)"
    refusal = client.post(f"{link}/check?hide=answers", data={"output": program}).text
    page = client.get(html.unescape(re.search(r'href="([^"]*)" data-carry', refusal)[1])).text
    assert f'href="{link}?tool=check&amp;hide=answers">Back to your grid' in page
