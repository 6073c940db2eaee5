"""File formats and storage."""
