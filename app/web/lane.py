"""A released name, whose code is in serving/."""

from app.web.serving.lane import HeavyLane

__all__ = ["HeavyLane"]
