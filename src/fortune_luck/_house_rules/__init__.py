"""House rules from files, and the one that comes with the library."""
