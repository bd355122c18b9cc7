"""Python's edits, and its edited copies.

source.py    one file, parsed, and the means to splice an edit into its text
scopes.py    which names a node can see, and what they were seen to hold
edits/       every edit that is tried
copies.py    runs an edited copy inside this interpreter
process.py   starts the mender in a terminal, in place of the program's main file
"""
