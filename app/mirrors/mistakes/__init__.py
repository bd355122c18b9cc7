"""The mistakes that people make in day 16, as variations on one tracer, and what each of them gives.

`catalogue` lists them, with `turns`, `starts` and `misreadings`. Each is one or more of the forms that
`variation` describes, which `tracer` follows, and `oracle` gives their answers. Where the order of the beams
does not matter, SciPy searches the graph of states. Where it does, a plain loop tries each usual order.
`typos` works the other way round, from a map to every wrong entry of the turn table that draws it.
"""
