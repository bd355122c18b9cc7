"""Why someone's answer is wrong: the usual mistakes, what each gives, and which of them fit."""

from app.mirrors.mistakes.trying import Mistaken, from_start, in_part_two
from app.mirrors.mistakes.wrong_answer import WrongAnswer, account_for

__all__ = ["Mistaken", "WrongAnswer", "account_for", "from_start", "in_part_two"]
