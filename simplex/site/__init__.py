"""Builds and serves the static site. Never sent to the browser."""
