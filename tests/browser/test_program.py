"""The page that tests a pasted program. Python takes seconds to start, so most tests share one page."""

import pytest
from playwright.sync_api import expect

from tests.browser.programs import (
    PAGE,
    PATIENCE,
    SHARES_PYTHON,
    add,
    as_json,
    found_for,
    records_for,
    stand_in_search,
)
from tests.mirrors import plain
from tests.mirrors.programs import FOLDER, WRONG
from tests.mirrors.programs.findings import summary, warm_finding_for
from tests.mirrors.tester.conftest import SOLVER
from tests.samples import DAY_16, FULL_SIZE

pytestmark = SHARES_PYTHON

ONE_IN_EACH_LANGUAGE = [program for program in WRONG if program.name in ("one_branch.py", "split_typo.js")]
READS = {
    "py": [
        "text = open('../in/2023/16.dat').read()",
        "import sys; text = sys.stdin.buffer.read().decode()",
        "import sys; text = open(sys.argv[1]).read()",
        "from aocd import data as text",
        "from tqdm import tqdm, trange\nwith tqdm(total=1) as bar: bar.update(len([*trange(2)]))\n"
        "text = ''.join(tqdm(open('in'), desc='rows'))",
        "import argparse, pathlib; argparse.ArgumentParser().parse_args()\n"
        "text = (pathlib.Path(__file__).resolve().parents[1] / 'input').read_text()",
    ],
    "js": [
        "text = require('fs').readFileSync(require('path').join(__dirname, 'in')).toString();",
        "let text = ''; process.stdin.on('data', (it) => (text += it));\n"
        "await new Promise((it) => process.stdin.on('end', it));",
        "import * as readline from 'node:readline';\nlet text: string = '';\n"
        "for await (const line of readline.createInterface({ input: process.stdin })) text += line;",
        "const text = require('fs').readFileSync(process.argv[2], 'utf8');",
        "const text = await (await fetch('./input.txt')).text();",
        "import { open } from 'fs/promises';\nlet text = '';\n"
        "for await (const line of (await open('in')).readLines()) text += line;",
        "let text = '';\nfor await (const line of console) text += line;",
        "const text = await Deno.readTextFile(Deno.args[0]);",
        "const text = await Bun.file(`${import.meta.dir}/input`).text();",
    ],
}


def first_printed(page, source):
    """Return what the program prints on a grid of 8 × 8. It must end well, and write no errors."""
    (record,) = records_for(page, source, "........\n" * 8)
    assert (record["err"], record["status"]) == ("", 0)
    return record["out"]


@pytest.mark.parametrize("program", ONE_IN_EACH_LANGUAGE, ids=lambda program: program.name)
def test_the_finding_is_that_of_a_search_outside_the_browser(shared, tmp_path, program):
    found = as_json(found_for(shared, (FOLDER / program.name).read_text()))
    assert found == summary(warm_finding_for(program, tmp_path, with_own=False))


@pytest.mark.parametrize(
    ("language", "reading"), [(language, way) for language in READS for way in READS[language]]
)
def test_however_it_reads_it_gets_the_grid(shared, language, reading):
    prints = {
        "py": "print('Read', len(''.join(text.split())))",
        "js": "console.log('Read', text.replace(/\\s/g, '').length);",
    }
    assert first_printed(shared, f"{reading}\n{prints[language]}") == "Read 64\n"


