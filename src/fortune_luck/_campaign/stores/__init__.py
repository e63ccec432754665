"""The two kinds of campaign file, JSON and SQLite, behind one set of functions."""
