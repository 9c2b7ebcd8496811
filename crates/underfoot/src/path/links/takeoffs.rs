//! The points on a slot's walls from which drops and jumps are tried.

use glam::DVec2;

use crate::ground::regions::Across;
use crate::ground::{Point, UNITS};
use crate::path::{Node, Spot, Walker};

/// About how far apart takeoffs are, in world units.
const SPACING: f64 = 0.25;
const HALF: i64 = UNITS as i64 / 2;

impl Walker<'_> {
    /// [`SPACING`] in plan units, as one to eight half cells.
    pub(super) fn spacing(&self) -> i64 {
        HALF * (((self.lattice.in_units(SPACING) + 1.0) as i64) / HALF).clamp(1, 8)
    }

    /// Each with the direction that leads straight off its wall.
    pub(super) fn takeoffs(&mut self, slot: u32) -> Vec<(Spot, DVec2)> {
        let (regions, origin) = (self.slot(slot).regions.clone(), self.slot(slot).origin);
        let (mut found, mut points) = (Vec::new(), Vec::new());
        for (region, range) in (0..).zip(regions.regions.iter().map(|region| region.edge_range())) {
            let (node, edges) = (Node { slot, region }, &regions.edges[range]);
            let ends = |index: usize| {
                [index, (index + 1) % edges.len()].map(|at| origin + edges[at].from.into())
            };
            let holds = |point: &Point| {
                (0..edges.len()).map(ends).all(|[a, b]| (b - a).cross(*point - a) >= 0)
            };
            for wall in (0..edges.len()).filter(|&index| edges[index].across == Across::WALL) {
                let [a, b] = ends(wall);
                let outward = -(b - a).real().normalize_or_zero().perp();
                if a.x == b.x || a.z == b.z {
                    self.space_on_lattice(node, [a, b], &mut points);
                } else {
                    let count = (a.distance(b) / self.spacing() as f64) as i64 + 1;
                    // A unit inside, since the wall itself passes between whole units.
                    let spaced = (0..count).map(|index| {
                        let along = (b - a).real() * ((index as f64 + 0.5) / count as f64);
                        a + Point::nearest((along - outward).to_array())
                    });
                    points.extend(spaced.filter(holds));
                }
                found.extend(points.drain(..).map(|point| (self.spot_in(node, point), outward)));
            }
        }
        found
    }

    /// Points of a wall along X or Z, at places that do not depend on how tiles have cut it.
    fn space_on_lattice(&mut self, node: Node, [a, b]: [Point; 2], points: &mut Vec<Point>) {
        let along = |point: Point| if a.z == b.z { point.x } else { point.z };
        let at =
            |units: i64| if a.z == b.z { Point { x: units, ..a } } else { Point { z: units, ..a } };
        let (low, high) = (along(a).min(along(b)), along(a).max(along(b)));
        // A body that fits in one large cell needs only the middle of each.
        let fits_cell = self.lattice.cell >= 2.0 * SPACING && i64::from(self.fit.radius) < HALF;
        let (spacing, phase) = if fits_cell {
            (2 * HALF, HALF)
        } else if self.ground.imported.has_one_way_exits() {
            // An exit may be one cell wide.
            (HALF, 0)
        } else {
            (self.spacing(), 0)
        };
        let first = low + (phase - low).rem_euclid(spacing);
        points.extend((first..=high).step_by(spacing as usize).map(at));
        if first > high {
            // The tip of a narrow ledge or of a tight doorway may lie between two places.
            let mut stop = |toward: i64| Some(along(self.stride(node, a, at(toward)).wall?[0]));
            let tip =
                stop(first - spacing).and_then(|one| Some((one + stop(first)?).div_euclid(2)));
            points.extend(tip.filter(|middle| (low..=high).contains(middle)).map(at));
        }
    }
}
