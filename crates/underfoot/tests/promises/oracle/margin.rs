//! What the margin asks of the ground under a body, whose rises the bake places only to within a cell.

use glam::{DVec2, DVec3, Vec3Swizzles};
use underfoot::Body;

use super::faces::{Face, Faces};

/// Whether the ground within a body's radius of `feet` departs from its own slope by more than a
/// step within two cells, as close risers do, would touch the cone if it were two cells nearer, or
/// has less headroom than the body's height under a ceiling within two cells.
pub fn is_tight(faces: &Faces, body: &Body, cell: f32, feet: DVec3) -> bool {
    let [radius, step, cell] = [body.radius(), body.max_step(), cell].map(f64::from);
    let tangent = f64::from(body.max_slope()).to_radians().tan();
    let reach = DVec3::new(radius, step + radius * tangent, radius);
    let height = f64::from(body.height());
    let (min, max) = (feet - reach, feet + reach.with_y(height));
    let (spacing, is_under) = (cell / 4.0, |at: DVec2| at.distance(feet.xz()) <= radius);
    let count = (radius / spacing) as i32;
    let mut ground: Vec<(DVec3, &Face)> = Vec::new();
    for [x, z] in (-count..=count).flat_map(|z| (-count..=count).map(move |x| [x, z])) {
        let place = feet.xz() + DVec2::new(x.into(), z.into()) * spacing;
        let top = faces.tops(place, min.y, max.y).max_by(|a, b| a.0.total_cmp(&b.0));
        ground
            .extend(top.filter(|_| is_under(place)).map(|(y, face)| (place.extend(y).xzy(), face)));
    }
    let roofs = ground.iter().flat_map(|&(at, _)| {
        let over = faces.crossing(at.xz(), at.y + 1e-3, at.y + height + step);
        over.map(move |(y, _)| at.with_y(y))
    });
    let roofs: Vec<DVec3> = roofs.collect();
    let is_cramped = |at: DVec3| {
        roofs.iter().any(|roof| roof.xz().distance(at.xz()) <= 2.0 * cell && roof.y - at.y < height)
    };
    if ground.iter().any(|&(at, _)| is_cramped(at)) {
        return true;
    }
    // An upright sheet has no top but its edge.
    let mut points: Vec<DVec3> = ground.iter().map(|(at, _)| *at).collect();
    for face in faces.touching(min, max).filter(|face| face.tangent() > 60.0) {
        for [a, b] in [[0, 1], [1, 2], [2, 0]].map(|ends| ends.map(|end| face.corners[end])) {
            let parts = (a.distance(b) / spacing).ceil();
            let along = (0..=parts as u32).map(|part| a.lerp(b, f64::from(part) / parts));
            let is_exposed = |at: &DVec3| faces.tops(at.xz(), at.y, max.y).next().is_none();
            points.extend(along.filter(|at| is_under(at.xz()) && at.y < max.y).filter(is_exposed));
        }
    }
    ground.iter().any(|&(at, face)| {
        let is_foot = at.xz().distance(feet.xz()) <= cell * std::f64::consts::SQRT_2;
        points.iter().any(|&other| {
            let (offset, apart) = (other - at, other.xz().distance(at.xz()));
            let off_slope = offset.dot(face.normal) / face.normal.y;
            let pokes = is_foot && offset.y > step + (apart - 2.0 * cell) * tangent;
            (apart <= 2.0 * cell && off_slope.abs() > step) || (pokes && off_slope > step)
        })
    })
}
