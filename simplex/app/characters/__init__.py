"""The Characters tab, and what every game's sheets share."""
