"""The Dice tab."""
