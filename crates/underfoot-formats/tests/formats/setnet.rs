//! SetNet's own files, against the exact and reference columns of their tables.

use std::collections::HashMap;
use std::path::Path;

use underfoot::cell::Moves;
use underfoot::geodata::Geodata;
use underfoot::{CellWalk, ErrorKind, Ray, Space, Vec3, World};
use underfoot_formats::geo::{self, Manifest, Sectors};

use crate::common::*;

struct Row(HashMap<String, String>);

impl Row {
    fn number(&self, column: &str) -> Option<f32> {
        self.0.get(column)?.parse().ok().filter(|number: &f32| !number.is_nan())
    }

    fn flag(&self, column: &str) -> Option<bool> {
        self.number(column).map(|number| number == 1.0)
    }

    fn point(&self, prefix: &str) -> Vec3 {
        ["x", "y", "z"].map(|axis| self.number(&format!("{prefix}{axis}")).unwrap()).into()
    }
}

fn table(path: &Path) -> Vec<Row> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let names = lines.next().unwrap();
    lines.map(|cells| Row(names.clone().zip(cells).collect())).collect()
}

/// Gathers every mismatch, so that a failure shows its pattern.
#[derive(Default)]
struct Findings {
    line: usize,
    checks: usize,
    wrong: Vec<String>,
}

impl Findings {
    fn same<T: PartialEq + std::fmt::Debug>(&mut self, column: &str, found: T, expected: T) {
        self.checks += 1;
        if found != expected {
            self.wrong.push(format!("line {}, {column}: {found:?}, not {expected:?}", self.line));
        }
    }

    fn near(&mut self, column: &str, found: Option<f32>, expected: Option<f32>, within: f32) {
        let is_near = found.zip(expected).is_some_and(|(a, b)| (a - b).abs() <= within);
        self.same(column, if is_near { expected } else { found }, expected);
    }

    fn near_point(&mut self, column: &str, found: Option<Vec3>, expected: Vec3) {
        let is_near = found.is_some_and(|found| found.distance(expected) <= 1e-3);
        self.same(column, if is_near { Some(expected) } else { found }, Some(expected));
    }

    fn flag(&mut self, row: &Row, column: &str, ask: impl FnOnce() -> bool) {
        row.flag(column).into_iter().zip([ask]).for_each(|(it, ask)| self.same(column, ask(), it));
    }
}

fn check_row(world: &World, row: &Row, found: &mut Findings) {
    let (a, b, body) = (row.point("a"), row.point("b"), world.default_body());
    let ground = world.sector_at(a).and_then(|name| world.sector(name)?.ground().cloned());
    let ground = ground.or_else(|| world.sector("")?.ground().cloned());
    let on_navmesh = ground.as_ref().and_then(Geodata::as_navmesh).is_some();
    let (height, eye) = (row.number("height"), Vec3::new(0.0, 1.5, 0.0));

    let floor = world.nearest_floor(a).unwrap().map(|hit| hit.point().y);
    found.near("height", floor, height, 1e-4);
    // Further off a navmesh, the table records the lack of a vertical limit.
    let is_off = on_navmesh && height.is_some_and(|height| (a.y - height).abs() > 0.75);
    let walkable = row.flag("walkable").unwrap() && !is_off;
    found.same("walkable", world.walkable(a, &body).unwrap(), walkable);
    for (column, at) in [("sector_a", a), ("sector_b", b)] {
        if let Some(owner) = row.0.get(column) {
            found.same(column, world.sector_at(at).unwrap_or("-"), owner);
        }
    }
    found.flag(row, "ref_los", || world.line_of_sight(a, b).unwrap());
    found.flag(row, "ref_los_eye", || world.line_of_sight(a + eye, b + eye).unwrap());
    found.flag(row, "ref_reach", || world.reachable(a, b, &body).unwrap().is_complete());
    if !on_navmesh {
        found.flag(row, "ref_walk", || world.straight_walk(a, b, &body).unwrap().is_complete());
    }
    if let Some(cost) = row.number("ref_cost") {
        found.near("ref_cost", cell_cost(&ground.unwrap(), a, b), Some(cost), 1e-3);
    }
    if on_navmesh && world.sectors().len() == 1 {
        if height.is_none() {
            let nearest = world.nearest_standable(a, f32::INFINITY, &body).unwrap();
            found.near_point("near", nearest, row.point("near_"));
        }
        let hit = world.raycast(Ray::new(a + eye, b - (a + eye)).up_to(30.0)).unwrap();
        found.near("ray_dist", hit.map(|hit| hit.distance()), row.number("ray_dist"), 1e-3);
        if row.flag("ray_hit").unwrap() {
            found.near_point("ray point", hit.map(|hit| hit.point()), row.point("ray_"));
            found.near_point("ray normal", hit.map(|hit| hit.normal()), row.point("ray_n"));
        }
    }
}

