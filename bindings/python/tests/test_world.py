"""Queries, edits and pickles, with each option shown to reach the library."""

import copy
import pickle
from dataclasses import replace

import numpy as np
import pytest
import underfoot as uf
from underfoot import Status
from underfoot._native import SectorBake

WEST, EAST, ISLET = (2, 0, 2), (18, 0, 2), (25, 0, 5)
BODY = uf.Body(0.5, 2)
DOOR = uf.Prop(uf.Aabb((9, 0, 7), (10, 3, 10)), name="door")


def test_only_success_is_true(yard):
    assert [status for status in Status if status] == ["complete"]
    assert yard.path(WEST, EAST)
    assert not yard.path(WEST, ISLET)
    assert not yard.reachable(WEST, ISLET)
    assert yard.straight_walk(WEST, EAST) is Status.BLOCKED


def test_a_body_has_the_defaults_of_the_library(yard):
    assert yard.default_body == uf.Body(np.float32(0.3), np.float32(1.8))


def test_places_to_stand(yard):
    refusal = yard.path((2, 5, 2), EAST).refusal
    assert refusal == yard.why_not((2, 5, 2)) == uf.Refusal("in_air", "in the air, ground 5 below")
    assert yard.settle((2, 5, 2), uf.Walk(BODY, settle=uf.Settle(0, 0, 6))) == WEST
    assert yard.nearest_standable((2, 5, 2), 6) == WEST
    assert yard.nearest_floor((2, -0.1, 2)).point == WEST
    assert yard.walkable(yard.random_point(WEST, 3, seed=7))
    assert [island.plan_area > 50 for island in yard.islands(BODY)] == [True, False, False]
    assert yard.bounds == ((0, -1, 0), (27, 3, 10))


def test_goals_and_walks(yard):
    assert yard.path(WEST, uf.NearestOf([EAST, ISLET, (4, 0, 2)])).goal_index == 2
    assert yard.path(WEST, uf.Within((8, 0, 2), 2)).length == pytest.approx(4, abs=0.1)
    assert yard.path(WEST, ISLET, uf.Walk(BODY, partial=True)).status is Status.PARTIAL
    assert yard.path(WEST, EAST, uf.Walk(BODY, budget=1)).status is Status.BUDGET_SPENT
    exact = yard.path(WEST, EAST, uf.Walk(BODY, search="exact"))
    assert 16 < exact.length <= yard.path(WEST, EAST, BODY).length
    assert yard.follow_ground(exact).length == pytest.approx(exact.length)
    assert "jump" in [it.kind for it in yard.path(EAST, ISLET, replace(BODY, jump=4)).segments()]
    assert yard.path((9.5, 3, 3), WEST, uf.Body(0.3, 2, drop=3))


def test_paint(yard):
    everywhere, goal = ((0, -1, 0), (20, 1, 10)), (6, 0, 2)
    with yard.edit() as edit:
        edit.define_area(3, "mud", 2)
        edit.paint_area(everywhere, 3)
        edit.paint_cost(everywhere, 5)
    assert yard.path(WEST, goal).cost == pytest.approx(40)
    assert yard.path(WEST, goal, uf.Walk(BODY, costs={3: 4})).cost == pytest.approx(80)
    assert yard.why_not(WEST, uf.Walk(BODY, forbid={3})).name == "forbidden"


def test_links(yard):
    flier = replace(BODY, flags=2)
    with yard.edit() as edit:
        link = edit.add_link(uf.Link(EAST, ISLET, cost=1, flags=2, tag="teleport"))
    path = yard.path(EAST, ISLET, flier)
    assert (path.cost, path.segments()) == (1, [uf.Segment("link", EAST, ISLET, link)])
    assert not yard.path(EAST, ISLET, BODY)
    assert not yard.path(ISLET, EAST, flier)
    with yard.edit() as edit:
        edit.set_link_enabled(link, False)
    assert not yard.is_valid(path)
    with yard.edit() as edit:
        edit.remove_link(link)
        edit.add_link(uf.Link(EAST, ISLET, two_way=True))
    assert yard.path(ISLET, EAST, BODY)


