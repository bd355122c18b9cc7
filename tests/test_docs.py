import re
from dataclasses import fields
from pathlib import Path

import pytest

from app.mirrors.layers import LAYERS
from app.settings import Settings, variable_name
from app.text import PuzzleError
from app.web.mirrors.view import View
from tests.reading.test_forms import reading
from tests.samples import DAY_16, GOGEN

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
URLS, HOSTING, INPUT = (
    PAGES[ROOT / "docs" / f"{name}.md"] for name in ("urls-and-api", "hosting", "input-formats")
)


def test_the_routes_are_the_documented_ones(make_app):
    routes = {
        f"{method} {re.sub(r'<[^<>]*:', '<', rule.rule)}"
        for rule in make_app().url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert routes == set(re.findall(r"`((?:GET|POST) /\S*)`", URLS))


def test_the_settings_and_their_defaults_are_the_documented_ones():
    documented = dict(re.findall(r"^\| `(GRIDLIGHT_\w+)` \| (?:`(.+?)`)?", HOSTING, re.M))
    assert documented == {variable_name(field.name): str(field.default) for field in fields(Settings)}


def test_every_json_key_and_mirror_query_is_documented(client):
    keys = [key for text in (DAY_16, GOGEN) for key in client.post("/api/solve", data=text).json]
    names = [*keys, *(field.name for field in fields(View)), *LAYERS]
    assert [name for name in names if f"`{name}`" not in URLS] == []


@pytest.mark.parametrize(("kind", "text"), re.findall(r"```text ?(\w*)\n(.*?)```", INPUT, re.S))
def test_each_input_example_is_read_as_it_says(kind, text):
    try:
        outcome = reading(text).kind.name
    except PuzzleError:
        outcome = "refused"
    assert outcome == kind


def test_ci_runs_the_readmes_test_command():
    command = (ROOT / ".ci" / "run").read_text().splitlines()[-1]
    assert "tests/run.py" in command
    assert command in PAGES[ROOT / "README.md"].splitlines()


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    targets = {
        page: {page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)}
        for page, text in PAGES.items()
    }
    assert [target for found in targets.values() for target in found if not target.exists()] == []
    assert set(ROOT.glob("docs/*.md")) <= targets[ROOT / "README.md"]


def test_the_manuals_contents_list_every_page(client):
    listed = set(re.findall(r'href="/manual/([\w-]+\.md)"', client.get("/manual").text))
    assert listed == {page.name for page in ROOT.glob("docs/*.md")}
