"""How a person would solve a Gogen: the logic, the steps that it makes, and their inferences.

`logic` is a second, slower solver, which records its reasons and then drops every one that it can. `wording`
tells what is left as inferences of up to about 40 words, and `drawing` draws each. `steps` makes the
walk-through and the hints of them, and `levels` grades each technique.
"""

from app.gogen.explain.inference import Inference
from app.gogen.explain.levels import level, level_by_logic, placed_by_logic
from app.gogen.explain.steps import Step, agrees, next_steps, walk_through
from app.gogen.explain.wording import withheld

__all__ = [
    "Inference",
    "Step",
    "agrees",
    "level",
    "level_by_logic",
    "next_steps",
    "placed_by_logic",
    "walk_through",
    "withheld",
]
