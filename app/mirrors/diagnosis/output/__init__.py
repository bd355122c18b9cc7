"""The one reader of what a program prints: its answers, a map, coordinates, or each start's count.

numbers.py     text to labelled numbers
answers.py     which of those are the answers, from several runs
certain.py     the same from one output, or nothing if that is in doubt
maps.py        a drawing of the energized tiles
positions.py   coordinates, and counts by start
pasted.py      all of these in turn, for Check
"""
