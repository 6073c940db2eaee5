"""The one family of errors whose messages are written for players."""


class SimplexError(ValueError):
    """Input that cannot be used. Nothing was changed."""
