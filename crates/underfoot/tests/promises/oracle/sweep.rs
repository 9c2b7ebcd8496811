//! Carries a body along a route in small strides, and checks each stance against the source faces.
//!
//! It knows nothing of columns or regions. The bake's cell enters only as the stated tolerances: an
//! overlap of 1/256 cell, and cracks narrower than a cell, over which a body walks.

use std::cell::Cell;
use std::f64::consts::{FRAC_PI_4, FRAC_PI_8};

use glam::{DVec2, DVec3, Vec3Swizzles};
use underfoot::{Body, Vec3};

use super::faces::{Face, Faces, wide};

/// What the body did wrong, and where.
pub type Verdict<T = ()> = Result<T, String>;

/// Turning by this never repeats a direction, nor follows a lattice's diagonal.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// The ground under the body's axis.
#[derive(Clone, Copy)]
struct Footing {
    at: DVec3,
    /// The height gained since the ground was last within the slope limit.
    scrambled: f64,
}

pub struct Sweep<'a> {
    faces: &'a Faces,
    radius: f64,
    height: f64,
    step: f64,
    tangent: f64,
    tolerance: f64,
    crack: f64,
    /// The most height that may be gained or lost over ground that is too steep, such as a bevel.
    scramble: f64,
    stride: f64,
    /// How many directions each stance searches for a ledge.
    spokes: usize,
    heading: Cell<f64>,
}

impl<'a> Sweep<'a> {
    /// Accepts all that the library may return for a body.
    pub fn new(faces: &'a Faces, body: &Body, cell: f32) -> Self {
        let (radius, step) = (f64::from(body.radius()), f64::from(body.max_step()));
        Self {
            faces,
            radius,
            height: body.height().into(),
            step,
            tangent: f64::from(body.max_slope()).to_radians().tan(),
            tolerance: f64::from(cell) / 256.0,
            crack: cell.into(),
            scramble: step,
            stride: (radius / 2.0).max(0.05),
            spokes: 2,
            heading: Cell::new(1.0),
        }
    }

    /// Accepts only what a body surely can do: no cracks, no steep ground, and a look all round.
    pub fn strict(self) -> Self {
        Self { tolerance: 1e-5, crack: 0.0, scramble: 0.0, spokes: 21, ..self }
    }

    fn is_strict(&self) -> bool {
        self.crack == 0.0
    }

    /// The tolerance and the rounding of an `f32` there.
    fn leeway(&self, at: DVec3) -> f64 {
        self.tolerance + at.abs().max_element() * f64::from(f32::EPSILON)
    }

    /// The same for a height, which a slope multiplies.
    fn height_leeway(&self, at: DVec3) -> f64 {
        self.leeway(at) * (1.0 + self.tangent)
    }

    /// Walks from point to point, each of which must be on the ground that the body gets to.
    pub fn along(&self, points: &[Vec3]) -> Verdict {
        self.walk(points, f64::INFINITY)
    }

    /// [`along`](Self::along), with each segment also within a step of the ground.
    pub fn hugging(&self, points: &[Vec3]) -> Verdict {
        self.walk(points, self.step)
    }

    /// [`along`](Self::along) in plan, at whatever heights the ground now has.
    pub fn over(&self, points: &[Vec3]) -> Verdict {
        let mut footing = Footing { at: wide(points[0]), scrambled: 0.0 };
        for to in points.iter().map(|&point| wide(point).xz()) {
            while footing.at.xz() != to {
                footing = self.advance(footing, footing.at.xz().move_towards(to, self.stride))?;
                self.stand_about(footing.at)?;
            }
        }
        Ok(())
    }

    fn walk(&self, points: &[Vec3], stray: f64) -> Verdict {
        let start = wide(points[0]);
        if self.faces.encloses(start + DVec3::Y * (self.step + self.height) / 2.0) {
            return Err(format!("starts inside a solid at {start}"));
        }
        let mut footing = Footing { at: start, scrambled: 0.0 };
        self.arrive(&mut footing, start)?;
        for pair in points.windows(2) {
            let (from, to) = (wide(pair[0]), wide(pair[1]));
            let strides = (from.xz().distance(to.xz()) / self.stride).ceil().max(1.0);
            for index in 1..=strides as usize {
                let on_line = from.lerp(to, index as f64 / strides);
                footing = self.advance(footing, on_line.xz())?;
                self.stand_about(footing.at)?;
                let near = |y: f64| (y - on_line.y).abs() <= stray + self.height_leeway(on_line);
                if !near(footing.at.y) && !self.other_heights(footing.at).into_iter().any(near) {
                    return Err(format!("strays at {on_line} from the ground at {}", footing.at.y));
                }
            }
            self.arrive(&mut footing, to)?;
        }
        Ok(())
    }

