"""The puzzle of each day. It is made from the date, so every process makes the same one."""

from datetime import date
from threading import Lock

from cachetools import LRUCache, cached

from app.gogen.puzzle import CLASSIC, Gogen
from app.gogen.setting import of_style

FIRST_DAY = date(2026, 1, 1)
LEVELS = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")  # Monday first

_made: LRUCache[tuple[date, str], Gogen] = LRUCache(1200)


def level_on(day: date) -> str:
    return LEVELS[day.weekday()]


def is_made(day: date, style: str = CLASSIC) -> bool:
    return (day, style) in _made


@cached(_made, key=lambda day, style=CLASSIC: (day, style), lock=Lock())
def puzzle_on(day: date, style: str = CLASSIC) -> Gogen:
    seed = day.isoformat() if style == CLASSIC else f"{style} {day}"
    return of_style(style, level_on(day), seed, is_daily=True)
