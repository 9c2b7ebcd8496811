"""Voxels, cells, the nearby index and crowds."""

import numpy as np
import pytest
import underfoot as uf
from numpy.testing import assert_array_equal


@pytest.fixture
def voxels():
    grid = uf.VoxelGrid()
    for name in "stone", "sand":
        grid.add_block(name)
    return grid


@pytest.mark.parametrize("order", "CF")
def test_regions_are_indexed_by_x_y_z(voxels, order):
    blocks = np.array(np.random.default_rng(2).integers(0, 3, (3, 4, 5)), order=order)
    first, cells = np.array([-1, 2, 0]), uf.CellGrid((3, 4, 5))
    voxels.write_region(first, blocks)
    cells.write_region((0, 0, 0), blocks.astype(np.uint8).view(bool))
    for cell in np.ndindex(blocks.shape):
        assert voxels.get(first + cell) == blocks[cell]
        assert cells.is_walkable(cell) == (blocks[cell] == 0)
    assert_array_equal(voxels.read_region(first, (1, 5, 4)), blocks)


def test_voxels_are_placed_filled_and_copied():
    grid = uf.VoxelGrid((8, 8, 8), block_size=0.5, origin=(10, 0, 0))
    slab = grid.add_block("slab", height=0.5, color=(1, 0, 0, 1), traits=uf.Traits(layers=2))
    grid.set_many([(0, 0, 0), (1, 0, 0)], slab)
    world, earlier = uf.World(voxels=grid), grid.copy()
    grid.set((0, 0, 0), None)
    grid.fill_sphere((12.25, 2.25, 2.25), 0.1, "slab")
    assert (grid.occupied(), earlier.occupied()) == (((1, 0, 0), (4, 4, 4)), ((0, 0, 0), (1, 0, 0)))
    assert world.voxels.bounds == ((10, 0, 0), (11, 0.5, 0.5))
    assert (world.voxels.palette(), world.cell) == ({slab: "slab"}, 0.5)
    hit = world.ground_below((10.25, 1, 0.25), uf.Filter(layers=2))
    assert (hit.point[1], hit.cell, hit.prop) == (0.25, (0, 0, 0), None)


@pytest.mark.parametrize(
    ("write", "error"),
    [
        (lambda it: it.set((0.5, 0, 0), "stone"), TypeError),
        (lambda it: it.set((2**32, 0, 0), "stone"), uf.InvalidInputError),
        (lambda it: it.set((0, 0, 0), "wood"), uf.NotFoundError),
        (lambda it: it.set((0, 0, 0), 65537), uf.InvalidInputError),
        (lambda it: it.set_many(np.ones((2, 3)), 1), TypeError),
        (lambda it: it.write_region((0, 0, 0), np.full((1, 1, 1), 65537)), uf.InvalidInputError),
        (lambda it: it.write_region((0, 0, 0), [[[1, 3]]]), uf.Error),
        (lambda it: it.write_region((0, 0, 0), np.ones((2, 2), int)), uf.InvalidInputError),
        (lambda it: it.write_region((2**31 - 1, 0, 0), [[[1]], [[1]]]), uf.TooLargeError),
        (lambda it: it.read_region((-(2**31),) * 3, (2**31 - 1,) * 3), uf.TooLargeError),
        (lambda it: it.read_region((1, 0, 0), (0, 0, 0)), uf.InvalidInputError),
    ],
)
def test_a_refused_write_leaves_the_voxels_alone(voxels, write, error):
    with pytest.raises(error):
        write(voxels)
    assert voxels.solid_count == 0


def test_cell_searches():
    grid, eight = uf.CellGrid((5, 1, 3)), uf.Moves("eight")
    grid.fill_box((2, 0, 0), (2, 0, 1), True)
    start, goal = (0, 0, 0), (4, 0, 0)
    assert grid.path(start, goal, uf.Moves("four")).cost == 8
    cutting = grid.path(start, goal, uf.Moves("eight", cut_corners=True, corners_only=True))
    assert cutting.cells.tolist() == [[0, 0, 0], [2, 0, 2], [4, 0, 0]]
    assert not grid.path(start, goal, uf.Moves("eight", blocked=[(2, 0, 2)]))
    assert (
        grid.path(start, (3, 0, 0), uf.Moves("four", size=(2, 1, 2), partial=True)).status
        == "partial"
    )
    assert grid.path(start, goal, uf.Moves("four", budget=1)).status == "budget_spent"
    assert grid.reachable(start, goal, eight)
    within = grid.range(start, 1.5, eight)
    assert within.costs.tolist() == pytest.approx([0, 1, 1, 2**0.5])
    assert within.cells[-1].tolist() == [1, 0, 1]
    seen = {tuple(cell) for cell in grid.field_of_view(start, 9).tolist()}
    assert seen == {cell for cell in np.ndindex(grid.size) if grid.line_of_sight(start, cell)}


def test_a_world_of_cells_is_changed_by_an_edit():
    world = uf.World(cells=uf.CellGrid((5, 1, 1)))
    assert world.path((0.5, 0, 0.5), (4.5, 0, 0.5))
    with world.edit() as edit:
        edit.cells.set_blocked((2, 0, 0), True)
    assert not world.path((0.5, 0, 0.5), (4.5, 0, 0.5))
    assert not world.cells.is_walkable((2, 0, 0))


def test_the_index_agrees_with_a_scan():
    rng, index = np.random.default_rng(3), uf.Nearby()
    ids = index.insert_all(np.zeros((200, 2, 3)), layers=2)
    lows = rng.integers(0, 30, (200, 3))
    index.update_all(ids, np.asfortranarray(np.stack([lows, lows + 2], axis=1)))
    index.remove_all(ids[100:])
    ids, lows = ids[:100], lows[:100]
    distances = np.linalg.norm(np.clip(15, lows, lows + 2) - 15, axis=1)
    assert_array_equal(index.within((15, 15, 15), 9.5), ids[distances <= 9.5])
    assert len(index.within((15, 15, 15), 9.5, layers=1)) == 0
    assert index.nearest((15, 15, 15), 99, 9.5)[1] == pytest.approx(
        np.sort(distances[distances <= 9.5])
    )
    touching = (np.abs(lows[:, None] - lows) <= 2).all(axis=2)
    assert_array_equal(index.pairs(), ids[np.argwhere(np.triu(touching, 1))])
    assert uf.Nearby().pairs().shape == (0, 2)
    with pytest.raises(uf.InvalidInputError):
        index.update_all(ids, np.zeros((99, 2, 3)))
    with pytest.raises(TypeError, match="whole numbers"):
        index.remove_all(ids.astype(float))


def test_a_crowd_tells_who_arrived_and_lists_those_that_remain(yard):
    crowd, agent = uf.Crowd(), uf.Agent(uf.Body(0.4, 2), 4, personal_radius=0.5, squeezing=0.8)
    gone, walker, stopped = (crowd.add(yard, (2, 0, z), agent) for z in (2, 5, 8))
    crowd.remove(gone)
    crowd.set_goal(walker, (6, 0, 5))
    crowd.set_goal(stopped, (6, 0, 8))
    crowd.stop(stopped)
    events = [event for _ in range(40) for event in crowd.step(yard.snapshot(), 0.1)]
    assert events == [uf.Event(walker, "arrived", crowd.status(walker))]
    assert crowd.ids().tolist() == [walker, stopped]
    assert crowd.positions() == pytest.approx(np.array([(6, 0, 5), (2, 0, 8)]), abs=0.2)
    assert not crowd.velocities().any()
    with pytest.raises(uf.NotFoundError):
        crowd.position(gone)
