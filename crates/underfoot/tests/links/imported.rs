//! Links on grids, on navmeshes and between sectors, and answers that wait on a sector.

use underfoot::geodata::{
    Exits, Geodata, GridCell, HeightGrid, Layer, LayeredGrid, Navmesh, Sector,
};
use underfoot::{Aabb, Body, Goal, Link, SegmentKind, Settle, Space, Status, Vec3, Walk, World};

use crate::seeds::for_seeds;
use crate::worlds::{PERSON, block, one_of};
use crate::{add_link, built, leaps, way};

const POINT: Body = Body::new(0.0, 1.8);

/// 16 of a corridor along X, with boxes across it that each span two heights and two places.
fn stretch(index: usize, boxes: &[([f32; 2], [f32; 2])]) -> Geodata {
    let x = 16.0 * index as f32;
    let floor = [([x, x + 16.0], [-1.0, 0.0])];
    let props = floor.iter().chain(boxes).map(|(x, y)| block([x[0], y[0], 0.0], [x[1], y[1], 4.0]));
    Geodata::from_world(&built(props.collect())).unwrap()
}

fn declared(count: usize) -> World {
    let sector = |index: usize| {
        let x = 16.0 * index as f32;
        Sector::unloaded(&index.to_string(), Aabb::new([x, -1.0, 0.0], [x + 16.0, 8.0, 4.0]))
    };
    (0..count).map(sector).fold(World::builder(), |builder, it| builder.sector(it)).build().unwrap()
}

fn load(world: &mut World, index: usize, ground: &Geodata) {
    world.edit(|edit| edit.load_sector(&index.to_string(), ground.clone())).unwrap();
}

#[test]
fn seam_2_a_long_link_between_sectors_in_every_load_order() {
    let grounds = [
        stretch(0, &[([0.0, 16.0], [3.0, 3.25])]),
        stretch(1, &[([16.0, 32.0], [4.0, 4.25])]),
        stretch(2, &[]),
    ];
    let (start, goal) = ([8.0, 3.25, 2.0], [44.0, 0.0, 2.0]);
    for (turn, order) in
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].iter().enumerate()
    {
        let mut world = declared(3);
        if turn % 2 == 1 {
            world.prepare(&PERSON).unwrap();
        }
        order.iter().for_each(|&index| load(&mut world, index, &grounds[index]));
        let status = |world: &World, from, to| way(world, from, to, &PERSON).status();
        for to in [[24.0, 4.25, 2.0], [24.0, 0.0, 2.0]] {
            assert_eq!(status(&world, start, to), Status::Unreachable);
        }
        let link = add_link(&mut world, Link::one_way(start, [40.0, 0.0, 2.0]));
        let path = way(&world, start, goal, &PERSON);
        assert!(matches!(leaps(&path)[..], [SegmentKind::Link { id, .. }] if id == link));
        assert_eq!(status(&world, goal, start), Status::Unreachable);

        assert!(world.edit(|edit| edit.unload_sector("2")).unwrap().affects(&path));
        assert_eq!(status(&world, start, goal), Status::NotLoaded);
        // The link's far end may lead back here, but nothing leads up to the start.
        assert_eq!(status(&world, start, [24.0, 0.0, 2.0]), Status::NotLoaded);
        assert_eq!(status(&world, [24.0, 0.0, 2.0], start), Status::Unreachable);
        load(&mut world, 2, &grounds[2]);
        assert_eq!(way(&world, start, goal, &PERSON).points(), path.points());
    }
}

#[test]
fn no_answer_given_with_sectors_missing_is_contradicted_once_they_load() {
    for_seeds(16, 20, |_, rng| {
        let ground = |index: usize| {
            let x = 16.0 * index as f32 + one_of(rng, &[0.0, 4.0, 8.0, 12.0]);
            stretch(
                index,
                &[([x, x + one_of(rng, &[1.0, 4.0])], [0.0, one_of(rng, &[0.25, 2.0, 7.0])])],
            )
        };
        let grounds: Vec<_> = (0..5).map(ground).collect();
        let body = PERSON.drop(one_of(rng, &[0.0, 2.0]));
        let mut place =
            || Vec3::new(rng.i32(0..40) as f32 * 2.0 + 0.5, one_of(rng, &[0.0, 0.0, 2.0]), 2.0);
        let (mut whole, places): (_, Vec<_>) = (declared(5), (0..30).map(|_| place()).collect());
        grounds.iter().enumerate().for_each(|(index, ground)| load(&mut whole, index, ground));
        for ends in places[..8].chunks(2) {
            add_link(&mut whole, Link::one_way(ends[0], ends[1]));
        }
        let mut part = whole.fork();
        part.edit(|edit| edit.unload_sector(&rng.usize(..5).to_string())).unwrap();
        let mut sure = 0;
        for (&from, &to) in places.iter().flat_map(|from| places.iter().map(move |to| (from, to))) {
            let status = part.reachable(from, to, &body).unwrap();
            let mut search = part.begin_path(from, Goal::nearest_of(&[to]), &body).unwrap();
            while search.resume(3) == Status::BudgetSpent {}
            assert_eq!(search.path().status(), status);
            if status != Status::NotLoaded
                && !(status == Status::BadGoal && part.settle(from, &body).unwrap().is_none())
            {
                assert_eq!(whole.reachable(from, to, &body).unwrap(), status, "{from} to {to}");
                sure += usize::from(status == Status::Unreachable);
            }
        }
        sure
    });
}

