"""How a person would solve a Gogen: the logic, the steps that it makes, and their inferences."""

from app.gogen.explain.inference import Inference
from app.gogen.explain.levels import level, level_by_logic
from app.gogen.explain.steps import Step, agrees, next_steps, walk_through
from app.gogen.explain.telling import withheld

__all__ = ["Inference", "Step", "agrees", "level", "level_by_logic", "next_steps", "walk_through", "withheld"]
