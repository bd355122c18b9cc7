"""A Gogen is its own checksum: talk can hardly ever be traced, so a line that can be holds clues."""

from propcache.api import cached_property

from app.gogen.dictionary import is_word
from app.gogen.parse.entries import Entry
from app.gogen.puzzle import LETTERS, Gogen
from app.gogen.solve import WORK_PER_SECOND, Budget, OutOfWorkError, first_solutions

JUDGING_WORK = WORK_PER_SECOND // 20
FEWEST_TELLING = {"title": 5, "upper": 3, "lower": 3}  # letters; "Sam" or "ta" can often be traced by chance


class Judge:
    def __init__(self, givens: str, listed: list[Entry], style: str) -> None:
        self.givens, self.style = givens, style
        self.words = {word for entry in listed for word in entry.words}
        self.is_one_a_line = all(len(entry.tokens) == 1 for entry in listed)
        self.budget = Budget(JUDGING_WORK)

    def holds_clues(self, entry: Entry, touching: bool, may_be_title: bool) -> bool:
        try:
            if entry.style == self.style:
                return self._fits(entry.words) or self._has_a_slip(entry.words, touching, may_be_title)
            if entry.style == "talk":
                return touching and entry.is_plain and self._lacks_words and self._fits(entry.words)
            is_telling = touching or len("".join(entry.words)) >= FEWEST_TELLING[entry.style]
            return is_telling and self._fits(entry.words)
        except OutOfWorkError:
            return entry.style == self.style

    def _has_a_slip(self, words: list[str], touching: bool, may_be_title: bool) -> bool:
        """All but one word fit, and that one is needed, or is no word that talk would use."""
        misfits = [word for word in words if not self._fits([word])]
        if len(misfits) != 1 or (may_be_title and len(words) == 1):
            return not self._sound_lists
        # A loose puzzle traces most of a short phrase by chance, so the line must also be laid out as a clue.
        is_phrase = self.is_one_a_line and len(words) > 1 and not touching
        return (not is_phrase and self._lacks_words) or (len(misfits[0]) > 3 and not is_word(misfits[0]))

    def _fits(self, words: list[str]) -> bool:
        return any(self._solutions(sound | set(words)) for sound in self._sound_lists)

    @cached_property
    def _lacks_words(self) -> bool:
        return self._solutions(self.words, most=2) > 1

    @cached_property
    def _sound_lists(self) -> list[set[str]]:
        """The list, or if it has a slip in it, what is left without the word that may hold the slip."""
        if self._solutions(self.words):
            return [self.words]
        return [self.words - {word} for word in sorted(self.words) if self._solutions(self.words - {word})]

    def _solutions(self, words: set[str], most: int = 1) -> int:
        self.budget.spend(sum(map(len, words)))  # working out the bonds takes time too
        if not set("".join(words)) <= set(LETTERS):
            return 0
        return len(first_solutions(Gogen.of(self.givens, words), most, self.budget))
