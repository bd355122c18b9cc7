"""The search, on real programs that know nothing of the catalogue. A few also go through the command."""

import pytest

from app.mirrors.grid import random_grid
from app.mirrors.mistakes.catalogue import BY_NAME
from app.mirrors.mistakes.oracle import Trial
from tests.mirrors import plain
from tests.mirrors.programs import ARGUMENT, FILE, RIGHT, STDIN, WRONG
from tests.mirrors.programs.findings import finding_for, summary, warm_finding_for

pytestmark = pytest.mark.subprocess

NEED_LARGE_GRIDS = ("glued_keys.js", "step_cap.js")
THROUGH_THE_COMMAND = {
    "bound_too_far.py": FILE,
    "negative_wraps.py": STDIN,
    "counts_outside.py": ARGUMENT,
    "first_tile_uncounted.js": FILE,
    "transposed.js": STDIN,
    "bound_leaves_out_zero.js": ARGUMENT,
}


def are_alike(one, other):
    trials = [Trial(random_grid(6, 6, 0.5, seed)) for seed in range(60)]
    return all(trial.answers(one.ways[0]) == trial.answers(other.ways[0]) for trial in trials)


def right_answer(rows, part):
    counts = plain.scan(rows)
    return counts["left-1"] if part == 1 else max(counts.values())


@pytest.mark.parametrize("program", WRONG, ids=lambda program: program.name)
def test_a_wrong_program_is_caught_and_named(program, tmp_path):
    finding = warm_finding_for(program, tmp_path)
    fault, made = finding.fault, BY_NAME.get(program.mistake)
    expected = right_answer(fault.grid.text.split(), fault.part)
    assert (finding.verdict, fault.right[fault.part - 1]) == (program.verdict, expected)
    if program.verdict == "wrong":
        assert fault.got(fault.part) != expected
        assert str(fault.got(fault.part)) in program.output(fault.grid.text, tmp_path)
    assert (made in finding.mistakes) == bool(made)
    assert all(named is made or (made and are_alike(named, made)) for named in finding.mistakes)
    assert (fault.grid.rows <= 5) == (program.name not in NEED_LARGE_GRIDS)


@pytest.mark.parametrize("program", RIGHT, ids=lambda program: program.name)
def test_a_right_program_passes(program, tmp_path):
    finding = warm_finding_for(program, tmp_path)
    assert summary(finding) == {"verdict": "right", "grid": None, "mistakes": []}
    assert (2 in finding.parts, finding.own.verdict, finding.is_thorough) == (True, "right", True)


@pytest.mark.parametrize(("name", "reads"), THROUGH_THE_COMMAND.items())
def test_the_command_finds_the_same_however_the_program_reads(name, reads, tmp_path):
    (program,) = (program for program in WRONG if (program.name, program.reads) == (name, reads))
    found, finding = finding_for(program, tmp_path), warm_finding_for(program, tmp_path)
    assert summary(finding).items() <= found.items()
    assert (found["status"], found["expected"]) == (1, right_answer(found["grid"], found["part"]))
    assert found["got"] == (finding.fault.got(found["part"]) if program.verdict == "wrong" else None)


@pytest.mark.usefixtures("short_ladder")
def test_the_command_passes_a_right_program(tmp_path):
    found = finding_for(RIGHT[0], tmp_path)
    assert found.pop("runs") > 20
    assert found.pop("remarks")[0].startswith("On your grid, Gridlight read part")
    nothing = {"grid": None, "part": None, "expected": None, "got": None, "mistakes": [], "fix": None}
    assert found == {"status": 0, "verdict": "right", "parts": [1, 2], **nothing}
