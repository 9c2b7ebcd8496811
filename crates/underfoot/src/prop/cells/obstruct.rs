//! The cells in which a prop is in a body's way.

use glam::{DVec3, IVec3};

use super::bits::Bits;
use super::{Fill, Lattice, raster};
use crate::error::Result;
use crate::prop::Prop;

/// How far into a cell a face must reach to count, in cells.
const INSET: f64 = 1.0 / 256.0;

/// The triangle with each edge drawn in, and then moved back, unless it has no area.
fn inset([a, b, c]: [DVec3; 3]) -> Option<[DVec3; 3]> {
    let (normal, sides) = ((b - a).cross(c - a), [b.distance(c), c.distance(a), a.distance(b)]);
    let (back, round) = (normal.try_normalize()? * -INSET, sides.iter().sum::<f64>());
    let centre = (a * sides[0] + b * sides[1] + c * sides[2]) / round;
    let scale = (1.0 - 2.0 * INSET * round / normal.length()).max(0.0);
    Some([a, b, c].map(|corner| centre + (corner - centre) * scale + back))
}

impl Prop {
    /// Visits, perhaps many times each, the cells from zero to `size` that are inside it or that one
    /// of its faces enters. A face between two cells is in the one behind it, so a box on the lattice
    /// fills just its own cells and a sheet leaves no gap.
    pub(crate) fn obstructs(
        &self,
        [origin, cell]: [DVec3; 2],
        size: IVec3,
        mut visit: impl FnMut(IVec3),
    ) -> Result<()> {
        let lattice = Lattice { origin, cell, size };
        for (part, _) in self.parts().iter().filter(|(_, traits)| traits.stops_bodies()) {
            let faces = self.placed(part).map(|corners| corners.map(|at| lattice.in_cells(at)));
            faces.filter_map(inset).for_each(|face| raster::touched(face, size, &mut visit));
        }
        if self.parts().iter().all(|(_, traits)| traits.stops_bodies()) {
            let inside = Bits::new(self, &lattice, Fill::Centers)?;
            inside.bricks().flat_map(|brick| inside.cells_in(brick)).for_each(visit);
        }
        Ok(())
    }
}
