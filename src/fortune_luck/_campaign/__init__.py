"""Campaigns: names, a journal and a file, over the core."""
