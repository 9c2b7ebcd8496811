use fastrand::Rng;
use underfoot::cell::{HexOffset, Moves};
use underfoot::map::{
    Footing, Instance, Map, MapCell, MapSnapshot, MapWorld, Piece, Rect, Stamp, Style, Tiling,
};
use underfoot::prop::Filter;
use underfoot::{Area, Body, Link, Ray, Space, Status, Traits, Vec3, World};

use crate::seeds::for_seeds;
use crate::{any_cell, any_map, any_piece, block, bridge, rebuilt};

const SIZE: [i32; 2] = [9, 8];

fn over(map: &Map<Piece>, cell: [i32; 2], y: f32) -> Vec3 {
    let [x, z] = map.tiling().cell_center(cell);
    Vec3::new(x, y, z)
}

fn floor(map: &Map<Piece>, cell: [i32; 2]) -> Vec3 {
    over(map, cell, map.surface(cell).unwrap_or(0.0))
}

#[test]
fn the_bridge_falls_and_the_undo_restores_it() {
    let [before, fallen, undone] = bridge::play().unwrap();
    assert_eq!((before.owner.as_deref(), fallen.owner.as_deref()), (Some("bridge"), None));
    assert_eq!((before.heights, fallen.heights), ([3.0, 0.5, 3.0], [0.5; 3]));
    assert_eq!((before.can_cross, fallen.can_cross), ([true; 2], [false; 2]));
    assert_eq!((before.in_sight, fallen.in_sight), (false, true));
    assert!(before.range != fallen.range && (15..24).contains(&fallen.range));
    let gone: Vec<_> = before.drawn.iter().filter(|batch| !fallen.drawn.contains(batch)).collect();
    assert_eq!(gone, [&("bridge".to_owned(), 1)]);
    assert_eq!(undone, before);
}

#[test]
fn a_ray_names_the_instance_that_it_meets() {
    for_seeds(30, 100, |seed, rng| {
        // The larger map shares props between instances.
        let map = rebuilt(&any_map(rng, SIZE), if seed % 2 == 0 { SIZE } else { [130, 130] });
        let (level, mut checked) = (MapWorld::new(map.clone()).unwrap(), 0);
        for cell in Rect::new(0, 0, SIZE[0], SIZE[1]).cells() {
            let ground = level.ground_below(over(&map, cell, 99.0)).unwrap();
            assert_eq!(ground.map(|hit| hit.point().y), map.surface(cell), "{cell:?}");
            let Some(hit) = ground else { continue };
            let found = level.instance_hit(&hit).unwrap();
            assert!(found.cells().any(|own| own == cell), "{found:?} at {cell:?}");
            let mut level_with = map.column(cell).filter(|it| it.bounds().max.y == hit.point().y);
            if let Some(road) = level_with.rfind(|it| it.value().model() == "road") {
                assert!(found.id() >= road.id(), "{found:?} under {road:?}");
            }
            checked += 1;
        }
        for _ in 0..100 {
            let target = floor(&map, any_cell(rng, SIZE));
            let from = target + Vec3::new(rng.f32() * 40.0 - 20.0, 12.0, rng.f32() * 40.0 - 20.0);
            let filter = Filter::new().anything();
            let Some(hit) = level.raycast_with(Ray::new(from, target - from), &filter).unwrap()
            else {
                continue;
            };
            let found = level.instance_hit(&hit).unwrap();
            let (mut bounds, slack) = (found.bounds(), Vec3::new(0.02, 0.02, 0.02));
            if !found.value().traits().stops_bodies() {
                // The floor under it counts as its own.
                bounds.min.y = map.tiling().origin().y;
            }
            let near = underfoot::Aabb::new(bounds.min - slack, bounds.max + slack);
            assert!(near.contains(hit.point()), "{found:?} at {:?}", hit.point());
            assert_eq!(map.instance_named(&found.name()).unwrap().id(), found.id());
            checked += 1;
        }
        checked
    });
}

/// What two levels that should be the same say of one pair of cells.
fn answers(level: &MapSnapshot<Piece>, from: [i32; 2], to: [i32; 2]) -> (Status, f32, bool) {
    let (from, to) = (floor(level.map(), from), floor(level.map(), to));
    let path = level.path(from, to, &Body::new(0.05, 1.8).step(0.5)).unwrap();
    let eye = Vec3::new(0.01, 0.8, 0.03);
    (path.status(), path.cost(), level.line_of_sight(from + eye, to + eye).unwrap())
}

fn assert_alike(a: &MapSnapshot<Piece>, b: &MapSnapshot<Piece>, rng: &mut Rng) -> usize {
    let pairs = (0..20).map(|_| [any_cell(rng, SIZE), any_cell(rng, SIZE)]);
    let walked = pairs.filter(|&[from, to]| {
        let (own, other) = (answers(a, from, to), answers(b, from, to));
        assert_eq!((own.0, own.2), (other.0, other.2), "{from:?} to {to:?}");
        assert!((own.1 - other.1).abs() <= 0.05 * own.1, "{from:?} to {to:?}: {own:?}, {other:?}");
        own.0.is_complete()
    });
    walked.count()
}

