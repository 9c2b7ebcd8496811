"""Races each batch from Python against the same batch from Rust, and checks their answers.

The installed package must be a release build of this checkout. The sides take turns, and each one's
best pass counts, by its thread's processor time.
"""

import argparse
import multiprocessing
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import underfoot as uf
from levels import LEVELS
from numpy.typing import NDArray

TARGET = 1.1
# In each turn. The first finds the caches full of the other side's work.
PASSES = 3
RUST = "cargo run --quiet --release -p underfoot-python --features extension --example batches"

# The part of each batch's answer that batches.rs writes.
ANSWERS: dict[str, Callable[[Any], NDArray[Any]]] = {
    "lines_of_sight": lambda seen: seen,
    "raycast_many": lambda hits: hits.distances,
    "moves_along_ground": lambda moves: moves.positions,
    "paths": lambda paths: paths.points,
}


def questions(world: uf.World, count: int) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """Each batch's two arrays, from standable points all over the world."""
    assert world.bounds
    rng, (low, high) = np.random.default_rng(2), world.bounds

    def on_ground(points: NDArray[Any]) -> NDArray[np.float32]:
        return world.settle_many(np.nan_to_num(world.ground_below_many(points).points))

    starts = rng.uniform(low, high, (2 * count, 3))
    starts[:, 1] = high[1]
    ends = on_ground(starts + rng.uniform((-30, 0, -30), (30, 0, 30), starts.shape))
    pairs = np.stack([on_ground(starts), ends])
    feet, goals = pairs[:, np.isfinite(pairs).all(axis=(0, 2))][:, :count]
    eyes = np.float32(1.6) * np.eye(3, dtype=np.float32)[1]
    yield "lines_of_sight", np.stack([feet + eyes, goals + eyes])
    yield "raycast_many", np.stack([feet + eyes, goals - feet - eyes])
    yield "moves_along_ground", np.stack([feet, feet + (goals - feet) / 100])
    yield "paths", np.stack([feet, goals])[:, : count // 20]


def write_inputs(level: Path | str, count: int, folder: Path) -> None:
    scene = uf.read(level) if isinstance(level, Path) else LEVELS[level](256)
    world = uf.World(scene, cell=None if scene.voxels else 0.25)
    world.save(folder / "world.ufw")
    for batch, arrays in questions(world, count):
        np.hstack(list(arrays)).tofile(folder / batch)


def race(name: str, turns: int, folder: Path) -> None:
    world = uf.open(folder / "world.ufw")
    world.prepare(world.default_body)
    pipe, here = subprocess.PIPE, Path(__file__).parent
    with subprocess.Popen([*RUST.split(), folder], cwd=here, stdin=pipe, stdout=pipe) as rust:
        assert rust.stdin
        assert rust.stdout
        for batch in ANSWERS:
            pairs = np.fromfile(folder / batch, np.float32).reshape(-1, 2, 3)
            first, second = pairs[:, 0].copy(), pairs[:, 1].copy()
            ours, theirs = [], []
            for _ in range(turns):
                rust.stdin.write(f"{batch}\n".encode() * PASSES)
                rust.stdin.flush()
                theirs += [float(rust.stdout.readline()) for _ in range(PASSES)]
                for _ in range(PASSES):
                    began = time.thread_time()
                    answers = getattr(world, batch)(first, second)
                    ours.append(time.thread_time() - began)
                expected = np.fromfile(folder / "answers", np.float32)
                np.testing.assert_array_equal(ANSWERS[batch](answers).ravel(), expected)
            python, native = (min(times) / len(first) * 1e9 for times in (ours, theirs))
            verdict = "meets" if python / native <= TARGET else "MISSES"
            print(
                f"{name:14}{batch:20}{len(first):8}{native:10.0f}{python:10.0f}"
                f"{python / native:8.2f}  {verdict} {TARGET}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="levels to use in place of our own")
    parser.add_argument("--count", type=int, default=100_000, help="questions in a batch")
    parser.add_argument("--turns", type=int, default=16)
    args = parser.parse_args()
    print(
        f"{'level':14}{'batch':20}{'items':>8}{'Rust ns':>10}{'Python ns':>10}{'ratio':>8}",
        flush=True,
    )
    # Like Rust's side, ours starts in a new process with only the files.
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        for level in args.files or LEVELS:
            write_inputs(level, args.count, Path(folder))
            pool.submit(race, Path(level).name, args.turns, Path(folder)).result()


if __name__ == "__main__":
    main()
