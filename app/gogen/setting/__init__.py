"""Setting a Gogen of any style, with the setter's own words in it.

`theme` finds the most of those words that one board can hold. `boards` anneals such a board until common
words can be traced on it too. `drafts` picks the words and the givens, and `compose` keeps the best try.
"""
