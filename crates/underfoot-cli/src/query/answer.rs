//! Putting requests to a world.

use serde::Serialize;
use underfoot::cell::CellPath;
use underfoot::prop::{Hit, Prop};
use underfoot::{
    Aabb, Body, CellWalk, Edit, Effort, Error, ErrorKind, Path, Result, Space, Status, Walk, World,
};
use underfoot_formats::Format;

use super::fields::invalid;
use super::fill::{fill, fill_cells};
use super::request::{Request, Trip};
use super::tracking::Tracker;
use crate::commands::check_output;
use crate::load;
use crate::report::{number, warn};

/// Preparing a body makes "unreachable" a look-up, but costs a pass over the world and a little
/// on each edit. So it waits for this many such answers, and for one more for each 1,000 tiles.
const REFUSALS_BEFORE_PREPARING: usize = 3;
const MOST_TILES_TO_PREPARE: usize = 100_000;
const MOST_PREPARED: usize = 4;
/// How many bodies' refusals are counted at a time.
const MOST_WATCHED: usize = 16;
/// With wider cells than this, a door 0.9 wide between boxes may not admit the default body.
const WIDEST_FINE_CELL: f32 = 0.15;

type Point = [f32; 3];

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Error {
        error: String,
    },
    Done {},
    Near {
        ids: Vec<String>,
    },
    Walkable {
        walkable: bool,
    },
    NotWalkable {
        walkable: bool,
        reason: String,
        rule: &'static str,
    },
    Height {
        nearest: Option<f32>,
        below: Option<f32>,
    },
    Nearest {
        point: Option<Point>,
    },
    Straight {
        clear: bool,
    },
    Sight {
        visible: bool,
    },
    Ray {
        hit: Option<RayHit>,
    },
    Reachable {
        reachable: bool,
    },
    NotReachable {
        reachable: bool,
        status: &'static str,
    },
    Path {
        status: &'static str,
        points: Vec<Point>,
        length: f32,
        cost: f32,
        #[serde(skip_serializing_if = "Option::is_none")]
        segments: Option<serde_json::Value>,
    },
    Cells {
        status: &'static str,
        cells: Vec<[i32; 3]>,
        cost: f32,
    },
    NoPath {
        status: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
}

