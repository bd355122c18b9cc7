"""Searching a program in one interpreter that stays running, which spares starting a process for each grid.

The search sees only what a runner returns, so it finds what `gridlight test` would. Every run that ends is
said to have taken the same time, so the load on the machine cannot change a finding.
"""

import json
import subprocess
import sys
from pathlib import Path
from threading import Timer

from app.mirrors.grid import Grid
from app.mirrors.tester.probe import check_reading
from app.mirrors.tester.runs import LineEnds, ProgramRuns, Run
from app.mirrors.tester.search import diagnose
from tests.mirrors.programs import NODE

SERVERS = {
    ".py": [sys.executable, "-S", Path(__file__).with_name("serve.py")],
    ".js": [NODE, "--max-old-space-size=1024", Path(__file__).with_name("serve.mjs")],
}
SECONDS_A_RUN = 0.02
MOST_SECONDS = 120  # for a whole search, after which the interpreter is killed


class WarmRunner:
    def __init__(self, server, patience):
        self._server, self._patience = server, patience

    def begin(self, stage):
        pass

    def pause(self):
        pass

    def run(self, request):
        asked = {
            "text": request.ends.written(request.grid) if request.grid else None,
            "seconds": request.seconds * self._patience,
            "without_asserts": request.without_asserts,
        }
        print(json.dumps(asked), file=self._server.stdin, flush=True)
        reply = json.loads(self._server.stdout.readline())
        return Run(**reply, seconds=request.seconds if reply["status"] is None else SECONDS_A_RUN)


def search(path, own=None, patience=1):
    """Return the finding for the program at `path`. `own` is the text of the user's input.

    A run is stopped after `patience` times the seconds that the search allows it.
    """
    grid = own and Grid("\n".join([*own.removeprefix("\ufeff").split(), ""]))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*SERVERS[path.suffix], path.name], cwd=path.parent, **pipes) as server:
        watchdog = Timer(MOST_SECONDS, server.kill)
        watchdog.start()
        try:
            runs = ProgramRuns(WarmRunner(server, patience), grid, own and LineEnds.of(own.encode()))
            check_reading(runs)
            return diagnose(runs)
        finally:
            watchdog.cancel()
            server.kill()
