//! Navmeshes.

use underfoot::Vec3;
use underfoot::geodata::Navmesh;

use super::UfGeodata;
use crate::bridge::{Result, UfError, call, init, invalid};
use crate::effort::UfEffort;
use crate::space::UfWalk;
use crate::values::{UfBool, UfVec3, index_or_none, triangles};
use crate::world::{UfSpace, now};

/// How a navmesh answers.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfNavmeshOptions {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// How far over or under it a point still stands on it. The default is 0.75.
    pub tolerance: f32,
    /// Whether its border edges hide what is behind them, as they do by default.
    pub edges_hiding: UfBool,
}

impl Default for UfNavmeshOptions {
    fn default() -> Self {
        Self { struct_size: 0, tolerance: 0.75, edges_hiding: 1 }
    }
}

/// Sets the defaults. `size` is `sizeof(UfNavmeshOptions)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_navmesh_options_init(
    options: *mut UfNavmeshOptions,
    size: usize,
) -> UfError {
    init(options, size)
}

/// An edge over which one triangle of a navmesh is joined to another.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfPortal {
    /// The triangle beyond it.
    pub to: u32,
    /// One of its ends.
    pub start: UfVec3,
    /// The other.
    pub end: UfVec3,
}

unsafe fn navmesh(ground: *const UfGeodata) -> Result<Navmesh> {
    frozen!(ground).ground.as_navmesh().ok_or_else(|| invalid("ground is not a navmesh".into()))
}

/// A navmesh of triangles, with three indices each. They are joined by position, and may be wound
/// either way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_navmesh(
    vertices: *const UfVec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    options: *const UfNavmeshOptions,
    ground: *mut *mut UfGeodata,
) -> UfError {
    call(|| {
        let (ground, options) = (made!(ground), options!(options));
        let vertices = list!(vertices as Vec3, vertex_count).to_vec();
        let mesh = Navmesh::from_triangles(vertices, triangles(list!(indices, index_count))?)?;
        let mesh =
            mesh.with_tolerance(options.tolerance)?.with_edges_hiding(options.edges_hiding != 0);
        ground.set(UfGeodata::new(mesh))
    })
}

/// A navmesh's vertices, as given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_vertices(
    ground: *const UfGeodata,
    vertices: *mut UfVec3,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(vertices, capacity, count).copy(navmesh(ground)?.vertices()))
}

/// A navmesh's indices, as given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_indices(
    ground: *const UfGeodata,
    indices: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(indices, capacity, count).copy(navmesh(ground)?.triangles().as_flattened()))
}

/// Of a navmesh's triangles over or under a point, the one nearest in height, or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_triangle_at(
    ground: *const UfGeodata,
    at: UfVec3,
    triangle: *mut i32,
) -> UfError {
    call(|| {
        out!(triangle)
            .set(index_or_none(navmesh(ground)?.triangle_at(at).map(|index| index as usize)))
    })
}

/// The ways out of a navmesh's triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_portals(
    ground: *const UfGeodata,
    triangle: u32,
    portals: *mut UfPortal,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let mesh = navmesh(ground)?;
        buffer!(portals, capacity, count).fill(mesh.portals(triangle).map(|portal| {
            let [start, end] = portal.ends().map(Into::into);
            UfPortal { to: portal.to(), start, end }
        }))
    })
}

/// Where the walk's body can stand, as a navmesh that is walked by its own default body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_to_navmesh(
    space: *const UfSpace,
    walk: *const UfWalk,
    effort: *const UfEffort,
    ground: *mut *mut UfGeodata,
) -> UfError {
    call(|| {
        let (ground, body, effort) = (made!(ground), options!(walk).body(), options!(effort).get());
        ground.set(UfGeodata::new(Navmesh::from_space(&*now(space)?, &body, effort)?))
    })
}
