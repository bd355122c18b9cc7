"""The first runs, which learn how to test this program, or why it cannot be tested."""

import re
from itertools import islice
from typing import NoReturn

from app.mirrors.grid import Grid
from app.mirrors.testing import bench as timing
from app.mirrors.testing import slots
from app.mirrors.testing.bench import Bench
from app.mirrors.testing.errors import CannotTestError
from app.mirrors.testing.grids import (
    EXAMPLE_SIZE,
    PROBE_SIZE,
    REAL_SIZE,
    Size,
    corners,
    empty,
    lively,
    probes,
    size_of,
)
from app.mirrors.testing.outcome import Outcome, Verdict
from app.mirrors.testing.output import numbers_in, plain
from app.mirrors.testing.process import Run
from app.mirrors.testing.slots import Sample

PROBES = 4
BUILD_SECONDS = 5  # a first run that takes longer does not count against the minute
IN_THE_BEAM = re.compile(r"^(?:IndexError|KeyError|RecursionError)", re.M)
NO_ASSERTS = "PYTHONOPTIMIZE"
MOST_BUILD_ROUNDS = 8
MISSING = re.compile(
    r"not found|no such|cannot find|can't (?:find|locate|open)|could not (?:find|load)|no module|notfound",
    re.I,
)


def meet(bench: Bench, part: int | None) -> None:
    """Leaves the bench with the slots of the answers, and with the program's size if it has one."""
    bench.progress.begin("Starting your program")
    full = size_of(bench.own) if bench.own else REAL_SIZE
    first = _first_run(bench, empty(full))
    if first.run.status is None:
        # It may hang on everything, and there is no time to find out slowly.
        if bench.attempt(empty(PROBE_SIZE), timing.LONG_SECONDS).run.status is None:
            bench.notes.append("It finished on no grid. If it is only slow to start, build it first.")
            return
    elif first.run.seconds > BUILD_SECONDS:
        bench.start_clock()
    while not _find_answers(bench, full, part):
        if not _mend(bench, first):
            _explain(bench, part)
            return
        bench.outcomes.clear()
        first = _first_run(bench, empty(full))
    if not bench.size and _fails_only_when_small(bench, full):
        _sample(bench, full, part)
        bench.size = full
    if bench.size:
        bench.outcomes = {grid: each for grid, each in bench.outcomes.items() if size_of(grid) == bench.size}


def _first_run(bench: Bench, grid: Grid) -> Outcome:
    """On an empty grid of the usual size, which is the least likely to go wrong. It may have to build."""
    scratch, rounds = bench.program.scratch, 0
    while True:
        files = scratch.count_files()
        outcome = bench.attempt(grid, timing.SECONDS / 2)
        if outcome.run.status is None:
            rounds += 1
            # Beyond the grid's two files, and a log or two of its own.
            if scratch.count_files() <= files + 5 or rounds == MOST_BUILD_ROUNDS:
                return outcome
        elif not (outcome.run.status and MISSING.search(outcome.run.err) and _bring_more(bench, outcome)):
            return outcome


def _bring_more(bench: Bench, outcome: Outcome) -> bool:
    return bench.program.scratch.bring_more(outcome.run.err)


def _mend(bench: Bench, first: Outcome) -> bool:
    """Change something that may have kept the program from working."""
    environment = bench.program.environment
    if "AssertionError" in first.run.err and "Traceback" in first.run.err and not environment.get(NO_ASSERTS):
        environment[NO_ASSERTS] = "1"
        bench.notes.append("One of its asserts fails on the test grids, so they were switched off.")
        return True
    return first.verdict is Verdict.CRASHES and _bring_more(bench, first)


def _find_answers(bench: Bench, full: Size, part: int | None) -> bool:
    bench.size = None
    for size in dict.fromkeys([PROBE_SIZE, full, *([] if bench.own else [EXAMPLE_SIZE])]):
        samples = _sample(bench, size, part)
        if slots.varies(bench.slots, samples):
            bench.size = None if size == PROBE_SIZE else size
            return True
    bench.use({})
    return False


