"""Threads, signals and forks."""

import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
import underfoot as uf

CRATE = uf.Prop(uf.Aabb((3, 0, 3), (4, 1, 4)))
unix = pytest.mark.skipif(sys.platform == "win32", reason="it has no timers or forks")


@pytest.mark.parametrize("work", ["batch", "bake"])
def test_other_threads_run_during_long_calls(yard, points, work):
    starts, ends = np.tile(points, (1, 5, 1))
    props, woken, has_run = yard.props().values(), threading.Event(), []
    other = threading.Thread(target=lambda: (woken.wait(), has_run.append(True)))
    other.start()
    interval = sys.getswitchinterval()
    # Python itself now never hands the lock over.
    sys.setswitchinterval(1e3)
    try:
        woken.set()
        for _ in range(200):
            if not has_run:
                yard.paths(starts, ends) if work == "batch" else uf.World(props=props, cell=0.25)
        assert has_run
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_a_batch_sees_one_version_while_another_thread_edits(yard):
    def flicker():
        for _ in range(20):
            with yard.edit() as edit:
                crate = edit.add(CRATE)
            with yard.edit() as edit:
                edit.remove(crate)

    ends = np.tile((6, 0.5, 3.5), (1000, 1))
    with ThreadPoolExecutor() as pool:
        editing = pool.submit(flicker)
        while not editing.done():
            assert len(set(yard.lines_of_sight((1, 0.5, 3.5), ends))) == 1
        editing.result()


def test_threads_take_turns_at_one_edit():
    world = uf.World()
    with world.edit() as edit, ThreadPoolExecutor(4) as pool:
        edit.voxels.add_block("stone")
        list(pool.map(lambda x: edit.voxels.fill_box((x, 0, 0), (x, 9, 9), "stone"), range(40)))
        ids = set(pool.map(edit.add, [CRATE] * 40))
    assert world.voxels.solid_count == 4000
    assert world.props().keys() == ids
    assert len(ids) == 40


def test_a_write_that_races_the_end_of_an_edit_is_applied_or_refused():
    world, written, has_begun = uf.World(), [], threading.Event()

    def write(voxels):
        with suppress(uf.InvalidInputError):
            while True:
                voxels.fill_box((len(written), 0, 0), (len(written), 0, 0), "stone")
                written.append(True)
                has_begun.set()

    with ThreadPoolExecutor() as pool:
        with world.edit() as edit:
            edit.voxels.add_block("stone")
            writing = pool.submit(write, edit.voxels)
            assert has_begun.wait(60)
        writing.result()
    assert world.voxels.solid_count == len(written)


def test_threads_take_turns_at_an_index_and_a_crowd(yard):
    index, crowd = uf.Nearby(), uf.Crowd()

    def work(n):
        index.insert_all(np.full((10, 2, 3), n))
        crowd.add(yard, (1 + n / 4, 0, 8), uf.Agent(yard.default_body, 1))
        crowd.step(yard, 0.05, parallel=True)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(20)))
    assert (len(index), len(crowd)) == (200, 20)


@unix
def test_a_signal_stops_a_batch_before_its_end(yard):
    def interrupt(*_):
        raise KeyboardInterrupt

    # Were it to reach its end, the error would be another.
    starts = np.tile(np.float32([2, 0, 2]), (3_000_000, 1))
    starts[-1] = np.nan
    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt) as raised:
            yard.paths(starts, (18, 0, 2))
        assert raised.value.__context__ is None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@unix
def test_a_signal_handler_is_refused_the_world_that_is_being_edited():
    world = uf.World(cell=0.05)
    empty = world.snapshot()
    before = signal.signal(signal.SIGALRM, lambda *_: world.restore(empty))

    def edit_at_length():
        with world.edit() as edit:
            edit.add(uf.Prop(uf.Mesh([(0, 0, 0), (0, 0, 300), (300, 9, 0)], [(0, 1, 2)])))
            signal.setitimer(signal.ITIMER_REAL, 0.05)

    try:
        with pytest.raises(uf.InvalidInputError, match="a signal handler cannot wait"):
            edit_at_length()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert world.version == 0


def bake_and_ask(world, starts, ends):
    again = uf.World(props=world.props().values(), cell=world.cell)
    return again.paths(starts, ends, parallel=True)


@unix
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_fork_works_without_the_threads_that_its_parent_had(yard, points):
    expected = bake_and_ask(yard, *points)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        paths = pool.apply_async(bake_and_ask, (yard, *points)).get(60)
    np.testing.assert_array_equal(paths.points, expected.points)
