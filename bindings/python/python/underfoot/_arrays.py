"""Turns what users pass into arrays that the native module can read in place."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InvalidInputError

# What each kind of array is called, and the kinds that it may be made from.
_KINDS = {
    "f": ("numbers", "fiu"),
    "i": ("whole numbers", "iu"),
    "u": ("whole numbers", "iu"),
    "b": ("booleans", "b"),
}


def checked(
    value: ArrayLike, name: str, dtype: np.dtype[Any], shapes: list[list[int | None]]
) -> NDArray[Any]:
    """`value` in C order, aligned and of `dtype`, if it has one of the shapes.

    In a shape, None is any length.
    """
    parts = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(part, np.ma.MaskedArray) and np.ma.is_masked(part) for part in parts):
        raise InvalidInputError(f"{name} has masked items; fill them or leave them out")
    try:
        array = np.asarray(value)
    except ValueError:
        raise InvalidInputError(f"{name} has rows of different lengths") from None

    called, kinds = _KINDS[dtype.kind]
    if array.shape == (0,) and shapes[0][0] is None:
        # An empty list has neither a type nor a width.
        return np.empty([length or 0 for length in shapes[0]], dtype)
    if array.dtype.kind not in kinds:
        found = type(value).__name__ if array.ndim == 0 else array.dtype
        raise TypeError(f"{name} must hold {called}, not {found}")
    if not any(_fits(array.shape, shape) for shape in shapes):
        wanted = " or ".join(str(tuple(shape)).replace("None", "n") for shape in shapes)
        raise InvalidInputError(f"{name} must have the shape {wanted}, not {array.shape}")

    if dtype.kind in "iu" and array.size and not np.can_cast(array.dtype, dtype):
        limits = np.iinfo(dtype)
        for extreme in int(array.min()), int(array.max()):
            if not limits.min <= extreme <= limits.max:
                raise InvalidInputError(
                    f"{name} holds {extreme}, but must be from {limits.min} to {limits.max}"
                )
    # What is too large becomes infinite, and the library then names the item.
    with np.errstate(over="ignore"):
        return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])


def _fits(found: tuple[int, ...], shape: list[int | None]) -> bool:
    return len(found) == len(shape) and all(
        wanted in (None, length) for length, wanted in zip(found, shape, strict=True)
    )