#[test]
fn a_point_that_may_settle_elsewhere_once_a_sector_loads_waits_for_it() {
    // A kerb up to the border, and two towers beyond it with a pen between them.
    let mut world = declared(2);
    load(&mut world, 0, &stretch(0, &[([12.0, 16.0], [0.0, 0.25])]));
    load(&mut world, 1, &stretch(1, &[([16.6, 20.0], [0.0, 6.0]), ([24.0, 25.0], [0.0, 6.0])]));
    let statuses = |world: &World, here: [f32; 3], there: [f32; 3]| {
        [way(world, here, there, &PERSON).status(), way(world, there, here, &PERSON).status()]
    };
    let (pen, over_kerb) = ([22.0, 0.0, 2.0], [16.4, 2.0, 2.0]);
    assert_eq!(statuses(&world, pen, over_kerb), [Status::Unreachable; 2]);
    world.edit(|edit| edit.unload_sector("0")).unwrap();
    assert_eq!(statuses(&world, pen, over_kerb), [Status::NotLoaded; 2]);
    let field = world.flow_field(pen, 50.0, &PERSON).unwrap();
    let [there, back] =
        [[pen, over_kerb], [over_kerb, pen]].map(|[a, b]| way(&world, a, b, &PERSON));
    for path in [there, back, field.path(over_kerb).unwrap()] {
        assert_eq!(path.refusal(), Some(underfoot::Refusal::NotLoaded));
    }
    assert_eq!(statuses(&world, pen, [18.0, 2.0, 2.0]), [Status::BadGoal, Status::BadStart]);

    // This one is nearer to a roof that is missing than to the one that it settles on for now.
    let (roof, between) = ([18.0, 6.0, 2.0], [16.1, 6.0, 2.0]);
    let far_reaching = Walk::new(&PERSON).settle(Settle::new(1.0, 0.5, 0.5));
    let status = |world: &World| way(world, between, [24.5, 6.0, 2.0], &far_reaching).status();
    assert!(way(&world, between, roof, &far_reaching).is_complete());
    // Nothing but a link leads to the far roof, and that starts in the missing sector.
    add_link(&mut world, Link::one_way([14.0, 6.0, 2.0], [24.5, 6.0, 2.0]));
    assert_eq!(status(&world), Status::NotLoaded);
    load(&mut world, 0, &stretch(0, &[([12.0, 16.0], [0.0, 6.0])]));
    assert_eq!(status(&world), Status::Complete);
}

#[test]
fn one_way_exits_lead_where_a_flood_over_the_cells_does() {
    const SIDE: usize = 10;
    const WAYS: [(Exits, [usize; 2]); 4] = [
        (Exits::NEG_X, [usize::MAX, 0]),
        (Exits::POS_X, [1, 0]),
        (Exits::NEG_Z, [0, usize::MAX]),
        (Exits::POS_Z, [0, 1]),
    ];
    for_seeds(24, 300, |seed, rng| {
        let size = one_of(rng, &[0.1, 0.5, 2.0]);
        let mut builder = LayeredGrid::builder([0.0; 3], size, SIDE as u32, SIDE as u32).unwrap();
        let mut exits = [[Exits::ALL; SIDE]; SIDE];
        for (x, z) in (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)) {
            let closed = WAYS.iter().filter(|_| rng.u8(..5) < 2);
            exits[x][z] = closed.fold(Exits::ALL, |exits, way| exits.without(way.0));
            let layer = Layer::new(rng.f32() * 0.3).with_exits(exits[x][z]);
            builder.add_layer(x as u32, z as u32, layer).unwrap();
        }
        let mut world = World::builder().geodata(builder.build().unwrap()).build().unwrap();
        if seed % 2 == 1 {
            world.prepare(&POINT).unwrap();
        }
        let centre =
            |cell: [usize; 2]| [(cell[0] as f32 + 0.5) * size, 0.2, (cell[1] as f32 + 0.5) * size];
        for _ in 0..3 {
            let (mut reached, mut spread) = (vec![[rng.usize(..SIDE), rng.usize(..SIDE)]], 0);
            while let Some(&[x, z]) = reached.get(spread) {
                for (_, [dx, dz]) in WAYS.into_iter().filter(|way| exits[x][z].contains(way.0)) {
                    let next = [x.wrapping_add(dx), z.wrapping_add(dz)];
                    if next[0] < SIDE && next[1] < SIDE && !reached.contains(&next) {
                        reached.push(next);
                    }
                }
                spread += 1;
            }
            for cell in (0..SIDE * SIDE).map(|at| [at % SIDE, at / SIDE]) {
                let path = way(&world, centre(reached[0]), centre(cell), &POINT);
                assert_eq!(
                    path.is_complete(),
                    reached.contains(&cell),
                    "{:?} to {cell:?}",
                    reached[0]
                );
                assert!(!path.takes_links());
            }
        }
        3 * SIDE * SIDE
    });
}

