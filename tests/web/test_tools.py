import pytest

from tests.samples import DAY_16, PARTIAL


def check(client, link, output, **fields):
    return client.post(f"{link}/check", data={"output": output, **fields}, follow_redirects=True)


def test_an_edit_has_its_own_link_and_shows_the_change(client, link_to):
    link = link_to("...\n...\n")
    reply = client.post(
        f"{link}/tiles", data={"row": 1, "column": 1, "symbol": "slash"}, follow_redirects=True
    )
    assert reply.request.path == link_to("/..\n...\n") + "/scan"
    assert 'Part 1 <span class="change">−2<' in reply.text
    assert 'Part 2 <span class="change">+1<' in reply.text
    assert client.get(f"{link}.txt").text == "...\n...\n"


@pytest.mark.parametrize(
    ("path", "fields", "said"),
    [
        ("{}/tiles", {"row": 11, "column": 1}, "not a valid row"),
        ("{}/tiles", {"row": 1}, "column is missing"),
        ("{}/tiles", {"row": 1, "column": 1, "symbol": "x"}, "not a valid symbol"),
        ("/mirrors/new", {"rows": 1201, "columns": 5}, "from 1 to 1,200"),
    ],
)
def test_a_bad_field_is_named(client, link_to, path, fields, said):
    reply = client.post(path.format(link_to(DAY_16)), data=fields)
    assert (reply.status_code, said in reply.text) == (400, True)


@pytest.mark.parametrize(("fill", "symbols"), [("empty", "."), ("random", "./\\|-")])
def test_a_new_grid(client, fill, symbols):
    link = client.post("/mirrors/new", data={"rows": 40, "columns": 50, "fill": fill}).location.partition(
        "?"
    )[0]
    rows = client.get(f"{link}.txt").text.split()
    assert (len(rows), len(rows[0]), set("".join(rows))) == (40, 50, set(symbols))


@pytest.mark.parametrize(
    ("number", "part", "said"),
    [
        ("46", "1", ["46 is right"]),
        ("47", "1", ["too high, by 1", "This would give your number", "<li>Counting the position outside"]),
        ("51", "1", ["right answer to part 2"]),
        ("49", "2", ["too low, by 2", "<li>Leaving out the starts on the top side"]),
        ("Part 2: 49", "1", ["too low, by 2"]),
        ("Part 1: 46\npart 2 = 52", "2", ["52 is too high, by 1"]),
        ("50", "1", ["nearer to part 2"]),
        ("1,000", "2", ["1000 is too high", "None of the usual mistakes gives your number"]),
    ],
)
def test_checking_a_number(client, link_to, number, part, said):
    page = check(client, link_to(DAY_16), number, part=part).text
    assert [each for each in said if each not in page] == []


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
        ("#x#\n###", "Line 1, column 2"),
        ("lots", "whole number"),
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


def test_a_paused_step_is_drawn_by_the_server(client, link_to):
    page = client.get(f"{link_to(DAY_16)}?step=3").text
    assert 'id="so-far">3<' in page
    assert 'id="energized">46<' in page


def test_ids_in_the_query_must_fit_the_grid(client, link_to):
    link, other = link_to(DAY_16), link_to("..\n").rpartition("/")[2]
    statuses = [
        client.get(f"{link}?{query}").status_code for query in (f"was={other}", "was=x", f"map={other}")
    ]
    assert statuses == [400, 400, 404]
