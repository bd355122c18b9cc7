"""From the bytes that people hold to lines that a puzzle's parser can read. Shared by every kind.

`decode` makes text of bytes. `unwrap` takes off markup, then `prefixes`, then all code but its `literals`.
`classify` sorts the lines, for the puzzles to claim and parse.

Reading takes linear time: patterns are possessive or bounded, and lines, strings and cells are counted before
objects are built for them. benchmarks/costly_texts.py holds the texts that would show a breach, and
tests/reading/forms.py the forms that must keep their links.
"""
