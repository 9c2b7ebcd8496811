"""The scene of bindings/scene/README.md."""

import math
from pathlib import Path

import underfoot as uf

MODULUS = 4294967291
BODY = uf.Body(0.375, 1.75, step=0.5)


class Hash:
    value = 0

    def integers(self, *integers):
        for integer in integers:
            self.value = (self.value * 65599 + int(integer) % MODULUS) % MODULUS

    def numbers(self, *numbers):
        self.integers(*(math.floor(float(number) * 2**24) for number in numbers))

    def name(self, name):
        self.integers(*name.encode())

    def rows(self, rows, add):
        self.integers(len(rows))
        for row in rows:
            add(*row)


def start(n, raised=0):
    return 1.5 + 0.75 * n, raised, 2.25 + 3.5 * n


def end(n, raised=0):
    return 29.5 - 2.25 * n, 3 * (n == 6) + raised, 3.5 + 3.25 * n


def build():
    grid = uf.VoxelGrid()
    grid.add_block("stone")
    grid.add_block("glass", transparent=True)
    grid.fill_box((0, -1, 0), (31, -1, 31), "stone")
    grid.fill_box((8, 0, 0), (8, 2, 23), "stone")
    grid.fill_box((20, 0, 20), (27, 0, 27), "stone")
    grid.fill_box((8, 1, 10), (8, 1, 13), "glass")
    placed = uf.Transform.turn(30).then(uf.Transform.translation((16, 0, 12)))
    cart = uf.Prop(uf.Aabb((-2, 0, -0.5), (2, 2, 0.5)), transform=placed)
    ramp = uf.Mesh([(14, 0, 22), (14, 0, 26), (20, 1, 26), (20, 1, 22)], [(0, 1, 2), (0, 2, 3)])
    return uf.World(voxels=grid, props=[cart, uf.Prop(ramp)], cell=0.25)


def ask_world(world, add):
    for n in range(8):
        path = world.path(start(n), end(n), BODY)
        add.name(path.status)
        if path:
            add.rows(path.points, add.numbers)
            add.numbers(path.length)
        add.integers(world.line_of_sight(start(n, 1.5), end(n, 1.5)))
        hit = world.raycast(start(n, 1.5), (4, -0.25, n - 3))
        add.rows([(*hit.point, hit.distance)] if hit else [], add.numbers)
        ground = world.ground_below((13.25 + 1.5 * n, 5, 23.5))
        add.rows([ground.point] if ground else [], add.numbers)


def ask_cells(add):
    grid = uf.CellGrid((24, 1, 24))
    grid.fill_box((10, 0, 0), (10, 0, 19), True)
    grid.fill_cost((8, 20), (12, 21), 3)
    path = grid.path((2, 0, 2), (21, 0, 3), uf.Moves("eight"))
    add.rows(path.cells, add.integers)
    add.numbers(path.cost)


def ask_nearby(add):
    def standing(x, z):
        return uf.Aabb((x, 0, z), (x + 1, 2, z + 1))

    index = uf.Nearby()
    ids = [index.insert(standing(7 * n % 32, 11 * n % 29)) for n in range(64)]
    index.update(ids[5], standing(15, 15))
    index.remove(ids[6])
    for found in index.within((16, 1, 16), 6), index.in_box(((0, 0, 0), (9, 1, 9))):
        add.integers(len(found), *found)
    found, distances = index.nearest((3, 1, 20), 5)
    add.integers(len(found))
    for box, distance in zip(found, distances, strict=True):
        add.integers(box)
        add.numbers(distance)


def ask_crowd(world, add):
    crowd = uf.Crowd()
    for n in range(8):
        crowd.set_goal(crowd.add(world, start(n), uf.Agent(BODY, 3)), start(7 - n))
    for _ in range(3):
        for _ in range(20):
            crowd.step(world, 0.0625)
        for agent, position in zip(crowd.ids(), crowd.positions(), strict=True):
            add.numbers(*position)
            add.name(crowd.state(agent))


def test_the_scene_has_its_stored_hash():
    world, add = build(), Hash()
    ask_world(world, add)
    with world.edit() as edit:
        edit.voxels.fill_box((8, 0, 4), (8, 1, 5), None)
        edit.add(uf.Prop(uf.Aabb((8, 0, 24), (9, 3, 32))))
    add.rows(edit.changes.chunks, add.integers)
    ask_world(world, add)
    ask_cells(add)
    ask_nearby(add)
    ask_crowd(world, add)
    assert add.value == int((Path(__file__).parents[2] / "scene/hash.txt").read_text())