def test_props_and_filters(yard):
    traits = uf.Traits(stops_sight=False, layers=4, area=9)
    pane = uf.Prop(uf.Aabb((4, 0, 0), (5, 2, 4)), traits=traits, name="pane", kinematic=True)
    with yard.edit() as edit:
        made = edit.add(pane)
    assert yard.prop(made) == pane

    def met(**options):
        return yard.raycast((2, 1, 2), (1, 0, 0), filter=uf.Filter(**options)).prop

    assert met() == met(stopping="bodies") == met(layers=4) == made
    walls = met(stopping="sight"), met(layers=1), met(ignore=[made]), met(ignore_kinematic=True)
    assert set(walls) == {yard.prop_named("wall")}
    with yard.edit() as edit:
        edit.replace(made, replace(pane, name="moved"))
        edit.place(made, uf.Transform.translation((1, 0, 0)))
    assert yard.raycast((2, 1, 2), (1, 0, 0)).distance == 3
    assert yard.prop_named("moved") == made


def test_a_matrix_is_read_as_numpy_writes_it():
    placed = uf.Transform.scale((2, 2, 2)).then(uf.Transform.rotation((0, 1, 0, 1)))
    placed = placed.then(uf.Transform.translation((1, 2, 3)))
    assert placed.apply((1, 0, 0)) == pytest.approx((1, 2, 1))
    assert placed.matrix() @ (1, 0, 0, 1) == pytest.approx((1, 2, 1, 1))
    assert uf.Transform(np.asfortranarray(placed.matrix())) == placed
    with pytest.raises(uf.InvalidInputError, match="transposed"):
        uf.Transform(placed.matrix().T)


def test_an_edit_is_seen_at_its_end_and_never_by_a_snapshot(yard):
    before, fork, path = yard.snapshot(), yard.fork(), yard.path(WEST, EAST)
    yard.prepare(BODY)
    with yard.edit() as edit:
        door = edit.add(DOOR)
        assert yard.path(WEST, EAST)
    assert (edit.changes.added, yard.version) == ([door], 1)
    assert edit.changes.affects(path)
    assert [bool(it.path(WEST, EAST, BODY)) for it in (yard, before, fork)] == [False, True, True]
    yard.unprepare(BODY)
    yard.restore(before)
    assert yard.is_valid(path)


def test_an_edit_that_raises_changes_nothing_and_its_ids_stay_unused(yard):
    before = yard.to_bytes()
    with pytest.raises(ZeroDivisionError), yard.edit() as edit:
        (lost := edit.add(DOOR)) / 0
    assert yard.to_bytes() == before
    with pytest.raises(uf.InvalidInputError, match="not been applied"):
        _ = edit.changes
    with yard.edit() as edit:
        assert edit.add(DOOR) != lost
    with pytest.raises(uf.NotFoundError):
        yard.prop(lost)


def test_an_abandoned_id_stays_unused_when_another_edit_was_open(yard):
    with yard.edit(), pytest.raises(ZeroDivisionError), yard.edit() as inner:
        (lost := inner.add(DOOR)) / 0
    with yard.edit() as edit:
        assert edit.add(DOOR) != lost


def test_an_edit_works_only_in_its_block(yard):
    with pytest.raises(uf.InvalidInputError, match="inside `with"):
        yard.edit().add(DOOR)
    with yard.edit() as edit:
        voxels = edit.voxels
    for late in lambda: edit.add(DOOR), lambda: voxels.get((0, 0, 0)), voxels.copy:
        with pytest.raises(uf.InvalidInputError, match="has ended"):
            late()
    with pytest.raises(uf.InvalidInputError, match="only once"), edit:
        pass
    assert edit.changes.added == []


