from collections.abc import Iterable

from ponnuki._types import Array, Buffer

def replay_many(
    moves: Buffer,
    starts: Iterable[int] | Buffer,
    size: int | tuple[int, int],
    rules: str,
    out: Buffer | None,
    threads: int,
) -> Array: ...
