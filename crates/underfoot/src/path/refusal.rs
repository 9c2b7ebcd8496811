//! Why a body cannot stand somewhere, measured on the true geometry.

use std::fmt;

use super::Walker;
use crate::ground::{Floor, UNIT_SHIFT, UNITS, floor};
use crate::prop::Filter;
use crate::{Area, Ray, Vec3};

/// The rule that keeps a body from standing at a point, with what was measured against its limit.
/// Lengths are in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Refusal {
    /// There is no ground under the point.
    Outside,
    /// The point is inside something solid.
    InsideSolid,
    /// The point is too far above the ground.
    #[non_exhaustive]
    InAir {
        /// How far down the ground is.
        height: f32,
    },
    /// The ground is too steep.
    #[non_exhaustive]
    TooSteep {
        /// The ground's slope, in degrees.
        slope: f32,
        /// The body's limit, in degrees.
        limit: f32,
    },
    /// The ceiling is too low, over the point or elsewhere over the body.
    #[non_exhaustive]
    LowCeiling {
        /// From the ground to the ceiling.
        headroom: f32,
        /// The body's height.
        needs: f32,
    },
    /// A wall, or ground too high or steep to stand on, is too near. The bake's cells can add
    /// their width to an obstacle, so `distance` may be a little over `needs`.
    #[non_exhaustive]
    NearWall {
        /// From the point to the wall.
        distance: f32,
        /// The body's radius.
        needs: f32,
    },
    /// A fall of more than a step is too near.
    #[non_exhaustive]
    NearLedge {
        /// From the point to the ledge, to within a bake cell.
        distance: f32,
        /// The body's radius.
        needs: f32,
    },
    /// The walk forbids the ground's area.
    #[non_exhaustive]
    Forbidden {
        /// The area.
        area: Area,
    },
    /// The ground is a kinematic prop, which has no floors.
    Kinematic,
    /// The point is in a sector that is not loaded, or, for a path's end, might settle in one.
    NotLoaded,
}

impl Refusal {
    /// A stable name in snake case, such as `low_ceiling`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Outside => "outside",
            Self::InsideSolid => "inside_solid",
            Self::InAir { .. } => "in_air",
            Self::TooSteep { .. } => "too_steep",
            Self::LowCeiling { .. } => "low_ceiling",
            Self::NearWall { .. } => "near_wall",
            Self::NearLedge { .. } => "near_ledge",
            Self::Forbidden { .. } => "forbidden",
            Self::Kinematic => "kinematic",
            Self::NotLoaded => "not_loaded",
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: f32| (value * 1000.0).round() / 1000.0;
        let near = |f: &mut fmt::Formatter<'_>, what: &str, distance: f32, needs: f32| {
            let hint = if distance >= needs {
                " plus the bake's margin; a smaller cell may help"
            } else {
                ""
            };
            write!(f, "{what} at {}, needs {needs}{hint}", short(distance))
        };
        match *self {
            Self::Outside => write!(f, "no ground below: outside the world, or under its floors"),
            Self::InsideSolid => write!(f, "inside a solid"),
            Self::InAir { height } => write!(f, "in the air, ground {} below", short(height)),
            Self::TooSteep { slope, limit } => write!(f, "slope {slope:.1}°, limit {limit}°"),
            Self::LowCeiling { headroom, needs } => {
                write!(f, "headroom {}, needs {needs}", short(headroom))
            }
            Self::NearWall { distance, needs } => near(f, "wall", distance, needs),
            Self::NearLedge { distance, needs } => near(f, "ledge", distance, needs),
            Self::Forbidden { area } => write!(f, "area {} is forbidden", area.index()),
            Self::Kinematic => write!(f, "on a kinematic prop, which has no floors"),
            Self::NotLoaded => write!(f, "in or beside a sector that is not loaded"),
        }
    }
}

