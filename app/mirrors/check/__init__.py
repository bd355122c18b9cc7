"""Check: read what a program printed, and compare it with the truth. Nothing here runs the program.

numbers.py     finds the labelled numbers in the text
answers.py     chooses which of those numbers are the answers
maps.py        reads a drawing of the energized tiles
positions.py   reads coordinates, and counts by start
pasted.py      tries each of these readers on one pasted text, unless it is a program's source

comparison.py  compares the user's map or counts with the true ones
leads.py       finds the mistakes that give the same output
verdict.py     holds the outcome, and puts it into sentences
"""