#[test]
fn a_grid_has_drops_from_its_cliffs_and_jumps_over_its_holes_but_not_its_walls() {
    let crossing =
        |middle: GridCell, body: Body| {
            let mut builder = HeightGrid::builder([0.0; 3], 1.0, 12, 4).unwrap();
            builder
                .fill(|x, _| {
                    if x == 8 { middle } else { GridCell::walkable(if x < 4 { 3.0 } else { 0.0 }) }
                })
                .unwrap();
            let world = World::builder().geodata(builder.build().unwrap()).build().unwrap();
            let path = way(&world, [1.0, 3.0, 2.0], [11.0, 0.0, 2.0], &body);
            leaps(&path).iter().map(SegmentKind::name).collect::<Vec<_>>()
        };
    for body in [POINT, PERSON] {
        assert_eq!(crossing(GridCell::walkable(0.0), body.drop(3.0)), ["drop"]);
        assert_eq!(crossing(GridCell::EMPTY, body.drop(3.0).jump(1.0)), ["drop", "jump"]);
        assert!(crossing(GridCell::EMPTY, body.drop(3.0)).is_empty());
        assert!(crossing(GridCell::BLOCKED, body.drop(3.0).jump(2.0)).is_empty());
    }
}

#[test]
fn a_navmesh_has_links_between_its_slanting_pieces() {
    // A deck over a yard, and an islet 1.5 beyond that, all turned.
    let at = |x: f32, y: f32, z: f32| [0.8 * x + 0.6 * z, y, 0.8 * z - 0.6 * x];
    let pieces = [([0.0, 4.0], 3.0), ([0.0, 10.0], 0.0), ([11.5, 15.0], 0.0)];
    let corners =
        pieces.map(|([a, b], y)| [at(a, y, 0.0), at(a, y, 6.0), at(b, y, 6.0), at(b, y, 0.0)]);
    let vertices = corners.concat().into_iter().map(Vec3::from).collect();
    let mesh =
        Navmesh::from_polygons(vertices, [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]).unwrap();
    let (deck, islet) = (at(2.0, 3.0, 3.0), at(13.0, 0.0, 3.0));
    for (body, prepared) in [(POINT, false), (POINT, true), (PERSON, false)] {
        let mut world = World::builder().geodata(mesh.clone()).build().unwrap();
        let agile = body.drop(3.0).jump(2.0);
        if prepared {
            world.prepare(&agile).unwrap();
        }
        assert_eq!(leaps(&way(&world, deck, islet, &agile)).len(), 2);
        for (from, to, body) in
            [(islet, deck, agile), (deck, islet, agile.jump(1.4)), (deck, islet, agile.drop(2.9))]
        {
            assert_eq!(way(&world, from, to, &body).status(), Status::Unreachable);
        }
        add_link(&mut world, Link::one_way(islet, deck));
        assert!(way(&world, at(8.0, 0.0, 1.0), deck, &agile).is_complete());
        let partial = world.path(islet, at(8.0, 0.0, 1.0), &Walk::new(&body).partial()).unwrap();
        assert_eq!(partial.status(), Status::Partial);
        let wall = block([7.0, -1.0, -20.0], [7.1, 9.0, 20.0]);
        world.edit(|edit| edit.add(wall)).unwrap();
        assert_eq!(way(&world, deck, islet, &agile).status(), Status::Unreachable);
    }
}

#[test]
fn a_turnstile_lets_through_whatever_its_width_and_the_bodys() {
    let slim = (25..=45).map(|hundredths| (1, Body::new(hundredths as f32 / 100.0, 1.8)));
    for (width, body) in slim.chain((1..=40).map(|width| (width, POINT))) {
        let mut grid = underfoot::cell::CellGrid::new([width, 1, 4]).unwrap();
        (0..width).for_each(|x| grid.set_exit([x, 0, 2], [x, 0, 1], false).unwrap());
        let world = World::builder().cells(grid).build().unwrap();
        let (near, far) = ([0.5, 0.0, 0.5], [0.5, 0.0, 3.5]);
        let statuses = [[near, far], [far, near]].map(|[a, b]| way(&world, a, b, &body).status());
        assert_eq!(statuses, [Status::Complete, Status::Unreachable], "{width} wide, {body:?}");
    }
}
