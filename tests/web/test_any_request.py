"""No route answers 500. Each request starts out valid, so that an odd value is met behind the validation."""

import io
import pickle
import random
import re
from contextlib import closing, suppress
from dataclasses import replace
from importlib.metadata import version

import pytest
import resvg_py
import segno
from cachetools import cached
from werkzeug.exceptions import BadRequest

from app.mirrors.grid import Grid
from app.mirrors.layers import LAYERS
from app.mirrors.poster import film
from app.settings import Settings
from app.store import id_of, open_store
from app.web import create_app
from app.web.gogen import jobs, review
from app.web.mirrors import exports
from app.web.mirrors.view import View
from app.web.services import services
from tests.examples import examples, sample
from tests.gogen.puzzles import generated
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

pytestmark = pytest.mark.xdist_group("generated")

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
MIXTURES = examples(10)  # for each route
COOKIES = ["x", "1", "[[1]]", "%5B%22%5Cud800%22%5D"]
EDITED, MAP = DAY_16.replace("|", ".", 1), "#########.\n" * 10
COUNTS = "top-1,10\ntop-2,1\nleft-1,46\n"
GOGENS = [GOGEN, MISTYPED, THREE_SOLUTIONS, WIDE_OPEN]

VIEW = {
    "start": ["left-1", "top-4", "bottom-10"],
    "layer": list(LAYERS),
    "against": ["", "right-2"],
    "tool": ["check", "", "play", "edit", "export", "sweep", "compare"],
    "swept": ["", "all"],
    "more": ["1", ""],
    "hide": ["", "answers"],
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
WISHES = {"level": ["easy", "hard"], "words": ["jig zoo*", ""], "title": ["", "<b>"], "style": ["", "uber"]}
LAYOUT = {"per_page": ["4", "1"], "solutions": ["1", ""], "title": ["", "<b>"], "style": ["", "ultra"]}
VALID = {
    "mirrors": VIEW,
    "mirrors.set_tile": VIEW | {"row": ["1", "10"], "column": ["1", "10"]},
    "mirrors.check": VIEW | {"output": [MAP, "47", "Part 2: 49", COUNTS, "0,0\n0,1\n-1,1"]},
    "mirrors.check_on_test_grid": {"grid": [DAY_16], "output": ["47\n49"], "among": ["all", "no-top"]},
    "mirrors.program": {"grid": ["", id_of(DAY_16)]},
    "mirrors.program_frame": {"grid": [""]},
    "mirrors.program_search": {"runs": ["{}"], "suspect": ["", ".. .-"], "grid": ["", id_of(DAY_16)]},
    "mirrors.open_failing_grid": {"grid": [".. .-"], "start": ["", "top-2"]},
    "mirrors.new": {"rows": ["1", "7"], "columns": ["1", "9"], "fill": ["empty", "random"]},
    "gogen": {
        "solution": ["1"],
        "step": ["", "0"],
        "part": ["", "1"],
        "word": [""],
        "mine": [""],
        "was": [""],
        "show": ["solution", "puzzle"],
        "theme": ["light", "dark"],
        "title": ["", "For 🎂"],
    },
    "gogen.play": {
        "board": [""],
        "part": ["", "1", "50"],
        "mine": [""],
        "day": ["", "2026-03-02", "9999-12-31"],
        "marks": ["", "AB..C", "aB"],
        "hint": ["1", "", "2", "3"],
        "check": ["", "1"],
        "hinted": ["", GOGEN_SOLUTION],
        "style": ["", "uber"],
        "title": ["", "<b>"],
    },
    "gogen.of_day": {"date": ["2026-03-02"]},
    "gogen.days": {"month": ["", "2026-01-01", "0001-01-01", "9999-12-31"]},
    "gogen.review": {
        "grid": ["", GOGEN_SOLUTION],
        "words": [GOGEN_WORDS],
        "unsure": ["0 JIG"],
        "own": ["", "1"],
        "notes": ["", "edge word:A:B"],
        "had_grid": ["", "W.V"],
    },
    "gogen.form": {"grid": ["", GOGEN_SOLUTION], "words": [GOGEN_WORDS], "own": ["", "1"]},
    "gogen.edit": {"back": ["", "/play"]},
    "gogen.new": WISHES | {"replaces": ["", id_of(GOGEN)], "made_from": ["", "easy classic JIG ZOO*"]},
    "gogen.new_form": WISHES | {"replaces": ["", id_of(GOGEN)]},
    "gogen.setter": WISHES | {"board": ["", GOGEN_SOLUTION], "was": [""], "replaces": [""]},
    "gogen.change_word": WISHES | {"strike": ["JIG"], "swap": ["", "JIG"], "add": [""], "board": [""]},
    "gogen.sheet": {"ids": [id_of(GOGEN), ",".join(map(id_of, GOGENS))], "day": ["", "2026-03-02"]} | LAYOUT,
    "gogen.make_sheet": {
        "source": ["own", "new"],
        "links": [id_of(GOGEN)],
        "count": ["1"],
        "add": ["", id_of(MISTYPED)],
    }
    | LAYOUT,
    "gogen.submit_form": {name: [value] for name, value in FORM.items()} | {"words": [GOGEN_WORDS, "jig"]},
    "home.submit": {"text": [DAY_16, *GOGENS], "kind": [""], "play": ["", "1"]},
    "home.add_files": {"text": ["", *GOGENS], "file": GOGENS, "kind": [""]},
    "backup.store_again": {"text": [DAY_16], "as_set": ["", "1"]},
    "api.solve": {"text": [DAY_16, *GOGENS], "kind": [""]},
}
RULES = {rule.endpoint: rule for rule in create_app(Settings(database_url="sqlite://")).url_map.iter_rules()}


def valid_values(endpoint):
    return VALID.get(endpoint) or VALID.get(endpoint.partition(".")[0], {})


@pytest.fixture(scope="module")
def filled_services(usual_app, shared_cache):
    """Share one store among the tests. It holds every text whose id is among the valid values."""
    with closing(open_store(Settings(database_url="sqlite://"))) as store:
        usual_app.extensions["gridlight"] = replace(services(usual_app), store=store, cache=shared_cache)
        client = usual_app.test_client()
        for text in (DAY_16, EDITED, *GOGENS):
            assert client.post("/puzzles", data={"text": text}).status_code == 303
        for output in (MAP, COUNTS):
            client.post(f"/mirrors/{id_of(DAY_16)}/check", data={"output": output})
        yield services(usual_app)


@pytest.fixture
def client(usual_app, filled_services):
    usual_app.extensions["gridlight"] = filled_services
    return usual_app.test_client()


@pytest.fixture(scope="module", autouse=True)
def _made_once():
    """Draw each picture once, since most odd values do not change it, and make it small and short."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(film, "MOST_FRAMES", 2)
        patch.setattr(film, "MOST_SWEEP_FRAMES", 2)
        for module, name in ((exports, "STILL"), (exports, "PREVIEW"), (film, "ANIMATION")):
            usual = getattr(module, name)
            patch.setattr(
                module,
                name,
                usual._replace(
                    width=usual.width // 3, scale=usual.scale / 3, height=usual.height and usual.height // 3
                ),
            )
        for module, name in ((film, "gif"), (resvg_py, "svg_to_bytes")):
            patch.setattr(
                module,
                name,
                cached({}, key=lambda *args, **named: pickle.dumps((args, named)))(getattr(module, name)),
            )
        patch.setattr(segno, "make_qr", cached({})(segno.make_qr))
        patch.setattr(review, "get_ready", lambda: None)
        patch.setattr(jobs, "of_style", lambda style, level: generated(level, 0))
        patch.setattr(jobs, "with_theme", lambda theme, style, level: generated(level, 0))
        yield


@pytest.fixture
def send(client):
    def request(endpoint, values, gogen=GOGEN, headers=None):
        rule = RULES[endpoint]
        parts = {
            "id": id_of(gogen if endpoint.startswith("gogen") else DAY_16),
            "kind": "mirrors",
            "name": {
                "assets.static": "icon.svg",
                "handouts.manual": "gogen",
                "handouts.manual_image": "play",
                "mirrors.smallest_grid": "states-counted",
            }.get(endpoint, "day-16"),
            "version": version("gridlight"),
            "size": "180",
        }
        path = re.sub(r"<(?:[^:>]+:)?(\w+)>", lambda part: parts[part[1]], rule.rule)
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


def is_view(endpoint, name):
    return VIEW.items() <= valid_values(endpoint).items() and name in VIEW


@pytest.fixture(scope="module")
def odd_for_view(usual_app):
    """One function reads the view for all routes, so each needs only one of the values that it refuses."""

    def is_read(name, odd):
        with usual_app.test_request_context(query_string={name: odd}), suppress(BadRequest):
            return View.from_request(Grid(DAY_16))

    return cached({})(lambda name: ["<b>", *(odd for odd in ODD if is_read(name, odd))])


@pytest.mark.parametrize("endpoint", RULES)
def test_each_route_bears_each_odd_value_among_valid_ones(send, odd_for_view, endpoint):
    valid = {name: values[0] for name, values in valid_values(endpoint).items()}
    assert send(endpoint, valid).status_code == 200
    sent = [(name, odd) for name in valid for odd in (odd_for_view(name) if is_view(endpoint, name) else ODD)]
    for name, odd in sample(sent):
        assert send(endpoint, valid | {name: odd}).status_code < 500, (name, odd)


@pytest.mark.parametrize("endpoint", RULES)
def test_any_mixture_of_valid_values_is_served_and_odd_ones_do_no_harm(client, send, endpoint):
    chance = random.Random(endpoint)
    for _ in range(MIXTURES):
        values = {name: chance.choice(valid) for name, valid in valid_values(endpoint).items()}
        gogen, headers = chance.choice(GOGENS), chance.choice([{}, PARTIAL])
        gogen = GOGEN if "strike" in values else gogen  # The puzzle must have the word that is struck.
        client.set_cookie("notes", chance.choice(COOKIES))
        assert send(endpoint, values, gogen, headers).status_code == 200, values
        values |= {
            name: chance.choice(ODD) for name in chance.choices([*values, "cell"], k=chance.randint(1, 3))
        }
        assert send(endpoint, values, gogen, headers).status_code < 500, values
