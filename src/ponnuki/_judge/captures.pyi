from collections.abc import Callable, Iterable

def judge(
    chunks: Iterable[bytes], write: Callable[[bytes], object], warn: object = None
) -> None: ...
