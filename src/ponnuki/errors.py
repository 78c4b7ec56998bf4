"""The exceptions, and the wording that several readers share."""


class PonnukiError(ValueError):
    """The base of the errors that ponnuki raises about a value."""

    __module__ = "ponnuki"
    _place = ""

    def __str__(self) -> str:
        return self._place + self._describe()

    def _describe(self) -> str:
        return str(self.args[0]) if self.args else ""


class InputError(PonnukiError):
    """Input that cannot be read. `line` is 1-based, or None if no one line is at fault."""

    __module__ = "ponnuki"

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message, line)
        self.line = line

    def _describe(self) -> str:
        return ("" if self.line is None else f"line {self.line}: ") + super()._describe()


class IllegalMoveError(PonnukiError):
    """A refused move. `reason` is "off-board", "occupied", "suicide" or "ko".

    `move_number` is 1-based and counts from the start of the game, passes included.
    """

    __module__ = "ponnuki"

    def __init__(self, message: str, reason: str, move_number: int) -> None:
        super().__init__(message, reason, move_number)
        self.reason = reason
        self.move_number = move_number

    def _describe(self) -> str:
        return f"move {self.move_number}: {super()._describe()}"


class RangeError(InputError, IndexError):
    """A look-up of a point or move that is not there: an IndexError too, as for any container."""


def locate(error: PonnukiError, place: str) -> None:
    """Put a wider place, such as a file name, in front of the error's message."""
    error._place = f"{place}: {error._place}"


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
