//! Getting the regions of a point whose world is one navmesh.

use std::sync::Arc;

use glam::Vec3Swizzles;

use super::imported::{Kind, Polygons};
use super::regions::{MAX_UNITS, Regions};
use super::{Fit, Ground, Point, TileKey};

impl Ground {
    pub fn lone_navmesh(&self) -> Option<&Polygons> {
        match &self.imported.lone()?.source.as_ref()?.kind {
            Kind::Navmesh(polygons) => Some(polygons),
            _ => None,
        }
    }

    /// Forgets the sheets of the ground as it was.
    pub(super) fn reset_sheets(&mut self) {
        let lattice = &self.lattice;
        let key = self.lone_navmesh().map(Polygons::bounds).and_then(|bounds| {
            let side = lattice.in_units(bounds.size().wide().xz().max_element());
            let fits = side + 2.0 * f64::from(lattice.tile_units()) < MAX_UNITS;
            fits.then(|| lattice.tile_of(Point::nearest(lattice.units(bounds.min))))
        });
        self.sheets = key.map(|key| (key, Arc::default()));
    }

    /// If the body walks on a sheet, the tile at whose corner that starts, which stands for all of it.
    #[inline]
    pub fn sheet_key(&self, fit: Fit) -> Option<TileKey> {
        self.sheets.as_ref().filter(|_| fit.is_point()).map(|(key, _)| *key)
    }

    /// The regions of a body that walks on a sheet.
    pub fn sheet(&self, fit: Fit) -> Option<Arc<Regions>> {
        let (key, cache) = self.sheets.as_ref().filter(|_| fit.is_point())?;
        cache.get((fit, 0)).or_else(|| {
            let (polygons, corner) = (self.lone_navmesh()?, self.lattice.tile_origin(*key));
            let cutters = self.cutters(polygons.bounds(), corner);
            let regions = Arc::new(Regions::of_navmesh(
                polygons.welded(),
                &self.lattice,
                corner,
                fit,
                &cutters,
            ));
            cache.hold((fit, 0), &regions);
            Some(regions)
        })
    }
}
