//! Fresh: after any edits, a world answers as one built anew in the same state.

use fastrand::Rng;
use underfoot::prop::Prop;
use underfoot::voxel::Block;
use underfoot::{Edit, Effort, Result, Snapshot, Space, Vec3, World};

use crate::answers::Questions;
use crate::for_seeds;
use crate::layout::without_floors;
use crate::oracle::faces::Faces;
use crate::oracle::sweep::Sweep;
use crate::seeds::for_seeds_and;
use crate::worlds::{Level, MUD, POND, SLAB, STONE, Stroke, one_of, placed, placing, thing};

/// Makes one random change, and keeps `level`'s voxels and paint in step.
fn change(edit: &mut Edit, before: &Snapshot, level: &mut Level, rng: &mut Rng) -> Result<()> {
    let victim = rng.choice(before.props().skip(1).collect::<Vec<_>>());
    match (rng.u8(..7), victim) {
        (0, Some((id, _))) => edit.remove(id).map(drop),
        (1, Some((id, _))) => edit.place(id, placing(rng)),
        (2, Some((id, prop))) => edit.replace(id, Prop::clone(prop).kinematic()),
        (3, _) => {
            level.paint.push(Stroke::random(rng));
            edit.define_area(MUD, "mud", 3.0)?;
            level.paint[level.paint.len() - 1].apply(edit, Vec3::ZERO)
        }
        (4 | 5, _) => {
            let min = [rng.i32(-9..8), rng.i32(-1..3), rng.i32(-9..8)];
            let max = min.map(|index| index + rng.i32(0..3));
            let block = one_of(rng, &[STONE, SLAB, POND, Block::EMPTY, Block::EMPTY]);
            level.fills.push((min, max, block));
            edit.fill_box(min, max, block)
        }
        _ => {
            let (parts, placing) = (thing(rng), placing(rng));
            parts.iter().try_for_each(|part| edit.add(placed(part, placing)).map(drop))
        }
    }
}

#[test]
fn an_edited_world_answers_and_saves_as_a_new_one() {
    for_seeds_and(24, &[177], 4, |seed, rng| {
        let mut level = Level::any(seed, rng);
        level.cell = level.cell.max(0.125);
        let builder = level.builder().cache_budget(one_of(rng, &[0, 20_000, 1 << 28]));
        let (mut world, body) = (builder.build().unwrap(), level.body(rng));
        if rng.bool() {
            world.prepare(&body).unwrap();
        }
        let questions = Questions::about(&world, body, rng);
        let (first, first_answers) = (world.snapshot(), questions.answers(&world));
        for round in 0..4 {
            for _ in 0..rng.u32(1..4) {
                let before = world.snapshot();
                // A fork shares tiles and caches, and must leave no trace in them.
                let mut fork = world.fork();
                fork.edit(|edit| change(edit, &before, &mut level.clone(), rng)).unwrap();
                fork.path(questions.ends[0].0, questions.ends[0].1, &body).unwrap();
                world.edit(|edit| change(edit, &before, &mut level, rng)).unwrap();
            }
            level.props = world.props().map(|(_, prop)| prop.clone()).collect();
            let (fresh, what) = (level.build(), format!("round {round}"));
            questions.assert_answers(&world, &questions.answers(&fresh), &what);
            let [edited, anew] =
                [&world, &fresh].map(|it| it.survey(&body, Effort::new()).unwrap());
            assert!(edited.patches().eq(anew.patches()), "{what}: the patches differ");
            // The saved ids are the world's own, so the floors are compared by baking them again.
            let bytes = world.to_bytes();
            let baked_again = World::from_bytes(&without_floors(&bytes)).unwrap();
            assert!(baked_again.to_bytes() == bytes, "{what}: the saved floors differ");
        }
        questions.assert_answers(&first, &first_answers, "the first snapshot");
        4
    });
}

#[test]
fn a_held_path_never_misses_the_edit_that_breaks_it() {
    for_seeds(24, 10, |seed, rng| {
        let mut level = Level::any(seed, rng);
        let (mut world, body, mut checked) = (level.build(), level.body(rng), 0);
        let ends = Questions::about(&world, body, rng).ends;
        for _ in 0..6 {
            let before = world.snapshot();
            let changes = world.edit(|edit| change(edit, &before, &mut level, rng)).unwrap();
            let faces = Faces::of(&world);
            let sweep = Sweep::new(&faces, &body, world.cell());
            let paths = ends.iter().map(|&(from, to)| before.path(from, to, &body).unwrap());
            for path in paths.filter(|path| path.is_complete()) {
                assert!(before.is_valid(&path), "{path:?}");
                if world.is_valid(&path) {
                    // The ground under its points may have risen or sunk a little.
                    let verdict = sweep.over(path.points());
                    assert_eq!(verdict, Ok(()), "{body:?} {:?}", path.points());
                } else {
                    assert!(changes.affects(&path), "{path:?}");
                }
                checked += 1;
            }
        }
        checked
    });
}
