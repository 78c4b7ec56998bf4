"""Plausible wrong solutions, which share no code with ponnuki. The mistake "none" is right.

A mistake such as "kills:175" caps a quantity. Where going over would only write past the end of an
array, the solution crashes.
"""

from contextlib import suppress
from functools import cache, partial
from itertools import filterfalse


def solve(problem, mistake, data):
    _, *words = data.decode().split()
    lines = []
    with suppress(KeyError, OverflowError):  # after a mistake, a move may land on a stone
        if problem == "maxkill":
            return b"%d\n" % maxkill(words, mistake)
        numbers = [int(word) - 1 for word in words]
        moves = zip(numbers[::2], numbers[1::2], strict=True)
        lines.extend(b"%d %d\n" % tuple(pair) for pair in captures(moves, mistake))
    return b"".join(lines)


@cache
def cap(mistake, quantity):
    name, _, most = mistake.partition(":")
    return int(most) if name == quantity else None


def store(mistake, quantity, count):
    """`count` is called only if the quantity is the capped one."""
    if cap(mistake, quantity) and count() > cap(mistake, quantity):
        raise OverflowError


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
        count = len(chain[: cap(mistake, "chain-size")])
        return count % 256 if mistake == "count-in-a-byte" else count

    def contacts(point):
        return sum(near not in stones for p in chains[point] for near in around(p, 19, mistake))

    def is_dead(point):
        return point in stones and not liberties[chains[point][0]]

    banned = None
    for turn, move in enumerate(moves):
        side, removed, near_points = turn % 2, [0, 0], around(move, 19, mistake)
        stones[move], chains[move] = side, [move]
        liberties[move] = {near for near in near_points if near not in stones}
        if mistake == "edge-is-a-liberty" and len(near_points) < 4:
            liberties[move].add(None)
        merges = 0
        for near in near_points:
            if near in stones:
                liberties[chains[near][0]].discard(move)
            if stones.get(near) == side and chains[near] is not chains[move]:
                if (merges := merges + 1) > (cap(mistake, "merges") or 4):
                    continue
                small, large = sorted([chains[near], chains[move]], key=len)
                liberties[large[0]] |= liberties[small[0]]
                large += small
                chains.update(dict.fromkeys(small, large))
        store(mistake, "liberties", lambda p=move: len(liberties[chains[p][0]]))
        store(mistake, "pseudo-liberties", partial(contacts, move))
        store(mistake, "chains", lambda: len({chains[stone][0] for stone in stones}))
        victims = [near for near in near_points if stones.get(near) == 1 - side and is_dead(near)]
        if (mistake == "suicide-first" and is_dead(move)) or (mistake, move) == ("ko-rule", banned):
            victims = []
        for victim in victims[: cap(mistake, "captures")]:
            if victim in stones:
                removed[1 - side] += remove(victim)
            elif mistake == "chain-counted-twice":
                removed[1 - side] += len(chains[victim])
        if is_dead(move) and len(chains[move]) <= (cap(mistake, "suicide-size") or 361):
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
            yield set(found[: cap(mistake, "chain-size") if symbol == "o" else None])

    def is_eye(region, edge):
        if len(region) > (cap(mistake, "eye-size") or 361):
            return False
        if mistake == "any-region-is-an-eye" or len(region) > (cap(mistake, "region-size") or 361):
            return bool(region & edge)
        if mistake == "shared-eyes-are-false" and sum(bool(region & e) for _, e in alive) > 1:
            return False
        return region <= edge and (mistake != "single-point-eyes" or len(region) == 1)

    def is_weak(edge):
        return sum(is_eye(region, edge) for region in filterfalse(edge.isdisjoint, regions)) < 2

    def check_killed(edge):
        store(mistake, "killed-liberties", lambda: len(edge))
        store(mistake, "killed-eyes", lambda: sum(r <= edge for r in first_regions))
        store(mistake, "killed-eye-size", lambda: sum(len(r) for r in regions if r <= edge))

    regions, side = list(components("."))[: cap(mistake, "regions")], len(rows)
    empty, alive, killed, played = set().union(*regions), [], [], set()
    for chain in list(components("o"))[: cap(mistake, "chains")]:
        liberties = empty.intersection(near for p in chain for near in around(p, side, mistake))
        alive.append((chain, set(sorted(liberties)[: cap(mistake, "liberties")])))
    store(mistake, "eyes", lambda: max([0, *(sum(r <= e for r in regions) for _, e in alive)]))
    store(mistake, "borders", lambda: max(sum(bool(r & e) for _, e in alive) for r in regions))
    first_regions = regions
    for _ in range(cap(mistake, "rounds") or cap(mistake, "sweeps") or 400):
        before = len(alive)
        # A sweep sees its own earlier kills, so what it needs depends on the orientation.
        for chain, edge in [one for one in alive if cap(mistake, "sweeps") or is_weak(one[1])]:
            if is_weak(edge) and len(played | edge) <= (cap(mistake, "moves") or 361):
                check_killed(edge)
                alive.remove((chain, edge))
                killed.append(len(chain))
                played |= edge
                regions = [region for region in regions if not region & edge]
        if len(alive) == before:
            break
    store(mistake, "living-liberties", lambda: max([0, *(len(edge) for _, edge in alive)]))
    return sum(killed[: cap(mistake, "kills")])
