"""Text to tree, then a roll or exact odds. Knows no game."""
