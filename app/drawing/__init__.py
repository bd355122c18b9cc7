"""The kit that both puzzles draw their pictures with: one palette, one typeface, and marks.

A picture is laid out once, as marks. Pillow (paint.py) and templates/marks.svg only draw them.
"""
