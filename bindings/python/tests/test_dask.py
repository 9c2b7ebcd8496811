"""Bakes on a cluster of two processes, which listens on loopback only."""

import json
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import dask
import numpy as np
import psutil
import pytest
import underfoot as uf
from distributed import Client, SchedulerPlugin, WorkerPlugin
from underfoot.dask import ClusterError, _local_cluster, bake_sectors


@pytest.fixture(scope="module")
def client():
    with _local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture
def paths(tmp_path):
    """Where the bake in this process goes, and where the cluster's does."""
    for folder in "here", "there":
        (tmp_path / folder).mkdir()
    return tmp_path / "here/level.geomap", tmp_path / "there/level.geomap"


@pytest.fixture
def hills():
    """A rough sheet of 32 x 24, with voxels on it."""
    x, z = np.mgrid[0:33, 0:25]
    vertices = np.stack([x, np.random.default_rng(4).uniform(0, 0.4, x.shape), z], -1)
    corners = (x[:-1, :-1] * 25 + z[:-1, :-1]).reshape(-1, 1, 1)
    triangles = corners + np.array([(0, 1, 26), (0, 26, 25)])
    voxels = uf.VoxelGrid()
    voxels.fill_box((6, 0, 6), (18, 2, 9), voxels.add_block("stone"))
    mesh = uf.Mesh(vertices.reshape(-1, 3), triangles.reshape(-1, 3))
    return uf.Scene(props=[uf.Prop(mesh)], voxels=voxels)


def cut(level):
    return uf.cut(level, sector_size=8, cell=0.5, tile_cells=16)


class Killer(WorkerPlugin):
    """Ends the worker that starts a sector: always, or while the file `once` is there."""

    name = "killer"

    def __init__(self, sector, once=None):
        self.sector, self.once = sector, once

    def transition(self, key, start, finish, **_):
        if finish == "executing" and self.sector in key and (not self.once or self.once.exists()):
            if self.once:
                self.once.unlink()
            os._exit(1)


class Census(SchedulerPlugin):
    """Notes how many tasks are unfinished as each arrives, and the size of each."""

    name = "census"

    def update_graph(self, scheduler, *, tasks, **_):
        # A finished task's release can be overtaken by the next one's submission.
        held = [task for task in scheduler.tasks.values() if task.who_wants]
        wanted = sum(task.state != "memory" for task in held)
        for key in tasks:
            scheduler.log_event(
                "census", (wanted, len(pickle.dumps(scheduler.tasks[key].run_spec)))
            )


def test_it_gives_the_same_bytes_from_small_tasks_a_few_at_a_time(client, hills, paths, files):
    (here, there), told = paths, []
    expected = uf.bake_sectors(here, cut(hills), progress=None)
    client.register_plugin(Census())
    done = bake_sectors(
        there, cut(hills), client, in_flight=3, progress=lambda *it: told.append(it)
    )
    client.unregister_scheduler_plugin("census")
    assert (done, files(there.parent)) == (expected, files(here.parent))
    assert told == [(count, 12) for count in range(13)]
    wanted, sizes = zip(*(event for _, event in client.get_events("census")), strict=True)
    assert len(sizes) == 12
    assert max(wanted) <= 3
    whole = uf.cut(hills, sector_size=999, cell=0.5)
    assert max(sizes) < len(uf._native.SectorBake(here, whole).wanted("x0_z0")) / 3


def test_it_gives_the_same_bytes_when_a_worker_dies_midway(client, hills, paths, files, tmp_path):
    (here, there), once = paths, tmp_path / "once"
    uf.bake_sectors(here, cut(hills), progress=None)
    once.touch()
    client.register_plugin(Killer("x2_z1", once))
    bake_sectors(there, cut(hills), client.scheduler.address, progress=None)
    client.unregister_worker_plugin("killer")
    assert not once.exists()
    assert files(there.parent) == files(here.parent)


def test_a_sector_that_kills_every_worker_is_named(client, hall, paths):
    client.wait_for_workers(2)
    client.cluster.scheduler.allowed_failures = 0
    client.register_plugin(Killer("x3_z0"))
    try:
        with pytest.raises(ClusterError, match='"x3_z0": each worker that tried it died'):
            bake_sectors(paths[1], cut(hall()), client, in_flight=1, progress=None)
    finally:
        client.unregister_worker_plugin("killer")
        client.cluster.scheduler.allowed_failures = 3
    assert not paths[1].exists()
    assert len(bake_sectors(paths[1], cut(hall()), client, progress=None).skipped) == 3