    /// Checks a returned point against the ground that the body has come to.
    fn arrive(&self, footing: &mut Footing, point: DVec3) -> Verdict {
        let ground = self.ground(footing.at.xz(), footing.at.y).map(|(height, _)| height);
        let same = |y: f64| (y - point.y).abs() <= self.height_leeway(point);
        // Where a groove meets a riser, the foot of its sloping face is lower than all around it.
        let reach = self.step + self.height_leeway(point);
        let mut tops = self.faces.tops(footing.at.xz(), footing.at.y - reach, footing.at.y + reach);
        let on_edge = tops.any(|(y, face)| same(y) && same(face.min.y) && !same(face.max.y));
        let on_ground = ground.is_some_and(same) || on_edge || {
            // On an edge or a steep face, rounding leaves a range of heights.
            let heights = self.other_heights(footing.at);
            let bounds = |sign: f64| heights.iter().any(|&y| same(y) || (y - point.y) * sign > 0.0);
            bounds(1.0) && bounds(-1.0)
        };
        if !on_ground {
            return Err(format!("the point {point} is not on the ground, which is at {ground:?}"));
        }
        footing.at = point;
        self.stand_about(point)
    }

    /// The highest upward face within a step of a height, and its slope's tangent.
    fn ground(&self, place: DVec2, height: f64) -> Option<(f64, f64)> {
        let reach = self.step + self.height_leeway(DVec3::new(place.x, height, place.y));
        let tops = self.faces.tops(place, height - reach, height + reach);
        tops.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(height, face)| (height, face.tangent()))
    }

    /// The heights that feet could have within the tolerance of a place, or astride a crack there.
    fn other_heights(&self, at: DVec3) -> Vec<f64> {
        let around = (0..8).map(|turn| DVec2::from_angle(f64::from(turn) * FRAC_PI_4));
        let beside = around.map(|way| at.xz() + way * self.leeway(at) * 1.01).chain([at.xz()]);
        let mut heights: Vec<f64> =
            beside.filter_map(|place| Some(self.ground(place, at.y)?.0)).collect();
        heights.extend(self.astride(at.xz(), at.y).into_iter().flatten());
        heights
    }

    /// The lower and higher lip of a crack: ground on two opposite sides, within a cell, and on both
    /// well above whatever is between.
    fn astride(&self, place: DVec2, height: f64) -> Option<[f64; 2]> {
        let bottom = self.ground(place, height).map_or(f64::NEG_INFINITY, |(height, _)| height);
        let lip = |way: DVec2| {
            let out = (1..=6).map(|sixth| place + way * self.crack * f64::from(sixth) / 4.0);
            let heights = out.filter_map(|place| Some(self.ground(place, height)?.0));
            heights.filter(|&lip| lip > bottom + self.tolerance).reduce(f64::max)
        };
        let ways = (0..8).map(|turn| DVec2::from_angle(f64::from(turn) * FRAC_PI_8));
        let lips = ways.filter_map(|way| lip(way).zip(lip(-way)));
        lips.map(|(a, b)| [a.min(b), a.max(b)]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// Follows the ground to a place, halving the stride to tell slopes and stairs from a ledge.
    fn advance(&self, from: Footing, to: DVec2) -> Verdict<Footing> {
        let length = from.at.xz().distance(to);
        let at = |height: f64| DVec3::new(to.x, height, to.y);
        let shortest = length <= self.leeway(from.at);
        let over_crack = || self.ground(from.at.xz(), from.at.y).is_none();
        match self.ground(to, from.at.y) {
            // A ramp that rose by more than a step in one stride would be taken for a roof.
            _ if length > (self.step / self.tangent).max(0.05) => {}
            Some((height, tangent)) if tangent <= self.tangent * 1.002 + 1e-3 => {
                return Ok(Footing { at: at(height), scrambled: 0.0 });
            }
            Some((height, tangent)) if length <= self.stride / 8.0 => {
                let rise = (height - from.at.y).clamp(-tangent * length, tangent * length);
                let scrambled = from.scrambled + rise;
                let allowed = self.scramble + self.crack * self.tangent;
                return if scrambled.abs() <= allowed {
                    Ok(Footing { at: at(height), scrambled })
                } else {
                    Err(format!(
                        "is on a slope of {:.1}° at {}",
                        tangent.atan().to_degrees(),
                        at(height)
                    ))
                };
            }
            None if shortest || (length <= self.crack / 4.0 && over_crack()) => {
                if self.astride(to, from.at.y).is_some() {
                    return Ok(Footing { at: at(from.at.y), ..from });
                } else if shortest {
                    let beside = self.other_heights(at(from.at.y)).into_iter().reduce(f64::max);
                    let beside = beside.filter(|_| !self.is_strict());
                    return beside.map(|height| Footing { at: at(height), ..from }).ok_or_else(
                        || format!("has no ground within a step at {}", at(from.at.y)),
                    );
                }
            }
            _ => {}
        }
        self.advance(self.advance(from, from.at.xz().midpoint(to))?, to)
    }

    /// The height at which a body standing at `from` stands after one stride to `to`.
    pub fn stride_to(&self, from: DVec3, to: DVec2) -> Verdict<f64> {
        let footing = self.advance(Footing { at: from, scrambled: 0.0 }, to)?;
        self.stand(footing.at).map(|()| footing.at.y)
    }

    fn stand_about(&self, feet: DVec3) -> Verdict {
        let heading = self.heading.get();
        self.stand(feet).or_else(|fault| {
            let mut others = self.other_heights(feet).into_iter();
            let stands = |y| {
                self.heading.set(heading);
                self.stand(feet.with_y(y)).is_ok()
            };
            others.any(stands).then_some(()).ok_or(fault)
        })
    }

    /// Checks that the body touches nothing, and has ground out to its radius.
    pub fn stand(&self, feet: DVec3) -> Verdict {
        let (radius, leeway) =
            ((self.radius - self.leeway(feet)).max(0.0), self.height_leeway(feet));
        let (tip, top) = (self.step + leeway, self.height - leeway);
        let [min, max] = [DVec3::new(-radius, tip, -radius), DVec3::new(radius, top, radius)];
        let shape = Pencil { radius, tip, top, tangent: self.tangent };
        if let Some(face) =
            self.faces.touching(feet + min, feet + max).find(|face| shape.meets(face, feet))
        {
            return Err(format!("at {feet} is in the face {:?}", face.corners));
        }
        for _ in 0..self.spokes {
            let way = DVec2::from_angle(self.heading.replace(self.heading.get() + GOLDEN_ANGLE));
            match self.is_strict() {
                true => self.spoke(feet, way * radius, 8)?,
                // A long stride over a riser and up a bank can land on a face that is buried in it.
                false => {
                    let spoke = |parts| self.spoke(feet, way * radius, parts);
                    spoke(2).or_else(|_| spoke(16))?
                }
            }
        }
        Ok(())
    }

    /// Follows the ground from the feet to a point of the rim, in so many parts.
    fn spoke(&self, feet: DVec3, offset: DVec2, parts: u32) -> Verdict {
        let leeway = self.height_leeway(feet);
        let (tip, top) = (self.step + leeway, self.height - leeway);
        let mut footing = Footing { at: feet, scrambled: 0.0 };
        for part in 1..=parts {
            let place = feet.xz() + offset * f64::from(part) / f64::from(parts);
            footing = self
                .advance(footing, place)
                .map_err(|fault| format!("at {feet} overhangs: its rim {fault}"))?;
            // The cone passes over a low wall, but a body is not promised a place that near one.
            let mut walls = self.faces.tops(place, footing.at.y + tip, feet.y + top);
            if self.is_strict() && walls.next().is_some() {
                return Err(format!("at {feet} has its rim over a wall"));
            }
        }
        Ok(())
    }
}

/// A cylinder sharpened to a cone underneath, with heights from the feet.
struct Pencil {
    radius: f64,
    tip: f64,
    top: f64,
    tangent: f64,
}

impl Pencil {
    /// Height over the cone is concave, so on a face it peaks on the axis, at the rim straight
    /// uphill, or on an edge.
    fn meets(&self, face: &Face, feet: DVec3) -> bool {
        let uphill = (-face.normal.xz() * face.normal.y).normalize_or_zero() * self.radius;
        let within = [DVec2::ZERO, uphill].into_iter().any(|offset| {
            let height = face.height_at(feet.xz() + offset).map(|height| height - feet.y);
            height.is_some_and(|y| y < self.top && y > self.tip + offset.length() * self.tangent)
        });
        let corners = face.corners.map(|corner| corner - feet);
        let (mut outline, mut count) = ([DVec3::ZERO; 4], 0);
        for (a, b) in (0..3).map(|index| (corners[index], corners[(index + 1) % 3])) {
            let cut = ((a.y <= self.top) != (b.y <= self.top))
                .then(|| a.lerp(b, (self.top - a.y) / (b.y - a.y)));
            for point in (a.y <= self.top).then_some(a).into_iter().chain(cut) {
                (outline[count], count) = (point, count + 1);
            }
        }
        within || (0..count).any(|at| self.meets_edge(outline[at], outline[(at + 1) % count]))
    }

    fn meets_edge(&self, a: DVec3, b: DVec3) -> bool {
        let pokes = |point: DVec3| point.y > self.tip + point.xz().length() * self.tangent;
        let length = a.xz().distance(b.xz());
        if length < 1e-12 {
            return a.xz().length() < self.radius && (pokes(a) || pokes(b));
        }
        let way = (b - a) / length;
        let (nearest, aside) = (-a.xz().dot(way.xz()), a.xz().perp_dot(way.xz()).abs());
        let half_chord = (self.radius * self.radius - aside * aside).max(0.0).sqrt();
        let (first, last) = ((nearest - half_chord).max(0.0), (nearest + half_chord).min(length));
        let peak = match self.tangent * self.tangent - way.y * way.y {
            spare if spare > 0.0 => nearest + aside * way.y / spare.sqrt(),
            _ => way.y.signum() * f64::INFINITY,
        };
        first < last && pokes(a + way * peak.clamp(first, last))
    }
}
