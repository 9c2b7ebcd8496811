"""Each batch against the same questions asked one at a time, whatever the arrays' layout."""

import numpy as np
import pytest
import underfoot as uf
from numpy.testing import assert_array_equal

NOWHERE = (np.nan,) * 3
WIDE = uf.Walk(uf.Body(0.6, 2), partial=True)


def unaligned(array):
    moved = np.frombuffer(bytearray(array.nbytes + 1), array.dtype, offset=1).reshape(array.shape)
    moved[:] = array
    return moved


LAYOUTS = {
    "float64": lambda array: array.astype(np.float64),
    "fortran": np.asfortranarray,
    "every other row": lambda array: array.repeat(2, axis=0)[::2],
    "some columns": lambda array: np.hstack([array, array])[:, :3],
    "backward": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "other byte order": lambda array: array.astype(array.dtype.newbyteorder()),
    "unaligned": unaligned,
    "read only": lambda array: np.frombuffer(array.tobytes(), array.dtype).reshape(-1, 3),
    "lists": np.ndarray.tolist,
    "nothing masked": np.ma.array,
}


def assert_hits(hits, expected):
    assert any(expected)
    assert not all(expected)
    assert hits.found.tolist() == [hit is not None for hit in expected]
    assert_array_equal(hits.points, [hit.point if hit else NOWHERE for hit in expected])
    assert_array_equal(hits.normals, [hit.normal if hit else NOWHERE for hit in expected])
    assert_array_equal(hits.distances, [hit.distance if hit else np.inf for hit in expected])
    assert_array_equal(hits.props, [hit.prop if hit else 0 for hit in expected])


@pytest.mark.parametrize("parallel", [False, True])
def test_rays_and_sight(yard, points, parallel):
    (starts, ends), pairs = points, list(zip(*points, strict=True))
    seen = yard.lines_of_sight(starts, ends, parallel=parallel)
    assert seen.tolist() == [yard.line_of_sight(*pair) for pair in pairs]
    assert 0 < seen.sum() < len(seen)
    past_wall = uf.Filter(ignore=[yard.prop_named("wall")])
    assert yard.lines_of_sight(starts, ends, past_wall, parallel=parallel).all()
    hits = yard.raycast_many(starts, ends - starts, 9, past_wall, parallel=parallel)
    assert_hits(hits, [yard.raycast(a, b - a, 9, past_wall) for a, b in pairs])
    hits = yard.ground_below_many(starts, past_wall, parallel=parallel)
    assert_hits(hits, [yard.ground_below(at, past_wall) for at in starts])


@pytest.mark.parametrize("parallel", [False, True])
@pytest.mark.parametrize("walk", [None, WIDE])
def test_walking(yard, points, walk, parallel):
    (starts, ends), pairs = points, list(zip(*points, strict=True))
    stands = yard.walkable_many(starts, walk, parallel=parallel)
    assert stands.tolist() == [yard.walkable(at, walk) for at in starts]
    settled = yard.settle_many(starts, walk, parallel=parallel)
    assert_array_equal(settled, [yard.settle(at, walk) or NOWHERE for at in starts])
    statuses = yard.reachable_many(starts, ends, walk, parallel=parallel)
    assert statuses.tolist() == [yard.reachable(*pair, walk) for pair in pairs]
    assert len(set(statuses)) == 4
    assert_array_equal(statuses.astype(bool), statuses == uf.Status.COMPLETE)

    moves = yard.moves_along_ground(starts, ends, walk, parallel=parallel)
    expected = [yard.move_along_ground(*pair, walk) for pair in pairs]
    assert moves.statuses.tolist() == [move.status for move in expected]
    assert_array_equal(moves.positions, [move.position or NOWHERE for move in expected])

    paths = yard.paths(starts, ends, walk, parallel=parallel)
    for item, pair in enumerate(pairs):
        path = yard.path(*pair, walk)
        assert paths.statuses[item] is path.status
        assert_array_equal(paths.points_of(item), path.points)
        assert_array_equal(paths.points_of(item - len(pairs)), path.points)
        measures = (path.length, path.cost) if len(path.points) else np.nan
        assert_array_equal((paths.lengths[item], paths.costs[item]), measures)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_gives_the_same_answers(yard, points, layout):
    starts, ends = points
    assert_array_equal(
        yard.moves_along_ground(layout(starts), layout(ends)).positions,
        yard.moves_along_ground(starts, ends).positions,
    )
    triangles = np.arange(len(starts), dtype=np.uint32).reshape(-1, 3)
    assert uf.Mesh(layout(starts), triangles) == uf.Mesh(starts, triangles)
    assert yard.ground_below(layout(starts)[7]) == yard.ground_below(starts[7].tolist())


