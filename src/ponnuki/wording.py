"""Pieces of messages, and users' text made safe to show in them."""


def quote(text: str, limit: int = 24) -> str:
    """Quote a user's text for a message: short, on one line, without control characters."""
    return repr(text) if len(text) <= limit else repr(text[:limit]) + "..."


def counted(number: int, noun: str) -> str:
    """Write "1 row" or "2 rows"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def printable(value: str) -> str:
    """Escape whatever could steer a terminal, break a line or be refused by XML."""
    if value.isprintable():
        return value
    return "".join(
        letter if letter.isprintable() or letter in "\xa0\u3000" else ascii(letter)[1:-1]
        for letter in value
    )


def off_board(subject: str, shape: tuple[int, int]) -> str:
    """Say that a point is not on a board of that shape."""
    return f"{subject} is off the {shape[0]}x{shape[1]} board"
