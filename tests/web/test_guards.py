import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from app.cache import Cache
from app.mirrors.grid import random_grid
from app.settings import SettingError, Settings
from app.web.links import redirect_with_notes
from app.web.services import services
from tests.samples import DAY_16, GOGEN, GOGEN_GRID, GOGEN_WORDS, PARTIAL

SCRIPT = "<script>alert(1)</script>"


def upload(*texts, name="puzzle.txt"):
    return {"file": [(io.BytesIO(text.encode()), name) for text in texts]}


@pytest.mark.parametrize("texts", [(GOGEN_GRID, GOGEN_WORDS), (GOGEN_WORDS, GOGEN_GRID.rstrip())])
def test_a_gogen_may_come_as_two_files(client, link_to, texts):
    assert client.post("/puzzles", data=upload(*texts)).location == link_to(GOGEN)


def test_a_refused_upload_comes_back_in_the_box(client):
    assert "..|\n.x.</textarea>" in client.post("/puzzles", data=upload("..|\n.x.")).text


def test_the_kind_can_be_chosen(client):
    text = "CAT\n" + ".....\n" * 5
    assert client.post("/puzzles", data={"text": text, "kind": "gogen"}).location.startswith("/gogen/")
    assert client.post("/api/solve?kind=gogen", data=text).json["kind"] == "gogen"


@pytest.mark.parametrize(("value", "is_on"), [("1", True), ("on", True), ("0", False), ("false", False)])
def test_a_switch_that_says_off_is_off(client, value, is_on):
    replies = [
        client.get(f"/examples/newspaper?play={value}"),
        client.post("/puzzles", data={"text": GOGEN, "play": value}),
    ]
    assert {reply.location.endswith("/play") for reply in replies} == {is_on}
    assert ("hide=" in client.post("/puzzles", data={"text": DAY_16, "hide": value}).location) == is_on


def test_notes_show_once_on_the_page_that_the_paste_leads_to(client, link_to):
    link = link_to(f"Day 16\n{DAY_16}")
    assert "Ignored &#39;Day 16&#39; on line 1." in client.get(link).text
    assert "Ignored" not in client.get(link).text


def test_many_alike_notes_become_one(client, link_to):
    link = link_to(GOGEN + "# a comment\n" * 300)
    assert "on line 21 and 296 others up to line 317." in client.get(link).text


def test_long_notes_fit_in_their_cookie(client):
    with client.application.test_request_context():
        cookie = redirect_with_notes("/", ["語" * 160] * 9).headers["Set-Cookie"]
    assert (len(cookie) < 4096, "Made%20more%20changes" in cookie) == (True, True)


def test_users_text_stays_text(client, link_to):
    replies = [
        client.post("/puzzles", data={"text": f"</textarea>{SCRIPT}"}),
        client.post("/puzzles", data={"text": f"{GOGEN}{SCRIPT.upper()}"}),
        client.post("/puzzles", data=upload("x", name=SCRIPT)),
        client.post("/puzzles", data={"text": '{"<script>": 1, "grid": "./"}'}, follow_redirects=True),
        client.post("/gogen/form", data={"cell0": f'">{SCRIPT}', "words": SCRIPT}),
        client.get(link_to(DAY_16), query_string={"start": SCRIPT}),
        client.get(link_to(GOGEN), query_string={"word": SCRIPT}, headers=PARTIAL),
    ]
    assert not [reply for reply in replies if "<script>" in reply.text.lower()]


@pytest.mark.parametrize("path", ["/", "/examples/day-16", "/examples/newspaper", "/gogen/form", "/nowhere"])
def test_pages_carry_the_headers_and_no_inline_code(client, path):
    reply = client.get(path, follow_redirects=True)
    assert "script-src 'self';" in reply.headers["Content-Security-Policy"]
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert reply.headers["Referrer-Policy"] == "same-origin"
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on\w+=|hx-on", reply.text)


def test_debug_mode_stays_off(make_app, monkeypatch):
    monkeypatch.setenv("FLASK_DEBUG", "1")
    assert not make_app().debug


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost"}, 303),
        ({"Sec-Fetch-Site": "same-origin"}, 303),
    ],
)
def test_only_our_own_forms_store_puzzles(client, headers, status):
    assert client.post("/puzzles", data={"text": DAY_16}, headers=headers).status_code == status
    assert client.get("/mirrors/8e6c65262d278724d8bb").status_code == (200 if status == 303 else 404)


def test_a_large_request_is_refused_in_each_style(client):
    text = "." * (4 * 1024 * 1024 + 1)
    page = client.post("/puzzles", data={"text": text})
    fragment = client.post("/puzzles", data={"text": text}, headers=PARTIAL)
    api = client.post("/api/solve", data=text)
    assert {page.status_code, fragment.status_code, api.status_code} == {413}
    assert all("4 MB" in said for said in (page.text, fragment.text, api.json["error"]))
    assert "<textarea" in page.text
    assert (fragment.headers["HX-Retarget"], fragment.headers["HX-Push-Url"]) == ("#alert", "false")


def test_a_refusal_names_the_routes_own_limit(client):
    reply = client.post("/mirrors/program/search", data={"runs": "x" * 2**20})
    assert (reply.status_code, "the limit is 1 MB a request." in reply.text) == (413, True)


