"""Dice, character sheets and exact odds for Simplex and Savage Worlds."""
