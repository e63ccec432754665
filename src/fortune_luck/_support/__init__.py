"""Plumbing that knows nothing of the game: errors, validation, text, files and documents."""