#[test]
fn edits_leave_what_a_new_build_gives_and_a_snapshot_undoes_them() {
    for_seeds(24, 5, |seed, rng| {
        let size = if seed % 3 > 0 { SIZE } else { [130, 130] };
        let mut level = MapWorld::new(rebuilt(&any_map(rng, SIZE), size)).unwrap();
        let (start, tiling) = (level.snapshot(), *level.map().tiling());
        for round in 0..8 {
            let edited = level.edit(|edit| {
                for _ in 0..3 {
                    let owner = edit.map().layers()[rng.usize(..3)].owner(any_cell(rng, SIZE));
                    owner.map(|it| it.id()).map_or(Ok(()), |id| edit.remove(id))?;
                    let piece = any_piece(rng, &tiling);
                    let piece = if round == 5 { piece.with_cost(2.5) } else { piece };
                    edit.place(rng.usize(..3), any_cell(rng, SIZE), piece).ok();
                }
                Ok(())
            });
            edited.unwrap();
        }
        let fresh = MapWorld::new(rebuilt(level.map(), size)).unwrap();
        let props = |level: &MapSnapshot<Piece>| {
            let props =
                level.world().props().map(|(_, it)| format!("{:?} {:?}", it.name(), it.bounds()));
            props.collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(level.world().props().len(), fresh.world().props().len());
        assert_eq!((props(&level), level.cells()), (props(&fresh), fresh.cells()));
        let checked = assert_alike(&level, &fresh, rng);

        let reader = level.reader();
        level.restore(&start);
        assert_eq!((props(&level), level.cells()), (props(&start), start.cells()));
        assert_eq!(reader.snapshot().version(), 9);
        checked + assert_alike(&level, &start, rng)
    });
}

#[test]
fn shared_props_change_no_answer() {
    for_seeds(12, 3, |_, rng| {
        let map = any_map(rng, SIZE);
        let bake = |map| {
            let builder = World::builder().cell(Map::<Piece>::tiling(&map).size() / 8.0);
            MapWorld::with(map, builder, Footing::default(), Default::default()).unwrap()
        };
        let (shared, apart) = (bake(rebuilt(&map, [130, 130])), bake(map));
        assert!(shared.world().props().len() <= apart.world().props().len());
        assert_alike(&shared, &apart, rng)
    });
}

#[test]
fn on_one_storey_the_cell_grid_agrees_with_the_world() {
    for_seeds(40, 10, |_, rng| {
        let mut map = any_map(rng, SIZE);
        // Whatever leaves room under it makes a second storey.
        let upstairs = |map: &Map<Piece>| {
            let mut instances = map.layers().iter().flat_map(|layer| layer.instances());
            let is_high = |it: &Instance<'_, Piece>| {
                it.value().clearance() > 0.0 || it.value().model() == "smoke" || it.lift() > 1.6
            };
            instances.find(is_high).map(|it| it.id())
        };
        while let Some(id) = upstairs(&map) {
            map.remove(id).unwrap();
        }
        let (level, tiling, mut checked) = (MapWorld::new(map.clone()).unwrap(), map.tiling(), 0);
        for _ in 0..40 {
            let ends = [any_cell(rng, SIZE), any_cell(rng, SIZE)];
            let [from, to] = ends.map(|cell| tiling.cell(cell));
            let [start, goal] = ends.map(|cell| floor(&map, cell));
            if ends.iter().any(|&cell| map.surface(cell).is_none()) {
                assert!(!level.cells().is_walkable(from) || !level.cells().is_walkable(to));
            } else if tiling.hex_offset().is_some() {
                let on_cells = level.cells().reachable(from, to, &Moves::hex()).unwrap();
                let point = Body::new(0.0, 1.8).step(0.5);
                assert_eq!(on_cells, level.reachable(start, goal, &point).unwrap(), "{ends:?}");
                checked += usize::from(on_cells.is_complete());
            } else {
                let on_cells = level.cells().path(from, to, &Moves::four()).unwrap();
                let [from, to] =
                    [start, goal].map(|at| level.cell_under(at, &Moves::four()).unwrap().unwrap());
                let in_world = level.cell_path(from, to, &Moves::four()).unwrap();
                assert_eq!(
                    (on_cells.status(), on_cells.cost()),
                    (in_world.status(), in_world.cost()),
                    "{ends:?}"
                );
                checked += usize::from(on_cells.is_complete());
            }
        }
        checked
    });
}

