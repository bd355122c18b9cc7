"""Check: reading what someone's program printed, and saying what is wrong with it."""
