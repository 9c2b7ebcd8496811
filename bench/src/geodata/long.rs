//! Routes of about a kilometre across the town, repeated over 2 x 2 km.

use anyhow::{Context, Result, ensure};
use underfoot::prop::{Mesh, Prop};
use underfoot::{Aabb, Path, Space, Transform, Vec3, World};

use crate::data::Level;
use crate::harness::{self, Case, Report, ask, show_time, timed};
use crate::levels::course::{body, length};
use crate::levels::recast::{Navmesh, Point, Tiled};

const SIDE: f32 = 2000.0;
const ROUTES: usize = 100;

pub fn race(case: &mut Case, _: &Report) -> Result<()> {
    let town = Level::load("town")?;
    let mesh = town.mesh()?;
    let size = mesh.bounds().context("the town is empty")?.size();
    let along =
        |step: f32| (0..(SIDE / step).round() as u16).map(move |index| f32::from(index) * step);
    let shifts: Vec<Vec3> =
        along(size.x).flat_map(|x| along(size.z).map(move |z| Vec3::new(x, 0.0, z))).collect();
    let mut whole = Level { name: "town".into(), ..Level::default() };
    // The town stands on its apron, which is what joins one copy to the next.
    let corner = Vec3 { y: -0.2, ..mesh.bounds().context("the town is empty")?.min };
    let apron = Mesh::cuboid(Aabb::new(corner, corner + Vec3::new(SIDE, 0.2, SIDE)))?;
    whole
        .append(apron.vertices().iter().map(|at| at.to_array()), apron.triangles().iter().copied());
    for &shift in &shifts {
        whole.append(
            town.vertices.iter().map(|&at| (Vec3::from(at) + shift).to_array()),
            town.triangles.iter().copied(),
        );
    }
    let (their_bake, peer) = timed(|| Tiled::baked(&whole));
    let (our_bake, world) = timed(|| {
        let copies = shifts
            .iter()
            .map(|&shift| Prop::mesh(mesh.clone()).with_transform(Transform::translation(shift)));
        let mut world = World::builder().cell(0.3).props(copies).prop(Prop::mesh(apron)).build()?;
        world.prepare(&body()).map(|()| world)
    });
    let (mut peer, world) = (peer?.navmesh, world?);

    let (points, mut random) =
        (Navmesh::solo(&town)?.random_points(1000), fastrand::Rng::with_seed(1));
    let mut draw =
        || Vec3::from(points[random.usize(..points.len())]) + shifts[random.usize(..shifts.len())];
    let pairs = (0..100 * ROUTES)
        .map(|_| [draw(), draw()])
        .filter(|[from, to]| (900.0..1100.0).contains(&from.distance(*to)));
    let (mut routes, mut lengths, mut lost, mut first) =
        (Vec::<[Point; 2]>::new(), [0.0; 2], 0, 0.0);
    for [from, to] in pairs.map(|ends| ends.map(Vec3::to_array)) {
        let (seconds, path) = timed(|| world.path(from, to, &body()));
        let path = path?;
        match (routes.len() < ROUTES && path.is_complete()).then(|| peer.path(&from, &to)) {
            Some(Some(theirs)) => {
                lengths = [lengths[0] + length(path.points()), lengths[1] + length(theirs)];
                routes.push([from, to]);
                first += seconds;
            }
            Some(None) => lost += 1,
            None => {}
        }
    }
    ensure!(
        routes.len() == ROUTES,
        "only {} routes are joined by both sides; the peer lost {lost}",
        routes.len()
    );
    let mut path = Path::default();
    let seconds = harness::race(
        3,
        || ask(&routes, |&[from, to]| world.path_into(from, to, &body(), &mut path)),
        || ask(&routes, |[from, to]| peer.path(from, to).is_some()),
    );
    let remark = format!(
        "length {:.3} of its{}; {} when first asked; it lost {lost}; baked and prepared in {} to its {}",
        lengths[0] / lengths[1],
        if lengths[0] > 1.03 * lengths[1] { ", TOO LONG" } else { "" },
        show_time(first / ROUTES as f64),
        show_time(our_bake),
        show_time(their_bake)
    );
    case.times("town, 2 x 2 km", seconds, ROUTES, &remark);
    Ok(())
}