/// A flat map: grass, a river that stops nobody, a ford painted over it, and a wall with a gap.
#[test]
fn flat_tiles_have_floors_costs_and_walls_on_squares_and_hexes() {
    let flat = |name| Piece::new(name).with_height(0.0);
    let ground = block(0, 0, flat("grass")).with(Style::fill_rect(
        Rect::new(3, 0, 1, 7),
        flat("river").with_traits(Traits::PASSABLE).with_cost(9.0),
    ));
    let things = Stamp::canvas().with_all([
        Style::cell([3, 2], flat("ford")),
        Style::fill_rect(Rect::new(6, 0, 1, 6), Piece::new("wall")),
    ]);
    for (tiling, moves) in [
        (Tiling::squares(2.0), Moves::eight()),
        (Tiling::hexes(HexOffset::OddRows, 2.0), Moves::hex()),
    ] {
        let map = Map::builder(9, 7)
            .tiling(tiling)
            .layer("ground", ground.clone())
            .layer("things", things.clone());
        let map = map.build().unwrap();
        let mut level = MapWorld::new(map.clone()).unwrap();
        let cost = |from, to| {
            level.path(floor(&map, from), floor(&map, to), &Body::default()).unwrap().cost()
        };
        assert!((cost([2, 2], [4, 2]) - 4.0).abs() < 0.01 && cost([2, 6], [4, 6]) > 12.0);
        assert!(cost([5, 0], [7, 0]) > 20.0);

        let [west, wall, east] = [[5, 2], [6, 2], [7, 2]].map(|cell| tiling.cell(cell));
        let cells = level.cells();
        assert_eq!(
            cells.path(tiling.cell([2, 2]), tiling.cell([4, 2]), &moves).unwrap().cost(),
            2.0
        );
        assert!(cells.path(west, east, &moves).unwrap().cells().contains(&tiling.cell([6, 6])));
        assert_eq!(cells.reachable(west, wall, &moves).unwrap(), Status::Unreachable);
        assert!(!cells.line_of_sight(west, east).unwrap());
        assert_eq!(cells.cell_at(over(&map, [5, 2], 0.5)), Some(west));
        assert!(!map.cell_grid(&Footing::default().up_to(1.0)).unwrap().is_walkable(wall));
        for row in 0..50 {
            let [a, b] = [[4, 1], [8, 1]]
                .map(|cell| over(&map, cell, 1.0) + Vec3::new(0.0, 0.0, row as f32 / 8.0));
            assert!(!level.line_of_sight(a, b).unwrap(), "the wall leaks");
        }

        let (foot, top) = (floor(&map, [5, 2]), floor(&map, [6, 2]));
        level.edit(|edit| edit.world().add_link(Link::two_way(foot, top))).unwrap();
        let saved = World::from_bytes(&level.world().to_bytes()).unwrap();
        assert_eq!(saved.reachable(foot, top, &Body::default()).unwrap(), Status::Complete);
        let hit = saved.ground_below(top).unwrap().unwrap();
        assert_eq!(map.instance_hit(&saved, &hit).unwrap().name(), "things/6,2");
    }
}

#[test]
fn the_middle_of_each_cell_costs_in_the_world_what_it_does_on_the_grid() {
    for_seeds(30, 20, |seed, rng| {
        let map = rebuilt(&any_map(rng, SIZE), if seed % 2 == 0 { SIZE } else { [130, 130] });
        let (level, tiling) = (MapWorld::new(map.clone()).unwrap(), map.tiling());
        let floored = Rect::new(0, 0, SIZE[0], SIZE[1]).cells().filter(|&at| map.top(at).is_some());
        let checked = floored.map(|cell| {
            let (at, half) = (floor(&map, cell), Vec3::new(0.08 * tiling.size(), 0.0, 0.0));
            let path = level.path(at - half, at + half, &Body::new(0.0, 1.8)).unwrap();
            let expected = level.cells().cost(tiling.cell(cell).x, tiling.cell(cell).z);
            assert!((path.cost() / path.length() - expected).abs() < 0.01, "{cell:?}");
        });
        checked.count()
    });
}

#[test]
fn a_new_cost_spares_the_games_areas_and_old_costs_are_forgotten() {
    let mud =
        |cost| Piece::new("mud").with_traits(Traits::SOLID.with_area(Area::new(1))).with_cost(cost);
    let ground = block(0, 0, Piece::new("grass")).with(Style::cell([1, 0], mud(2.0)));
    let map = Map::builder(10, 1).layer("ground", ground).build().unwrap();
    let mut level = MapWorld::new(map).unwrap();
    let cost = |level: &MapWorld<Piece>| {
        level.path([0.5, 1.0, 0.5], [5.5, 1.0, 0.5], &Body::default()).unwrap().cost().round()
    };
    let lava = Area::new(255);
    let own = level.edit(|edit| {
        edit.world().define_area(Area::new(1), "mud", 10.0)?;
        edit.world().define_area(lava, "lava", 50.0)?;
        edit.world().paint_column_area([2.0, 0.0], [3.0, 1.0], lava)
    });
    own.unwrap();
    for heat in 2..300 {
        let fire = Piece::new("fire").with_cost(heat as f32);
        level.edit(|edit| edit.place(0, [9, 0], fire)).unwrap();
        assert_eq!(cost(&level), 63.0);
    }
    for price in [4.0, 1.0, 3.0] {
        level.edit(|edit| edit.place(0, [1, 0], mud(price))).unwrap();
        assert_eq!(cost(&level), 53.0 + price);
    }
    for piece in [Piece::new("grass").with_cost(1.5), mud(1.0)] {
        level.edit(|edit| edit.place(0, [1, 0], piece)).unwrap();
    }
    assert_eq!(cost(&level), 54.0);
}
