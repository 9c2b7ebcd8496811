//! On hexes: ranges, orders, fog and the enemy's turn. They need a map's cell grid, and no bake.

use underfoot::Cell;
use underfoot::cell::{CellGrid, CellRange, FieldOfView, Hex, HexOffset, Moves};
use underfoot::map::Footing;

use crate::Result;
use crate::maps::{FIELD, on_hexes};

const MOVE: f32 = 8.0;
const SIGHT: f32 = 12.0;

fn at(column: i32, row: i32) -> Hex {
    Hex::from_offset(column, row, HexOffset::OddRows)
}

/// Allies can be passed but not stopped on, enemies block, and a cell beside one ends the move.
fn rules(allies: &[Hex], enemies: &[Hex]) -> Moves {
    let beside = enemies.iter().flat_map(|enemy| enemy.neighbors());
    Moves::hex()
        .pass_only(allies.iter().copied())
        .blocked(enemies.iter().copied())
        .ends_move(beside)
}

/// The edges to draw round a range, each as the hexes inside and outside it.
fn outline(range: &CellRange) -> Vec<[Hex; 2]> {
    let inside = range.cells().iter().map(|&cell| Hex::from(cell));
    let edges = inside.flat_map(|hex| hex.neighbors().map(|next| [hex, next]));
    edges.filter(|&[_, next]| !range.contains(next)).collect()
}

/// The hexes of a breath toward one of the six neighbours. It widens by two at each step.
fn cone(from: Hex, toward: Hex, length: u32) -> impl Iterator<Item = Hex> {
    from.range(length).filter(move |&hex| hex.distance(toward) < hex.distance(from))
}

/// Where a unit stands after each turn of a long order.
fn split_by_turns(grid: &CellGrid, path: &[Cell]) -> Vec<Cell> {
    let (mut stops, mut left) = (Vec::new(), MOVE);
    for step in path.windows(2) {
        let cost = grid.cost(step[1].x, step[1].z);
        if cost > left {
            stops.push(step[0]);
            left = MOVE;
        }
        left -= cost;
    }
    stops.extend(path.last());
    stops
}

fn fog(grid: &CellGrid, side: &[Hex]) -> Result<FieldOfView> {
    let (mut seen, mut view) = (FieldOfView::default(), FieldOfView::default());
    for &unit in side {
        grid.field_of_view_into(unit, SIGHT, &mut view)?;
        seen.union_with(&view);
    }
    Ok(seen)
}

fn select(grid: &CellGrid, knight: Hex) -> Result {
    let open = grid.range(knight, MOVE, &Moves::hex())?;
    assert_eq!((open.cells().len(), outline(&open).len()), (217, 6 * 17));

    let [ally, enemy, beyond] = [1, 4, 6].map(|steps| knight + Hex::new(steps, 0));
    let range = grid.range(knight, MOVE, &rules(&[ally], &[enemy]))?;
    assert_eq!([ally, enemy, beyond].map(|it| range.cost_to(it)), [None, None, Some(8.0)]);
    assert_eq!(range.path_to(beyond).cells().len(), 9);
    let breath: Vec<_> = cone(knight, ally, 4).collect();
    assert!(breath.len() == 1 + 3 + 5 + 7 && breath.contains(&enemy) && !breath.contains(&beyond));

    let order = grid.path(knight, at(12, 2), &Moves::hex())?;
    assert_eq!((order.cost(), split_by_turns(grid, order.cells()).len()), (18.0, 3));
    Ok(())
}

/// Of the cells that a raider can move to, the nearest to its objective that no foe sees.
fn sneak(grid: &CellGrid, raider: Hex, foes: &[Hex], objective: Hex) -> Result<Option<Cell>> {
    let range = grid.range(raider, MOVE, &rules(&[], foes))?;
    let lines =
        range.cells().iter().flat_map(|&cell| foes.iter().map(move |&foe| (foe.into(), cell)));
    let mut visible = Vec::new();
    grid.lines_of_sight(&lines.collect::<Vec<_>>(), &mut visible)?;
    let field = grid.field(&[objective.into()], f32::INFINITY, &Moves::hex())?;
    let cells = range.cells().iter().zip(visible.chunks(foes.len()));
    let hidden = cells.filter(|(_, seen_by)| !seen_by.contains(&true));
    let scored = hidden.filter_map(|(&cell, _)| Some((field.cost(cell)? as u32, cell)));
    Ok(scored.min().map(|(_, cell)| cell))
}

pub fn play() -> Result {
    let grid = on_hexes(FIELD)?.cell_grid(&Footing::default())?;
    let (knight, scout, raider) = (at(12, 20), at(20, 20), at(34, 20));
    select(&grid, knight)?;

    let alone = fog(&grid, &[knight])?;
    let mut gained = fog(&grid, &[knight, scout])?;
    gained.difference_with(&alone);
    assert!(alone.len() == 469 && gained.contains(at(25, 20)) && !gained.contains(at(29, 20)));
    let view = fog(&grid, &[scout])?;
    for hex in scout.range(SIGHT as u32) {
        assert_eq!(view.contains(hex), grid.line_of_sight(scout, hex)?);
    }

    // A threat map is a field from the foes, as far as they move and strike.
    let threat = grid.field(&[knight.into(), scout.into()], MOVE + 1.0, &Moves::hex())?;
    assert_eq!([threat.source_index(at(25, 20)), threat.source_index(raider)], [Some(1), None]);
    let hiding = sneak(&grid, raider, &[knight, scout], knight)?.ok_or("nowhere to hide")?;
    assert!(!view.contains(hiding) && Hex::from(hiding).distance(knight) < raider.distance(knight));
    println!(
        "hexes: the scout lifts the fog from {} cells; the raider hides at {hiding}",
        gained.len()
    );
    Ok(())
}
