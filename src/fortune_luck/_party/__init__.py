"""Parties: whose luck reaches whom."""
