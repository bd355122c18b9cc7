import pytest

from tests.samples import DAY_16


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
        ("{}/tiles", {"tiles": "1,1 1,11"}, "not a valid list of tiles"),
        ("{}/tiles", {"tiles": "1,1 " * 50_001}, "up to 50,000"),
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
