"""Check: read what a program printed, and compare it with the truth. Nothing here runs the program.

numbers.py     finds the labelled numbers in the text
answers.py     chooses which of them are the answers, from several runs
certain.py     does the same from one output, unless that is in doubt
maps.py        reads a drawing of the energized tiles
positions.py   reads coordinates, and counts by start
source.py      tells a program's source from its output
pasted.py      tries all of these in turn on one pasted text

comparison.py  puts their map or counts beside the true ones
leads.py       finds the mistakes that give the same output
verdict.py     holds the outcome, and its sentences
"""
