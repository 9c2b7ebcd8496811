//! Turns the fragments of solid in one column into its floors.

use glam::{BVec4A, DVec3, Vec4};
use smallvec::SmallVec;

use super::raster::INSET;
use crate::Area;
use crate::ground::floors::Floor;
use crate::ground::lattice::Lattice;

/// A triangle's plane, or a box's top.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// At the centre of the tile's first column.
    pub height: f64,
    pub tilt: [f64; 2],
    /// For a face that is not planar, its corners: x and z in cells from the tile's corner.
    pub corners: [DVec3; 3],
    /// Where its heights per column start, and which columns they are for.
    pub profile: Option<(u32, [u8; 2])>,
    pub slope: u16,
    pub area: Area,
    /// +1 where going up enters a closed shell, -1 where it leaves one.
    pub winding: i8,
    pub upward: bool,
    /// False for faces so near vertical that `height` and `tilt` mean nothing.
    pub planar: bool,
    /// Whether its heights differ between columns.
    pub varies: bool,
}

impl Surface {
    pub fn level(height: f64, area: Area, winding: i8) -> Self {
        Self {
            height,
            tilt: [0.0; 2],
            corners: [DVec3::ZERO; 3],
            profile: None,
            slope: 0,
            area,
            winding,
            upward: true,
            planar: true,
            varies: false,
        }
    }

    #[inline]
    pub fn mid(&self, [x, z]: [u8; 2]) -> f64 {
        self.height + self.tilt[0] * f64::from(x) + self.tilt[1] * f64::from(z)
    }

    #[inline]
    fn floor(&self, column: [u8; 2]) -> Floor {
        Floor {
            // Adding zero turns -0.0 into 0.0, which keeps saved bytes the same for equal floors.
            mid: self.mid(column) as f32 + 0.0,
            tilt: [self.tilt[0] as f32 + 0.0, self.tilt[1] as f32 + 0.0],
            rough: 0.0,
            ceiling: f32::INFINITY,
            cost: 1.0,
            slope: self.slope,
            area: self.area,
            closed: 0,
        }
    }
}

/// The heights that one surface or box takes up in one column.
#[derive(Clone, Copy)]
pub(super) struct Fragment {
    pub low: f32,
    pub high: f32,
    pub surface: u32,
    /// Which of the column's corners it covers from above, X in the low bit of the index.
    pub corners: u8,
    pub winding: i8,
}

impl Fragment {
    #[inline]
    pub fn narrow(&mut self, [low, high]: [f32; 2]) {
        let low = if low > self.low { low } else { self.low };
        self.low = if low < self.high { low } else { self.high };
        let high = if high < self.high { high } else { self.high };
        self.high = if high > self.low { high } else { self.low };
    }
}

/// The offsets of a column's corners from its centre.
const SIDES: [f32; 2] = [INSET as f32 - 0.5, 0.5 - INSET as f32];
const ALL_CORNERS: u8 = 0b1111;

/// Replaces `stack` with the column's floors, lowest first, whatever the order of `fragments`.
#[inline]
pub(super) fn stack_floors(
    fragments: &mut [Fragment],
    surfaces: &[Surface],
    column: [u8; 2],
    lattice: &Lattice,
    stack: &mut Vec<Floor>,
) {
    stack.clear();
    let mut covered = 0;
    each_span(fragments, lattice, |fragments, start, top, ceiling| {
        covered =
            fragments[start..].iter().fold(covered, |covered, fragment| covered | fragment.corners);
        if covered == ALL_CORNERS {
            let floor = span_floor(fragments, start, top, surfaces, column, lattice.slack());
            stack.extend(floor.map(|floor| Floor { ceiling: ceiling + 0.0, ..floor }));
        }
    });
}

/// Calls `found` for each solid span, lowest first: with the fragments up to its last, where its
/// own start, its top, and the ceiling over it.
#[inline(always)]
pub(super) fn each_span(
    fragments: &mut [Fragment],
    lattice: &Lattice,
    mut found: impl FnMut(&[Fragment], usize, f32, f32),
) {
    if fragments.len() > 1 {
        fragments.sort_unstable_by(|a, b| a.low.total_cmp(&b.low));
    }
    let (mut start, mut depth, mut top) = (0, 0, f32::NEG_INFINITY);
    for (index, fragment) in fragments.iter().enumerate() {
        top = if fragment.high > top { fragment.high } else { top };
        depth += i32::from(fragment.winding);
        let ceiling = fragments.get(index + 1).map_or(f32::INFINITY, |next| next.low);
        if (depth > 0 && ceiling.is_finite()) || ceiling - top < lattice.cell_height {
            continue;
        }
        found(&fragments[..=index], start, top, ceiling);
        start = index + 1;
    }
}

