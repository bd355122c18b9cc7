"""The one reader of what a program prints: its answers, a map, coordinates, or each start's count.

numbers.py     text to labelled numbers
answers.py     which of those are the answers
maps.py        a drawing of the energized tiles
positions.py   coordinates, and counts by start
source.py      a program that was pasted in place of its output
pasted.py      all of these in turn, for Check
"""
