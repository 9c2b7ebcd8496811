//! Debian's Recast and Detour, through `shim.cpp`.

use std::ptr::NonNull;

use anyhow::{Context, Result, ensure};

use crate::data::Level;

pub type Point = [f32; 3];

/// The side of a tile, and how far past it triangles matter, in metres.
const TILE: f32 = 48.0 * 0.3;
const BORDER: f32 = 5.0 * 0.3;

/// Triangles, as the shim reads them.
#[repr(C)]
struct Soup {
    vertices: *const Point,
    vertex_count: i32,
    triangles: *const [u32; 3],
    triangle_count: i32,
}

impl Soup {
    /// The arrays must outlive its use.
    fn new(vertices: &[Point], triangles: &[[u32; 3]]) -> Self {
        Self {
            vertices: vertices.as_ptr(),
            vertex_count: vertices.len() as i32,
            triangles: triangles.as_ptr(),
            triangle_count: triangles.len() as i32,
        }
    }
}

#[repr(C)]
struct Raw([u8; 0]);

unsafe extern "C" {
    fn navmesh_free(navmesh: NonNull<Raw>);
    fn navmesh_mesh(navmesh: NonNull<Raw>) -> *mut std::ffi::c_void;
    fn navmesh_solo(soup: &Soup) -> Option<NonNull<Raw>>;
    fn navmesh_of_triangles(soup: &Soup) -> Option<NonNull<Raw>>;
    fn navmesh_tiled(
        soup: &Soup,
        layers: i32,
        origin: &mut Point,
        tiles: &mut [i32; 2],
    ) -> Option<NonNull<Raw>>;
    fn navmesh_bake_tile(navmesh: NonNull<Raw>, soup: &Soup, x: i32, z: i32) -> bool;
    fn navmesh_cache_tile(navmesh: NonNull<Raw>, soup: &Soup, x: i32, z: i32) -> bool;
    fn navmesh_add_box(navmesh: NonNull<Raw>, min: &Point, max: &Point) -> u32;
    fn navmesh_remove_box(navmesh: NonNull<Raw>, obstacle: u32) -> bool;
    fn navmesh_random_point(
        navmesh: NonNull<Raw>,
        random: extern "C" fn() -> f32,
        found: &mut Point,
    ) -> bool;
    fn navmesh_settle(navmesh: NonNull<Raw>, at: &Point, found: &mut Point) -> u32;
    fn navmesh_nearest(navmesh: NonNull<Raw>, at: &Point, within: f32, found: &mut Point) -> u32;
    fn navmesh_path(
        navmesh: NonNull<Raw>,
        from: &Point,
        to: &Point,
        corners: &mut *const Point,
    ) -> i32;
    fn navmesh_raycast(navmesh: NonNull<Raw>, polygon: u32, from: &Point, to: &Point) -> bool;
}

/// A Detour navmesh with its query object.
pub struct Navmesh(NonNull<Raw>);

impl Drop for Navmesh {
    fn drop(&mut self) {
        // SAFETY: the shim made it, and nothing else holds it.
        unsafe { navmesh_free(self.0) }
    }
}

impl Navmesh {
    /// Bakes the level as one tile, with its detail mesh.
    pub fn solo(level: &Level) -> Result<Self> {
        // SAFETY: the arrays outlive the call, and a level's indices are in range.
        let raw = unsafe { navmesh_solo(&Soup::new(&level.vertices, &level.triangles)) };
        raw.map(Self).with_context(|| format!("Recast cannot bake {}", level.name))
    }

    /// Takes a flat level's triangles as its polygons, as they are.
    pub fn of_triangles(level: &Level) -> Result<Self> {
        // SAFETY: the arrays outlive the call, and a level's indices are in range.
        let raw = unsafe { navmesh_of_triangles(&Soup::new(&level.vertices, &level.triangles)) };
        raw.map(Self).with_context(|| format!("Detour cannot hold {}", level.name))
    }

    /// The `dtNavMesh`, for other shims.
    pub fn raw_mesh(&mut self) -> *mut std::ffi::c_void {
        // SAFETY: the navmesh is alive.
        unsafe { navmesh_mesh(self.0) }
    }

    /// Points spread evenly over its area.
    pub fn random_points(&mut self, count: usize) -> Vec<Point> {
        extern "C" fn random() -> f32 {
            fastrand::f32()
        }
        fastrand::seed(1);
        let draw = |_| {
            let mut found = [0.0; 3];
            // SAFETY: the navmesh is alive, and the shim writes one point.
            unsafe { navmesh_random_point(self.0, random, &mut found) }.then_some(found)
        };
        (0..count).filter_map(draw).collect()
    }

    /// The nearest point on a polygon that comes within a distance on each axis.
    #[inline]
    pub fn nearest(&mut self, at: &Point, within: f32) -> Option<Point> {
        let mut found = [0.0; 3];
        // SAFETY: the navmesh is alive, and the shim writes one point.
        (unsafe { navmesh_nearest(self.0, at, within, &mut found) } != 0).then_some(found)
    }

    /// The polygon and the point at which a walk from `at` starts.
    #[inline]
    pub fn settle(&mut self, at: &Point) -> Option<(u32, Point)> {
        let mut found = [0.0; 3];
        // SAFETY: the navmesh is alive, and the shim writes one point.
        let polygon = unsafe { navmesh_settle(self.0, at, &mut found) };
        (polygon != 0).then_some((polygon, found))
    }

