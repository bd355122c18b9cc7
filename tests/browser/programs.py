"""Running a program on the page that tests it."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

PAGE = "/mirrors/program"
PATIENCE = 120_000
# One worker takes all the tests that use the `shared` page, so that Python starts there only once.
SHARES_PYTHON = pytest.mark.xdist_group("python in the browser")

RUN = """([source, language]) => {
    const [box, chooser] = ["program", "language"].map((id) => document.getElementById(id));
    [box.value, chooser.value] = [source, language];
    // A progress bar that moves costs a frame sixty times a second.
    document.querySelector("progress").style.visibility = "hidden";
    box.dispatchEvent(new InputEvent("input", { bubbles: true }));
    document.getElementById("run").click();
}"""
# To stop the mender is to start Python again, so unless a test wants a fix, the mender's job never comes.
# One that does gets more time, since other tests are keeping the machine busy.
HOLD_THE_MENDER = """(isHeld) => {
    const realFetch = fetch;
    if (window.holdsMender === undefined)
        window.fetch = async (url, options) => {
            if (!options?.body?.has?.("mend")) return realFetch(url, options);
            if (holdsMender) return new Promise(() => {});
            const reply = await (await realFetch(url, options)).json();
            return Response.json(reply.job ? { ...reply, job: { ...reply.job, seconds: 100 } } : reply);
        };
    window.holdsMender = isHeld;
}"""
# A stand-in for the server's search. It asks for these runs, and leaves what is posted in `window.records`.
STAND_IN = """([wanted, verdict]) => {
    const realFetch = fetch;
    window.records = {};
    window.restoreFetch = () => void (window.fetch = realFetch);
    window.fetch = async (url, options) => {
        if (!String(url).includes("/program/search")) return realFetch(url, options);
        Object.assign(records, JSON.parse(options.body.get("runs")));
        const left = wanted.slice(Object.keys(records).length);
        const card = '<h2>Done</h2><p id="remarks"></p>';
        const finding = `<div id="program-finding" data-verdict="${verdict}">${card}</div>`;
        const is_explained = verdict === "right";
        return Response.json(left.length ? { stage: "Testing", wanted: left } : { finding, is_explained });
    };
}"""


def found_for(page, source=None, language="", seeks_fix=False):
    """Run this source, or else press Run on what is in the box. Return the finding."""
    page.evaluate(HOLD_THE_MENDER, not seeks_fix)
    if source is None:
        page.click("#run")
    else:
        page.evaluate(RUN, [source, language])
    has_ended = "() => !!document.querySelector('#program-finding, #problem')"
    page.wait_for_function(has_ended, polling=10, timeout=PATIENCE)
    assert not page.locator("#problem").count(), page.inner_text("#problem")
    return page.locator("#program-finding")


def add(page, files):
    page.set_input_files(
        "#files", [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
    said = page.locator("#said", has_text=next(iter(files)))
    expect(said.or_(page.locator("#problem")).first).to_be_visible()


@contextmanager
def stand_in_search(page, *texts, verdict="right", **asked):
    """Replace the server's search with one that asks for a run on each text, and then gives this verdict."""
    wanted = [{"key": str(key), "text": text, "seconds": 30} | asked for key, text in enumerate(texts)]
    page.evaluate(HOLD_THE_MENDER, True)
    page.evaluate(STAND_IN, [wanted, verdict])
    try:
        yield
    finally:
        page.evaluate("restoreFetch()")


def records_for(page, source, *texts, language="", **asked):
    """Run the source once on each text, with no search. Return what the page posts of each run."""
    with stand_in_search(page, *texts, **asked):
        said = found_for(page, source, language).inner_text()
    records = page.evaluate("Object.values(records)")
    assert said.startswith("Done"), said
    assert len(records) == len(texts)
    return records


def expect_untestable(finding, said, command):
    """The finding must give this reason, and offer this command in place of the page."""
    text = finding.text_content()
    assert finding.get_attribute("data-verdict") == "untestable", text
    assert said in text
    assert f"gridlight test -- {command}" in text


def as_json(finding):
    """Return the keys that the finding shares with `gridlight test --json`."""
    return {
        "verdict": finding.get_attribute("data-verdict"),
        "grid": finding.get_attribute("data-grid").split() or None,
        "mistakes": [name.removesuffix(".") for name in finding.locator("strong").all_inner_texts()],
    }
