"""From the bytes that people hold to lines that a puzzle's parser can read. Shared by every kind."""
