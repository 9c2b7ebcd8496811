//! A body's whole walkable surface, for reports, pictures and debug meshes.

use rustc_hash::FxHashMap;

use crate::Effort;
use crate::error::Result;
use crate::ground::regions::{Across, Region, Regions};
use crate::ground::{Body, Ground, Label, Point, Prepared, TileKey, UNIT_SHIFT, UNITS, floor};
use crate::{Aabb, Area, Vec3};

/// Ground that a body can cross freely, and cannot leave.
#[derive(Clone, Debug, PartialEq)]
pub struct Island {
    area: f64,
    bounds: Aabb,
    point: Vec3,
}

impl Island {
    /// The area in plan over which the body's centre can move, in square world units.
    pub fn plan_area(&self) -> f32 {
        self.area as f32
    }

    /// A box round it.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// A standable point on it.
    pub fn point(&self) -> Vec3 {
        self.point
    }
}

/// A convex piece of an island.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    corners: Vec<Vec3>,
    walls: Vec<bool>,
    island: usize,
    area: Area,
    cost: f32,
}

impl Patch {
    /// Its corners on the ground, counter-clockwise from above. The ground between may rise and fall.
    pub fn corners(&self) -> &[Vec3] {
        &self.corners
    }

    /// For each corner, whether the edge from it to the next is a border of the island.
    pub fn walls(&self) -> &[bool] {
        &self.walls
    }

    /// An index into [`Survey::islands`].
    pub fn island(&self) -> usize {
        self.island
    }

    /// The kind of ground.
    pub fn area(&self) -> Area {
        self.area
    }

    /// The ground's cost per length, by the world's defaults.
    pub fn cost(&self) -> f32 {
        self.cost
    }
}

/// One floor over a place in plan.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Storey {
    /// Its baked height, in world units. Where faces meet, the true ground may be lower by a step
    /// or a wall.
    pub height: f32,
    /// An index into [`Survey::islands`], if the body can stand here.
    pub island: Option<usize>,
    /// Whether its slope and headroom suit the body, though a wall or ledge may be too near.
    pub open: bool,
    /// The ground's cost per length, by the world's defaults.
    pub cost: f32,
}

/// Everywhere that one body can stand in one version of a world, from
/// [`Space::survey`](crate::Space::survey).
pub struct Survey {
    ground: Ground,
    whole: Prepared,
    islands: Vec<Island>,
    indices: FxHashMap<Label, usize>,
}

impl Survey {
    pub(super) fn of(ground: &Ground, body: &Body, mut effort: Effort) -> Result<Self> {
        let whole = ground.whole(body, &mut effort)?;
        let mut survey = Self {
            ground: ground.clone(),
            whole,
            islands: Vec::new(),
            indices: FxHashMap::default(),
        };
        // Each island with its largest region so far, whose middle becomes its point.
        let mut found: Vec<(Label, Island, f64)> = Vec::new();
        for (key, regions) in survey.whole.tiles.entries() {
            let labels: Vec<Label> =
                (0..regions.islands).map(|own| survey.whole.tiles.island(key, own)).collect();
            for (index, Piece { region, area, bounds }) in pieces(ground, key, regions).enumerate()
            {
                let label = labels[regions.regions[region as usize].island as usize];
                let place = *survey.indices.entry(label).or_insert(found.len());
                if place == found.len() {
                    found.push((label, Island { area: 0.0, bounds, point: Vec3::ZERO }, 0.0));
                }
                let (_, island, largest) = &mut found[place];
                (island.area, island.bounds) = (island.area + area, island.bounds.union(bounds));
                if area > *largest {
                    (*largest, island.point) = (area, middle(ground, key, regions, index));
                }
            }
        }
        found.sort_by(|a, b| b.1.area.total_cmp(&a.1.area));
        survey.indices =
            found.iter().enumerate().map(|(index, (label, ..))| (*label, index)).collect();
        survey.islands = found.into_iter().map(|(_, island, _)| island).collect();
        Ok(survey)
    }

    /// The islands, largest first. None means that the body fits nowhere.
    pub fn islands(&self) -> &[Island] {
        &self.islands
    }

    fn island(&self, key: TileKey, region: &Region) -> usize {
        self.indices[&self.whole.tiles.island(key, region.island)]
    }

