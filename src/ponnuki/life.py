"""Life and death, with answers that prove themselves."""

from __future__ import annotations

from dataclasses import dataclass, field

from ponnuki import render
from ponnuki._core.position import position_rows
from ponnuki._core.proof import Proof
from ponnuki._engine.grid import BLACK
from ponnuki._types import Point, Position
from ponnuki.wording import counted


@dataclass(frozen=True)
class Survivor:
    """A chain that cannot be killed, and the two or more eyes that show it.

    An eye is a whole region: a connected set of points without the defender's stones. All
    its empty points are liberties of the chain, and only survivors border it.
    """

    stones: frozenset[Point]
    eyes: tuple[frozenset[Point], ...]


@dataclass(frozen=True)
class KillPlan:
    """How to kill all that can be killed, and why nothing else can be.

    `moves` is a shortest legal sequence of the attacker's points that removes `score` stones,
    which are `killed`. Every other chain of the defender is among `survivors`.
    """

    score: int
    moves: tuple[Point, ...]
    killed: frozenset[Point]
    survivors: tuple[Survivor, ...]
    attacker: int
    _rows: tuple[str, ...] = field(repr=False)

    def svg(self) -> str:
        """The position as an SVG picture, with the moves, the killed stones and the eyes."""
        return render.svg(plan_diagram(self, for_svg=True))

    _repr_svg_ = svg

    def __str__(self) -> str:
        return render.text(plan_diagram(self, for_svg=False))


def kill_plan(position: Position, *, attacker: int = BLACK) -> KillPlan:
    """Return a shortest way to reach max_kill, and two eyes for every chain that survives."""
    rows = position_rows(position)
    proof = Proof(rows, attacker, attacks=True)
    killed = proof.stones(killed=True)
    survivors = tuple(Survivor(stones, eyes) for stones, eyes in proof.survivors())
    return KillPlan(
        len(killed), tuple(proof.moves()), killed, survivors, int(attacker), tuple(rows)
    )


def pass_alive(position: Position, color: int, *, suicide: bool = False) -> frozenset[Point]:
    """Return the stones of `color` that cannot be captured even if their owner always passes.

    With `suicide`, the opponent may commit suicide of two or more stones.
    """
    if isinstance(suicide, str):
        raise TypeError("suicide is True or False, not a string")
    return Proof(position, color, attacks=False, suicide=suicide).stones(killed=False)


def plan_diagram(plan: KillPlan, *, for_svg: bool) -> render.Diagram:
    """The plan's picture, with a key to the marks of SVG or of text."""
    side, mover = ("Black", "x") if plan.attacker == BLACK else ("White", "o")
    cross, shade = ("cross", "green") if for_svg else ("#", "*")
    eyes = {point for survivor in plan.survivors for eye in survivor.eyes for point in eye}
    key = [f"{cross}: killed"] * bool(plan.killed) + [f"{shade}: a survivor's eye"] * bool(eyes)
    summary = f"{side} kills {counted(plan.score, 'stone')} in {counted(len(plan.moves), 'move')}"
    return render.Diagram(
        plan._rows,
        moves={point: str(number) for number, point in enumerate(plan.moves, 1)},
        mover=mover,
        killed=plan.killed,
        eyes=eyes,
        caption=[summary, ", ".join(key)] if key else [summary],
    )
