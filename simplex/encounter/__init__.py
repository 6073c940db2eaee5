"""Fights: turns, moves and simulation."""
