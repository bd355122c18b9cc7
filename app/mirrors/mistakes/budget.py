"""Work is counted in states and not timed, so that a link gives the same verdict on a busy machine."""

from dataclasses import dataclass

WORK_PER_SECOND = 25_000_000


class OutOfStatesError(Exception):
    pass


@dataclass
class StateBudget:
    left: float = float("inf")

    def spend(self, work: int) -> None:
        """What is refused is not charged, so cheaper work can go on."""
        if work > self.left:
            raise OutOfStatesError
        self.left -= work