/// The floor on the solid span `fragments[start..]`, whose highest point is `top`.
#[inline]
fn span_floor(
    fragments: &[Fragment],
    start: usize,
    top: f32,
    surfaces: &[Surface],
    column: [u8; 2],
    slack: f32,
) -> Option<Floor> {
    let span = &fragments[start..];
    let (mut any, mut level, mut area) = (0, 0, None);
    let mut one_area = true;
    for fragment in span.iter().filter(|fragment| fragment.corners != 0) {
        let surface = &surfaces[fragment.surface as usize];
        any |= fragment.corners;
        if !surface.varies && fragment.high == top {
            level |= fragment.corners;
            one_area &= *area.get_or_insert(surface.area) == surface.area;
        }
    }
    match (span, area) {
        _ if any == 0 => None,
        ([only], _) if any == ALL_CORNERS => Some(surfaces[only.surface as usize].floor(column)),
        (_, Some(area)) if level == ALL_CORNERS && one_area => {
            Some(Surface::level(top.into(), area, 0).floor(column))
        }
        _ => mixed_floor(fragments, start, surfaces, column, slack),
    }
}

/// A face that is over or under some of a column's corners.
struct Cover {
    plane: Floor,
    low: f32,
    corners: BVec4A,
    /// Infinitely low at the other corners.
    heights: Vec4,
}

impl Cover {
    #[inline]
    fn new(fragment: &Fragment, plane: Floor) -> Self {
        let corners = BVec4A::from_array([1, 2, 4, 8].map(|bit| fragment.corners & bit != 0));
        let [near, far] = SIDES;
        let (xs, zs) = (Vec4::new(near, far, near, far), Vec4::new(near, near, far, far));
        let heights = plane.mid + (plane.tilt[0] * xs + plane.tilt[1] * zs);
        let heights = Vec4::select(corners, heights, Vec4::NEG_INFINITY);
        Self { plane, low: fragment.low, corners, heights }
    }
}

/// The flattest of the faces that reach `tops` at some corner. Where several do at one, the highest
/// area has it. Ties go by value, never by order, so that shuffled triangles give the same floor.
#[inline]
fn flattest_on_top(covers: &[Cover], tops: Vec4) -> Option<Floor> {
    let rank = |floor: &Floor| (floor.slope, floor.area, floor.tilt, -floor.mid);
    let reached = |cover: &Cover| cover.heights.cmpge(tops).bitmask();
    let mut flattest: Option<&Floor> = None;
    for cover in covers.iter().filter(|cover| reached(cover) != 0) {
        let rivals = covers.iter().filter(|rival| rival.plane.area > cover.plane.area);
        if flattest.is_none_or(|best| rank(&cover.plane) < rank(best))
            && rivals.fold(reached(cover), |own, rival| own & !reached(rival)) != 0
        {
            flattest = Some(&cover.plane);
        }
    }
    flattest.copied()
}

/// Fits a floor over several faces: the flattest of those on top gives the plane, raised until
/// nothing pokes through it.
fn mixed_floor(
    fragments: &[Fragment],
    start: usize,
    surfaces: &[Surface],
    column: [u8; 2],
    slack: f32,
) -> Option<Floor> {
    let plane_of = |fragment: &Fragment| surfaces[fragment.surface as usize].floor(column);
    let (mut covers, mut tops) = (SmallVec::<[Cover; 8]>::new(), Vec4::NEG_INFINITY);
    for fragment in fragments.iter().filter(|fragment| fragment.corners != 0) {
        let cover = Cover::new(fragment, plane_of(fragment));
        tops = tops.max(cover.heights);
        covers.push(cover);
    }
    // Heights this near differ by rounding alone, which must decide nothing.
    let hair = slack / 16.0;
    let mut floor = flattest_on_top(&covers, tops - hair)?;
    let (plane_low, plane_top) = (floor.low(), floor.top());
    // How far a face's plane is above the floor's at the centre, and how much more at a corner.
    let gap = |plane: Floor| {
        (
            plane.mid - floor.mid,
            0.5 * ((plane.tilt[0] - floor.tilt[0]).abs() + (plane.tilt[1] - floor.tilt[1]).abs()),
        )
    };
    let mut over = 0.0f32;
    for fragment in fragments[start..].iter().filter(|fragment| fragment.high > plane_low) {
        let surface = &surfaces[fragment.surface as usize];
        let above = if surface.planar {
            let (centre, corner) = gap(plane_of(fragment));
            centre + corner
        } else {
            // The side of a ramp reaches the ramp's top in this column, but nowhere passes its plane.
            let [x, z] = column.map(|index| f64::from(index) + 0.5);
            let above = |at: DVec3| at.y as f32 - floor.plane((at.x - x) as f32, (at.z - z) as f32);
            surface.corners.into_iter().map(above).fold(f32::MIN, f32::max)
        };
        over = over.max(above.min(fragment.high - plane_low));
    }
    // The ground is no lower than any face under it, so a buried one may give the tighter bound.
    let depths = covers.iter().fold(Vec4::INFINITY, |depths, cover| {
        let (centre, corner) = gap(cover.plane);
        let depth = Vec4::splat((corner - centre).min(plane_top - cover.low));
        Vec4::select(cover.corners, depths.min(depth), depths)
    });
    let under = depths.max_element().max(0.0);
    if over + under > hair {
        floor.mid += over;
        floor.rough = over + under;
    }
    Some(floor)
}
