"""The examples on the home page, gathered from the kinds."""

from typing import Any, NamedTuple

from app.kinds import KINDS, Kind


class Example(NamedTuple):
    kind: Kind[Any]
    name: str
    title: str
    caption: str
    to_play: bool = False

    @property
    def text(self) -> str:
        paths = {file.path.stem: file.path for file in self.kind.examples}
        return paths[self.name].read_text(encoding="utf-8")


def examples_of(kind: Kind[Any]) -> list[Example]:
    return [Example(kind, file.path.stem, file.title, file.caption, file.to_play) for file in kind.examples]


def all_examples() -> dict[str, Example]:
    return {example.name: example for kind in KINDS.values() for example in examples_of(kind)}


EXAMPLES = all_examples()
