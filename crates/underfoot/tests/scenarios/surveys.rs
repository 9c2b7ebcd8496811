use underfoot::Effort;

use super::*;

#[test]
fn a_draped_patch_follows_a_bend_and_covers_the_same_plan() {
    let props =
        room(5.0, 3.0, [wedge(1.5..3.5, 1.5, 0.0..3.0), block(3.5..5.0, 0.0..1.5, 0.0..3.0)]);
    let world = World::builder().props(props).build().unwrap();
    let survey = world.survey(&PERSON, Effort::new()).unwrap();
    let worst = |tolerance: f32| {
        let (mut area, mut worst) = (0.0, 0.0f32);
        for patch in survey.patches().filter(|patch| patch.island() == 0) {
            for [a, b, c] in survey.drape(&patch, tolerance) {
                area += ((b - a).z * (c - a).x - (b - a).x * (c - a).z) / 2.0;
                let middle = (a + b + c) * (1.0 / 3.0);
                worst = worst.max((middle.y - (middle.x - 1.5).clamp(0.0, 2.0) * 0.75).abs());
            }
        }
        assert!((area - survey.islands()[0].plan_area()).abs() < 0.01, "{area}");
        worst
    };
    assert!(worst(f32::INFINITY) > 0.1);
    assert!(worst(0.04) < 0.08);
}
