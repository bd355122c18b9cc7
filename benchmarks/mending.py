"""Wrong programs, put through `gridlight test`: how many get a fix, how soon, and is any fix false?

day16/ holds right programs with slips to plant in them, and programs that were written wrong. A model wrote
them without sight of the mender. Each fix is applied by git, and run against the plain solver on new grids.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

from app.mirrors.grid import random_grid
from benchmarks.measure import report
from tests.mirrors import plain
from tests.servers import GRIDLIGHT

FOLDER = Path(__file__).with_name("day16")
GRIDS = [random_grid(side, side, density, side) for side in range(4, 34, 2) for density in (0.15, 0.4, 0.8)]
MOST_KILOBYTES, MOST_SECONDS = 4 << 20, 60


def slipped_programs():
    helpers = {path.name: path.read_text() for path in (FOLDER / "right" / "helpers").glob("*.py")}
    for name, slips in tomllib.loads((FOLDER / "slips.toml").read_text()).items():
        for number, slip in enumerate(slips, 1):
            files = {"day16.py": (FOLDER / "right" / f"{name}.py").read_text(), **helpers}
            file = Path(slip.get("file", "day16.py")).name
            assert files[file].count(slip["old"]) == 1
            yield f"{name} {number}", files | {file: files[file].replace(slip["old"], slip["new"])}


def wrong_programs():
    for name in tomllib.loads((FOLDER / "wrong.toml").read_text()):
        yield name, {"day16.py": (FOLDER / "wrong" / f"{name}.py").read_text()}


def fix_for(command, folder):
    """Return the command's JSON, the seconds of its search for a fix, and the seconds of all of it."""
    began = searching = time.perf_counter()
    options = {"cwd": folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*GRIDLIGHT, "test", "--json", "--", *command], **options) as process:
        for line in process.stderr:
            if line.startswith("Looking for a fix"):
                searching = time.perf_counter()
        found = json.loads(process.stdout.read() or "{}")
    return found, time.perf_counter() - searching, time.perf_counter() - began


def is_right(command, folder, parts):
    for grid in GRIDS:
        (folder / "input.txt").write_text(grid.text)
        counts = plain.scan(grid.text.split())
        right = {1: counts["left-1"], 2: max(counts.values())}
        done = subprocess.run(
            ["sh", "-c", f'ulimit -v {MOST_KILOBYTES} && exec "$@"', "sh", *command],
            cwd=folder,
            input=grid.text,
            capture_output=True,
            text=True,
            timeout=MOST_SECONDS,
        )
        if done.returncode or not {str(right[part]) for part in parts} <= set(
            re.findall(r"\d+", done.stdout)
        ):
            return False
    return True


def measure(title, programs, least_share):
    searches, wholes, missed, false = [], [], [], []
    for name, files in programs:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            for file, text in files.items():
                (folder / file).write_text(text)
            command = [sys.executable, "day16.py"]
            if re.search("argv|argparse", files["day16.py"]):
                command.append("input.txt")
            found, search, whole = fix_for(command, folder)
            if not found.get("fix"):
                missed.append(name)
                continue
            subprocess.run(["git", "apply"], input=found["fix"], text=True, cwd=folder, check=True)
            part = re.search(r"With this change, part (\d)", " ".join(found["remarks"]))
            if not is_right(command, folder, [int(part[1])] if part else [1, 2]):
                false.append(name)
            searches.append(search)
            wholes.append(whole)
    share, median = len(searches) / (len(searches) + len(missed)), statistics.median(searches)
    mended = f"{len(searches)} of {len(searches) + len(missed)}, {share:.0%}"
    report(f"{title}: mended", mended, f"{least_share:.0%}", share >= least_share)
    report(f"{title}: median search for a fix", f"{median:.1f} s", "3 s", median < 3)
    report(f"{title}: median of the whole command", f"{statistics.median(wholes):.1f} s")
    report(f"{title}: false fixes", ", ".join(false) or "none", "none", not false)
    print("Not mended:", ", ".join(missed), flush=True)


def run():
    measure("One slip", slipped_programs(), 0.8)
    measure("Written wrong", wrong_programs(), 0.5)


if __name__ == "__main__":
    run()
