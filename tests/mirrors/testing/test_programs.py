"""The command, on real programs that know nothing of the catalogue."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from app.mirrors.grid import random_grid
from app.mirrors.mistakes.catalogue import BY_NAME
from app.mirrors.mistakes.naming import answers_of
from app.mirrors.mistakes.trying import Trial
from tests.mirrors import plain
from tests.mirrors.programs import ARGUMENT, FILE, RIGHT, STDIN, WRONG
from tests.mirrors.programs.findings import finding_for

BY_SENTENCE = {each.said: each for each in BY_NAME.values()}


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    programs = (*RIGHT, *WRONG)
    folders = [tmp_path_factory.mktemp("program") for _ in programs]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        return dict(zip(programs, pool.map(finding_for, programs, folders), strict=True))


def are_alike(one, other):
    trials = [Trial(random_grid(6, 6, 0.5, seed)) for seed in range(60)]
    return all(answers_of(one.ways[0], each) == answers_of(other.ways[0], each) for each in trials)


def test_both_languages_read_in_all_three_ways():
    ways = {(each.name.split(".")[1], each.reads) for each in WRONG}
    assert ways == {(language, way) for language in ("py", "js") for way in (FILE, STDIN, ARGUMENT)}


@pytest.mark.parametrize("program", WRONG, ids=lambda each: each.name)
def test_a_wrong_program_is_caught_and_not_misnamed(program, findings, tmp_path):
    found = findings[program]
    assert (found["status"], found["verdict"]) == (1, program.verdict)
    counts = plain.scan(found["grid"])
    assert found["expected"] == (counts["left-1"] if found["part"] == 1 else max(counts.values()))
    if program.verdict == "wrong":
        assert found["got"] != found["expected"]
        assert str(found["got"]) in program.output("\n".join(found["grid"]) + "\n", tmp_path)
    named = [BY_SENTENCE[said] for said in found["mistakes"]]
    if named:
        made = BY_NAME.get(program.mistake)
        assert made in named
        assert all(each is made or are_alike(each, made) for each in named)


def test_most_are_shown_on_a_tiny_grid_and_named(findings):
    assert sum(len(findings[each]["grid"]) <= 5 for each in WRONG) >= len(WRONG) - 3
    assert sum(bool(findings[each]["mistakes"]) for each in WRONG) >= len(WRONG) - 5


@pytest.mark.parametrize("program", RIGHT, ids=lambda each: each.name)
def test_a_right_program_passes(program, findings):
    found = dict(findings[program])
    assert found.pop("runs") > 20
    nothing = {"grid": None, "part": None, "expected": None, "got": None, "mistakes": []}
    assert found == {"status": 0, "verdict": "right", **nothing}
