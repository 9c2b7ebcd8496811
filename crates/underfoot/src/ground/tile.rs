//! One tile of the bake: its floors, and the pieces of props that lie over it.

use std::sync::{Arc, LazyLock, OnceLock};

use glam::DVec3;
use smallvec::SmallVec;

use super::cache::TileCache;
use super::floors::Floors;
use super::height::Tops;
use super::lattice::Lattice;
use crate::prop::{Mesh, Prop, PropId};

/// Columns `x0..x1` of rows `z0..z1` of a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patch {
    pub x0: u8,
    pub x1: u8,
    pub z0: u8,
    pub z1: u8,
}

impl Patch {
    pub const NONE: Self = Self { x0: u8::MAX, x1: 0, z0: u8::MAX, z1: 0 };

    pub fn whole(side: u8) -> Self {
        Self { x0: 0, x1: side, z0: 0, z1: side }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            x0: self.x0.min(other.x0),
            x1: self.x1.max(other.x1),
            z0: self.z0.min(other.z0),
            z1: self.z1.max(other.z1),
        }
    }

    /// The indices of the [`ZONES`] that it reaches.
    pub fn zones(self, lattice: &Lattice) -> impl Iterator<Item = usize> + use<> {
        let shift = lattice.tile_shift - ZONES.ilog2();
        let along = move |from: u8, to: u8| {
            usize::from(from) >> shift..usize::from(to).div_ceil(1 << shift)
        };
        along(self.z0, self.z1)
            .flat_map(move |z| along(self.x0, self.x1).map(move |x| z * ZONES + x))
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.x0 < other.x1) & (other.x0 < self.x1) & (self.z0 < other.z1) & (other.z0 < self.z1)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct FaceRef {
    pub triangle: u32,
    pub patch: Patch,
}

/// What one part of one prop puts over a tile. A box has no faces listed.
pub(crate) struct Share {
    pub id: PropId,
    pub prop: Arc<Prop>,
    pub part: u32,
    pub patch: Patch,
    /// Those that face up come first.
    pub faces: Box<[FaceRef]>,
    pub upward: u32,
    /// Built when a true height is first asked of these faces.
    pub tops: OnceLock<Box<Tops>>,
}

/// Reads a mesh's triangles as placed in the world, counter-clockwise from outside.
pub(crate) struct Placed<'a> {
    mesh: &'a Mesh,
    transform: Option<&'a glam::DAffine3>,
    mirrored: bool,
}

impl<'a> Placed<'a> {
    #[inline]
    pub fn new(prop: &'a Prop, part: u32) -> Self {
        let transform =
            Some(&prop.transform().0).filter(|&matrix| *matrix != glam::DAffine3::IDENTITY);
        let mirrored = prop.is_mirrored();
        Self { mesh: &prop.parts()[part as usize].0, transform, mirrored }
    }

    #[inline]
    pub fn triangle(&self, index: u32) -> [DVec3; 3] {
        let [a, b, c] = self.mesh.triangles()[index as usize];
        let vertices = self.mesh.vertices();
        let corner = |vertex: u32| {
            let local = vertices[vertex as usize].wide();
            self.transform.map_or(local, |matrix| matrix.transform_point3(local))
        };
        if self.mirrored {
            [corner(a), corner(c), corner(b)]
        } else {
            [corner(a), corner(b), corner(c)]
        }
    }
}

/// Floors, and the regions of tiles that are surrounded by the very same floors.
pub(crate) struct SharedFloors {
    pub floors: LazyLock<Floors, Box<dyn FnOnce() -> Floors + Send>>,
    /// What they count for against the memory limit: nothing for level ground, which tiles share.
    pub bytes: u64,
    pub is_empty: bool,
    /// Made when first needed, since most floors are one tile's alone.
    pub cache: OnceLock<Arc<TileCache>>,
}

impl SharedFloors {
    pub fn new(floors: Floors) -> Arc<Self> {
        let bytes = if floors.uniform().is_some() { 0 } else { floors.bytes() as u64 };
        let is_empty = floors.all().is_empty();
        Arc::new(Self {
            floors: LazyLock::new(Box::new(|| floors)),
            bytes,
            is_empty,
            cache: OnceLock::new(),
        })
    }

    /// Floors that stay packed until something first reads them.
    pub fn packed(bytes: u64, unpack: impl FnOnce() -> Floors + Send + 'static) -> Arc<Self> {
        Arc::new(Self {
            floors: LazyLock::new(Box::new(unpack)),
            bytes,
            is_empty: false,
            cache: OnceLock::new(),
        })
    }
}

/// A tile is cut into this many zones each way, to tell which neighbours an edit has reached.
const ZONES: usize = 4;

/// For each zone of a tile, the serial of the ground in which its floors last changed.
#[derive(Clone)]
pub(crate) struct Stamps {
    pub newest: u64,
    /// None until a part of the tile changes, which in most it never does.
    zones: Option<Arc<[u64; ZONES * ZONES]>>,
}

impl Stamps {
    pub fn all(serial: u64) -> Self {
        Self { newest: serial, zones: None }
    }

    #[inline]
    pub fn of(&self, zone: usize) -> u64 {
        self.zones.as_ref().map_or(self.newest, |zones| zones[zone])
    }

    /// The stamps after some zones have changed in a later version.
    pub fn renewed(&self, changed: impl Iterator<Item = usize>, serial: u64) -> Self {
        let mut zones = std::array::from_fn(|zone| self.of(zone));
        changed.for_each(|zone| zones[zone] = serial);
        Self { newest: serial, zones: Some(Arc::new(zones)) }
    }
}

pub(crate) struct Tile {
    pub shared: Arc<SharedFloors>,
    pub shares: SmallVec<[Arc<Share>; 2]>,
    pub stamps: Stamps,
    pub cache: Arc<TileCache>,
}

impl Tile {
    /// A tile with no floors to read.
    pub fn blank() -> Self {
        let shared = SharedFloors::packed(0, Floors::default);
        Self { shared, shares: SmallVec::new(), stamps: Stamps::all(0), cache: Arc::default() }
    }

    #[inline]
    pub fn floors(&self) -> &Floors {
        &self.shared.floors
    }
}
