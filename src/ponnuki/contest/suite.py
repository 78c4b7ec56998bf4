"""A strong test set: the samples, every kind at sizes up to the largest, the boundary cases."""

from collections.abc import Callable
from functools import partial

from ponnuki.contest.dice import Dice
from ponnuki.contest.problem import Item, Problem


def plan_suite(problem: Problem[Item], seed: int) -> dict[str, Callable[[], list[Item]]]:
    """Each case's name and its maker, so that names can be checked before the slow part."""
    dice = Dice(seed)
    cases: list[tuple[str, Callable[[], list[Item]]]] = [
        ("sample", sample.copy) for sample in problem.samples
    ]
    cases.append(("smallest", partial(problem.generate, None, problem.sizes[0], dice.seed())))
    cases += [
        (f"{kind}-{size}", partial(problem.generate, kind, size, dice.seed()))
        for size in problem.suite_sizes
        for kind in problem.kinds
    ]
    # Last, so that a seed's other cases keep the numbers that stored suites have.
    cases += [
        (f"{name}-{problem.size_of(items)}", items.copy) for name, items in problem.extremes()
    ]
    return {f"{number:03}-{name}": make for number, (name, make) in enumerate(cases, 1)}
