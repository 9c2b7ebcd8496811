//! A tiny world with a link, and a sector of each kind that is saved.

use underfoot::cell::CellGrid;
use underfoot::geodata::{Geodata, LayeredGrid, Navmesh, Sector};
use underfoot::prop::{Mesh, Prop};
use underfoot::{Aabb, Link, Result, Vec3, World};

pub fn sectored() -> Result<World> {
    let mut cells = CellGrid::new([4, 1, 4])?;
    cells.set_blocked([1, 0, 1], true)?;
    cells.set_exit([2, 0, 2], [3, 0, 2], false)?;
    cells.set_cost(0, 3, 2.0)?;
    let mut layers = LayeredGrid::builder([4.0, 0.0, 0.0], 1.0, 2, 2)?;
    layers.add_layer(0, 0, 0.0)?.add_layer(0, 0, 3.0)?.add_layer(1, 0, 0.25)?.set_wall(1, 1)?;
    let corners = [[6.0, 0.0, 0.0], [6.0, 0.0, 4.0], [8.0, 0.5, 4.0], [8.0, 0.5, 0.0]];
    let mesh = Navmesh::from_polygons(corners.map(Vec3::from).into(), [[0, 1, 2, 3]])?;
    let post = Mesh::cuboid(Aabb::new([7.0, 0.0, 1.0], [7.5, 2.0, 1.5]))?;
    let builder = || World::builder().cell(0.5).tile_cells(8);
    let slab =
        builder().prop(Prop::cuboid(Aabb::new([8.0, 0.0, 0.0], [12.0, 0.5, 4.0]))).build()?;
    let mut world = builder().cells(cells).build()?;
    world.edit(|edit| {
        edit.add_sector(Sector::new("layers", layers.build()?))?;
        edit.add_sector(Sector::new("mesh", Geodata::from(mesh).with_geometry(post)))?;
        edit.add_sector(Sector::new("slab", Geodata::from_world(&slab)?))?;
        edit.add_sector(Sector::unloaded("far", Aabb::new([12.0, 0.0, 0.0], [16.0, 4.0, 4.0])))?;
        edit.add_link(Link::two_way([0.5, 0.0, 0.5], [4.5, 3.0, 0.5]))
    })?;
    Ok(world)
}
