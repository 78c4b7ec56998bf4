"""The one place that imports NumPy, which is optional."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from numpy import int16, uint8
    from numpy.typing import NDArray


def _require_numpy() -> None:
    try:
        __import__("numpy")
    except ImportError as error:
        raise ImportError("this call returns a NumPy array: run `pip install numpy`") from error


def empty_pairs(count: int) -> NDArray[int16]:
    """An int16 array of shape (count, 2), not yet filled."""
    _require_numpy()
    import numpy

    return numpy.empty((count, 2), numpy.int16)


def color_array(colors: bytearray, shape: tuple[int, ...]) -> NDArray[uint8]:
    """A writable uint8 array that takes over `colors`."""
    _require_numpy()
    import numpy

    return numpy.frombuffer(colors, numpy.uint8).reshape(shape)
