//! On squares: the editor's checks, drawing, hovering, cover, and a turn that is undone and replayed.

use underfoot::cell::{Blocker, Moves};
use underfoot::map::{DrawList, Footing, InstanceId, MapSnapshot, MapWorld, Piece, Rect};
use underfoot::prop::Prop;
use underfoot::{Aabb, Body, Camera, Effort, Link, Space, Status, Vec3, World};
use underfoot_formats::document::Document;

use crate::Result;
use crate::maps::{FORT, on_squares, surface};

type Level = MapSnapshot<Piece>;

const EYE: f32 = 1.6;

fn open() -> Result<MapWorld<Piece>> {
    let footing = Footing::default().eye(EYE);
    Ok(MapWorld::with(on_squares(FORT)?, World::builder(), footing, Effort::new())?)
}

/// Whether units one cell wide, and two, can get from the spawn to the objective.
fn can_win(level: &Level) -> Result<[bool; 2]> {
    let marks = level.map().layer("walls").ok_or("no walls")?.landmarks();
    let place = |tag| marks.rects(tag).next().map(|it| [it.x, 0, it.y]).ok_or(tag);
    let (from, to) = (place("spawn")?, place("objective")?);
    let ask = |side| level.cells().reachable(from, to, &Moves::eight().size([side, 1, side]));
    Ok([ask(1)?.is_complete(), ask(2)?.is_complete()])
}

/// How many of a target's knees and head an archer cannot see.
fn cover(level: &Level, archer: Vec3, target: Vec3) -> Result<usize> {
    let up = |height| Vec3::new(0.0, height, 0.0);
    let hidden = |height| level.line_of_sight(archer + up(EYE), target + up(height)).map(|it| !it);
    Ok(usize::from(hidden(0.3)?) + usize::from(hidden(EYE)?))
}

fn check_in_the_editor(level: &Level) -> Result {
    let fault = Document::build(FORT.replace("hedge", "hegde"), &surface()?).err();
    assert_eq!(fault.map(|it| (it.line(), it.code().to_owned())), Some((7, "unknown-word".into())));
    let overlapping = FORT.replace("set 12 10 barricade", "set 2 1 barricade; set 2 2 barricade");
    assert!(on_squares(&overlapping).is_err());
    assert_eq!(can_win(level)?, [true, false]);
    assert!(level.why_not([12.5, 0.5, 1.5], &Body::default())?.is_some());
    Ok(())
}

/// Draws a window, and gives the instance under the middle of the screen.
fn hover(level: &Level) -> Result<InstanceId> {
    let mut list = DrawList::default();
    level.map().layers().iter().for_each(|it| list.add(it, Some(Rect::new(12, 10, 2, 2))));
    let mut drawn: Vec<_> = list.batches().map(|it| (it.model(), it.instances().len())).collect();
    drawn.sort_unstable();
    assert_eq!(drawn, [("banner", 1), ("barricade", 1), ("grass", 4)]);

    let camera = Camera::perspective([6.0, 4.0, 11.5], [12.0, 2.0, 11.5], 60.0);
    let hit = level.raycast(camera.ray([960.0, 540.0], [1920, 1080])?)?.ok_or("only sky")?;
    let owner = level.instance_hit(&hit).ok_or("no instance")?;
    assert_eq!(owner.rect(), Rect::new(12, 10, 1, 2));
    assert_eq!(level.map().tiling().cell_at([12.5, 11.5]), Some([12, 11]));
    assert_eq!(level.map().surface([12, 11]), Some(3.5));
    Ok(owner.id())
}

fn aim(level: &Level) -> Result {
    let archer = Vec3::new(2.5, 0.5, 7.5);
    let covers = [8.5, 10.5, 14.5].map(|x| cover(level, archer, Vec3 { x, ..archer }).ok());
    assert_eq!(covers, [0, 1, 2].map(Some), "in the open, behind the hedge, behind the wall");
    let blocker = level.cells().sight_blocker([2, 0, 7], [14, 0, 7])?;
    assert_eq!(blocker, Some(Blocker::Cell([12, 0, 7].into())));
    let push = level.straight_walk([11.5, 0.5, 7.5], [14.5, 0.5, 7.5], &Body::default())?;
    assert_eq!(push, Status::Blocked);
    Ok(())
}

/// Shuts the gate, puts a ladder up the wall and destroys an instance, in one step.
fn resolve(level: &mut MapWorld<Piece>, destroyed: InstanceId) -> Result {
    level.edit(|edit| {
        edit.place(1, [12, 3], Piece::new("gate").with_height(3.0))?;
        edit.world().add_link(Link::two_way([11.5, 0.5, 1.5], [12.5, 3.5, 1.5]))?;
        edit.world().add(Prop::cuboid(Aabb::new([15.0, 0.5, 1.0], [16.0, 1.5, 2.0])))?;
        edit.remove(destroyed)
    })?;
    Ok(())
}

pub fn play() -> Result {
    let mut level = open()?;
    let start = level.snapshot();
    check_in_the_editor(&start)?;
    let barricade = hover(&start)?;
    aim(&start)?;

    let mut trial = level.fork();
    trial.remove(barricade)?;
    assert_eq!([can_win(&trial)?, can_win(&level)?], [[true, true], [true, false]]);

    let banner = |level: &Level| level.map().top([12, 10]).map(|it| it.bounds().min.y);
    resolve(&mut level, barricade)?;
    assert_eq!([banner(&start), banner(&level)], [Some(3.5), Some(0.5)]);
    assert!(level.reachable([2.0, 0.5, 2.0], [12.5, 3.5, 1.5], &Body::default())?.is_complete());
    let state = level.world().to_bytes();

    level.restore(&start);
    assert_eq!((banner(&level), can_win(&level)?), (Some(3.5), [true, false]));

    // A saved game is its document and its orders. Replayed, they give the same bytes on any machine.
    let mut replay = open()?;
    resolve(&mut replay, InstanceId::new(barricade.layer(), barricade.anchor()))?;
    assert!(replay.world().to_bytes() == state);
    println!("squares: a turn was played, undone and replayed to the same {} bytes", state.len());
    Ok(())
}