impl Walker<'_> {
    /// Explains a point that was found not to be standable.
    #[cold]
    pub fn refusal(&self, at: Vec3) -> Refusal {
        if self.ground.imported.is_unloaded_at(at) {
            return Refusal::NotLoaded;
        }
        let at = self.on_footing(at);
        let (ground, bodies, body) =
            (self.ground, Filter::new().stopping_bodies(), &self.walk.body);
        let (leeway, hair) =
            (self.walk.standing(), self.lattice.slack().max(4.0 * at.y.abs() * f32::EPSILON));
        let (below, above) = ground.surfaces(at, &bodies);
        let sunk = above.filter(|hit| hit.point().y - at.y <= leeway.up);
        let on = below.filter(|hit| at.y - hit.point().y <= leeway.down + hair);
        let Some(hit) = on.or(sunk) else {
            return match below {
                _ if ground.inside(Vec3 { y: at.y + hair, ..at }, &bodies) => Refusal::InsideSolid,
                Some(hit) => Refusal::InAir { height: at.y - hit.point().y },
                None => Refusal::Outside,
            };
        };
        let feet = Vec3 { y: hit.point().y, ..at };
        let slope = libm::acos(f64::from(hit.normal().y.abs()).min(1.0)).to_degrees() as f32;
        if hit
            .prop()
            .and_then(|id| ground.solids.props.get(id))
            .is_some_and(|prop| prop.is_kinematic())
        {
            return Refusal::Kinematic;
        }
        if slope > body.max_slope() + 0.01 {
            return Refusal::TooSteep { slope, limit: body.max_slope() };
        }
        match self.cast(
            Vec3 { y: feet.y + hair, ..feet },
            Vec3::new(0.0, 1.0, 0.0),
            self.fit.height - hair,
        ) {
            Some(distance) => {
                Refusal::LowCeiling { headroom: distance + hair, needs: body.height() }
            }
            None => self.nearest_obstacle(feet),
        }
    }

    fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        if direction == Vec3::ZERO || reach < 0.0 {
            return None;
        }

        let hit = self.ground.ray(
            Ray::new(from, direction).up_to(reach),
            &Filter::new().stopping_bodies().through_unloaded(),
        );
        hit.ok().flatten().map(|hit| hit.distance())
    }

    /// Goes out along spokes over the floors, to the nearest column that the body cannot be over.
    fn nearest_obstacle(&self, feet: Vec3) -> Refusal {
        let (plan, needs, cell) =
            (self.lattice.units(feet), self.walk.body.radius(), self.lattice.cell as f32);
        let own = plan.map(|units| floor(units) >> UNIT_SHIFT);
        let stack = self.ground.column(own[0], own[1]);
        let start =
            stack.iter().find(|floor| (floor.low() - cell..=floor.top() + cell).contains(&feet.y));
        if let Some(floor) = start.filter(|floor| self.terrain_rate(floor.terrain()).is_infinite())
        {
            return Refusal::Forbidden { area: floor.area };
        }
        let start = start.filter(|floor| self.fit.stands_on(floor));
        let reach = i64::from(self.fit.halo()) + 1;
        let ring = (-reach..reach)
            .flat_map(|along| [[along, -reach], [reach, along], [-along, reach], [-reach, -along]]);
        let found = ring.filter_map(|end| self.spoke(plan, own, end, start, feet.y));
        let Some((offset, roof)) = found.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))
        else {
            return Refusal::NearWall { distance: needs, needs };
        };
        let distance = offset.length();
        if let Some(ceiling) = roof {
            return Refusal::LowCeiling {
                headroom: ceiling - feet.y,
                needs: self.walk.body.height(),
            };
        }
        let spokes = [
            [1.0, 0.0],
            [-1.0, 0.0],
            [0.0, 1.0],
            [0.0, -1.0],
            [offset.x, offset.z],
            [1.0, 1.0],
            [1.0, -1.0],
            [-1.0, 1.0],
            [-1.0, -1.0],
        ];
        let levels = [self.fit.step, 0.5 * (self.fit.step + self.fit.height), self.fit.height];
        let casts = levels.into_iter().flat_map(|level| {
            spokes.map(|[x, z]| (Vec3 { y: feet.y + level, ..feet }, Vec3::new(x, 0.0, z)))
        });
        let wall = casts
            .filter_map(|(from, direction)| self.cast(from, direction, distance + 2.0 * cell))
            .reduce(f32::min);
        // Ground that is there but too steep or rough is a wall, not a fall.
        let beyond = feet + offset * (1.0 + cell / distance.max(cell * 1e-3));
        let footing = || {
            self.cast(
                Vec3 { y: feet.y + self.fit.step, ..beyond },
                Vec3::new(0.0, -1.0, 0.0),
                self.fit.step + cell * 0.1,
            )
        };
        match wall {
            Some(distance) => Refusal::NearWall { distance, needs },
            None if distance > 0.0 && footing().is_some() => Refusal::NearWall { distance, needs },
            None => Refusal::NearLedge { distance, needs },
        }
    }

    /// The offset to the first column toward `end` that is in the way, and its ceiling if that is why.
    fn spoke(
        &self,
        plan: [f64; 2],
        own: [i64; 2],
        end: [i64; 2],
        start: Option<&Floor>,
        feet: f32,
    ) -> Option<(Vec3, Option<f32>)> {
        let Some(mut current) = start else { return Some((Vec3::ZERO, None)) };
        let mut gone = [0i64; 2];
        while gone != end {
            let behind = |axis: usize| (2 * gone[axis].abs() + 1) * end[1 - axis].abs();
            let axis =
                usize::from(gone[0] == end[0] || (gone[1] != end[1] && behind(1) < behind(0)));
            gone[axis] += end[axis].signum();
            let column = [own[0] + gone[0], own[1] + gone[1]];
            let [x, z] = [0, 1].map(|axis| {
                let low = (column[axis] << UNIT_SHIFT) as f64;
                ((plan[axis].clamp(low, low + f64::from(UNITS)) - plan[axis]) * self.lattice.unit())
                    as f32
            });
            let (offset, stack) = (Vec3::new(x, 0.0, z), self.ground.column(column[0], column[1]));
            let linked = |next: &&Floor| {
                let (first, second) =
                    if end[axis] > 0 { (current, *next) } else { (*next, current) };
                self.fit.stands_on(next) && self.fit.link(first, second, axis).is_some()
            };
            let level =
                stack.iter().find(|next| (next.top() - current.top()).abs() <= self.fit.step);
            let roof =
                level.map(|floor| floor.ceiling).filter(|ceiling| ceiling - feet < self.fit.height);
            match stack.iter().find(linked) {
                Some(next)
                    if roof.is_none()
                        && next.top() - feet
                            <= self.fit.step + offset.length() * self.fit.tangent =>
                {
                    current = next
                }
                _ => return Some((offset, roof)),
            }
        }
        None
    }
}