@pytest.mark.parametrize(
    ("source", "name", "helper"),
    [
        (
            "from aoc.tools import read\nprint('Read', len(read()))",
            "tools.py",
            b"def read(): return open('x').read()",
        ),
        (
            "import { read } from '../lib/tools';\nconsole.log('Read', read().length);",
            "tools.js",
            b"exports.read = () => require('fs').readFileSync(0, 'utf8');",
        ),
    ],
    ids=["py", "js"],
)
def test_a_missing_helper_is_asked_for_by_name(shared, source, name, helper):
    expect(found_for(shared, source)).to_contain_text(f"Your program needs {name}.")
    add(shared, {name: helper, "input.txt": DAY_16.encode()})
    expect(shared.locator("#helper-list")).to_have_text(f"{name}×")
    assert first_printed(shared, source) == "Read 72\n"
    shared.get_by_label(f"Remove {name}").click()


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("import scipy as sp\nprint(1)", "scipy is not available here."),
        ("import threading\nthreading.Thread(target=print).start()", "Threads and processes"),
        ("from multiprocessing import Pool\nprint(Pool(2).map(abs, [1]))", "Threads and processes"),
        ("const { Worker } = require('node:worker_threads');", "Threads and processes"),
        ('fn main() {\n    println!("46");\n}', "Only Python, JavaScript and TypeScript"),
    ],
)
def test_what_cannot_run_here_is_not_their_bug(shared, address, source, said):
    finding = found_for(shared, source)
    expect(finding).to_have_attribute("data-verdict", "untestable")
    expect(finding).to_contain_text(said)
    expect(finding).to_contain_text(f"pipx install {address}/gridlight-")


def test_argparse_does_not_take_the_grid_for_a_translation(shared):
    source = "import gettext\nprint('Read', gettext.find('messages', languages=['en']))"
    assert first_printed(shared, source) == "Read None\n"


def test_the_standard_library_forgets_the_last_run(shared):
    source = (
        "import fileinput, logging, sys\nlog = logging.getLogger('day')\n"
        "log.addHandler(logging.StreamHandler(sys.stdout))\n"
        "log.warning('Read %d', len(next(fileinput.input())))"
    )
    for _ in range(2):
        assert first_printed(shared, source) == "Read 9\n"


def test_a_grid_in_the_box_is_no_syntax_error(shared):
    shared.fill("#program", DAY_16)
    shared.click("#run")
    expect(shared.locator("#problem")).to_contain_text("That is a grid.")


def test_the_command_for_javascript_runs_node(shared):
    expect(found_for(shared, "const _ = require('lodash');")).to_contain_text("-- node day16.js")


@pytest.mark.parametrize(
    "source",
    [
        "    if True:\n\n        print('Read', 1)",
        "```python\nprint('Read', 1)\n```",
        "```js\nconsole.log('Read', 1);\n```\n",
    ],
)
def test_code_copied_from_a_forum_runs(shared, source):
    assert first_printed(shared, source) == "Read 1\n"


def test_a_finding_lasts_until_the_program_changes(page):
    page.goto(PAGE)
    source = (FOLDER / "right_quiet.js").read_text() + "if (rows.join().includes('|')) rows.all.length;"
    found_for(page, source)
    for leave in (
        lambda: page.evaluate("dispatchEvent(new Event('visibilitychange'))"),
        page.reload,
        lambda: (page.click("#step-through"), page.wait_for_selector("#board"), page.go_back()),
    ):
        leave()
        expect(page.locator("#found:not(.stale) h2")).to_contain_text("Your program crashes")
        expect(page.locator(".editor .marked")).to_have_attribute("data-line", str(len(source.splitlines())))
        expect(page.locator("#welcome")).to_be_hidden()
    page.fill("#program", "console.log(1);")
    expect(page.locator("#found")).to_have_class("stale")
    page.reload()
    expect(page.locator("#program")).to_have_value("console.log(1);")
    expect(page.locator("#found")).to_be_empty()


def test_a_crash_marks_its_line_and_no_source_leaves_the_browser(shared):
    sent = []
    shared.on("request", listener := lambda request: sent.append(request.url + (request.post_data or "")))
    source = (
        SOLVER
        + "rows = open(0).read().split()\nsecret = one(rows) // ('|' not in ''.join(rows))\n"
        + "print('<i>', secret)"
    )
    finding = found_for(shared, source)
    shared.remove_listener("request", listener)
    assert as_json(finding) == {"verdict": "crashes", "grid": ["|"], "mistakes": []}
    expect(finding.locator("[data-error]")).to_contain_text("secret = one(rows)")
    expect(shared.locator(".editor .marked")).to_have_attribute("data-line", str(SOLVER.count("\n") + 2))
    assert (finding.locator("i").count(), "<i>" in finding.inner_text()) == (0, True)
    assert "ZeroDivisionError" in "".join(sent)
    assert "secret" not in "".join(sent)


