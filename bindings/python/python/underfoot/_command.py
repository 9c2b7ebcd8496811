"""`underfoot-dask`: what `underfoot bake --sector-size` does, on a Dask cluster."""

import argparse
import json
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from . import Baked, Cut, Error, __version__, cut, show_progress


def _heights(text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError("it must be 2 numbers with a comma between them") from None
    return low, high


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="underfoot-dask",
        description="Bakes a level's sectors on a Dask cluster, and writes their manifest. "
        "Sectors that have not changed are skipped, and a bake that was stopped goes on.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="the files of the level")
    add("-o", "--output", type=Path, required=True, help="the .geomap to write")
    add("--sector-size", type=float, required=True, metavar="S", help="in world units")
    add("--json", action="store_true", help="print the result as JSON")
    add("--quiet", action="store_true", help="show no progress")
    add("--version", action="version", version=f"%(prog)s {__version__}")

    cluster = parser.add_argument_group("the cluster (by default, a process for each core)")
    add = cluster.add_mutually_exclusive_group().add_argument
    add("--scheduler", metavar="ADDRESS", help="an existing one, such as tcp://HOST:8786")
    add("--workers", type=int, metavar="N", help="start so many processes on this machine")
    cluster.add_argument("--in-flight", type=int, metavar="N", help="the most sectors out at once")

    add = parser.add_argument_group("reading, as for `underfoot bake`").add_argument
    add("--cell", type=float, metavar="W", help="the width of a bake cell")
    add("--cell-height", type=float, metavar="H", help="the bake closes gaps thinner than this")
    add("--scale", type=float, metavar="S", help="multiply every length")
    add("--up", type=str.lower, choices=["y", "z"], help="the file's up axis")
    add("--mirror", type=str.lower, choices=["x", "z"], help="negate an axis")
    add("--block", type=float, metavar="S", help="the size of a voxel or a pixel")
    add("--heights", type=_heights, metavar="LOW,HIGH", help="read a PNG as a heightmap")
    add("--skip", action="append", metavar="NAME-PATTERN", help="leave out these parts")
    add("--opaque", action="store_const", const=True, help="make every voxel an opaque cube")
    add("--surface", type=Path, metavar="FILE", help="what the words of a map document are")
    return parser


def _parse(words: Sequence[str]) -> argparse.Namespace:
    # argparse would take the "-5,40" of "--heights -5,40" for a flag.
    rest = iter(words)
    joined = [f"{word}={next(rest, '')}" if word == "--heights" else word for word in rest]
    return _parser().parse_args(joined)


def _cut(args: argparse.Namespace) -> Cut:
    return cut(
        *args.inputs,
        sector_size=args.sector_size,
        cell=args.cell,
        cell_height=args.cell_height,
        scale=args.scale,
        up=args.up,
        mirror=args.mirror,
        block_size=args.block,
        heights=args.heights,
        skip=args.skip,
        opaque=args.opaque,
        surface=args.surface,
    )


def _report(args: argparse.Namespace, plan: Cut, done: Baked) -> str:
    if args.json:
        facts = {"baked": done.baked, "skipped": done.skipped, "removed": done.removed}
        return json.dumps(
            {"file": args.output, "sector_size": plan.sector_size} | facts, default=str
        )
    total = len(plan.sectors())
    lines = [
        f"Wrote {args.output}",
        f"  {total} sector{'s' * (total != 1)} of size {plan.sector_size:g}",
        f"  {len(done.baked)} baked and {len(done.skipped)} unchanged",
    ]
    return "\n".join(lines + [f"  removed {file}" for file in done.removed])


def _tell(level: str, message: object) -> None:
    print(f"{level}: {message}", file=sys.stderr)


def main(words: Sequence[str] | None = None) -> int:
    """Runs the command, and gives its exit status."""
    args = _parse(sys.argv[1:] if words is None else words)
    try:
        from .dask import bake_sectors

        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            plan = _cut(args)
        for warning in caught:
            _tell("warning", warning.message)
        done = bake_sectors(
            args.output,
            plan,
            args.scheduler,
            workers=args.workers,
            in_flight=args.in_flight,
            progress=None if args.quiet else show_progress,
        )
    except (Error, ModuleNotFoundError) as error:
        _tell("error", error)
        if args.json:
            print(json.dumps({"error": str(error)}))
        return 1
    except KeyboardInterrupt:
        _tell("stopped", "the earlier world is whole, and the same command goes on from here")
        return 130
    for file in done.stale:
        _tell("warning", f"{file}: it is named like a sector, but is not one of this level's")
    print(_report(args, plan, done))
    return 0
