"""Bakes a level's sectors in this process."""

from ._answers import Baked
from ._native import Cut, SectorBake
from ._options import FilePath
from ._progress import Progress, counter, show_progress


def bake_sectors(path: FilePath, cut: Cut, *, progress: Progress | None = show_progress) -> Baked:
    """Writes a `.geomap` at `path` and a `.ufw` beside it for each sector, on every core.

    Sectors that have not changed are skipped. A bake that is stopped leaves the earlier world
    whole, and the next one goes on from there.
    """
    bake, sectors = SectorBake(path, cut), cut.sectors()
    count = counter(progress, len(sectors))
    for sector in sectors:
        bake.bake_here(sector.name)
        count()
    return bake.finish()
