"""Results and tables in plain words. No sentence here is part of any promise."""
