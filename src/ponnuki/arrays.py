"""The one place that imports NumPy, which is optional."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from numpy import int16, uint8
    from numpy.typing import NDArray


def _numpy() -> Any:
    try:
        return sys.modules.get("numpy") or __import__("numpy")
    except ImportError as error:
        raise ImportError("this call returns a NumPy array: run `pip install numpy`") from error


def empty_pairs(count: int) -> NDArray[int16]:
    """An int16 array of shape (count, 2), not yet filled."""
    pairs: NDArray[int16] = _numpy().empty((count, 2), "h")
    return pairs


def color_array(colors: bytearray, shape: tuple[int, ...]) -> NDArray[uint8]:
    """A writable uint8 array that takes over `colors`."""
    array: NDArray[uint8] = _numpy().frombuffer(colors, "B").reshape(shape)
    return array
