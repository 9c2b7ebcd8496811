"""Bakes a level's sectors on a Dask cluster. It needs the extra: `underfoot[dask]`."""

import math
import time
import uuid
import warnings
from asyncio import CancelledError
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

try:
    import dask.config
    from distributed import Client, Future, KilledWorker, LocalCluster, as_completed, get_client
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "baking on Dask needs the extra underfoot[dask]", name=missing.name
    ) from missing

from ._answers import Baked
from ._errors import Error, InvalidInputError
from ._native import Cut, SectorBake, bake_input
from ._options import FilePath
from ._progress import Progress, counter, show_progress

__all__ = ["ClusterError", "bake_sectors"]


class ClusterError(Error):
    """The cluster could not be reached, or could not bake a sector. What was finished is kept."""


def bake_sectors(
    path: FilePath,
    cut: Cut,
    client: Client | str | None = None,
    *,
    workers: int | None = None,
    in_flight: int | None = None,
    progress: Progress | None = show_progress,
) -> Baked:
    """Does what `underfoot.bake_sectors` does, and writes the same bytes, on a cluster.

    Only this process reads and writes files. Each task is sent one sector's geometry.

    Args:
        path: The `.geomap` to write.
        cut: The level, from `underfoot.cut` or `Space.cut`.
        client: A client, or a scheduler's address. Without it or `workers`, the current client
            is used, or else a process is started on this machine for each core.
        workers: How many processes to start on this machine.
        in_flight: The most sectors that are out at once. The default is twice the cluster's
            threads, and at least 4. A cluster that scales with its backlog wants more.
        progress: Is told how many sectors are done, and stops the bake by raising.
    """
    for name, value in ("workers", workers), ("in_flight", in_flight):
        if value is not None and value < 1:
            raise InvalidInputError(f"{name} is {value}, but must be at least 1")
    if client is not None and workers is not None:
        raise InvalidInputError("workers starts a cluster, so it cannot be given with a client")

    bake, sectors = SectorBake(path, cut), cut.sectors()
    count = counter(progress, len(sectors))

    def jobs() -> Iterator[tuple[str, bytes]]:
        for sector in sectors:
            if (job := bake.wanted(sector.name)) is None:
                count()
            else:
                yield sector.name, job

    with closing(_run(jobs(), client, workers, in_flight)) as files:
        for name, file in files:
            bake.store(name, file)
            count()
    return bake.finish()


def _run(
    jobs: Iterator[tuple[str, bytes]],
    cluster: Client | str | None,
    workers: int | None,
    in_flight: int | None,
) -> Generator[tuple[str, bytes], None, None]:
    """Gives each sector's file as it is ready. A job is drawn only when there is room for it."""
    job = next(jobs, None)
    if job is None:
        return
    with ExitStack() as stack:
        client = _connect(cluster, workers, stack)
        finished, limit = as_completed(loop=client.loop), in_flight or 4
        names: dict[Future[bytes], str] = {}
        stack.callback(lambda: [future.release() for future in names])
        counted = -math.inf
        while job or names:
            if job and not in_flight and time.monotonic() > counted + 1:
                # Workers come and go.
                with _blamed_on(job[0]):
                    threads = sum(client.nthreads().values())
                if not threads and counted == -math.inf:
                    warnings.warn("the cluster has no workers yet; waiting for one", stacklevel=3)
                limit = max(4, 2 * threads)
                counted = time.monotonic()
            while job and len(names) < limit:
                with _blamed_on(job[0]):
                    future = _submit(client, *job)
                names[future] = job[0]
                finished.add(future)
                job = next(jobs, None)
            future = next(finished)
            with _blamed_on(names[future]):
                file = future.result()
            future.release()
            yield names.pop(future), file


def _connect(cluster: Client | str | None, workers: int | None, stack: ExitStack) -> Client:
    if cluster is None and workers is None:
        with suppress(ValueError):
            cluster = get_client()
    if isinstance(cluster, Client):
        return cluster
    place = stack.enter_context(_local_cluster(workers)) if cluster is None else cluster
    try:
        client: Client = stack.enter_context(Client(place, set_as_default=False))
    except (OSError, ValueError) as cause:
        raise ClusterError(f"cannot reach the scheduler {place}: {cause}") from cause
    return client


def _submit(client: Client, name: str, job: bytes) -> "Future[bytes]":
    # The input is part of the task, and not scattered, so that it outlives any worker.
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
        key = f"underfoot-{uuid.uuid4().hex}-{name}"
        future: Future[bytes] = client.submit(bake_input, job, key=key)
    return future


@contextmanager
def _blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise type(error)(f'sector "{name}": {error}') from None
    except KilledWorker as cause:
        raise ClusterError(
            f'sector "{name}": each worker that tried it died; if they ran out of memory, '
            "choose smaller sectors or a larger cell"
        ) from cause
    except (Exception, CancelledError) as cause:
        raise ClusterError(f'sector "{name}": {type(cause).__name__}: {cause}') from cause


def _local_cluster(workers: int | None) -> LocalCluster:
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        # Ctrl-C reaches them too, and each would print a traceback. The driver stops them.
        preload=["import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)"],
        dashboard_address=None,
        # With no address of its own, the scheduler serves its HTTP routes on every interface.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