    /// Snaps both ends and finds the corners of a whole path.
    #[inline]
    pub fn path(&mut self, from: &Point, to: &Point) -> Option<&[Point]> {
        let mut corners = std::ptr::null();
        // SAFETY: the shim points at `count` corners in the navmesh, which stays borrowed.
        unsafe {
            let count = navmesh_path(self.0, from, to, &mut corners);
            (count > 0).then(|| std::slice::from_raw_parts(corners, count as usize))
        }
    }

    /// Whether a straight walk from a point of `polygon` meets no wall.
    #[inline]
    pub fn raycast(&mut self, polygon: u32, from: &Point, to: &Point) -> bool {
        // SAFETY: the navmesh is alive, and Detour checks the polygon.
        unsafe { navmesh_raycast(self.0, polygon, from, to) }
    }
}

/// A navmesh of 48-cell tiles.
pub struct Tiled {
    pub navmesh: Navmesh,
    origin: Point,
    tiles: [i32; 2],
}

impl Tiled {
    /// With every tile baked by Recast.
    pub fn baked(level: &Level) -> Result<Self> {
        Self::new(level, 1, navmesh_bake_tile)
    }

    /// With every tile in a tile cache, which takes obstacles.
    pub fn cached(level: &Level) -> Result<Self> {
        Self::new(level, 12, navmesh_cache_tile)
    }

    fn new(
        level: &Level,
        layers: i32,
        build: unsafe extern "C" fn(NonNull<Raw>, &Soup, i32, i32) -> bool,
    ) -> Result<Self> {
        let (mut origin, mut tiles) = ([0.0; 3], [0; 2]);
        let soup = Soup::new(&level.vertices, &level.triangles);
        // SAFETY: the arrays outlive the call, and a level's indices are in range.
        let raw = unsafe { navmesh_tiled(&soup, layers, &mut origin, &mut tiles) };
        let tiled = Self { navmesh: Navmesh(raw.context("Detour cannot start")?), origin, tiles };
        let mut near = vec![Vec::new(); (tiles[0] * tiles[1]) as usize];
        for triangle in &level.triangles {
            let [min, max] = tiled.tiles_near(level, triangle);
            for (x, z) in (min[0]..=max[0]).flat_map(|x| (min[1]..=max[1]).map(move |z| (x, z))) {
                near[(x * tiles[1] + z) as usize].push(*triangle);
            }
        }
        for ((x, z), near) in
            (0..tiles[0]).flat_map(|x| (0..tiles[1]).map(move |z| (x, z))).zip(near)
        {
            // SAFETY: as above.
            let built = unsafe { build(tiled.navmesh.0, &Soup::new(&level.vertices, &near), x, z) };
            ensure!(built, "Recast cannot bake tile {x}, {z} of {}", level.name);
        }
        Ok(tiled)
    }

    /// The tile that holds a point.
    pub fn tile_at(&self, at: Point) -> [i32; 2] {
        let index = |axis: usize| ((at[2 * axis] - self.origin[2 * axis]) / TILE) as i32;
        [0, 1].map(|axis| index(axis).clamp(0, self.tiles[axis] - 1))
    }

    /// The first and last tile that a triangle matters to.
    fn tiles_near(&self, level: &Level, triangle: &[u32; 3]) -> [[i32; 2]; 2] {
        let [a, b, c] = triangle.map(|corner| level.vertices[corner as usize]);
        let min = [0, 1, 2].map(|axis| a[axis].min(b[axis]).min(c[axis]) - BORDER);
        let max = [0, 1, 2].map(|axis| a[axis].max(b[axis]).max(c[axis]) + BORDER);
        [self.tile_at(min), self.tile_at(max)]
    }

    /// The triangles that a tile is baked from.
    pub fn triangles_near(&self, level: &Level, tile: [i32; 2]) -> Vec<[u32; 3]> {
        let is_near = |triangle: &&[u32; 3]| {
            let [min, max] = self.tiles_near(level, triangle);
            (0..2).all(|axis| (min[axis]..=max[axis]).contains(&tile[axis]))
        };
        level.triangles.iter().filter(is_near).copied().collect()
    }

    /// Bakes one tile again, from triangles that [`Self::triangles_near`] chose from `level`.
    pub fn rebake(&mut self, level: &Level, near: &[[u32; 3]], [x, z]: [i32; 2]) -> Result<()> {
        // SAFETY: the arrays outlive the call, and the indices are the level's.
        let built =
            unsafe { navmesh_bake_tile(self.navmesh.0, &Soup::new(&level.vertices, near), x, z) };
        ensure!(built, "Recast cannot bake tile {x}, {z} of {}", level.name);
        Ok(())
    }

    /// Adds an obstacle and brings the polygons up to date.
    pub fn add_box(&mut self, min: &Point, max: &Point) -> Result<u32> {
        // SAFETY: the navmesh is alive, and has a cache.
        let obstacle = unsafe { navmesh_add_box(self.navmesh.0, min, max) };
        ensure!(obstacle != 0, "the tile cache cannot add an obstacle");
        Ok(obstacle)
    }

    /// Removes an obstacle and brings the polygons up to date.
    pub fn remove_box(&mut self, obstacle: u32) -> Result<()> {
        // SAFETY: the navmesh is alive, and the cache checks the obstacle.
        ensure!(unsafe { navmesh_remove_box(self.navmesh.0, obstacle) }, "the tile cache failed");
        Ok(())
    }
}
