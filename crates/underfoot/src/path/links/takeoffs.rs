//! The points on a slot's walls from which drops and jumps are tried.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use crate::ground::regions::Across;
use crate::ground::{Floor, Point, UNIT_SHIFT, UNITS};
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
                // Dividing, unlike `normalize`, gives exactly an axis for a wall along one.
                let outward = -(b - a).real().perp() / a.distance(b).max(1.0);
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

    /// A takeoff, at the height of each tread that meets there. An exact fit is often on the edge of
    /// a column, and then a flight may be open from one side of a riser alone.
    pub(super) fn treads(&mut self, from: &Spot, outward: DVec2) -> SmallVec<[Spot; 4]> {
        let (mut treads, slack): (SmallVec<[Spot; 4]>, _) =
            (smallvec![*from], self.lattice.slack());
        if (outward.x != 0.0 && outward.y != 0.0) || self.sheet_in(from.node.slot).is_some() {
            return treads;
        }
        let [out, side] = [outward, outward.perp()].map(|way| Point::nearest(way.to_array()));
        let column = |point: Point| [point.x, point.z].map(|units| units >> UNIT_SHIFT);
        // A wall is a unit beyond where the true radius stops.
        let fit = from.point - out;
        let probes = [(from.point, from.point), (fit, fit - out)]
            .map(|(point, probe)| [(point, probe + side), (point, probe - side)]);
        let (mut seen, height) = (SmallVec::<[_; 4]>::new(), from.at.y);
        let is_own = |floor: &Floor| floor.low() - slack <= height && height <= floor.top() + slack;
        for (point, probe) in probes.into_iter().flatten() {
            let [x, z] = column(probe);
            if seen.contains(&[x, z]) {
                continue;
            }
            seen.push([x, z]);
            if !self.ground.column(x, z).iter().any(is_own)
                && let Some((spot, _)) = self.walk_to(from.node, from.point, probe)
                && treads.iter().all(|known| (known.at.y - spot.at.y).abs() > slack)
            {
                treads.push(Spot { at: self.lattice.world(point, spot.at.y), ..*from });
            }
        }
        treads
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
