"""Setting a Gogen of any style, with the setter's own words in it.

`theme` finds the most of those words that one board can hold. `boards` anneals such a board until common
words can be traced on it too. `drafts` picks the words and the givens, and `compose` keeps the best try.
`generate` makes classic puzzles with no theme, and `daily` makes each day's puzzles from its date.
"""
