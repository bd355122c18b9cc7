"""How a person would solve a Gogen: the logic, the steps that it makes, and their sentences."""

from app.gogen.explain.levels import level, level_by_logic
from app.gogen.explain.steps import Step, agrees, next_steps, walk_through

__all__ = ["Step", "agrees", "level", "level_by_logic", "next_steps", "walk_through"]