@pytest.mark.parametrize(
    ("path", "field", "typed", "said"),
    [
        ("/gogen/new", "words", "a" + "\u0316\u0301" * 50_000, "The list has 100,001 characters"),
        ("/gogen/new", "words", "ab " * 100_000, "The limit is 10 words"),
        ("/gogen/new", "title", "a " * 100_000, "the limit is 60"),
        # No puzzle has this id, so any attempt to load one would be refused in other words.
        ("/gogen/sheet", "links", f"{'0' * 20} " * 25, "a sheet has at most 24"),
    ],
    ids=["marks", "words", "title", "links"],
)
def test_a_list_is_counted_before_any_work_and_comes_back(client, path, field, typed, said):
    page = client.post(path, data={field: typed, "source": "own", "level": "easy"}).text
    assert (said in page, typed in page) == (True, True)


def test_a_forms_fields_are_counted_before_they_are_read(client):
    reply = client.post("/gogen/sheet", data={"source": "own", "links": ["0" * 20] * 1000})
    assert (reply.status_code, "the limit is 1,000 fields" in reply.text) == (413, True)


def test_the_largest_grid_fits_in_a_form(client):
    assert client.post("/puzzles", data={"text": random_grid(1200, 1200, 0.1, 1).text}).status_code == 303


def test_the_rate_limit_counts_solving_and_storing_but_not_looking(make_app):
    client = make_app(rate_limit="2/minute").test_client()
    link = client.post("/puzzles", data={"text": DAY_16}).location
    assert {client.get(f"{link}?start=top-{n}", headers=PARTIAL).status_code for n in range(1, 11)} == {200}
    assert client.post("/api/solve", data=DAY_16).status_code == 200
    page, api = client.post("/puzzles", data={"text": GOGEN}), client.post("/api/solve", data=DAY_16)
    assert (page.status_code, api.status_code) == (429, 429)
    assert 0 < int(api.headers["Retry-After"]) <= 61
    assert "Too many requests" in api.json["error"]
    assert f"{GOGEN}</textarea>" in page.text
    assert client.get(link).status_code == 200
    assert "Retry-After" not in client.get(link).headers


@pytest.mark.parametrize(
    ("proxies", "second", "origin"), [(0, 429, "http://localhost"), (1, 303, "https://example.org")]
)
def test_forwarded_headers_are_believed_only_behind_a_trusted_proxy(make_app, proxies, second, origin):
    client = make_app(rate_limit="1/minute", trusted_proxies=proxies).test_client()
    replies = [
        client.post("/puzzles", data={"text": DAY_16}, headers={"X-Forwarded-For": f"192.0.2.{n}"})
        for n in (1, 2)
    ]
    assert replies[1].status_code == second
    page = client.get(
        replies[0].location, headers={"X-Forwarded-Host": "example.org", "X-Forwarded-Proto": "https"}
    )
    assert f'value="{origin}{replies[0].location}"' in page.text


@pytest.mark.parametrize(
    ("text", "query"),
    [
        *(
            (DAY_16, f"start={value}")
            for value in ("top-0", "top-11", "middle-1", "top", "top-²", "top-" + "9" * 5000)
        ),
        (DAY_16, "layer=heat"),
        (GOGEN, "word=CAT"),
        (GOGEN, "solution=2"),
        *((GOGEN, f"step={value}") for value in ("17", "-1", "x", "9" * 5000)),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_query_value_is_named(client, link_to, text, query):
    reply = client.get(f"{link_to(text)}?{query}")
    assert reply.status_code == 400
    assert f"is not a valid {query.split('=')[0]}" in reply.text


def test_heavy_requests_queue_without_holding_up_light_ones(make_app):
    app, huge = make_app(heavy_queue=1), random_grid(400, 400, 0.1, 1).text
    with ThreadPoolExecutor(2) as pool:
        with app.test_request_context():
            services(app).lane.enter()
            heavy = [pool.submit(app.test_client().post, "/api/solve", data=huge) for _ in range(2)]
            turned_away = next(as_completed(heavy)).result()
            light = threading.Thread(
                target=lambda: heavy.append(app.test_client().post("/api/solve", data=DAY_16))
            )
            light.start()
            light.join()
            assert heavy.pop().json["part1"] == 46
            assert sum(request.done() for request in heavy) == 1
        assert sorted(request.result().status_code for request in heavy) == [200, 503]
    assert turned_away.headers["Retry-After"] == "5"


def test_the_cache_is_bounded_in_bytes():
    cache = Cache(10_000)
    for key in range(50):
        assert cache.get(key, lambda: bytes(3000)) == bytes(3000)
    assert cache.get("too large to keep", lambda: bytes(20_000)) == bytes(20_000)
    assert 0 < cache.used_bytes <= 10_000
    assert (cache.get(49, bytes), cache.get(0, bytes)) == (bytes(3000), b"")


def test_settings_come_from_the_environment():
    assert Settings.from_environment({"GRIDLIGHT_MAX_SIDE": "50"}).max_side == 50
    with pytest.raises(SettingError, match="GRIDLIGHT_MAX_SIDE must be a whole number"):
        Settings.from_environment({"GRIDLIGHT_MAX_SIDE": "many"})


@pytest.mark.parametrize("setting", ["rate_limit", "rate_limit_storage", "database_url"])
def test_a_bad_setting_is_named(make_app, setting):
    with pytest.raises(SettingError, match=f"GRIDLIGHT_{setting.upper()} "):
        make_app(**{"rate_limit": "1/minute", setting: "nonsense://"})