def _sample(bench: Bench, size: Size, part: int | None) -> list[Sample]:
    """Run a few grids of one size, and choose the slots from them."""
    bench.use({})
    outcomes: list[Outcome] = []
    for grid in [*islice(probes(size), PROBES), lively(size, 0), lively(size, 1)]:
        finished = [each for each in outcomes if each.verdict is Verdict.RIGHT]
        hangs = sum(each.run.status is None for each in outcomes)
        if len(finished) == PROBES or hangs > 1 or (bench.is_late and len(outcomes) > 1):
            break
        outcomes.append(bench.outcomes.get(grid) or bench.attempt(grid))
    finished = [each for each in outcomes if each.verdict is Verdict.RIGHT]
    samples = [Sample(numbers_in(each.run), each.right, each.grid.tiles.size) for each in finished]
    chosen = slots.choose(samples, part)
    if (
        chosen
        and not slots.are_exact(chosen, samples)
        and not all(each.label.part for each in chosen.values())
    ):
        again = numbers_in(bench.run(finished[0].grid))
        chosen = slots.choose(samples, part, slots.unsteady(samples[0].numbers, again))
    bench.use(chosen)
    return samples


def _fails_only_when_small(bench: Bench, full: Size) -> bool:
    """Whether 110 is written into it. Simple shapes decide, since a bug shows in those at any size."""
    probed = [each for each in bench.outcomes.values() if size_of(each.grid) == PROBE_SIZE]
    if full == PROBE_SIZE or not any(each.is_fault for each in probed):
        return False
    with bench.stage("Starting your program", 1 / 3):
        for small, large in zip(_shapes(PROBE_SIZE), _shapes(full), strict=True):
            if (on_small := bench.judge(small)).is_fault:
                on_large = bench.judge(large)
                is_absurd = any((each or 0) > 3 * max(on_small.right) for each in on_small.answers)
                is_lost = not on_small.has_answered or (is_absurd and on_small.answers == on_large.answers)
                return on_large.verdict is Verdict.RIGHT or (is_lost and on_large.has_answered)
    return False


def _shapes(size: Size) -> list[Grid]:
    return [empty(size), *islice(corners(size), 0, None, 2)]


def _explain(bench: Bench, part: int | None) -> None:
    """No answer moved with the grid. Return only if that is the program's fault, and so a finding."""
    outcomes = list(bench.outcomes.values())
    failed = [each for each in outcomes if each.is_fault]
    if any(each.verdict is Verdict.HANGS for each in failed):
        return
    without = bench.run(None)
    if len(failed) == len(outcomes):
        shown = failed[0]
        is_assertion = "assert" in shown.run.err.lower()
        has_read_it = (
            (shown.run.status or 0) < 0
            or _shape(without) != _shape(shown.run)
            or (IN_THE_BEAM.search(shown.run.err) and "argv" not in shown.run.err)
        )
        if (has_read_it and not is_assertion) or bench.works_without_last_newline(shown.grid):
            return
        hint = (
            "If it checks for the example's answers, or for yours, take that check out while you test."
            if is_assertion
            else "It runs in a copy of this folder, so start from one that holds all it needs.\n"
            "Name its input file with --input FILE, or pass {} as the path."
        )
        _refuse(f"Your program fails whatever the grid is ({shown.ending}):", shown.error, hint)
    finished = next(each for each in outcomes if not each.is_fault)
    if failed and any(size_of(each.grid) == size_of(finished.grid) for each in failed):
        return
    printed = [line[:100] for line in plain(finished.run.out).split("\n") if line.strip()][-4:]
    size = size_of(finished.grid)
    samples = _sample(bench, PROBE_SIZE if not failed else size, part)
    if part and slots.varies(slots.choose(samples), samples):
        _refuse(f"Found no answer to part {part} in what your program prints:", printed, "Leave out --part.")
    if not bench.slots and (not printed or _shape(without) != _shape(finished.run) or not samples[0].numbers):
        _refuse(
            "Found no answer in what your program prints:" if printed else "Your program prints nothing.",
            printed,
            "Have it print each answer as a number, such as `Part 1: 46`.",
        )
    is_stuck = all((each or 0) <= 2 for each in bench.outcomes[finished.grid].answers)
    if bench.slots and is_stuck and _shape(without) != _shape(finished.run):
        return  # It reads the grid, and its beam gets nowhere.
    _refuse(
        "Your program prints the same for every grid, so it is not reading the test grid:",
        printed,
        f"The grid is in {bench.program.input_name} in a copy of this folder, and on standard input.\n"
        "- If it opens another file, name that with --input FILE, or pass {} as its path.\n"
        "- If it opens an absolute path, or has the grid in its source, use a relative path.\n"
        "- If it compiles the grid in, give a command that builds it too, such as `cargo run`.",
    )


def _shape(run: Run) -> tuple[int | None, str]:
    """The output without what may be a timing."""
    return run.status, re.sub(r"[\d.]+ ?[a-zµ]{0,2}\b", "", run.out + run.err)


def _refuse(message: str, quoted: list[str], hint: str) -> NoReturn:
    raise CannotTestError("\n".join([message, *(f"    {line}" for line in quoted), hint]))
