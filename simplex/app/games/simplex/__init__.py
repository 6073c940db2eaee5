"""Screens for Simplex."""