    /// The convex pieces of all the islands.
    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        let tiles = self.whole.tiles.entries().into_iter();
        tiles.flat_map(move |(key, regions)| {
            regions.regions.iter().map(move |region| self.patch(key, regions, region))
        })
    }

    fn patch(&self, key: TileKey, regions: &Regions, region: &Region) -> Patch {
        let (ground, origin) = (&self.ground, self.ground.lattice.tile_origin(key));
        // Regions run counter-clockwise with Z up the page, which is clockwise from above.
        let corners = region.edge_range().rev().map(|edge| {
            let (point, vertex) =
                (origin + regions.edges[edge].from.into(), regions.vertices[edge]);
            ground.lattice.world(
                point,
                ground.height_in(key, point.real().into(), vertex.plane, vertex.rough),
            )
        });
        let mut walls: Vec<bool> = regions.edges[region.edge_range()]
            .iter()
            .rev()
            .map(|edge| edge.across == Across::WALL)
            .collect();
        walls.rotate_left(1);
        let terrain = regions.terrains[usize::from(region.terrain)];
        let cost = ground.area_cost(terrain.area) * terrain.cost;
        Patch {
            corners: corners.collect(),
            walls,
            island: self.island(key, region),
            area: terrain.area,
            cost,
        }
    }

    /// A patch as triangles to draw, counter-clockwise from above. They are halved until their
    /// middles and those of their sides are within `tolerance` world units of the baked floor, or
    /// they are only a cell across.
    pub fn drape(&self, patch: &Patch, tolerance: f32) -> Vec<[Vec3; 3]> {
        let corners = &patch.corners;
        // Far from the origin, a side as short as a cell has no middle that an `f32` can hold.
        let far = corners.iter().map(|at| at.x.abs().max(at.z.abs())).fold(0.0, f32::max);
        let finest = (self.ground.lattice.cell as f32).max(16.0 * f32::EPSILON * far);
        let fan = corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]);
        let (mut open, mut draped): (Vec<_>, _) = (fan.collect(), Vec::new());
        let between = |a: Vec3, b: Vec3, part: f32| a + (b - a) * part;
        let plan = |a: Vec3, b: Vec3| Vec3::new(b.x - a.x, 0.0, b.z - a.z).length();
        while let Some(mut triangle) = open.pop() {
            let side = |n: usize| plan(triangle[n], triangle[(n + 1) % 3]);
            let longest = (0..3).max_by(|&a, &b| side(a).total_cmp(&side(b))).unwrap_or(0);
            triangle.rotate_left(longest);
            let [a, b, c] = triangle;
            let middle = between(between(a, b, 0.5), c, 1.0 / 3.0);
            // A side may be the island's border, so each place is read a little way inside.
            let floor = |at: Vec3| {
                let Vec3 { x, z, .. } = between(at, middle, 0.01);
                let own = self.storeys(x, z).filter(|it| it.island == Some(patch.island));
                let gap = |height: &f32| (height - at.y).abs();
                own.map(|it| it.height).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(at.y)
            };
            let places = [between(a, b, 0.5), between(b, c, 0.5), between(c, a, 0.5), middle];
            if plan(a, b) > finest && places.iter().any(|&at| (floor(at) - at.y).abs() > tolerance)
            {
                let cut = Vec3 { y: floor(places[0]), ..places[0] };
                open.extend([[a, cut, c], [cut, b, c]]);
            } else {
                draped.push(triangle);
            }
        }
        draped
    }

    /// The floors over a place in plan, given in world units, lowest first.
    pub fn storeys(&self, x: f32, z: f32) -> impl Iterator<Item = Storey> {
        let on_sheet = self.storeys_on_sheet(x, z);
        let on_floors = on_sheet.is_none().then(|| self.storeys_on_floors(x, z));
        on_sheet.into_iter().flatten().chain(on_floors.into_iter().flatten())
    }

    fn storeys_on_sheet(&self, x: f32, z: f32) -> Option<Vec<Storey>> {
        let (key, lattice) = (self.ground.sheet_key(self.whole.fit)?, &self.ground.lattice);
        let regions = self.whole.tiles.get(key)?;
        let at = glam::DVec2::from(lattice.units(Vec3::new(x, 0.0, z)))
            - lattice.tile_origin(key).real();
        let on = regions.on_sheet()?;
        let over = on.sheet.index.at(at).iter().filter(|&&region| on.holds(region, at));
        let mut storeys: Vec<_> = over
            .map(|&index| {
                let region = &regions.regions[index as usize];
                let terrain = regions.terrains[usize::from(region.terrain)];
                let cost = self.ground.area_cost(terrain.area) * terrain.cost;
                Storey {
                    height: on.height(index, at),
                    island: Some(self.island(key, region)),
                    open: true,
                    cost,
                }
            })
            .collect();
        storeys.sort_by(|a, b| a.height.total_cmp(&b.height));
        storeys.dedup_by(|a, b| a.height - b.height < lattice.slack());
        Some(storeys)
    }

    fn storeys_on_floors(&self, x: f32, z: f32) -> impl Iterator<Item = Storey> {
        let (lattice, known) = (&self.ground.lattice, !x.is_nan() && !z.is_nan());
        let [x, z] = lattice.units(Vec3::new(x, 0.0, z)).map(floor);
        let key = lattice.tile_of(Point { x, z });
        let [x, z] = [x, z].map(|units| (units & i64::from(lattice.tile_units() - 1)) as u16);
        let tile = self.ground.tiles.get(key).filter(|_| known);
        tile.zip(self.whole.tiles.get(key)).into_iter().flat_map(move |(tile, regions)| {
            tile.floors().column(usize::from(x >> UNIT_SHIFT), usize::from(z >> UNIT_SHIFT)).map(
                move |index| {
                    let floor = &tile.floors().all()[index];
                    let rect =
                        regions.rect_at(index, x, z).map(|rect| &regions.rects[rect as usize]);
                    Storey {
                        height: floor.mid,
                        island: rect
                            .map(|rect| self.island(key, &regions.regions[rect.region as usize])),
                        open: self.whole.fit.stands_on(floor),
                        cost: self.ground.area_cost(floor.area) * floor.cost,
                    }
                },
            )
        })
    }
}

