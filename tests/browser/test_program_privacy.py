"""A program's source is never posted: not in what it prints, and not from a box that it was pasted in."""

import json

import pytest
from playwright.sync_api import expect

from app.mirrors.check.pasted import is_source_code
from tests.browser.programs import SHARES_PYTHON, add, found_for, records_for
from tests.mirrors.programs import FOLDER, RIGHT, WRONG
from tests.samples import DAY_16, GOGEN

pytestmark = SHARES_PYTHON

FAILS = 'def solve():\n    return 1 // len("s3cret" * (open(0).read() == ""))\n'
CAUGHT = FAILS + "try:\n    solve()\nexcept Exception:\n    "
PROGRAM = 'import sys\nTOKEN = "s3cret"\nfor row in open(0):\n    print(row)\n'
TEST_IT = "Test it in your browser"
# A browser does not show its tools what a form with a file field holds.
RECORD_POSTS = """{
    const real = fetch;
    window.fetch = async (url, options = {}) => {
        if (options.body) console.info(await new Response(options.body).text());
        return real(url, options);
    };
}"""


@pytest.fixture
def watched(page):
    """Give a page, and a list of all that it posts."""
    posts = []

    def record_message(message):
        if message.type == "info":
            posts.append(message.text)

    def record_navigation(request):
        if request.is_navigation_request() and request.post_data:
            posts.append(request.post_data)

    page.add_init_script(RECORD_POSTS)
    page.on("console", record_message)
    page.on("request", record_navigation)
    return page, posts


@pytest.mark.parametrize(
    "source",
    [
        "import traceback\n" + CAUGHT + "traceback.print_exc()",
        "import traceback\n" + CAUGHT + "print([traceback.format_exc()])",
        "import logging\n" + CAUGHT + "logging.exception('failed')",
        "import sys, traceback\n" + CAUGHT + "sys.exit(traceback.format_exc())",
        "import unittest\n"
        + FAILS
        + "class T(unittest.TestCase):\n    def test(self): solve()\nunittest.main()",
        "import warnings\nwarnings.simplefilter('always')\nwarnings.warn('old' or 's3cret')",
        "import inspect\ndef f():\n    s3cret = 1234\nprint(inspect.getsource(f))",
        "import doctest\ndef f():\n    '''\n    >>> len('s3cret')\n    0\n    '''\ndoctest.testmod()",
        'import json\nTOKEN = "s3cret"\nprint(json.dumps(open(__file__).read()))',
        "const f = (a: number): string => 's3cret' + a, b = 1;\nconsole.log(`${f}`);",
        "function f() {\n  return 's3cret';\n}\nthrow new Error(String(f));",
        "console.log(require('fs').readFileSync(__filename, 'utf8')); // s3cret",
    ],
    ids=lambda source: source[-30:],
)
def test_printed_lines_of_the_source_are_withheld(shared, source):
    posted = json.dumps(records_for(shared, source, DAY_16), ensure_ascii=False)
    assert ("s3cret" in posted, "…" in posted) == (False, True), posted


def test_a_helpers_lines_are_withheld_too(shared):
    source = "import tools, traceback\ntry:\n    tools.solve()\nexcept Exception:\n    traceback.print_exc()"
    shared.fill("#program", source)
    add(shared, {"tools.py": FAILS.encode()})
    (record,) = records_for(shared, source, DAY_16)
    assert ("s3cret" in record["err"], "ZeroDivisionError" in record["err"]) == (False, True)


def test_an_answer_that_is_also_in_the_source_is_sent(shared):
    source = '"""\nPart 1: 46\n"""\nbest = 5\nprint("Part 1:", 46)\nprint("best =", 51)'
    assert records_for(shared, source, DAY_16)[0]["out"] == "Part 1: 46\nbest = 51\n"


def test_the_page_still_shows_the_whole_trace(shared):
    finding = found_for(shared, "import sys, traceback\n" + CAUGHT + "traceback.print_exc(); sys.exit(1)")
    expect(finding).to_contain_text('return 1 // len("s3cret" * (open(0).read() == ""))')


def test_the_page_knows_source_as_the_server_does(page):
    outputs = ["Part 1: 46", "let part1 = 46", '  File "a", line 1\n    return x\n46', GOGEN, ""]
    texts = [*outputs, *((FOLDER / program.name).read_text() for program in (*RIGHT, *WRONG))]
    page.goto("/")
    is_held = """(text) => {
        const form = document.createElement("form");
        form.innerHTML = "<textarea id=output name=a>";
        document.body.append(form);
        form.elements.a.value = text;
        return new FormData(form).get("a") === "" && text !== "";
    }"""
    assert [page.evaluate(is_held, text) for text in texts] == [is_source_code(text) for text in texts]


