"""A check as a decision tree, found by running the resolver over every case there is."""
