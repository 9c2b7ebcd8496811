"""Shows how far a bake of sectors has come."""

import itertools
import sys
from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], object]
"""Is told how many sectors are done, and how many there are. It stops the bake by raising."""


def counter(progress: Progress | None, total: int) -> Callable[[], None]:
    """Tells of the start now, and of one more sector at each call."""
    numbers = itertools.count()

    def count() -> None:
        if progress is not None:
            progress(next(numbers), total)

    count()
    return count


def show_progress(done: int, total: int) -> None:
    """Writes to standard error: one line that changes on a terminal, or else one for each tenth."""
    if sys.stderr is None:
        return
    line = f"Baking sectors: {done} of {total}"
    if sys.stderr.isatty():
        print(line, end="\n" if done == total else "\r", file=sys.stderr, flush=True)
    elif done * 10 // total != (done - 1) * 10 // total:
        print(line, file=sys.stderr, flush=True)
