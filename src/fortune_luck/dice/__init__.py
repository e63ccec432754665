"""Dice by themselves: pools, where their faces come from, and dice notation."""
