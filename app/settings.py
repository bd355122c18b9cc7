"""Every setting, read from GRIDLIGHT_* environment variables."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from platformdirs import user_data_path

MEGABYTE = 1024 * 1024


class SettingError(Exception):
    pass


def _setting(default: int | str, help: str, least: int = 1) -> Any:
    return field(default=default, metadata={"help": help, "least": least})


@dataclass(frozen=True)
class Settings:
    database_url: str = _setting(
        "", "SQLAlchemy URL of the store; a SQLite file in your data folder if empty"
    )
    max_request_bytes: int = _setting(4 * MEGABYTE, "Largest request or puzzle file, pictures apart")
    max_side: int = _setting(1200, "Most rows or columns in a mirror grid")
    max_words: int = _setting(200, "Most words in a Gogen")
    max_word_length: int = _setting(50, "Most letters in a Gogen's word")
    max_json_depth: int = _setting(8, "Deepest nesting of a puzzle given as JSON")
    max_store_bytes: int = _setting(1024 * MEGABYTE, "Size of the store past which new puzzles are refused")
    cache_bytes: int = _setting(32 * MEGABYTE, "Memory for remembered results, in each process")
    heavy_queue: int = _setting(4, "Heavy requests that may wait behind the one being served", least=0)
    rate_limit: str = _setting("600/minute", "Solving or storing requests from one address, or 'off'")
    rate_limit_storage: str = _setting("memory://", "Where the limiter counts; share one between processes")
    trusted_proxies: int = _setting(0, "Proxies in front whose X-Forwarded-* headers are believed", least=0)
    max_picture_bytes: int = _setting(20 * MEGABYTE, "Largest picture or PDF")
    max_picture_pixels: int = _setting(50_000_000, "Most pixels in a picture")
    picture_seconds: int = _setting(25, "Time after which the reading of a picture is given up")
    slow_queue: int = _setting(64, "Slow requests, such as for a new Gogen or a GIF, that may wait", least=0)
    picture_queue: int = _setting(8, "Pictures that may wait behind the one being read", least=0)
    daily_store_percent: int = _setting(5, "How much of the store one address may fill in a day")

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        values: dict[str, Any] = {}
        for setting in fields(cls):
            name = variable_name(setting.name)
            if not (value := environment.get(name, "").strip()):
                continue
            least = setting.metadata["least"]
            if setting.type is int and not (value.isdecimal() and int(value) >= least):
                raise SettingError(f"{name} must be a whole number, {least} or more, not {value!r}.")
            values[setting.name] = int(value) if setting.type is int else value
        return cls(**values)

    @property
    def max_body_bytes(self) -> int:
        """The most that the server receives. It is far past the limits, so that the app words the refusal."""
        return max(16 * self.max_request_bytes, 3 * self.max_picture_bytes)

    @property
    def daily_store_bytes(self) -> int:
        return math.ceil(self.max_store_bytes * self.daily_store_percent / 100)

    def store_url(self) -> str:
        if self.database_url:
            return self.database_url
        return f"sqlite:///{user_data_path('gridlight', ensure_exists=True) / 'puzzles.sqlite3'}"


def variable_name(setting: str) -> str:
    return f"GRIDLIGHT_{setting.upper()}"


def size_in_words(size: int) -> str:
    return f"{size // MEGABYTE:,} MB" if size % MEGABYTE == 0 else f"{size:,} bytes"
