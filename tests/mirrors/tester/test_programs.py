"""The command, on real programs that know nothing of the catalogue."""

import pytest

from app.mirrors.grid import random_grid
from app.mirrors.mistakes.catalogue import BY_NAME
from app.mirrors.mistakes.oracle import Trial
from tests.mirrors import plain
from tests.mirrors.programs import ARGUMENT, FILE, RIGHT, STDIN, WRONG
from tests.mirrors.programs.findings import finding_for

NEED_LARGE_GRIDS = ("glued_keys.js", "step_cap.js")
BY_SENTENCE = {each.said: each for each in BY_NAME.values()}


def are_alike(one, other):
    trials = [Trial(random_grid(6, 6, 0.5, seed)) for seed in range(60)]
    return all(each.answers(one.ways[0]) == each.answers(other.ways[0]) for each in trials)


def test_both_languages_read_in_all_three_ways():
    ways = {(each.name.split(".")[1], each.reads) for each in WRONG}
    assert ways == {(language, way) for language in ("py", "js") for way in (FILE, STDIN, ARGUMENT)}


@pytest.mark.subprocess
@pytest.mark.parametrize("program", WRONG, ids=lambda each: each.name)
def test_a_wrong_program_is_caught_and_named(program, tmp_path):
    found = finding_for(program, tmp_path)
    assert (found["status"], found["verdict"]) == (1, program.verdict)
    counts = plain.scan(found["grid"])
    assert found["expected"] == (counts["left-1"] if found["part"] == 1 else max(counts.values()))
    if program.verdict == "wrong":
        assert found["got"] != found["expected"]
        assert str(found["got"]) in program.output("\n".join(found["grid"]) + "\n", tmp_path)
    named, made = [BY_SENTENCE[said] for said in found["mistakes"]], BY_NAME.get(program.mistake)
    assert (made in named) == bool(made)
    assert [each for each in named if each is not made and not (made and are_alike(each, made))] == []
    assert (len(found["grid"]) <= 5) == (program.name not in NEED_LARGE_GRIDS)


@pytest.mark.subprocess
@pytest.mark.parametrize("program", RIGHT, ids=lambda each: each.name)
def test_a_right_program_passes(program, tmp_path):
    found = finding_for(program, tmp_path)
    assert found.pop("runs") > 20
    assert 2 in found.pop("parts")
    assert found.pop("remarks")[0].startswith("On your grid, read part")
    nothing = {"grid": None, "part": None, "expected": None, "got": None, "mistakes": []}
    assert found == {"status": 0, "verdict": "right", **nothing}