@pytest.mark.parametrize("way", ["pasted", "utf-8", "utf-16"])
def test_a_program_at_home_is_offered_its_page(watched, way):
    page, posts = watched
    page.goto("/")
    if way == "pasted":
        page.fill("#text", PROGRAM)
        page.click("#paste .primary")
    else:
        page.set_input_files("[name=file]", {"name": "a.py", "mimeType": "", "buffer": PROGRAM.encode(way)})
    page.get_by_text(TEST_IT).click()
    expect(page.locator("#program")).to_have_value(PROGRAM)
    assert posts == []


@pytest.mark.parametrize(
    "text",
    [
        'T = "s3cret"\ngrid = File.readlines("input.txt")\nseen = Set.new\nputs seen.size',
        'T="s3cret";g=open(0).read().split();print(len(g))',
        'Part 1: 46\nTraceback (most recent call last):\n  File "a.py", line 9\n    post("s3cret")\nOSError',
    ],
    ids=["Ruby", "one line", "traceback"],
)
def test_no_source_goes_with_check(watched, link_to, text):
    page, posts = watched
    page.goto(f"{link_to(DAY_16)}?tool=check")
    page.fill("#output", text)
    page.click("#check")
    expect(page.locator("#problem, #finding")).to_be_visible()
    expect(page.locator("#output")).to_have_value(text)
    assert "s3cret" not in "".join(posts)


def test_a_program_in_the_box_does_not_go_with_a_file(watched):
    page, posts = watched
    page.goto("/")
    page.fill("#text", PROGRAM)
    page.set_input_files("[name=file]", {"name": "in.txt", "mimeType": "", "buffer": DAY_16.encode()})
    expect(page.locator("#energized")).to_have_text("46")
    assert (DAY_16 in posts[0], "s3cret" in "".join(posts)) == (True, False)


@pytest.mark.parametrize(
    "literal",
    [
        f'r"""{DAY_16.strip()}""".strip().split()',
        json.dumps(DAY_16),
        json.dumps(DAY_16.split(), indent=4),
        '"""\\\n' + DAY_16.replace("\\", "\\\\") + '"""',
    ],
    ids=["raw", "one line", "list", "escaped"],
)
def test_only_the_grid_in_a_program_is_sent(watched, link_to, literal):
    page, posts = watched
    page.goto("/")
    page.fill("#text", f"grid = {literal}\n{PROGRAM}")
    page.click("#paste .primary")
    page.wait_for_url(f"**{link_to(DAY_16)}*")
    assert (len(posts), "s3cret" in posts[0]) == (1, False)


def test_a_grid_with_a_damaged_row_is_not_sent_without_it(watched):
    page, posts = watched
    page.goto("/")
    page.fill("#text", f'grid = r"""\n{DAY_16.replace(".", "o", 1)}"""\n{PROGRAM}')
    page.click("#paste .primary")
    expect(page.get_by_text(TEST_IT)).to_be_visible()
    assert posts == []


def test_a_gogen_in_a_program_is_sent_once_that_is_asked_for(watched, link_to):
    page, posts = watched
    page.goto("/")
    page.fill("#text", f'import sys\npuzzle = """\n{GOGEN}"""\nfor row in puzzle:\n    print(row)\n')
    page.click("#paste .primary")
    expect(page.get_by_text(TEST_IT)).to_be_visible()
    assert posts == []
    page.get_by_text("Send it all").click()
    page.wait_for_url(f"**{link_to(GOGEN)}*")


def test_values_with_names_are_no_program(page, link_to):
    rows, words = (json.dumps(part.split()) for part in GOGEN.split("\n\n"))
    page.goto("/")
    page.fill("#text", f"const grid = {rows};\nconst words = {words};")
    page.click("#paste .primary")
    page.wait_for_url(f"**{link_to(GOGEN)}*")


@pytest.mark.parametrize(("box", "button"), [("#output", "#check"), ("#test-output", "#name-it")])
def test_a_program_in_check_is_offered_its_page(watched, link_to, box, button):
    page, posts = watched
    link = link_to(DAY_16)
    page.goto(f"{link}?tool=check&answer=3")
    page.evaluate("document.getElementById('testing').open = true")
    page.fill(box, PROGRAM)
    page.click(button)
    page.get_by_text(TEST_IT).click()
    expect(page.locator("#program")).to_have_value(PROGRAM)
    assert (posts, page.url.partition("?grid=")[2]) == ([], link.rpartition("/")[2])


def test_output_that_looks_like_a_program_can_still_be_checked(page, link_to):
    page.goto(f"{link_to(DAY_16)}?tool=check")
    page.fill("#output", "using cache\nusing threads\nusing mirrors\nPart 1: 46")
    page.click("#check")
    page.get_by_text("Check it anyway").click()
    expect(page.locator("#finding")).to_contain_text("46 is right")
