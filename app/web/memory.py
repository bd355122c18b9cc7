"""Released names, whose code is in serving/."""

from app.web.serving.memory import give_back_memory, share_one_heap

__all__ = ["give_back_memory", "share_one_heap"]
