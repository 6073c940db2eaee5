"""Screens for Savage Worlds."""
