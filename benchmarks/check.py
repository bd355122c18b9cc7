"""How many wrong programs Check names: by their numbers or map on a full-size grid, and by the test grid."""

import html
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from app.mirrors.mistakes.catalogue import BY_NAME
from app.mirrors.mistakes.witness_grids import stock_grid
from app.settings import Settings
from app.web import create_app
from app.web.mirrors.view import ALL
from benchmarks.measure import report
from tests.mirrors.programs import WRONG
from tests.samples import FULL_SIZE


def outcome(client, program, text, folder, by_map):
    try:
        output = program.output(text, Path(folder), show_map=by_map, seconds=30)
    except subprocess.TimeoutExpired:
        return "no output"
    link = client.post("/puzzles", data={"text": text}).location
    # The test grid's own form says which mistakes the grid tells apart.
    among = {"among": ALL} if text == stock_grid().text else {}
    reply = client.post(f"{link}/check", data={"output": output, **among}, follow_redirects=True)
    if reply.status_code != 200:
        return "no output" if not output.strip() else "refused"
    named = [html.unescape(name) for name in re.findall(r"<strong>(.*?)\.</strong>", reply.text)]
    if program.mistake and BY_NAME[program.mistake].said in named:
        return "named" if len(named) == 1 else "among several"
    return "false lead" if named else "no lead"


def run():
    answering = [program for program in WRONG if program.verdict == "wrong"]
    ways = {
        "its numbers": (answering, FULL_SIZE, False),
        "its map": ([program for program in answering if program.name.endswith(".py")], FULL_SIZE, True),
        "the test grid": (answering, stock_grid().text, False),
    }
    with tempfile.TemporaryDirectory() as folder:
        client = create_app(Settings(database_url="sqlite://", rate_limit="off")).test_client()
        for name, (programs, text, by_map) in ways.items():
            outcomes = Counter(outcome(client, program, text, folder, by_map) for program in programs)
            report(
                f"Check of {len(programs)} wrong programs, by {name}",
                ", ".join(f"{many} {what}" for what, many in outcomes.most_common()),
            )
