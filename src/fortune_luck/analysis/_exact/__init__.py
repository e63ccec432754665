"""Exact odds: sums over the trees, and the Markov chain that they make."""
