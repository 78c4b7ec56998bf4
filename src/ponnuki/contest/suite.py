"""A strong test set: the examples, every kind at several sizes, and the boundary cases."""

from collections.abc import Callable
from functools import partial

from ponnuki.contest.dice import Dice
from ponnuki.contest.problem import Item, Problem


def plan_suite(problem: Problem[Item], seed: int) -> dict[str, Callable[[], list[Item]]]:
    """Each case's name and its maker, so that names can be checked before the slow part."""
    dice = Dice(seed)
    cases: list[tuple[str, Callable[[], list[Item]]]] = [
        (name, items.copy) for name, items in problem.examples
    ]
    cases.append(("smallest", partial(problem.generate, None, problem.sizes[0], dice.seed())))
    generated = [(kind, size) for size in problem.suite_sizes for kind in problem.kinds]
    generated += [(kind, problem.sizes[-1]) for kind in problem.slowest_kinds]
    cases += [
        (f"{kind}-{size}", partial(problem.generate, kind, size, dice.seed()))
        for kind, size in generated
    ]
    cases += [
        (f"{name}-{problem.size_of(items)}", items.copy) for name, items in problem.extremes()
    ]
    return {f"{number:03}-{name}": make for number, (name, make) in enumerate(cases, 1)}
