"""Reading, saving, and sectors in this process."""

import struct
import typing
import zlib

import pytest
import underfoot as uf

ROOMS = """\
o Floor
v 0 0 0\nv 0 0 4\nv 8 0 4\nv 8 0 0\nf 1 2 3 4
o SkyBox
v 0 9 0\nv 0 9 4\nv 8 9 4\nf 5 6 7
"""


@pytest.fixture
def rooms(tmp_path):
    (tmp_path / "rooms.obj").write_text(ROOMS)
    return tmp_path / "rooms.obj"


def write_grey_png(path, rows):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(b"".join(bytes([0, *row]) for row in rows))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [header, pixels, b"IEND"])))
    return path


def test_options_for_meshes(rooms):
    assert uf.read(rooms, scale=2, mirror="x", up="z").bounds == ((-16, 0, -18), (0, 8, 0))
    world = uf.open(str(rooms), skip=["sky*"], cell=0.5, cell_height=0.1, tile_cells=8)
    assert ([prop.name for prop in world.props().values()], world.cell) == (["Floor"], 0.5)
    with pytest.warns(uf.ReadWarning, match="rooms.obj: skip Tree matches no name"):
        uf.read(rooms, skip=["Tree"])
    with pytest.raises(uf.InvalidInputError, match="scale is for reading files"):
        uf.cut(uf.read(rooms), sector_size=8, scale=2)
    with pytest.raises(TypeError, match="skip must be a list"):
        uf.read(rooms, skip="Tree")


def test_options_for_images(tmp_path):
    image = write_grey_png(tmp_path / "image.png", [[100, 255], [255, 255]])
    assert uf.open(image, heights=(0, 5), block_size=3).bounds.max == (6, 5, 6)
    assert not uf.read(image, flip_x=True, flip_z=True).cells.is_walkable((1, 0, 1))
    assert uf.read(image, threshold=50).cells.is_walkable((0, 0, 0))


def test_every_declared_option_is_taken(rooms):
    def none_of(options):
        return dict.fromkeys(typing.get_type_hints(options))

    assert uf.open(rooms, **none_of(uf.OpenOptions)).to_bytes() == uf.open(rooms).to_bytes()
    assert uf.cut(rooms, sector_size=64, **none_of(uf.CutOptions)).sectors()


def test_a_world_is_saved_and_a_scene_written(tmp_path, rooms):
    scene = uf.read(rooms)
    world = uf.World(scene, props=[uf.Prop(uf.Aabb((1, 0, 1), (2, 1, 2)))], cell=0.25)
    world.save(tmp_path / "rooms.ufw")
    with pytest.warns(uf.ReadWarning, match="without scale"):
        assert uf.open(tmp_path / "rooms.ufw", scale=2).to_bytes() == world.to_bytes()
    uf.Scene(props=world.props().values()).write(tmp_path / "rooms.glb")
    assert uf.read(tmp_path / "rooms.glb").triangle_count == scene.triangle_count + 12 == 15


def test_errors_name_the_file(tmp_path, yard):
    with pytest.raises(OSError, match=r"none\.glb"):
        uf.open(tmp_path / "none.glb")
    with pytest.raises(uf.IoError, match="none"):
        yard.save(tmp_path / "none/yard.ufw")
    (tmp_path / "cut.ufw").write_bytes(yard.to_bytes()[:-9])
    with pytest.raises(uf.CorruptError, match=r"cut\.ufw"):
        uf.open(tmp_path / "cut.ufw")


def test_sectors_are_baked_and_streamed(tmp_path, hall, capsys):
    path, cut = tmp_path / "hall.geomap", uf.cut(hall(11), sector_size=8, cell=0.25)
    assert uf.bake_sectors(path, cut).baked == [sector.name for sector in cut.sectors()]
    assert capsys.readouterr().err.endswith("Baking sectors: 8 of 8\n")
    assert uf.open(path).path((1, 0, 1), (63, 0, 1)).length == 62

    with pytest.warns(uf.ReadWarning, match="without cell"):
        uf.open(path, cell=2)

    sectors = uf.Sectors(path)
    world = sectors.unloaded_world()
    assert sectors.keep_near(world, (4, 0, 4), 6, 9)
    assert sectors.keep_near(world, [(4, 0, 4)], 6, 9) is None
    assert world.path((1, 0, 1), (63, 0, 1)).status is uf.Status.NOT_LOADED
    with pytest.raises(uf.NotLoadedError):
        world.line_of_sight((1, 1, 1), (63, 1, 1))
    assert world.line_of_sight((1, 1, 1), (63, 1, 1), uf.Filter(through_unloaded=True))
    with world.edit() as edit:
        edit.unload_sector("x0_z0")
        edit.load_sector("x5_z0", sectors.load("x5_z0"))
    assert [it.name for it in world.sectors() if it.is_loaded] == ["x1_z0", "x5_z0"]


def test_a_saved_world_is_cut_with_its_paint(tmp_path, yard):
    with yard.edit() as edit:
        edit.paint_cost(yard.bounds, 3)
    yard.save(tmp_path / "yard.ufw")
    path = tmp_path / "yard.geomap"
    uf.bake_sectors(path, uf.cut(tmp_path / "yard.ufw", sector_size=8), progress=None)
    assert uf.open(path).path((2, 0, 2), (4, 0, 2)).cost == 6
    assert uf.bake_sectors(path, yard.cut(8), progress=None).baked == []
    with pytest.raises(uf.InvalidInputError, match=r"must end in \.geomap"):
        uf.bake_sectors(tmp_path / "yard.ufw", yard.cut(8))
