"""The command, as a process, on programs that know nothing of the catalogue."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.mirrors.grid import random_grid
from app.mirrors.mistakes.catalogue import BY_NAME
from app.mirrors.mistakes.naming import answers_of
from app.mirrors.mistakes.trying import Trial
from tests.mirrors import plain
from tests.mirrors.programs import ARGUMENT, FILE, RIGHT, STDIN, WRONG
from tests.samples import DAY_16
from tests.servers import GRIDLIGHT

BY_SENTENCE = {each.said: each for each in BY_NAME.values()}


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    folders = {program: tmp_path_factory.mktemp("program") for program in (*RIGHT, *WRONG)}

    def test(program):
        program.put_in(folders[program])
        if program.reads == FILE or program in RIGHT:
            (folders[program] / "input.txt").write_text(DAY_16)
        command = [*GRIDLIGHT, "test", "--json", "--", *program.command]
        done = subprocess.run(command, cwd=folders[program], capture_output=True, encoding="utf-8")
        assert done.stdout, done.stderr
        return json.loads(done.stdout) | {"status": done.returncode}

    with ThreadPoolExecutor(2) as pool:
        return dict(zip(folders, pool.map(test, folders), strict=True))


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
