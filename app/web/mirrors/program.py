"""The page that tests a pasted program. It runs in the visitor's browser, and the search here steers it."""

import base64
import hashlib
import json
import math
from typing import Any

import numpy as np
from flask import Response, abort, jsonify, make_response, redirect, render_template, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from app.kinds import EXAMPLES, MIRRORS
from app.mirrors.beam import trace
from app.mirrors.check.pasted import rules_for_the_page
from app.mirrors.grid import Grid
from app.mirrors.layers import shade_arrival
from app.mirrors.picture import Picture, draw
from app.mirrors.tester import wording
from app.mirrors.tester.finding import Finding
from app.mirrors.tester.mending import job_for, mender_modules
from app.mirrors.tester.replay import Unfinished, resume
from app.mirrors.tester.runs import LineEnds, Run, RunOutcome, RunVerdict
from app.mirrors.tester.terminal import FIX_SECONDS, STAND_INS
from app.text import Notes
from app.web import query
from app.web.assets import contents_of
from app.web.guards import CONTENT_POLICY, POLICY_HEADER
from app.web.intake import read_in_turn
from app.web.links import load, store_text
from app.web.mirrors.view import View, blueprint
from app.web.services import services
from app.web.serving.work import always, run

MOST_BYTES = 1 << 20  # of a program's files together, and of all that it has printed
MOST_PRINTED = 8000  # characters of one stream
FLAGS = {"is_cut", "is_too_deep", "wants_key"}  # that the record of a run may have
NETWORK = "use the network"  # A browser refuses nothing else, since files are only in its memory.
LARGEST_SIDE = 150  # of the user's own grid
MOST_WITH_COUNTS = 10  # tiles a side
# The command's stand-in for aocd, and the example that it offers.
LENT = {"aocd": (STAND_INS / "aocd.py").read_text(), "example": EXAMPLES["day-16"].text}
FRAME_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'sha256-{}' blob: 'unsafe-eval'; "
    "worker-src blob:; frame-ancestors 'self'"
)

blueprint.add_app_template_global(rules_for_the_page, "source_rules")


def _own_grid() -> tuple[str | None, Grid | None]:
    id = query.stored_id("grid")
    return id, load(MIRRORS, id) if id else None


def _unless_too_large(grid: Grid | None) -> Grid | None:
    return grid if grid and max(grid.rows, grid.columns) <= LARGEST_SIDE else None


@blueprint.get("/program")
def program() -> Response:
    id, grid = _own_grid()
    page = render_template(
        "mirrors/program/page.html",
        id=id,
        grid=grid,
        is_run=bool(_unless_too_large(grid)),
        most_bytes=MOST_BYTES,
        lent=LENT,
    )
    return make_response(page, {POLICY_HEADER: f"{CONTENT_POLICY}; frame-src 'self'"})


@blueprint.get("/program/frame")
def program_frame() -> Response:
    """Serve the sandbox's frame. Its one script is inline, so that its policy need name no address."""
    script = contents_of("js/program/sandbox/frame.js")
    digest = base64.b64encode(hashlib.sha256(script).digest()).decode()
    page = f'<!doctype html><html lang="en"><title>Sandbox</title><script>{script.decode()}</script></html>'
    return make_response(page, {POLICY_HEADER: FRAME_POLICY.format(digest)})


@blueprint.post("/program/search")
def program_search() -> Response:
    """Given the records of the runs so far, reply with the next runs, the finding, or the mender's job."""
    request.max_content_length = min(MOST_BYTES, services().settings.max_request_bytes)
    own, text = _unless_too_large(_own_grid()[1]), request.form.get("suspect", "")
    suspect = _unless_too_large(_grid_in(text[: (LARGEST_SIDE + 2) * LARGEST_SIDE])) if text else None
    records = _records(request.form.get("runs", "{}"))
    try:
        found = run(lambda: resume(records, own, suspect), is_slow=always)
    except wording.UntestableError as error:
        markup = render_template("mirrors/program/untestable.html", error=error)
        return jsonify(finding=markup, key=error.run.key, is_explained=False)
    if isinstance(found, Unfinished):
        return jsonify(stage=found.stage, wanted=[wanted._asdict() for wanted in found.wanted])
    if "mend" in request.form and found.has_failing_grid:
        return jsonify(job=job_for(found, FIX_SECONDS), mender=mender_modules())
    is_explained = found.verdict is RunVerdict.RIGHT or bool(found.mistakes)
    return jsonify(finding=_render(found), key=found.fault and found.fault.run.key, is_explained=is_explained)


@blueprint.post("/program/grid")
def open_failing_grid() -> AnyResponse:
    """Store a failing grid and go to its page. No grid is stored until someone asks to see it."""
    grid = _grid_in(request.form.get("grid", ""))
    start = View.from_request(grid).start
    id = store_text(MIRRORS.name, grid.text)
    return redirect(url_for("mirrors.page", id=id, start=str(start), step=1), 303)


def _render(finding: Finding) -> str:
    shown = _failing_grid(finding.fault, finding.runs.ends) if finding.fault else {}
    return render_template("mirrors/program/finding.html", finding=finding, wording=wording, **shown)


def _failing_grid(fault: RunOutcome, ends: LineEnds) -> dict[str, Any]:
    """Return what the template needs to draw the failing grid, play its right beam and offer it as text."""
    grid, beam = fault.grid, trace(fault.grid, fault.start)
    picture = Picture(grid, fault.start, beam, shade_arrival(beam))
    energized = np.argwhere(beam.is_energized).tolist() if picture.is_small else []
    has_counts = fault.part == 2 and grid.rows <= MOST_WITH_COUNTS
    return {
        "drawing": draw(picture),
        "arrivals": [(row, column, int(beam.arrival[row, column])) for row, column in energized],
        "counts": fault.scanned.by_start if has_counts else {},
        "literal": json.dumps(ends.written(grid)),
    }


def _grid_in(rows: str) -> Grid:
    grid = read_in_turn("\n".join(rows.split()), Notes(), MIRRORS.name).puzzle
    assert isinstance(grid, Grid)
    return grid


def _records(text: str) -> dict[str, Run]:
    try:
        sent = json.loads(text)
        return {key: _record(**fields) for key, fields in sent.items()}
    except (ValueError, TypeError, AttributeError, RecursionError, OverflowError):
        abort(400, "These are not the records of a program's runs.")


def _record(out: Any, err: Any, status: Any, seconds: Any, refused: Any = (), **flags: Any) -> Run:
    if not (0 <= seconds < math.inf and max(len(out), len(err)) <= MOST_PRINTED and flags.keys() <= FLAGS):
        raise ValueError
    # A lone surrogate could not be sent back.
    out, err = (text.encode(errors="replace").decode() for text in (out, err))
    status = None if status is None else int(status) % 256
    flags = {name: bool(value) for name, value in flags.items()}
    return Run(out, err, status, float(seconds), refused=(NETWORK,) if refused else (), **flags)
