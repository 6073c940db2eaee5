"""Why a roll cannot be read, rolled or worked out."""

from simplex.errors import SimplexError


class DiceError(SimplexError):
    """`position` is an index into the text as typed, or None when no one place is at fault."""

    def __init__(self, reason: str, position: int | None = None) -> None:
        super().__init__(reason, position)
        self.reason = reason
        self.position = position

    def __str__(self) -> str:
        if self.position is None:
            return self.reason
        return f"At character {self.position + 1}: {self.reason}"


class NoExactOddsError(DiceError):
    """The expression can be rolled, but its exact odds are not affordable."""