def test_of_two_edits_that_overlap_the_later_to_end_is_refused(yard):
    with (
        pytest.raises(uf.InvalidInputError, match="has changed"),
        yard.edit(),
        yard.edit() as inner,
    ):
        inner.add(DOOR)
    assert (yard.version, len(yard.props())) == (1, 4)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_worlds_and_values_pickle(yard, clone):
    for space in yard, yard.snapshot():
        assert type(clone(space)) is type(space)
        assert clone(space).to_bytes() == yard.to_bytes()
    with clone(yard).edit() as edit:
        edit.add(DOOR)
    assert yard.path(WEST, EAST)
    mesh = uf.Prop(uf.Mesh(np.eye(3), [(0, 1, 2)]), transform=uf.Transform.turn(30))
    for value in mesh, uf.Walk(BODY, costs={1: 2}), yard.ground_below(WEST), Status.PARTIAL:
        assert clone(value) == value
    assert clone(uf.IoError("no")).args == ("no",)

    small = clone(uf.World(cell=0.25, memory_limit=1000).fork())
    with pytest.raises(uf.TooLargeError), small.edit() as edit:
        edit.add(uf.Prop(uf.Aabb((0, 0, 0), (99, 1, 99))))


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda it: it.path((0, 0), EAST), ValueError, r"shape \(3,\), not \(2,\)"),
        (lambda it: it.path("abc", EAST), TypeError, "not str"),
        (lambda it: it.path({1, 2, 3}, EAST), TypeError, "not set"),
        (lambda it: it.path(WEST, [EAST, EAST]), ValueError, "goal must have the shape"),
        (lambda it: it.path(WEST, (1j, 0, 0)), TypeError, "complex"),
        (lambda it: it.path(WEST, (np.nan, 0, 0)), uf.InvalidInputError, "goal"),
        (lambda it: it.path(WEST, EAST, 0.5), TypeError, "a Body or a Walk, not float"),
        (lambda it: it.path(WEST, EAST, uf.Body(-1, 2)), uf.InvalidInputError, "radius"),
        (lambda it: it.path(WEST, EAST, uf.Body("1", 2)), TypeError, "radius must be a number"),
        (lambda it: it.path(WEST, EAST, uf.Walk(BODY, search="best")), ValueError, "one of"),
        (lambda it: it.path(WEST, EAST, uf.Walk(BODY, forbid=[256])), ValueError, "0 to 255"),
        (lambda it: it.path(WEST, EAST, uf.Walk(BODY, budget=1.5)), TypeError, "whole number"),
        (lambda it: it.line_of_sight(WEST, EAST, BODY), TypeError, "a Filter, not Body"),
        (lambda it: it.prop(99), LookupError, "99"),
        (lambda it: it.prop(-1), uf.InvalidInputError, "-1"),
        (lambda it: it.voxels.set((0, 0, 0), None), uf.InvalidInputError, "only to read"),
        (lambda it: uf.World.from_bytes(it.to_bytes()[:99]), uf.CorruptError, "."),
        (lambda _: uf.World(cel=1), TypeError, "unexpected keyword argument 'cel'"),
        (lambda _: uf.World([DOOR]), TypeError, "a Scene, not list"),
        (lambda _: uf.World(props=DOOR), TypeError, "props must be a list"),
        (lambda _: uf.World(props=[uf.Prop(3)]), TypeError, "an Aabb, a Mesh or a VoxelGrid"),
        (lambda _: uf.Mesh(np.eye(3), [(0, 1, 3)]), uf.InvalidInputError, "3"),
        (lambda _: uf.Mesh(np.eye(3), [(0, 1, -1)]), uf.InvalidInputError, "holds -1"),
        (lambda _: uf.Mesh(np.eye(3), [(0, 1, 2**32 + 2)]), uf.InvalidInputError, "holds 42"),
        (lambda _: uf.Mesh(np.eye(3), [(0, 1, 1.5)]), TypeError, "whole numbers"),
    ],
)
def test_a_bad_argument_is_an_ordinary_exception(yard, ask, error, message):
    with pytest.raises(error, match=message):
        ask(yard)


@pytest.mark.skipif(
    not hasattr(SectorBake, "_panic"), reason="only a debug build panics on request"
)
def test_a_panic_is_an_ordinary_exception():
    with pytest.raises(uf.InternalError, match="on purpose"):
        SectorBake._panic()
