//! The worlds that the golden files were made from. The first two files come from the library's own
//! tests, and these have what those lack.

use std::path::Path;

use underfoot::cell::CellGrid;
use underfoot::prop::Prop;
use underfoot::voxel::{BlockType, GridOptions, VoxelGrid};
use underfoot::{Aabb, Area, Effort, Layers, Link, LinkTag, Result, Traits, Transform, World};
use underfoot_formats::geo::bake_sectors;

/// A bounded grid with every setting, every kind of block and each way to store a cube.
fn voxels() -> Result<World> {
    let options = GridOptions::dense([24, 16, 8]).with_block_size(0.5).with_chunk_size(8);
    let mut grid =
        VoxelGrid::new(options.with_origin([-4., -4., 1.]).with_ambient_occlusion(true))?;
    let mud = Traits::SOLID.with_area(Area::new(2)).with_layers(Layers::from_bits(5));
    let stone = grid.add_block(BlockType::new("stone").with_material("röck"))?;
    grid.fill_box([0, 0, 0], [23, 7, 7], stone)?;
    let kinds = [
        BlockType::new("mud").with_traits(mud).with_color([0.25, 0.125, 0.0, 1.0]),
        BlockType::new("slab").with_height(0.5),
        BlockType::new("glass").with_transparent(true).with_traits(Traits::GLASS),
        BlockType::new("ladder").with_climbable(true),
        BlockType::new("water").with_liquid(true),
    ];
    for (x, kind) in (10..).step_by(2).zip(kinds) {
        let block = grid.add_block(kind)?;
        grid.fill_box([x, 8, 0], [x + 1, 8, 5], block)?;
    }
    World::builder().voxels(grid).area(Area::new(2), "mud", 3.0).build()
}

/// A grid of cells with something in each of its layers.
fn cells() -> Result<World> {
    let grid = CellGrid::between([-2, 0, -1], [9, 0, 3])?;
    let mut grid = grid.placed([1.0, 2.0, 3.0], [2.0, 2.0, 2.0])?;
    grid.fill_box([3, 0, -1], [3, 0, 1], true)?;
    grid.set_opaque([3, 0, 0], false)?;
    grid.set_opaque([6, 0, 2], true)?;
    grid.fill_cost([0, -1], [1, 3], 2.5)?;
    for (z, neighbor) in [(0, [1, 0]), (1, [0, 1]), (2, [-1, 0]), (3, [0, -1])] {
        grid.set_exit([8, 0, z], [8 + neighbor[0], 0, z + neighbor[1]], false)?;
    }
    grid.set_wall([5, 0, 1], [6, 0, 1], true)?;
    grid.set_wall([5, 0, 1], [5, 0, 2], true)?;
    World::builder().cells(grid).build()
}

/// A level of two sectors, whose frame has an area, a cart and links of every kind.
fn level() -> Result<World> {
    let block = |min, max| Prop::cuboid(Aabb::new(min, max));
    let props = [
        block([0., -1., 0.], [16., 0., 8.]),
        block([11., 0., 0.], [16., 3., 4.]),
        block([5., 0., 2.], [6., 3., 8.]),
        block([1., 0., 6.], [2., 1., 7.]).with_name("cart").kinematic(),
    ];
    let mut world = World::builder().cell(0.5).tile_cells(8).props(props).build()?;
    world.edit(|edit| {
        edit.define_area(Area::new(1), "marsh", 2.0)?;
        edit.paint_column_area([7.0, 0.0], [9.0, 8.0], Area::new(1))?;
        let up = Link::two_way([10., 0., 2.], [12., 3., 2.]);
        edit.add_link(up.with_tag(LinkTag::Ladder))?;
        edit.add_link(up.with_tag(LinkTag::Lift).with_enabled(false).with_cost(9.0))?;
        edit.add_link(up.with_tag(LinkTag::Teleport).with_flags(6).with_number(77))?;
        edit.add_link(
            Link::one_way([4., 0., 7.], [7., 0., 7.]).with_tag(LinkTag::Door).with_flags(1),
        )
    })?;
    Ok(world)
}

/// The file whose floors were made by the library's own method of baking.
pub const NEWEST_FLOORS: &str = "version-1-method-2.ufw";

/// Slabs at odd angles, which sink into a floor and into each other.
pub fn slopes() -> Result<World> {
    let slab = Prop::cuboid(Aabb::new([-2., -0.5, -1.], [2., 0., 1.]));
    let slabs = [(20.0, 0.1, 2.0), (65.0, 0.2, 4.0), (140.0, 0.35, 6.0)].map(|(turn, tilt, x)| {
        let placing = Transform::rotation([0., 0., tilt, 1.]).then(Transform::turn(turn));
        slab.clone().with_transform(placing.then(Transform::translation([x, 0.5, 3.0])))
    });
    let floor = Prop::cuboid(Aabb::new([0., -1., 0.], [8., 0., 6.]));
    World::builder().cell(0.5).tile_cells(8).prop(floor).props(slabs).build()
}

pub fn write_missing(folder: &Path) {
    let missing = |name: &str| Some(folder.join(name)).filter(|path| !path.exists());
    for (name, world) in [
        ("version-1-voxels.ufw", voxels()),
        ("version-1-cells.ufw", cells()),
        (NEWEST_FLOORS, slopes()),
    ] {
        missing(name).into_iter().for_each(|path| world.as_ref().unwrap().save(path).unwrap());
    }
    let cut = level().unwrap().cut(8.0).unwrap();
    if let Some(path) = missing("version-1-level.geomap") {
        bake_sectors(path, &cut, Effort::new()).unwrap();
    }
    if let Some(path) = missing("version-1-sector.input") {
        let first = cut.sectors().next().unwrap();
        std::fs::write(path, cut.input(first.name()).unwrap().to_bytes()).unwrap();
    }
}