/// A tile's rectangle, or a sheet's region.
struct Piece {
    region: u32,
    area: f64,
    bounds: Aabb,
}

fn pieces(ground: &Ground, key: TileKey, regions: &Regions) -> impl Iterator<Item = Piece> {
    let (lattice, origin) = (ground.lattice, ground.lattice.tile_origin(key));
    let rects = regions.rects.iter().map(move |rect| {
        let corner = |end: usize| {
            lattice.world(origin + [rect.x[end], rect.z[end]].into(), rect.heights[end])
        };
        let area = f64::from(rect.x[1] - rect.x[0]) * f64::from(rect.z[1] - rect.z[0]);
        Piece {
            region: rect.region,
            area: area * lattice.unit().powi(2),
            bounds: Aabb::new(corner(0), corner(1)),
        }
    });
    let polygons = (0..regions.regions.len() as u32).map_while(move |region| {
        let on = regions.on_sheet()?;
        let corners = on
            .sides(region)
            .map(|[at, _]| lattice.world(origin + at, on.height(region, at.real())));
        Some(Piece {
            region,
            area: on.area(region) * lattice.unit().powi(2),
            bounds: Aabb::around(corners)?,
        })
    });
    rects.chain(polygons)
}

/// The point on the ground in the middle of one of the [`pieces`].
fn middle(ground: &Ground, key: TileKey, regions: &Regions, rect: usize) -> Vec3 {
    if let Some(on) = regions.on_sheet() {
        let point = on.point_in(rect as u32, on.middle(rect as u32));
        return ground
            .lattice
            .world(ground.lattice.tile_origin(key) + point, on.height(rect as u32, point.real()));
    }
    let rect = &regions.rects[rect];
    let [x, z] = [rect.x, rect.z].map(|[low, high]| low + (high - low) / 2);
    let point = ground.lattice.tile_origin(key) + [x, z].into();
    let [dx, dz] = [x, z].map(|units| f32::from(units % UNITS as u16) / UNITS as f32 - 0.5);
    let floor = ground.tiles.get(key).and_then(|tile| {
        let mut stack =
            tile.floors().column(usize::from(x >> UNIT_SHIFT), usize::from(z >> UNIT_SHIFT));
        stack.find(|&index| regions.runs[index] == rect.run).map(|index| tile.floors().all()[index])
    });
    let height = floor.map_or(rect.heights[1], |floor| {
        ground.height_in(key, point.real().into(), floor.plane(dx, dz), floor.rough)
    });
    ground.lattice.world(point, height)
}

impl std::fmt::Debug for Survey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Survey").field("islands", &self.islands.len()).finish_non_exhaustive()
    }
}
