"""Numbers and short notes, written for a screen."""


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def plural(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def capital(text: str) -> str:
    """With a capital first letter. `str.capitalize` would also lower the names in it."""
    return text[:1].upper() + text[1:]


def dotted(*notes: object) -> str:
    """Joins the notes that are not empty into one line."""
    return " · ".join([str(note) for note in notes if note])


def percent(chance: float, digits: int = 0) -> str:
    """Never rounds to 0% or 100%, which would claim that something is impossible or certain."""
    step = 10.0**-digits
    value = 100 * chance
    if 0 < value < step / 2:
        return f"<{step:.{digits}f}%"
    if 100 - step / 2 <= value < 100 - 1e-10:
        return f">{100 - step:.{digits}f}%"
    return f"{value:.{digits}f}%"


def in_currency(amount: float, currency: str) -> str:
    """A currency symbol goes before the number, as in $5, and a word goes after it, as in 5 coins."""
    figure, sign = f"{abs(amount):,.2f}".removesuffix(".00"), "−" if amount < 0 else ""
    return f"{sign}{figure} {currency}" if currency[0].isalpha() else f"{sign}{currency}{figure}"
