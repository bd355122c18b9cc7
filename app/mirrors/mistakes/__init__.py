"""The mistakes that people make in day 16, as variations on one tracer, and what each of them gives."""

from app.mirrors.mistakes.trying import Mistaken, from_start, in_part_two

__all__ = ["Mistaken", "from_start", "in_part_two"]