def test_a_lone_point_stands_for_every_row(yard, points):
    eye, targets = (2, 1, 2), points[0]
    expected = [yard.line_of_sight(eye, target) for target in targets]
    assert yard.lines_of_sight(eye, targets).tolist() == expected
    assert yard.lines_of_sight(targets, np.array(eye)).tolist() == expected
    assert yard.lines_of_sight(np.broadcast_to(eye, targets.shape), targets).tolist() == expected


@pytest.mark.parametrize("nothing", [[], np.empty((0, 3))])
def test_an_empty_batch_has_empty_answers(yard, nothing):
    assert yard.lines_of_sight((0, 1, 0), nothing).shape == (0,)
    assert yard.raycast_many(nothing, nothing).points.shape == (0, 3)
    assert yard.reachable_many(nothing, nothing).shape == (0,)
    assert yard.paths(nothing, nothing).offsets.tolist() == [0]


@pytest.mark.parametrize(
    ("starts", "error", "message"),
    [
        (np.zeros((3, 4)), uf.InvalidInputError, r"starts .* shape \(n, 3\) .* not \(3, 4\)"),
        (np.zeros((4, 2)), uf.InvalidInputError, "shape"),
        (np.zeros(12), uf.InvalidInputError, "shape"),
        (np.zeros((2, 2, 3)), uf.InvalidInputError, "shape"),
        (np.zeros((1, 3)), uf.InvalidInputError, "1 starts but 4 ends"),
        (np.zeros((5, 3)), uf.InvalidInputError, "5 starts but 4 ends"),
        ([(0, 0, 0), (0, 0)], uf.InvalidInputError, "different lengths"),
        (np.ma.masked_equal(np.eye(4, 3), 1), uf.InvalidInputError, "masked"),
        (list(np.ma.masked_equal(np.eye(4, 3), 1)), uf.InvalidInputError, "masked"),
        (np.full((4, 3), 1e300), uf.InvalidInputError, "item 0"),
        (np.zeros((4, 3), complex), TypeError, "must hold numbers, not complex"),
        (np.zeros((4, 3), bool), TypeError, "not bool"),
        (np.zeros((4, 3), object), TypeError, "not object"),
        (np.zeros((4, 3), "datetime64[s]"), TypeError, "not datetime"),
        (np.full((4, 3), "1"), TypeError, "must hold numbers"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_the_wrong_array_is_refused(yard, starts, error, message):
    for batch in yard.lines_of_sight, yard.moves_along_ground:
        with pytest.raises(error, match=message):
            batch(starts, np.ones((4, 3)))


@pytest.mark.parametrize("parallel", [False, True])
def test_an_error_names_the_first_bad_item_of_the_whole_batch(yard, parallel):
    starts = np.full((3000, 3), 0.5)
    starts[[2345, 2346, 2999], 1] = np.nan
    batches = "lines_of_sight raycast_many reachable_many moves_along_ground paths"
    for batch in batches.split():
        with pytest.raises(uf.InvalidInputError, match=r"^item 2345: "):
            getattr(yard, batch)(starts, (1, 0.5, 1), parallel=parallel)
