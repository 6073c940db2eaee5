"""The seam to the page: events in, HTML out."""
