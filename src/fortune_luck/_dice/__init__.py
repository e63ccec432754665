"""Dice: pools and their faces, the seeded stream, and other sources of chance."""