#[derive(Serialize)]
pub struct RayHit {
    point: Point,
    normal: Point,
    distance: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[i32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

pub struct Answerer {
    world: World,
    /// How often each body has lately been told "unreachable".
    refusals: Vec<(Body, usize)>,
    /// Whether the cell is a coarse one that nobody chose or has been told of.
    coarse_cell: bool,
    corners: Path,
    followed: Path,
    cells: CellPath,
    tracker: Tracker,
}

impl Answerer {
    pub fn new(world: World, cell_given: bool) -> Self {
        let coarse_cell = !cell_given && world.cell() > WIDEST_FINE_CELL;
        let (corners, followed, cells, tracker) = Default::default();
        Self { world, refusals: Vec::new(), coarse_cell, corners, followed, cells, tracker }
    }

    pub fn answer(&mut self, request: Request) -> Result<Answer> {
        let world = &self.world;
        let height = |hit: Option<Hit>| hit.map(|hit| hit.point().y);
        Ok(match request {
            Request::Walkable { at, body } => match world.why_not(at, &load::body(&body, world))? {
                None => Answer::Walkable { walkable: true },
                Some(why) => Answer::NotWalkable {
                    walkable: false,
                    reason: why.to_string(),
                    rule: why.name(),
                },
            },
            Request::Height { at } => Answer::Height {
                nearest: height(world.nearest_floor(at)?),
                below: height(world.ground_below(at)?),
            },
            Request::Nearest { at, within, body } => {
                let point = world.nearest_standable(at, within, &load::body(&body, world))?;
                Answer::Nearest { point: point.map(Into::into) }
            }
            Request::Straight(Trip { from, to, body }) => Answer::Straight {
                clear: world.straight_walk(from, to, &load::body(&body, world))?.is_complete(),
            },
            Request::Sight { from, to } => {
                Answer::Sight { visible: world.line_of_sight(from, to)? }
            }
            Request::Ray(ray) => {
                Answer::Ray { hit: world.ray(ray)?.map(|hit| self.describe(&hit)) }
            }
            Request::Reachable(trip) => self.reachable(&trip)?,
            Request::Path { trip, partial, exact } => self.path(&trip, partial, exact)?,
            Request::Cells { from, to, moves, body, count_rise } => {
                let walk = CellWalk::new(moves).body(&load::body(&body, world));
                let walk = if count_rise { walk.count_rise() } else { walk };
                world.cell_path_into(from, to, &walk, &mut self.cells)?;
                let (status, cost) = (self.cells.status().name(), self.cells.cost());
                match self.cells.cells() {
                    [] => Answer::NoPath { status, reason: None },
                    cells => Answer::Cells {
                        status,
                        cells: cells.iter().map(|it| it.to_array()).collect(),
                        cost,
                    },
                }
            }
            Request::Fill { min, max, block } if world.cells().is_some() => {
                self.edit(|edit| fill_cells(edit.cells()?, min, max, block.is_some()))?
            }
            Request::Fill { min, max, block } => self.edit(|edit| fill(edit, min, max, block))?,
            Request::AddBox { id, .. } if world.prop_named(&id).is_some() => {
                return Err(invalid(format!("the id {id:?} is in use; remove it first")));
            }
            Request::AddBox { id, bounds } => self.add_box(&id, bounds)?,
            Request::Remove { id } => self.remove(&id)?,
            Request::Cost { min, max, cost } => self.cost(min, max, cost)?,
            Request::Tracking(request) => self.tracker.answer(request)?,
            Request::Save { file } => {
                check_output(file.as_ref(), &[Format::World], ".ufw")?;
                world.save(file).map(|()| Answer::Done {})?
            }
        })
    }

    fn describe(&self, hit: &Hit) -> RayHit {
        RayHit {
            point: hit.point().into(),
            // Adding zero turns -0.0 into 0.0.
            normal: hit.normal().to_array().map(|part| part + 0.0),
            distance: hit.distance(),
            cell: hit.cell().map(Into::into),
            id: hit.prop().and_then(|id| self.world.prop(id).ok()?.name()).map(Into::into),
        }
    }

    fn reachable(&mut self, trip: &Trip) -> Result<Answer> {
        let body = load::body(&trip.body, &self.world);
        let status = self.world.reachable(trip.from, trip.to, &body)?;
        self.note(body, status)?;
        Ok(match status {
            Status::Complete => Answer::Reachable { reachable: true },
            status => Answer::NotReachable { reachable: false, status: status.name() },
        })
    }

    fn path(&mut self, trip: &Trip, partial: bool, exact: bool) -> Result<Answer> {
        let body = load::body(&trip.body, &self.world);
        let walk = if partial { Walk::new(&body).partial() } else { Walk::new(&body) };
        let walk = if exact { walk.exact() } else { walk };
        self.world.path_into(trip.from, trip.to, &walk, &mut self.corners)?;
        self.note(body, self.corners.status())?;
        let status = self.corners.status().name();
        if self.corners.points().is_empty() {
            return Ok(Answer::NoPath {
                status,
                reason: self.corners.refusal().map(|why| why.to_string()),
            });
        }
        self.world.follow_ground_into(&self.corners, &mut self.followed);
        let points = self.followed.points().iter().map(|point| point.to_array()).collect();
        Ok(Answer::Path {
            status,
            points,
            length: self.followed.length(),
            cost: self.followed.cost(),
            segments: crate::segments::json(&self.followed),
        })
    }

    /// Prepares a body that keeps being refused. No answer depends on it.
    fn note(&mut self, body: Body, status: Status) -> Result<()> {
        let tiles = self.world.tile_count();
        if !matches!(status, Status::Unreachable | Status::Partial)
            || tiles > MOST_TILES_TO_PREPARE
            || self.world.prepared().len() >= MOST_PREPARED
        {
            return Ok(());
        }
        let known = self.refusals.iter().position(|(known, _)| *known == body);
        let count = known.map_or(0, |index| self.refusals.remove(index).1) + 1;
        self.refusals.truncate(MOST_WATCHED - 1);
        self.refusals.insert(0, (body, count));
        if count == REFUSALS_BEFORE_PREPARING + tiles / 1000 {
            self.world.prepare_with(Effort::new().parallel(), &body)?;
        }
        Ok(())
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut Edit) -> Result<T>) -> Result<Answer> {
        self.world.edit(edit).map(|_| Answer::Done {})
    }

    fn add_box(&mut self, id: &str, bounds: Aabb) -> Result<Answer> {
        let answer = self.edit(|edit| edit.add(Prop::cuboid(bounds).with_name(id)))?;
        let (cell, origin) = (self.world.cell(), self.world.voxels().origin());
        let sides = [bounds.min, bounds.max].map(|corner| corner - origin);
        let mut cells = sides.iter().flat_map(|side| [side.x / cell, side.z / cell]);
        if self.coarse_cell && cells.any(|cells| (cells - cells.round()).abs() > 0.01) {
            self.coarse_cell = false;
            warn(format_args!(
                "to bodies, the box {id:?} fills every bake cell that it enters, and those are {} \
                 wide; for narrow gaps between boxes, bake with a smaller --cell",
                number(cell)
            ));
        }
        Ok(answer)
    }

    /// Removes every prop of this name: the instances of a file's node share one.
    fn remove(&mut self, name: &str) -> Result<Answer> {
        let missing = || Error::new(ErrorKind::NotFound, format!("nothing has the id {name:?}"));
        let first = self.world.prop_named(name).ok_or_else(missing)?;
        self.world.edit(|edit| edit.remove(first))?;
        if self.world.prop_named(name).is_some() {
            let named = self.world.props().filter(|(_, prop)| prop.name() == Some(name));
            let ids: Vec<_> = named.map(|(id, _)| id).collect();
            self.world.edit(|edit| ids.into_iter().try_for_each(|id| edit.remove(id).map(drop)))?;
        }
        Ok(Answer::Done {})
    }

    fn cost(&mut self, min: [i32; 2], max: [i32; 2], cost: f32) -> Result<Answer> {
        if min[0] > max[0] || min[1] > max[1] {
            return Err(invalid(format!("`min` {min:?} exceeds `max` {max:?}")));
        }
        if self.world.cells().is_some() {
            return self.edit(|edit| edit.cells()?.fill_cost(min, max, cost));
        }
        let grid = self.world.voxels();
        let origin = [grid.origin().x, grid.origin().z].map(f64::from);
        let corner = |column: [i32; 2], past: f64| {
            [0, 1].map(|n| {
                (origin[n] + (f64::from(column[n]) + past) * f64::from(grid.block_size())) as f32
            })
        };
        let (min, max) = (corner(min, 0.0), corner(max, 1.0));
        self.edit(|edit| edit.paint_column_cost(min, max, cost))
    }
}
