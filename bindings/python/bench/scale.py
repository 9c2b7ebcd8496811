"""Measures what a square kilometre costs in one process, in a zone server and on a cluster.

The installed package must be a release build, with the extra `dask`. Each measurement has a
process of its own. Times are processor seconds on all threads, and sizes are in MB. All are per
square kilometre, but for those that are marked with *. It needs Linux.
"""

import argparse
import multiprocessing
import re
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import underfoot as uf
from levels import LEVELS

CASES = ["town:0.25", "hills:1", "hills:0.5", "hills:0.25", "voxels:1"]
BODY = uf.Body(0.4, 1.8, step=1)

Figures = dict[str, float]


@dataclass
class Case:
    level: str
    cell: float
    side: int
    sector: int
    folder: Path

    def cut(self) -> uf.Cut:
        return uf.cut(LEVELS[self.level](self.side), sector_size=self.sector, cell=self.cell)


def memory(kind: str = "VmRSS") -> float:
    found = re.search(rf"{kind}:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6


def cost(name: str, work: Callable[[], object]) -> Figures:
    """The time that some work takes, and how much the process grows by it."""
    before, began = memory(), time.process_time()
    work()
    return {f"{name}, s": time.process_time() - began, f"{name}, MB": memory() - before}


def one_process(case: Case) -> Figures:
    before, worlds = memory(), []
    scene = LEVELS[case.level](case.side)
    figures = cost("bake", lambda: worlds.append(uf.World(scene, cell=case.cell)))
    figures["bake, MB"] = memory() - before
    return figures | cost("prepare", lambda: worlds[0].prepare(BODY))


def local_sectors(case: Case) -> Figures:
    before, path, cut = memory(), case.folder / "here/level.geomap", case.cut()
    path.parent.mkdir()
    figures = {}
    for name in "bake sectors, s", "skip them all, s":
        began = time.process_time()
        uf.bake_sectors(path, cut, progress=None)
        figures[name] = time.process_time() - began
    figures["bake sectors, peak MB"] = memory("VmHWM") - before
    return figures | {"files, MB": sum(it.stat().st_size for it in path.parent.iterdir()) / 1e6}


def zone(case: Case) -> Figures:
    """A server that loads the 4 x 4 sectors in the middle."""
    sectors = uf.Sectors(case.folder / "here/level.geomap")
    world, middle = sectors.unloaded_world(), (case.side / 2, 0, case.side / 2)
    figures = cost("zone: load", lambda: sectors.keep_near(world, middle, 1.5 * case.sector, 1e9))
    figures |= cost("zone: prepare", lambda: world.prepare(BODY))
    loaded = sum(sector.is_loaded for sector in world.sectors()) * case.sector**2
    return {name: value * case.side**2 / loaded for name, value in figures.items()}


def cluster(case: Case) -> Figures:
    from distributed import Client
    from underfoot.dask import _local_cluster, bake_sectors

    path, cut = case.folder / "there/level.geomap", case.cut()
    path.parent.mkdir()
    with _local_cluster(2) as workers, Client(workers) as client:

        def times() -> tuple[float, float]:
            return time.process_time(), sum(client.run(time.process_time).values())

        before = times()
        bake_sectors(path, cut, client, progress=None)
        after, peak = times(), max(client.run(memory, "VmHWM").values())
    for file in path.parent.iterdir():
        assert file.read_bytes() == (case.folder / "here" / file.name).read_bytes(), file
    steps = uf._native.SectorBake(case.folder / "unwritten.geomap", cut)
    return {
        "cluster: workers, s": after[1] - before[1],
        "cluster: driver, s": after[0] - before[0],
        "cluster: sent, MB": sum(len(steps.wanted(it.name) or b"") for it in cut.sectors()) / 1e6,
        "cluster: worker's peak, MB *": peak,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, metavar="LEVEL:CELL")
    parser.add_argument(
        "--side", type=int, default=1024, help="in metres: an even number of sectors"
    )
    parser.add_argument("--sector-size", type=int, default=128)
    args = parser.parse_args()
    rows: dict[str, list[float]] = {}
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        for level, cell in (case.split(":") for case in args.cases):
            with tempfile.TemporaryDirectory() as folder:
                case = Case(level, float(cell), args.side, args.sector_size, Path(folder))
                for measure in one_process, local_sectors, zone, cluster:
                    for name, value in pool.submit(measure, case).result().items():
                        area = 1 if name.endswith("*") else args.side**2 / 1e6
                        rows.setdefault(name, []).append(value / area)
    print(f"{'':30}" + "".join(f"{case:>12}" for case in args.cases))
    for name, values in rows.items():
        print(f"{name:30}" + "".join(f"{value:12.2f}" for value in values))


if __name__ == "__main__":
    main()
