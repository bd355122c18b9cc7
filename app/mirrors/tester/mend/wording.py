"""The mender's sentences, for the terminal and the page alike. Code in them stands between backticks."""

from __future__ import annotations

from collections.abc import Sequence

from app.mirrors.tester.mend.edit import Edit
from app.mirrors.tester.mend.trial import Case, Job, Result

OWN_RIGHT = ", and on your input"
OWN_NOT_RUN = ". It was not run to the end on your input"


def on_edits(edits: Sequence[Edit], job: Job, faults: Sequence[Result], parts: Sequence[int]) -> list[str]:
    """Return a sentence for each edit. Only of a lone edit is it known what harm the slip did."""
    harm = f", so {_harm(job, faults, parts)}" if len(edits) == 1 else ""
    return [*dict.fromkeys(f"{edit.says[0].upper()}{edit.says[1:]}{harm}." for edit in edits)]


def _harm(job: Job, faults: Sequence[Result], parts: Sequence[int]) -> str:
    if job.verdict == "hangs":
        return "the program could hang"
    if job.verdict == "crashes":
        names = [fault.output.error for fault in faults if fault.case == job.small[0] and fault.output.place]
        return f"the program could crash with {names[0]}" if names else "the program could crash"
    errors = [(part, fault.error(part)) for fault in faults if fault.has_ended_well for part in parts]
    wrong = {part for part, error in errors if error}
    signs = {error > 0 for _, error in errors if error}
    subject = f"part {min(wrong)}" if len(wrong) == 1 and len(parts) == 2 else "the count"
    return (
        f"{subject} came out {'too high' if signs == {True} else 'too low' if signs == {False} else 'wrong'}"
    )


def on_proof(parts: Sequence[int], is_partial: bool, grids: Sequence[Case], on_own: str) -> str:
    least, most = min(case.side for case in grids), max(case.side for case in grids)
    sizes = f"from {least}×{least} to {most}×{most}" if least < most else f"of {most}×{most}"
    subject = f"part {parts[0]} is" if len(parts) == 1 else "both parts are"
    said = f"With this change, {subject} right on {len(grids)} fresh grids {sizes}{on_own}."
    return f"{said} Found no small edit that mends part {3 - parts[0]} too." if is_partial else said


def on_no_fix(tried: int, shows_fault: bool, was_proving: bool) -> str:
    if not shows_fault:
        return "No fix was looked for, because the fault did not show when your program was run again."
    if not tried:
        return "No fix is offered, because the time ran out before any edit was tried."
    if was_proving:
        return "No fix is offered, because the time ran out while an edit was being proved."
    return f"No small edit mends it, of the {tried:,} that were tried."