/// The reference goes by the cells of the one sector that owns both ends.
fn cell_cost(ground: &Geodata, a: Vec3, b: Vec3) -> Option<f32> {
    let walk = CellWalk::new(Moves::eight()).body(&ground.default_body()).count_rise();
    let cell = |at| ground.cell_under(ground.nearest_floor(at).unwrap()?.point(), &walk).unwrap();
    let path = ground.cell_path(cell(a)?, cell(b)?, &walk).unwrap();
    path.status().is_complete().then(|| path.cost() * ground.cell_bounds([0, 0, 0]).size().x)
}

#[test]
fn every_row_of_every_table_is_matched() {
    let Some(folder) = data("setnet") else { return };
    let mut failures = Vec::new();
    for name in ["terrain", "keep", "house", "house-unwelded", "realm"] {
        let file = folder.join(name).with_extension(if name == "realm" { "geomap" } else { "geo" });
        let (world, mut found) = (underfoot_formats::open(file).unwrap(), Findings::default());
        let rows = table(&folder.join(name).with_extension("tsv"));
        for (line, row) in (2..).zip(&rows) {
            found.line = line;
            check_row(&world, row, &mut found);
        }
        assert!(rows.len() >= 200 && found.checks > 4 * rows.len(), "{name}");
        failures.extend(found.wrong.iter().map(|wrong| format!("{name}: {wrong}")));
    }
    assert!(failures.is_empty(), "{} mismatches:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn every_route_of_the_town_exists() {
    let Some(folder) = data("setnet") else { return };
    let town = geo::read(folder.join("town256.geo")).unwrap();
    let (rows, body) = (table(&folder.join("town256-paths.tsv")), town.default_body());
    assert_eq!(rows.len(), 1000);
    for row in rows {
        let path = town.path(row.point("a"), row.point("b"), &body).unwrap();
        assert!(path.is_complete() && town.is_valid(&path), "{}: {path:?}", row.point("a"));
    }
}

#[test]
fn each_file_saves_back_byte_for_byte_and_is_refused_when_cut_anywhere() {
    let Some(folder) = data("setnet") else { return };
    let mut files = 0;
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let again: fn(&[u8]) -> _ = match path.extension().unwrap().to_str().unwrap() {
            "geo" => |bytes| geo::write_bytes(&geo::read_bytes(bytes)?),
            "geomap" => |bytes| Manifest::from_bytes(bytes).map(|it| it.to_bytes()),
            _ => continue,
        };
        let bytes = std::fs::read(&path).unwrap();
        assert!(again(&bytes).unwrap() == bytes, "{path:?}");
        assert!(again(&[&bytes[..], b"more"].concat()).unwrap() == bytes, "{path:?}");
        // Past what its cells need at the least, a cut of the town costs a whole reading.
        let is_tried =
            |&length: &usize| length < 330_000 || length % 997 == 0 || length + 50 > bytes.len();
        for length in (0..bytes.len()).filter(is_tried) {
            let refusal = again(&bytes[..length]).err().map(|error| error.kind());
            assert_eq!(refusal, Some(ErrorKind::Corrupt), "{path:?} cut to {length}");
        }
        files += 1;
    }
    assert_eq!(files, 14);
}

#[test]
fn a_streamed_realm_answers_as_a_loaded_one() {
    let Some(folder) = data("setnet") else { return };
    let sectors = Sectors::read(folder.join("realm.geomap")).unwrap();
    let whole = sectors.world(World::builder()).unwrap();
    let built = whole.sectors().fold(World::builder(), |builder, it| builder.sector(it));
    let mut streamed = sectors.unloaded_world(World::builder()).unwrap();
    let lattice = |world: &World| (world.cell(), world.origin(), world.tile_cells());
    assert_eq!(lattice(&streamed), lattice(&built.build().unwrap()));
    for row in table(&folder.join("realm.tsv")).iter().take(60) {
        let (a, b, body) = (row.point("a"), row.point("b"), whole.default_body());
        sectors.keep_near(&mut streamed, &[a], 0.0, 0.0).unwrap();
        sectors.keep_near(&mut streamed, &[a], 100.0, 100.0).unwrap();
        assert_eq!(
            streamed.path(a, b, &body).unwrap().points(),
            whole.path(a, b, &body).unwrap().points()
        );
    }
}
