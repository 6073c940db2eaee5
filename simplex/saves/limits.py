"""Limits that the page needs before any reader is loaded."""

LARGEST_FILE = 8_000_000  # bytes; more than a browser's whole storage
