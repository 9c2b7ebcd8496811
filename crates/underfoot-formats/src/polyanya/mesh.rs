//! The vertices and polygons of a `.mesh`.

use std::str::SplitWhitespace;

use rustc_hash::{FxHashMap, FxHashSet};
use underfoot::geodata::Navmesh;
use underfoot::{Result, Vec3};

use super::point;
use crate::error::{ensure, error};
use crate::io::quoted;
use crate::movingai::lines::{Lines, whole};

/// A file's words, wherever its lines end.
struct Words<'l, 'a> {
    lines: &'l mut Lines<'a>,
    line: SplitWhitespace<'a>,
}

impl<'a> Words<'_, 'a> {
    fn next(&mut self) -> Option<&'a str> {
        loop {
            match self.line.next() {
                Some(word) => return Some(word),
                None => self.line = self.lines.next()?.split_whitespace(),
            }
        }
    }

    fn word(&mut self, name: &str) -> Result<&'a str> {
        self.next().ok_or_else(|| error!(Corrupt, "the file ends where the {name} should follow"))
    }

    fn count(&mut self, name: &str) -> Result<u32> {
        whole(self.word(name)?, name)
    }

    fn within(&mut self, name: &str, low: i64, high: i64) -> Result<i64> {
        let number = whole(self.word(name)?, name)?;
        let is_within = (low..=high).contains(&number);
        ensure!(is_within, Corrupt, "the {name} is {number}, but must be from {low} to {high}");
        Ok(number)
    }
}

struct Polygon {
    walkable: bool,
    corners: Vec<u32>,
    /// For the edge that ends at each corner, the polygon beyond it and whether it can be entered.
    beyond: Vec<Option<(u32, bool)>>,
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = ([u32; 2], Option<(u32, bool)>)> {
        let starts = self.corners.last().into_iter().chain(&self.corners);
        starts.zip(&self.corners).map(|(&a, &b)| [a.min(b), a.max(b)]).zip(self.beyond.clone())
    }
}

pub(super) struct Faces {
    /// The file's index for its first vertex and polygon.
    first: u32,
    vertices: Vec<Vec3>,
    polygons: Vec<Polygon>,
}

impl Faces {
    /// Memory grows with what is really there, whatever the counts claim.
    pub fn read(lines: &mut Lines) -> Result<Self> {
        let mut words = Words { lines, line: "".split_whitespace() };
        let name = words.word("word `mesh`")?;
        let is_mesh = name.eq_ignore_ascii_case("mesh");
        ensure!(is_mesh, Corrupt, "expected `mesh`, but found {}", quoted(name));
        let version = words.count("version")?;
        ensure!(
            matches!(version, 2 | 3),
            Unsupported,
            "the version is {version}, but we read 2 and 3"
        );
        let counts = [words.count("vertex count")?, words.count("polygon count")?].map(i64::from);
        let mut faces = Self { first: version - 2, vertices: Vec::new(), polygons: Vec::new() };
        for _ in 0..counts[0] {
            faces.vertices.push(point(words.word("next vertex")?, words.word("vertex's y")?)?);
            let touching =
                if version == 2 { words.count("count of a vertex's polygons")? } else { 0 };
            for _ in 0..touching {
                words.within("polygon at a vertex", -1, counts[1] - 1)?;
            }
        }
        for _ in 0..counts[1] {
            faces.polygons.push(faces.polygon(&mut words, counts)?);
        }
        match words.next() {
            Some(word) => Err(error!(Corrupt, "{} follows the last polygon", quoted(word))),
            None => Ok(faces),
        }
    }

    fn polygon(&self, words: &mut Words, [vertices, polygons]: [i64; 2]) -> Result<Polygon> {
        let first = i64::from(self.first);
        let walkable = first == 0 || words.within("walkable flag", 0, 1)? == 1;
        let count = words.within("count of a polygon's corners", 3, 1024)?;
        let corner =
            |_| Ok((words.within("vertex index", first, first + vertices - 1)? - first) as u32);
        let corners = (0..count).map(corner).collect::<Result<_>>()?;
        let neighbour = |_| match first {
            0 => words
                .within("neighbour", -1, polygons - 1)
                .map(|index| (index >= 0).then_some((index as u32, true))),
            _ => words
                .within("neighbour", -polygons, polygons)
                .map(|index| (index != 0).then(|| (index.unsigned_abs() as u32 - 1, index > 0))),
        };
        Ok(Polygon { walkable, corners, beyond: (0..count).map(neighbour).collect::<Result<_>>()? })
    }

    pub fn negate_z(&mut self) {
        self.vertices.iter_mut().for_each(|at| at.z = 0.0 - at.z);
        for Polygon { corners, beyond, .. } in &mut self.polygons {
            corners.reverse();
            beyond[1..].reverse();
        }
    }

    pub fn into_navmesh(self) -> Result<Navmesh> {
        self.check_neighbours()?;
        let walls = self.walls();
        let walkable = self.polygons.iter().filter(|polygon| polygon.walkable);
        // Counter-clockwise in the file's plane is clockwise from above.
        let facing_up = |it: &Polygon| it.corners.iter().rev().copied().collect::<Vec<_>>();
        let mesh = Navmesh::from_polygons(self.vertices, walkable.map(facing_up))?;
        if walls.is_empty() { Ok(mesh) } else { mesh.with_walls(walls) }
    }

    fn check_neighbours(&self) -> Result<()> {
        let numbered = || (0..).zip(&self.polygons);
        let owned =
            |(index, polygon): (u32, _)| Polygon::edges(polygon).map(move |it| (index, it.0));
        let edges: FxHashSet<_> = numbered().flat_map(owned).collect();
        for (index, polygon) in numbered() {
            for (ends, beyond) in polygon.edges() {
                let Some((other, _)) = beyond else { continue };
                let [from, to, index, number] =
                    [ends[0], ends[1], index, other].map(|n| n + self.first);
                ensure!(
                    edges.contains(&(other, ends)),
                    Corrupt,
                    "polygon {index} has polygon {number} beyond its edge from vertex {from} to \
                     {to}, but that has no such edge"
                );
            }
        }
        Ok(())
    }

    /// The edges that walkable polygons share but do not cross. A navmesh is joined by position.
    fn walls(&self) -> Vec<[u32; 2]> {
        let place = |ends: [u32; 2]| {
            let at = ends.map(|end| self.vertices[end as usize]);
            let [a, b] = at.map(|at| [at.x + 0.0, at.z + 0.0].map(f32::to_bits));
            [a.min(b), a.max(b)]
        };
        let edges = || self.polygons.iter().filter(|it| it.walkable).flat_map(Polygon::edges);
        let mut sides = FxHashMap::<_, u32>::default();
        edges().for_each(|(ends, _)| *sides.entry(place(ends)).or_default() += 1);
        let closed = edges().filter(|(_, beyond)| !matches!(beyond, Some((_, true))));
        let mut walls: Vec<_> =
            closed.map(|it| it.0).filter(|&ends| sides[&place(ends)] > 1).collect();
        walls.sort_unstable();
        walls.dedup();
        walls
    }
}
