"""What one app's requests share."""

from dataclasses import dataclass

from flask import Flask, current_app

from app.cache import Cache
from app.settings import Settings
from app.store import Store, open_store


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    cache: Cache


def install(app: Flask, settings: Settings) -> None:
    app.extensions["gridlight"] = Services(settings, open_store(settings), Cache(settings.cache_bytes))


def services(app: Flask | None = None) -> Services:
    found: Services = (app or current_app).extensions["gridlight"]
    return found
