"""What a person sees of an inference, read back from the page's markup."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

from tests.gogen.plain import NEAR


def cells_said(label, spoken):
    listed = re.search(rf"{label}: ([^.]*)", spoken)
    rows = re.findall(r"row (\d), column ([^;]*)", listed[1] if listed else "")
    return {5 * int(row) + int(column) - 6 for row, columns in rows for column in re.findall(r"\d", columns)}


@dataclass
class Seen:
    markup: str
    board: str

    def __post_init__(self):
        self.page = ElementTree.fromstring(f"<page>{self.markup}</page>")
        self.spoken = self.page.findtext("p/span")
        self.text = self.page.findtext("p").strip()
        self.free = {cell for cell, letter in enumerate(self.board) if letter == "."}

    def select(self, selector):
        """Return the elements that match a selector of the form `.class` or `tag.class`."""
        name, wanted = selector.split(".")
        return [tag for tag in self.page.iter(name or None) if wanted in tag.get("class", "").split()]

    def cells(self, selector, letter=None):
        return {int(tag.get("data-cell")) for tag in self.select(selector) if letter in (None, tag.text)}

    def where(self, letter):
        """Return the cells in which the picture shows a letter, either ringed or pencilled."""
        if letter in self.board:
            return self.cells(".anchor") & {self.board.index(letter)}
        return self.cells(".pencilled", letter)

    @property
    def visible(self):
        drawn = [*self.select(".small"), *self.select(".large"), *self.page.iter("tspan")]
        return set(self.board).union(*(tag.text for tag in drawn))

    @property
    def bonds(self):
        lines = re.findall(r"M(\S+) (\S+) (\S+) ([\d.]+)", self.select(".bond")[0].get("d"))
        ends = [[int(float(number)) for number in line] for line in lines]
        return {frozenset((5 * y + x, 5 * down + across)) for x, y, across, down in ends}

    def follows(self):
        """Return the cells that a person would mark, given only the sentence's reason and the picture."""
        had = (self.cells("rect.marked") | self.cells(".crossed")) if self.cells(".crossed") else self.free
        partners = re.findall(r"([A-Y]) \(", self.text)
        if pair := re.match(r"(\w) and (\w) have only two", self.text):
            used = self.where(pair[1]) | self.where(pair[2])
            assert len(used) <= 2
            return had - used
        if "round it" in self.text:
            return {cell for cell in had if len(NEAR[cell] & self.free) >= len(partners)}
        if shared := re.search(r"\) touch (\w)", self.text):
            partners = [shared[1]]
        if not partners:
            return None
        for cell in self.cells("rect.marked"):
            for partner in partners:
                assert any({cell, other} in self.bonds for other in self.where(partner))
        return {cell for cell in had if all(NEAR[cell] & self.where(partner) for partner in partners)}
