"""No route answers 500. Each request starts out valid, so that an odd value is met behind the validation."""

import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.settings import Settings
from app.store import id_of
from app.web import create_app
from tests.samples import (
    DAY_16,
    GOGEN,
    GOGEN_SOLUTION,
    GOGEN_WORDS,
    MISTYPED,
    PARTIAL,
    THREE_SOLUTIONS,
    WIDE_OPEN,
)
from tests.web.test_gogen import FORM

ODD = [
    "",
    "0",
    "1",
    "2",
    "-1",
    "9" * 30,
    "²",
    "\0",
    "é",
    "<b>",
    "top-1",
    "check",
    "0" * 20,
    "." * 25,
    "#\n##",
    "[[",
]
COOKIES = ["x", "1", "[[1]]", "%5B%22%5Cud800%22%5D"]
EDITED, MAP = DAY_16.replace("|", ".", 1), "#########.\n" * 10
COUNTS = "top-1,10\ntop-2,1\nleft-1,46\n"
GOGENS = [GOGEN, MISTYPED, THREE_SOLUTIONS, WIDE_OPEN]

VIEW = {
    "start": ["left-1", "top-4", "bottom-10"],
    "layer": ["arrival", "directions", "starts", "core"],
    "against": ["", "right-2"],
    "tool": ["check", "", "play", "edit", "export"],
    "step": ["", "0", "3", "999"],
    "symbol": ["slash", "empty"],
    "was": ["", id_of(EDITED)],
    "answer": ["47", "", "0", "46", "51"],
    "part": ["1", "2", "start"],
    "map": ["", id_of(MAP)],
    "answer2": ["", "51", "49"],
    "among": ["", "all", "no-top,step-cap"],
    "counts": ["", id_of(COUNTS)],
}
# For each route, or else its blueprint: its fields, and values of which any mixture is valid.
VALID = {
    "mirrors": VIEW,
    "mirrors.set_tile": VIEW | {"row": ["1", "10"], "column": ["1", "10"]},
    "mirrors.check": VIEW | {"output": [MAP, "47", "Part 2: 49", COUNTS, "0,0\n0,1\n-1,1"]},
    "mirrors.check_on_test_grid": {"grid": [DAY_16], "output": ["47\n49"], "among": ["all", "no-top"]},
    "mirrors.new": {"rows": ["1", "7"], "columns": ["1", "9"], "fill": ["empty", "random"]},
    "gogen": {
        "solution": ["1"],
        "step": ["", "0"],
        "part": ["", "1"],
        "word": [""],
        "mine": [""],
        "was": [""],
        "show": ["solution", "puzzle"],
    },
    "gogen.play": {
        "board": [""],
        "part": ["", "1", "50"],
        "mine": [""],
        "day": ["", "2026-03-02", "9999-12-31"],
        "marks": ["", "AB..C"],
        "hint": ["1", "", "2", "3"],
        "check": ["", "1"],
        "hinted": ["", GOGEN_SOLUTION],
    },
    "gogen.of_day": {"date": ["2026-03-02"]},
    "gogen.days": {"month": ["", "2026-01-01", "0001-01-01", "9999-12-31"]},
    "gogen.glance": {
        "grid": ["", GOGEN_SOLUTION],
        "words": [GOGEN_WORDS],
        "unsure": ["0 JIG"],
        "own": ["", "1"],
    },
    "gogen.edit": {"back": ["", "/play"]},
    "gogen.new": {"level": ["easy", "medium", "hard"]},
    "gogen.submit_form": {name: [value] for name, value in FORM.items()} | {"words": [GOGEN_WORDS, "jig"]},
    "home.submit": {"text": [DAY_16, *GOGENS], "kind": [""], "play": ["", "1"]},
    "home.add_files": {"text": ["", *GOGENS], "file": GOGENS, "kind": [""]},
    "api.solve": {"text": [DAY_16, *GOGENS], "kind": [""]},
}
RULES = {rule.endpoint: rule for rule in create_app(Settings(database_url="sqlite://")).url_map.iter_rules()}


def valid_values(endpoint):
    return VALID.get(endpoint) or VALID.get(endpoint.partition(".")[0], {})


@pytest.fixture
def send(client, link_to):
    for text in (DAY_16, EDITED, *GOGENS):
        link_to(text)
    for output in (MAP, COUNTS):
        client.post(f"{link_to(DAY_16)}/check", data={"output": output})

    def request(endpoint, values, gogen=GOGEN, headers=None):
        rule = RULES[endpoint]
        parts = {
            "id": id_of(gogen if endpoint.startswith("gogen") else DAY_16),
            "kind": "mirrors",
            "name": {"assets.static": "icon.svg", "mirrors.smallest_grid": "no-top"}.get(endpoint, "day-16"),
            "version": "1",
        }
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda part: parts[part[1]], rule.rule)
        if endpoint == "api.solve":
            return client.post(
                path, query_string={"kind": values["kind"]}, data=values["text"], headers=headers
            )
        if "file" in values:
            values = values | {"file": (io.BytesIO(values["file"].encode()), "in.txt")}
        if "POST" in rule.methods:
            return client.post(path, data=values, headers=headers, follow_redirects=True)
        return client.get(path, query_string=values, headers=headers, follow_redirects=True)

    return request


@pytest.mark.parametrize("endpoint", RULES)
def test_each_route_bears_each_odd_value_among_valid_ones(send, endpoint):
    valid = {name: values[0] for name, values in valid_values(endpoint).items()}
    assert send(endpoint, valid).status_code == 200
    statuses = {(name, odd): send(endpoint, valid | {name: odd}).status_code for name in valid for odd in ODD}
    assert [sent for sent, status in statuses.items() if status >= 500] == []


@settings(max_examples=400)
@given(data=st.data())
def test_any_mixture_of_valid_values_is_served_and_odd_ones_do_no_harm(client, send, data):
    endpoint = data.draw(st.sampled_from(sorted(RULES)))
    values = {name: data.draw(st.sampled_from(valid)) for name, valid in valid_values(endpoint).items()}
    gogen, headers = data.draw(st.sampled_from(GOGENS)), data.draw(st.sampled_from([{}, PARTIAL]))
    client.set_cookie("notes", data.draw(st.sampled_from(COOKIES)))
    assert send(endpoint, values, gogen, headers).status_code == 200
    odd = data.draw(st.dictionaries(st.sampled_from([*values, "cell"]), st.sampled_from(ODD), max_size=3))
    assert send(endpoint, values | odd, gogen, headers).status_code < 500
