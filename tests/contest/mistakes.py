"""Plausible wrong solutions, which share no code with ponnuki. The mistake "none" is right."""

from contextlib import suppress
from functools import cache


def solve(problem, mistake, data):
    _, *words = data.decode().split()
    if problem == "maxkill":
        return b"%d\n" % maxkill(words, mistake)
    numbers = [int(word) - 1 for word in words]
    moves = zip(numbers[::2], numbers[1::2], strict=True)
    lines = []
    with suppress(KeyError):  # after a mistake, a move may land on a stone
        lines.extend(b"%d %d\n" % tuple(pair) for pair in captures(moves, mistake))
    return b"".join(lines)


@cache
def around(point, side, mistake):
    row, col = point
    if mistake == "rows-wrap":
        cells = [row * side + col + step for step in (-side, side, -1, 1)]
        return [divmod(cell, side) for cell in cells if 0 <= cell < side * side]
    near = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return [(row, col) for row, col in near if 0 <= row < side and 0 <= col < side]


def captures(moves, mistake):
    stones, chains, liberties = {}, {}, {}

    def remove(point):
        chain = chains[point]
        for stone in chain:
            del stones[stone]
        for stone in chain:
            for near in around(stone, 19, mistake):
                if near in stones and mistake != "liberties-not-given-back":
                    liberties[chains[near][0]].add(stone)
        if mistake == "chain-of-350":
            return min(len(chain), 350)
        return len(chain) % 256 if mistake == "count-in-a-byte" else len(chain)

    def is_dead(point):
        return point in stones and not liberties[chains[point][0]]

    banned = None
    for turn, move in enumerate(moves):
        side, removed, near_points = turn % 2, [0, 0], around(move, 19, mistake)
        stones[move], chains[move] = side, [move]
        liberties[move] = {near for near in near_points if near not in stones}
        if mistake == "edge-is-a-liberty" and len(near_points) < 4:
            liberties[move].add(None)
        for near in near_points:
            if near in stones:
                liberties[chains[near][0]].discard(move)
            if stones.get(near) == side and chains[near] is not chains[move]:
                small, large = sorted([chains[near], chains[move]], key=len)
                liberties[large[0]] |= liberties[small[0]]
                large += small
                chains.update(dict.fromkeys(small, large))
        victims = [near for near in near_points if stones.get(near) == 1 - side and is_dead(near)]
        if (mistake == "suicide-first" and is_dead(move)) or (mistake, move) == ("ko-rule", banned):
            victims = []
        for victim in victims[:1] if mistake == "first-chain-only" else victims:
            if victim in stones:
                removed[1 - side] += remove(victim)
            elif mistake == "chain-counted-twice":
                removed[1 - side] += len(chains[victim])
        if is_dead(move) and (mistake != "suicide-of-350" or len(chains[move]) <= 350):
            removed[side] = remove(move) * (mistake != "suicide-not-counted")
        banned = victims[0] if removed[1 - side] == len(chains[move]) == 1 else None
        yield removed[:: -1 if mistake == "mover-first" and side else 1]


def maxkill(rows, mistake):
    def components(symbol):
        left = {
            (r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == symbol
        }
        while left:
            found = [min(left)]
            left.remove(found[0])
            for point in found:
                found += left.intersection(around(point, len(rows), mistake))
                left.difference_update(found[-4:])
            yield set(found[:350] if (mistake, symbol) == ("chain-of-350", "o") else found)

    def is_eye(region, edge):
        if mistake == "eye-of-200" and len(region) > 200:
            return False
        if mistake == "any-region-is-an-eye" or (mistake == "region-of-300" and len(region) > 300):
            return bool(region & edge)
        if mistake == "shared-eyes-are-false" and sum(bool(region & e) for _, e in alive) > 1:
            return False
        return region <= edge and (mistake != "single-point-eyes" or len(region) == 1)

    regions, killed = list(components(".")), 0
    alive = [
        (c, {near for p in c for near in around(p, len(rows), mistake)}) for c in components("o")
    ]
    for _ in range({"one-round": 1, "three-rounds": 3, "twenty-rounds": 20}.get(mistake, 400)):
        weak = [(c, edge) for c, edge in alive if sum(is_eye(r, edge) for r in regions) < 2]
        if not weak:
            break
        killed += sum(len(chain) for chain, _ in weak)
        alive = [chain for chain in alive if chain not in weak]
        regions = [region for region in regions if not any(region & edge for _, edge in weak)]
    return killed
