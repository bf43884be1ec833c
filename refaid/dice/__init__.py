"""Dice notation, throwing and odds."""
