"""The main line of one game, and its replay on a Board."""

import operator
import struct
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from ponnuki._core.arguments import checked_count
from ponnuki._core.planes import game_planes
from ponnuki._core.results import captures_of, moves_of
from ponnuki._core.rules import usual_name
from ponnuki._core.setups import game_board
from ponnuki._engine.grid import BLACK, CODE_BYTES, WHITE
from ponnuki._types import Array, Move, Removed
from ponnuki.board import Board
from ponnuki.errors import IllegalMoveError, PonnukiError, RangeError, locate
from ponnuki.sgf import facts, pickles
from ponnuki.sgf.fingerprint import fingerprint
from ponnuki.sgf.properties import move_text
from ponnuki.wording import printable

if TYPE_CHECKING:
    from ponnuki.sgf.scanner import _Fields

_LONGEST_FACT = 200  # characters, so that no pattern takes long and no cache grows large


class Game:
    """The main line of a game record, as iter_games(), load() and loads() give it.

    Moves are carried out as recorded, suicide and ko included. Setup stones that stand
    between two moves belong to the position after the first.
    """

    __module__ = "ponnuki.sgf"

    shape: tuple[int, int]
    info: dict[str, str]
    source: str | None
    warnings: tuple[str, ...]
    number: int | None = None
    raw: bytes | None = None
    # Packed, as _core/setups.pxd describes.
    _codes: bytes
    _captures: bytes
    _setups: bytes

    def __init__(self) -> None:
        raise TypeError("games come from ponnuki.sgf.iter_games(), load() and loads()")

    @cached_property
    def moves(self) -> list[Move]:
        """A (color, point) pair for each move. The point of a pass is None."""
        return moves_of(self._codes)

    @cached_property
    def rules(self) -> str | None:
        """The rule set that RU names, or None if it names none that Board knows."""
        return usual_name(self.info.get("RU", ""))

    @cached_property
    def komi(self) -> float | None:
        """In points, or None."""
        return facts.komi(self._text("KM"), self._is_from_fox)

    @cached_property
    def handicap(self) -> int:
        """The black stones set up before White's first move, or else HA; or 0 if under two."""
        *later, (_, _, colors) = reversed(list(self._unpacked_setups()))
        black = colors.count(BLACK)
        if later:
            opening = list(takewhile(lambda move: move[0] == BLACK, moves_of(self._codes)))
            before, _, colors = next((s for s in later if s[0] <= len(opening)), (0, 0, colors))
            black = colors.count(BLACK) - sum(point is not None for _, point in opening[:before])
        return (
            black if black >= 2 and WHITE not in colors else facts.stated_handicap(self._text("HA"))
        )

    @cached_property
    def result(self) -> facts.Result | None:
        """The winner, the margin and the reason, or None."""
        return facts.result(
            self._text("RE"), self._is_from_fox and self.rules == "chinese", self._is_from_fox
        )

    @cached_property
    def date(self) -> str | None:
        """The first day, as exact as it is known: "2018-05-02", "2018-05", "2018" or None."""
        return facts.date(self._text("DT"))

    @cached_property
    def ranks(self) -> tuple[str | None, str | None]:
        """Black's and White's, each like "12k", "3d" or "9p", or None."""
        return facts.rank(self._text("BR")), facts.rank(self._text("WR"))

    def fingerprint(self, moves: int | None = None) -> str:
        """Return 32 hex digits for the shape, the setup and the first `moves`, or all.

        Final passes never count. It is equal under the board's symmetries, and in every release.
        """
        moves = None if moves is None else checked_count(moves, "moves", 0)
        return fingerprint(self.shape, self._codes, self._unpacked_setups(), moves)

    def captures(self) -> list[Removed]:
        """Return (black removed, white removed) for each move; (0, 0) for a pass."""
        return captures_of(self._captures)

    def board(self, move: int | None = None, *, rules: str = "contest") -> Board:
        """Return the board after that many moves, by default all.

        A move that `rules` forbid is an error. Undo and ko reach back to the latest setup.
        """
        length = self._length
        end = length if move is None else operator.index(move)
        if not 0 <= end <= length:
            raise RangeError(f"the game has positions after 0 to {length} moves only")
        try:
            return game_board(Board, self.shape, self._codes, self._setups, end, rules)
        except IllegalMoveError as error:
            raise self._in_the_record(error, rules) from None

    def positions(self) -> Array:
        """Return every board(move) as a NumPy uint8 array of shape (moves + 1, rows, cols)."""
        return self._planes(("stones",), "contest")[0]

    def liberty_counts(self) -> Array:
        """Return Board.liberty_counts() for each of positions()."""
        return self._planes(("liberties",), "contest")[0]

    def legal_masks(self, *, rules: str) -> Array:
        """Return Board.legal_mask() for each of positions(). A move `rules` forbid is an error."""
        return self._planes(("legal",), rules)[0]

    def __repr__(self) -> str:
        return f"<ponnuki.sgf.Game: {self.shape[0]}x{self.shape[1]}, {self._length} moves>"

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(pickles.upgraded(state))

    @property
    def _length(self) -> int:
        return len(self._codes) // CODE_BYTES

    @property
    def _is_from_fox(self) -> bool:
        return "foxwq" in self.info.get("AP", "")

    def _text(self, name: str) -> str:
        return self.info.get(name, "")[:_LONGEST_FACT]

    def _unpacked_setups(self) -> Iterator[tuple[int, int, bytes]]:
        """For each: the number of moves before it, the side to move, and the colors."""
        return struct.iter_unpack(f"<IB{self.shape[0] * self.shape[1]}s", self._setups)

    def _planes(self, kinds: tuple[str, ...], rules: str, for_movers: bool = False) -> list[Array]:
        try:
            return game_planes(self.shape, self._codes, self._setups, rules, kinds, for_movers)
        except IllegalMoveError as error:
            raise self._in_the_record(error, rules) from None

    def _in_the_record(self, error: IllegalMoveError, rules: str) -> PonnukiError:
        """The same error, with its place, and with the move as the record spells it."""
        number = error.move_number
        move = move_text(*moves_of(self._codes)[number - 1])
        fault = "a suicide" if error.reason == "suicide" else "a repetition (ko)"
        message = f"{move} is {fault}, which {usual_name(rules)} rules forbid"
        return self._located(IllegalMoveError(message, error.reason, number))

    def _located(self, error: PonnukiError) -> PonnukiError:
        error.game = self.number
        if self.number:
            locate(error, f"game {self.number}")
        if self.source:
            locate(error, printable(self.source))
        return error


def new_game(fields: "_Fields", source: str | None, number: int) -> Game:
    """A game from what the scanner found."""
    game = Game.__new__(Game)
    packed, game.info, game.warnings, game.raw = fields
    game.shape, game._codes, game._captures, game._setups = packed
    game.source, game.number = source, number
    return game
