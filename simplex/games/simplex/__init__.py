"""The rules of Simplex, the 2d6 game of Savagea by Pieter Simoons (1998)."""