def test_a_program_can_reach_nothing(shared, address):
    tries = [
        f"fetch('{address}/healthz')",
        f"import('{address}/healthz')",
        "indexedDB.open('x')",
        "caches.keys()",
        "document.cookie",
    ]
    source = "".join(f"try {{ await {call}; console.log('reached') }} catch {{}}\n" for call in tries)
    # Timers are not real there, so only a refusal that comes at once can be waited for.
    with stand_in_search(shared, DAY_16):
        found_for(shared, f"console.log(origin);\n{source}console.log('end');")
    assert shared.evaluate("records[0].out") == "null\nend\n"


def test_from_source_in_check_to_a_mended_program_on_a_phone(phone, link_to):
    link = link_to(DAY_16)
    phone.goto(PAGE)
    expect(phone.get_by_role("button", name="In JavaScript")).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="In JavaScript").tap()
    expect(phone.locator("#program-finding svg[role=img]")).to_be_in_viewport(ratio=1, timeout=PATIENCE)
    source = phone.input_value("#program")
    phone.goto(f"{link}?tool=check")
    phone.fill("#output", source + "\n// mine")
    phone.tap("#check")
    phone.get_by_text("Test it in your browser").tap()
    expect(phone.locator("#program")).to_have_value(source + "\n// mine")
    expect(found_for(phone).locator("h2")).to_have_text("Right on your input, but not on every grid.")
    failing_rows = as_json(phone.locator("#program-finding"))["grid"]
    phone.fill("#program", mended := source.replace("i < last", "i <= last"))
    phone.reload()
    expect(phone.locator("#program")).to_have_value(mended)
    counts = plain.scan(failing_rows)
    (record,) = records_for(phone, mended, "\n".join(failing_rows) + "\n")
    assert record["out"] == f"Part 1: {counts['left-1']}\nPart 2: {max(counts.values())}\n"


def test_a_stack_that_is_too_deep_here_is_not_their_bug(page, link_to):
    page.goto(f"{PAGE}?grid={link_to(FULL_SIZE).rpartition('/')[2]}")
    deep = "const down = (n) => n && down(n - 1) + 1;\nconst text = require('fs').readFileSync(0, 'utf8');\n"
    finding = found_for(
        page, deep + "down(text.length > 9999 ? 1e7 : 0);\nconsole.log('Part 1:', text.indexOf('/') + 100);"
    )
    expect(finding.locator("h2")).to_contain_text("too deep for a browser. That is no bug of yours.")


@pytest.mark.parametrize(
    ("data", "said"),
    [(b"\x89PNG\0", "a.py is not text"), (b"#" * (2**20 + 1), "1 MB in all")],
    ids=["binary", "large"],
)
def test_a_refused_file_leaves_the_box_alone(shared, data, said):
    shared.fill("#program", "kept")
    add(shared, {"a.py": data})
    expect(shared.locator("#problem")).to_contain_text(said)
    expect(shared.locator("#program")).to_have_value("kept")


def test_the_box_keeps_tabs_and_draws_each_line(shared):
    shared.fill("#program", "if x:\n\ty")
    for key in ("Enter", "Tab", "z", "Escape", "Tab"):
        shared.keyboard.press(key)
    assert shared.input_value("#program") == "if x:\n\ty\n\t\tz"
    assert shared.locator(".editor .line").all_text_contents() == ["if x:", "\ty", "\t\tz"]
    expect(shared.locator("#program")).not_to_be_focused()


def test_a_pasted_program_is_run_by_a_double_click_and_keeps_hidden_answers(page, link_to):
    page.goto(link_to(DAY_16) + "?tool=check&hide=answers")
    page.fill("#output", (FOLDER / "first_tile_uncounted.js").read_text())
    page.click("#check")
    page.get_by_role("link", name="Test it in your browser").click()
    expect(page.locator("#program")).not_to_be_empty()
    page.press("#program", "Space")  # the notice goes, which would move Run between the clicks
    with stand_in_search(page, DAY_16):
        page.dblclick("#run")
        expect(page.locator("#program-finding")).to_have_text("Done")
    assert "hide=answers" in page.get_attribute("#source", "data-search-url")
