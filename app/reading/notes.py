"""What the readers dropped or changed, in words for the user."""


class Notes(list[str]):
    def add(self, note: str) -> None:
        if note not in self:
            self.append(note)
