//! Converts imported ground as an [`Import`] asks.

use underfoot::geodata::{Exits, Geodata, HeightGrid, Layer, LayeredGrid, Navmesh};
use underfoot::{Aabb, Result, Vec3};

use crate::error::{ensure, error};
use crate::{Import, Up};

impl Import {
    pub(crate) fn converts(&self) -> bool {
        self.scale != 1.0 || self.mirror.is_some() || self.up == Some(Up::Z)
    }

    pub(crate) fn place_box(&self, bounds: Aabb) -> Aabb {
        let [a, b] = [bounds.min, bounds.max].map(|corner| self.transform().apply(corner));
        if self.converts() { Aabb::new(a, a).union(Aabb::new(b, b)) } else { bounds }
    }

    /// The ground in the world's units and axes, with the options for sight.
    pub(crate) fn adapt(&self, ground: Geodata) -> Result<Geodata> {
        let ground = if self.converts() { self.convert(&ground)? } else { ground };
        let ground = match (ground.as_height_grid(), ground.as_layered_grid(), ground.as_navmesh())
        {
            (Some(grid), ..) => grid.with_terrain_hiding(self.terrain_hiding).into(),
            (_, Some(grid), _) => grid.with_terrain_hiding(self.terrain_hiding).into(),
            (.., Some(mesh)) => mesh.with_edges_hiding(self.edges_hiding).into(),
            _ => return Ok(ground),
        };
        Ok(self.geometry.iter().cloned().fold(ground, Geodata::with_geometry))
    }

    fn convert(&self, ground: &Geodata) -> Result<Geodata> {
        if let Some(mesh) = ground.as_navmesh() {
            return self.convert_navmesh(&mesh).map(Into::into);
        }
        ensure!(self.up != Some(Up::Z), Unsupported, "its heights are along Y, so Z cannot be up");
        if let Some(grid) = ground.as_height_grid() {
            let (size @ [width, depth], cell) = ([grid.width(), grid.depth()], grid.cell_size());
            let origin = self.corner(grid.origin(), cell, size);
            let mut new = HeightGrid::builder(origin, cell * self.scale, width, depth)?;
            new.set_max_step(grid.max_step() * self.scale);
            for ([x, z], [to_x, to_z]) in self.moves(size) {
                let cell = grid.cell(x, z).map(|it| it.with_height(it.height() * self.scale));
                cell.map(|cell| new.set(to_x, to_z, cell)).transpose()?;
            }
            return new.build().map(Into::into);
        }
        let baked = || error!(Unsupported, "a baked sector cannot be scaled or mirrored");
        let grid = ground.as_layered_grid().ok_or_else(baked)?;
        let (size @ [width, depth], cell) = ([grid.width(), grid.depth()], grid.cell_size());
        let origin = self.corner(grid.origin(), cell, size);
        let mut new = LayeredGrid::builder(origin, cell * self.scale, width, depth)?;
        new.set_max_step(grid.max_step() * self.scale).set_tolerance(grid.tolerance() * self.scale);
        for ([x, z], [to_x, to_z]) in self.moves(size) {
            if grid.is_wall(x, z) {
                new.set_wall(to_x, to_z)?;
            }
            for layer in grid.layers(x, z) {
                debug_assert_eq!(layer.exits(), Exits::ALL, "no file has exits to mirror");
                let scaled = Layer::new(layer.height() * self.scale);
                new.add_layer(to_x, to_z, scaled.with_walkable(layer.is_walkable()))?;
            }
        }
        new.build().map(Into::into)
    }

    fn convert_navmesh(&self, mesh: &Navmesh) -> Result<Navmesh> {
        let (transform, mut triangles) = (self.transform(), mesh.triangles().to_vec());
        if self.mirror.is_some() {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let vertices = mesh.vertices().iter().map(|&vertex| transform.apply(vertex));
        Navmesh::from_triangles(vertices.collect(), triangles)?.with_walls(mesh.walls().to_vec())
    }

    /// Where a grid's lowest corner comes to be.
    pub(crate) fn corner(&self, origin: Vec3, cell: f32, [width, depth]: [u32; 2]) -> Vec3 {
        let size = Vec3::new(width as f32, 0.0, depth as f32) * cell;
        self.place_box(Aabb::new(origin, origin + size)).min
    }

    /// Each cell of a grid, with the cell that it becomes.
    fn moves(&self, [width, depth]: [u32; 2]) -> impl Iterator<Item = ([u32; 2], [u32; 2])> {
        let signs = self.signs();
        let flip =
            |index: u32, count: u32, sign: f32| if sign < 0.0 { count - 1 - index } else { index };
        let cells = (0..depth).flat_map(move |z| (0..width).map(move |x| [x, z]));
        cells.map(move |[x, z]| ([x, z], [flip(x, width, signs[0]), flip(z, depth, signs[2])]))
    }
}
