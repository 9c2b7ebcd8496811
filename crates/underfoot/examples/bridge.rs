//! A turn of a tactics game: a bridge is destroyed with one unit on it and one under it, and then
//! the turn is taken back.
//!
//! `cargo run -p underfoot --example bridge` prints what the game knows at each of the three moments.

use underfoot::cell::Moves;
use underfoot::map::{
    Align, DrawList, Map, MapCell, MapSnapshot, MapWorld, Piece, Span, Stamp, Style,
};
use underfoot::{Ray, Result, Space, Vec3};

const STRUCTURES: usize = 1;
const KNIGHT: [i32; 2] = [5, 3];
const SCOUT: [i32; 2] = [6, 4];
const EYE: Vec3 = Vec3::new(0.0, 1.6, 0.0);

/// A gorge three cells wide between two banks. The bridge carries a crate.
fn gorge() -> Result<Map<Piece>> {
    let (bed, bank) = (Piece::new("bed").with_height(0.5), Piece::new("bank").with_height(2.5));
    let bridge =
        Piece::new("bridge").with_span(Span::Rect(3, 2)).with_height(2.5).with_clearance(2.25);
    let bank = Stamp::new(4, 0).with(Style::fill(bank));
    let structures =
        [bank.clone(), bank.aligned(Align::End, Align::Start), Stamp::cell(bridge).at(4, 3)];
    Ok(Map::builder(11, 8)
        .layer("ground", Stamp::canvas().with(Style::fill(bed)))
        .layer("structures", Stamp::stack(structures))
        .layer("things", Stamp::cell(Piece::new("crate")).at(4, 4))
        .build()?)
}

/// All that a turn can change. A clone of it is a step to undo to.
#[derive(Clone)]
struct Turn {
    level: MapSnapshot<Piece>,
    knight: Vec3,
    scout: Vec3,
}

/// What the game asks to show a turn.
#[derive(Debug, PartialEq)]
pub struct Situation {
    /// The model that owns the knight's cell among the structures.
    pub owner: Option<String>,
    /// The y of the knight, of the scout and of the crate.
    pub heights: [f32; 3],
    /// The number of cells that the knight can move to.
    pub range: usize,
    /// Whether a unit can walk from one bank to the other, in the world and on the cell grid.
    pub can_cross: [bool; 2],
    /// Whether the knight and the scout see each other.
    pub in_sight: bool,
    /// Each model to draw, with its number of instances.
    pub drawn: Vec<(String, usize)>,
}

impl Turn {
    fn situation(&self) -> Result<Situation> {
        let (level, map, moves) = (&self.level, self.level.map(), Moves::eight());
        let mut list = DrawList::default();
        map.layers().iter().for_each(|layer| list.add(layer, None));
        let cargo = list.batches().find(|batch| batch.model() == "crate");
        let knight = level.cell_under(self.knight, &moves)?.unwrap_or_default();
        Ok(Situation {
            owner: map.layers()[STRUCTURES].owner(KNIGHT).map(|it| it.value().model().to_owned()),
            heights: [self.knight.y, self.scout.y, cargo.map_or(0.0, |it| it.transforms()[0][13])],
            range: level.cell_range(knight, 4.0, &moves)?.cells().len(),
            can_cross: [
                level.reachable([1., 3., 1.], [10., 3., 7.], &level.default_body())?.is_complete(),
                level.cells().reachable([1, 0, 1], [10, 0, 7], &moves)?.is_complete(),
            ],
            in_sight: level.line_of_sight(self.knight + EYE, self.scout + EYE)?,
            drawn: list.batches().map(|it| (it.model().to_owned(), it.instances().len())).collect(),
        })
    }
}

/// Where a unit lands if it is let go.
fn settled(level: &MapSnapshot<Piece>, at: Vec3) -> Result<Vec3> {
    Ok(level.ground_below(at)?.map_or(at, |ground| ground.point()))
}

/// The situation before the bridge falls, after it, and after the undo.
pub fn play() -> Result<[Situation; 3]> {
    let mut level = MapWorld::new(gorge()?)?;
    let stand = |cell, y| {
        let [x, z] = level.map().tiling().cell_center(cell);
        settled(&level, Vec3::new(x, y, z))
    };
    let start =
        Turn { level: level.snapshot(), knight: stand(KNIGHT, 9.0)?, scout: stand(SCOUT, 1.0)? };

    // A boulder comes down beside the knight, and whatever it hits is destroyed.
    let hit = level.raycast(Ray::new([5.5, 20.0, 4.5], [0.0, -1.0, 0.0]))?;
    if let Some(struck) = hit.and_then(|hit| level.instance_hit(&hit)).map(|it| it.id()) {
        level.remove(struck)?;
    }
    let [knight, scout] = [start.knight, start.scout].map(|unit| settled(&level, unit));
    let fallen = Turn { level: level.snapshot(), knight: knight?, scout: scout? };

    level.restore(&start.level);
    let undone = Turn { level: level.snapshot(), ..start.clone() };
    Ok([start.situation()?, fallen.situation()?, undone.situation()?])
}

fn main() -> Result<()> {
    for (moment, situation) in ["before", "destroyed", "undone"].into_iter().zip(play()?) {
        println!("{moment}: {situation:?}");
    }
    Ok(())
}
