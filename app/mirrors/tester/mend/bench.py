"""Running edited copies against the clock, and telling the host how it goes.

The *host* is the command or the page that started the mender. It gets a message before each run, because an
edited copy can kill the interpreter or freeze it. The host then starts another, and gives it all the messages
so far and one of its own, `{"died": ending}`. The new search skips the edits that led nowhere, and takes that
ending for the fatal run's.
"""

from __future__ import annotations

import hashlib
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median
from typing import Any

from app.mirrors.check.numbers import Printed
from app.mirrors.tester.mend.edit import Edit, Edits, Place
from app.mirrors.tester.mend.trial import Case, Ending, Job, Judge, Output, Result, Subject

LEAST_SECONDS, SECONDS_PER_TILE, TIMES_USUAL = 0.002, 25e-6, 3
PATIENCE = 10  # Once a copy shows promise, each of its runs may take this many times as long.
FIRST_RUN_SECONDS, USUAL_SECONDS, MOST_TRACING_SECONDS = 0.5, 0.005, 1

Message = Mapping[str, Any]


class TimeIsUpError(Exception):
    pass


class Bench:
    def __init__(
        self, subject: Subject, job: Job, listener: Callable[[Message], None], earlier: Sequence[Message]
    ) -> None:
        self.subject, self.job, self.judge, self._listener = subject, job, Judge(job), listener
        self._deadline = time.monotonic() + job.seconds
        self._usual_seconds = USUAL_SECONDS
        self._useless = {message["run"][0] for message in earlier if "run" in message}
        self._useless -= {message["kept"] for message in earlier if "kept" in message}
        events = [message for message in earlier if "run" in message or "died" in message]
        self._fatal = {
            tuple(last["run"]): Ending(event["died"])
            for last, event in zip(events, events[1:])
            if "run" in last and "died" in event
        }

    def tell(self, **message: Any) -> None:
        self._listener(message)

    def keep(self, edits: Edits) -> None:
        """Tell the host that these edits are worth trying again after a restart."""
        self.tell(kept=_key(edits))

    def was_useless(self, edits: Edits) -> bool:
        return _key(edits) in self._useless

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def limit(self, case: Case) -> float:
        """Return the seconds after which a copy is first taken to hang. Many edits do, so it is short."""
        return LEAST_SECONDS + TIMES_USUAL * self._usual_seconds + SECONDS_PER_TILE * case.work

    def first_results(self) -> list[Result]:
        """Run the program as it is on the small cases, and learn how long a run takes."""
        # The first run imports the program's libraries, so only the second is timed.
        cheapest = min(self.job.small, key=lambda case: case.work)
        if self.output((), cheapest, FIRST_RUN_SECONDS).ending is not Ending.STOPPED:
            self._usual_seconds = self.output((), cheapest, FIRST_RUN_SECONDS).seconds
        # A slip can look like a fixed size, but a size that is not written in the program is not fixed.
        written = set(re.findall(r"\d+", " ".join(self.subject.sources.values())))
        if self.job.at_any_size and written.isdisjoint(str(cheapest.side + more) for more in (-1, 0, 1, 2)):
            self.job, self._usual_seconds = self.job.at_any_size, min(self._usual_seconds, 5 * USUAL_SECONDS)
            self.judge = Judge(self.job)
        patience = 1 if self.job.verdict == "hangs" else PATIENCE / 2
        outputs = {case: self.output((), case, patience * self.limit(case)) for case in self.job.small}
        if ended := [output.seconds for output in outputs.values() if output.ending is Ending.ENDED]:
            self._usual_seconds = median(ended)
        self.judge.learn_from(outputs)
        return [self.judge.result(case, output) for case, output in outputs.items()]

    def possible_edits(self) -> list[Edit]:
        self.tell(seconds=self.seconds_left)  # A long program's edits take a while to make.
        return self.subject.possible_edits()

    def result(self, edits: Edits, case: Case, patience: float = PATIENCE) -> Result:
        return self.judge.result(case, self.output(edits, case, patience * self.limit(case)))

    def is_right_on(self, edits: Edits, cases: Iterable[Case]) -> bool:
        return all(self.result(edits, case).is_right for case in cases)

    def output(self, edits: Edits, case: Case, seconds: float) -> Output:
        run = _key(edits), _key(case)
        if run in self._fatal:
            return Output(Printed(""), self._fatal[run], 0)
        allowed = self._announce(run, seconds)
        output = self.subject.run(edits, case, allowed)
        if output.ending is Ending.STOPPED and allowed < seconds:
            raise TimeIsUpError
        return output

    def reached(self, edits: Edits, case: Case, patience: float = PATIENCE) -> Counter[Place]:
        run = _key(edits), _key(case)
        if run in self._fatal:
            return Counter()
        seconds = self._announce(run, min(patience * self.limit(case), MOST_TRACING_SECONDS))
        return self.subject.reached(edits, case, seconds)

    def _announce(self, run: tuple[str, str], seconds: float) -> float:
        """Tell the host of a run, and return the seconds that it may have."""
        seconds = min(seconds, self.seconds_left)
        if seconds <= 0:
            raise TimeIsUpError
        self.tell(run=run, seconds=seconds)
        return seconds


def _key(value: Edits | Case) -> str:
    """Return a short name that is the same in every interpreter."""
    text = value.text if isinstance(value, Case) else repr([(edit.place, edit.splices) for edit in value])
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]
