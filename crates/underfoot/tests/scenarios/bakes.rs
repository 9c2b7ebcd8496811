use underfoot::{Effort, Refusal};

use super::*;

#[test]
fn bake_1_solid_means_solid() {
    let cube = Mesh::cuboid(bounds(3.0..9.0, 0.0..4.0, 3.0..9.0)).unwrap();
    let mut shuffled = cube.triangles().to_vec();
    fastrand::Rng::with_seed(7).shuffle(&mut shuffled);
    for triangles in [cube.triangles().to_vec(), shuffled.repeat(2), shuffled] {
        let solid = Prop::mesh(Mesh::new(cube.vertices().to_vec(), triangles).unwrap());
        let stray = block(0.0..2.0, -3001.0..-3000.0, 0.0..2.0);
        for world in worlds(room(12.0, 12.0, [solid.clone()])).into_iter().chain(worlds(room(
            12.0,
            12.0,
            [solid, stray],
        ))) {
            assert_eq!(
                world.why_not([6.0, 0.0, 6.0], &PERSON).unwrap(),
                Some(Refusal::InsideSolid)
            );
            assert!(world.walkable([6.0, 4.0, 6.0], &PERSON).unwrap());
            assert_eq!(
                world.settle([1.0, 0.0, 1.0], &PERSON).unwrap(),
                Some(Vec3::new(1.0, 0.0, 1.0))
            );
        }
    }
}

#[test]
fn bake_2_why_not_here() {
    for world in worlds(room(
        12.0,
        4.0,
        [block(0.0..3.0, 1.0..1.25, 0.0..4.0), wedge(5.0..7.0, 4.0, 0.0..4.0)],
    )) {
        let why = |at: [f32; 3]| world.why_not(at, &PERSON).unwrap().unwrap().to_string();
        assert_eq!(why([1.5, 0.0, 2.0]), "headroom 1, needs 1.8");
        assert_eq!(why([6.0, 2.0, 2.0]), "slope 63.4°, limit 45°");
        assert_eq!(why([11.9, 0.0, 2.0]), "wall at 0.1, needs 0.3");
        assert_eq!(why([9.0, 2.0, 2.0]), "in the air, ground 2 below");
        assert_eq!(why([2.9, 1.25, 2.0]), "ledge at 0.1, needs 0.3");
        assert_eq!(why([3.1, 0.0, 2.0]), "headroom 1, needs 1.8");
        assert_eq!(world.survey(&Body::new(3.0, 1.8), Effort::new()).unwrap().islands(), []);
    }
}

#[test]
fn a_survey_measures_each_island() {
    for world in worlds(room(10.0, 4.0, [block(3.0..4.0, 0.0..9.0, 0.0..4.0)])) {
        let (body, survey) =
            (Body::new(0.6, 1.8), world.survey(&Body::new(0.6, 1.8), Effort::new()).unwrap());
        assert_eq!(survey.islands().len(), 2);
        for (index, (island, width)) in survey.islands().iter().zip([4.8, 1.8]).enumerate() {
            assert_near(island.plan_area(), width * 2.8);
            assert!(world.walkable(island.point(), &body).unwrap());
            assert!(
                survey
                    .storeys(island.point().x, island.point().z)
                    .any(|storey| storey.island == Some(index))
            );
            let (mut area, mut outline) = (0.0, 0.0);
            for patch in survey.patches().filter(|patch| patch.island() == index) {
                let corners = patch.corners();
                for ((a, b), &wall) in
                    corners.iter().zip(corners.iter().cycle().skip(1)).zip(patch.walls())
                {
                    area += 0.5 * (a.z * b.x - a.x * b.z);
                    outline += if wall { a.distance(*b) } else { 0.0 };
                }
            }
            assert_near(area, width * 2.8);
            assert_near(outline, 2.0 * (width + 2.8));
        }
    }
}
