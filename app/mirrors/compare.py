"""Released names, whose code is in diagnosis/."""

from app.mirrors.diagnosis.comparison import Comparison, start_behind
from app.mirrors.diagnosis.output.maps import map_text, parse_map

__all__ = ["Comparison", "map_text", "parse_map", "start_behind"]