def test_a_stopped_bake_leaves_the_world_whole_and_the_next_goes_on(client, hall, paths, files):
    def stop_at_five(done, _):
        if done == 5:
            raise KeyboardInterrupt

    (here, there), posts = paths, cut(hall(*range(3, 56, 8), length=56))
    bake_sectors(there, cut(hall()), client, progress=None)
    before = files(there.parent)
    with pytest.raises(KeyboardInterrupt):
        bake_sectors(there, posts, client, progress=stop_at_five)
    assert before.items() < files(there.parent).items()

    done = bake_sectors(there, posts, client, progress=None)
    assert (len(done.baked), len(done.skipped)) == (2, 5)
    assert done.removed == [there.with_name("level_x7_z0.ufw")]
    uf.bake_sectors(here, posts, progress=None)
    assert files(there.parent) == files(here.parent)


def test_only_what_changed_is_baked_and_the_current_client_does_it(
    client, hall, paths, monkeypatch
):
    monkeypatch.setattr("underfoot.dask._local_cluster", None)
    uf.bake_sectors(paths[1], cut(hall(11)), progress=None)
    assert bake_sectors(paths[1], cut(hall(11)), progress=None).baked == []
    with client.as_current():
        assert bake_sectors(paths[1], cut(hall(12)), progress=None).baked == ["x1_z0"]


def test_a_cluster_that_goes_away_is_an_error(hall, paths):
    cluster = _local_cluster(0)
    address, timer = cluster.scheduler_address, threading.Timer(1, cluster.close)
    with dask.config.set({"distributed.comm.timeouts.connect": "1s"}), Client(address) as client:
        timer.start()
        dropped = pytest.raises(ClusterError, match=r'^sector "x\d_z0"')
        with pytest.warns(UserWarning, match="no workers yet"), dropped:
            bake_sectors(paths[1], cut(hall()), client, progress=None)
        timer.join()
        with pytest.raises(ClusterError, match="cannot reach the scheduler"):
            bake_sectors(paths[1], cut(hall()), address, progress=None)


def test_the_local_cluster_listens_on_loopback_alone(client):
    client.wait_for_workers(2)
    ours = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [it for process in ours for it in process.net_connections()]
    assert {it.laddr.ip for it in sockets if it.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def run(*words):
    command = Path(sys.executable).with_name("underfoot-dask")
    return subprocess.run([command, *map(str, words)], capture_output=True, text=True, timeout=300)


def test_the_command_bakes_as_the_rust_one_does(hall, hills, paths, files, tmp_path):
    (here, there), inputs = paths, [tmp_path / "hills.glb", tmp_path / "hall.obj"]
    hills.write(inputs[0])
    hall(11).write(inputs[1])
    words = [*inputs, "--sector-size", 16, "--cell", 0.5, "--scale", 0.5, "--mirror", "X"]
    first = run(*words, "-o", there, "--workers", 1)
    assert first.stdout == f"Wrote {there}\n  2 sectors of size 16\n  2 baked and 0 unchanged\n"
    assert first.stderr.splitlines() == [f"Baking sectors: {done} of 2" for done in range(3)]
    again = run(*words, "-o", there, "--json", "--quiet")
    assert (json.loads(again.stdout)["skipped"], again.stderr) == (["x-2_z0", "x-1_z0"], "")

    if "UNDERFOOT" not in os.environ and "CI" not in os.environ:
        pytest.skip("UNDERFOOT does not name the Rust command")
    subprocess.run([os.environ["UNDERFOOT"], "bake", *map(str, words), "-o", here], check=True)
    assert files(there.parent) == files(here.parent)


def test_the_command_reports_bad_input_in_one_line(tmp_path):
    failed = run("none.png", "--heights", "-5,9", "--sector-size", 8, "-o", tmp_path / "a.geomap")
    assert failed.returncode == 1
    assert failed.stderr.startswith("error: none.png: cannot read it")
    assert failed.stderr.count("\n") == 1
