"""Seeded simulation, by a plain loop or by a compiled kernel that walks the trees."""
