//! Putting requests to a world.

use serde_json::{Value, json};
use underfoot::prop::{Hit, Prop};
use underfoot::{
    Aabb, Body, Edit, Error, ErrorKind, Path, Result, Snapshot, Space, Status, Vec3, Walk,
};
use underfoot_formats::Format;

use super::cells::CellFinder;
use super::fields::invalid;
use super::fill::{check_own_blocks, fill, fill_cells, volume};
use super::hexes;
use super::links::Links;
use super::reply::{Answer, InstanceHit, RayHit};
use super::request::{Request, Trip};
use super::sectors::{Streamer, Streaming};
use super::tracking::Tracker;
use crate::args::BodyArgs;
use crate::commands::check_output;
use crate::load::{self, Inputs, Live};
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

pub struct Answerer {
    world: Live,
    /// How often each body has lately been told "unreachable".
    refusals: Vec<(Body, usize)>,
    /// Whether the cell is a coarse one that nobody chose or has been told of.
    coarse_cell: bool,
    corners: Path,
    followed: Path,
    cells: CellFinder,
    tracker: Tracker,
    links: Links,
    streamer: Streamer,
    inputs: Inputs,
    /// The default body of a world of grids or navmeshes, which unloading them does not change.
    usual: Option<Body>,
}

impl Answerer {
    pub fn new(world: Live, streamer: Streamer, inputs: Inputs, cell_given: bool) -> Self {
        let coarse_cell = !cell_given && world.cell() > WIDEST_FINE_CELL;
        let (corners, followed, cells, tracker, links, refusals) = Default::default();
        let usual = (streamer.lists_geodata() || has_geodata(&world)).then(|| world.default_body());
        Self {
            world,
            refusals,
            coarse_cell,
            corners,
            followed,
            cells,
            tracker,
            links,
            streamer,
            inputs,
            usual,
        }
    }

    fn body(&self, args: &BodyArgs) -> Body {
        load::body_like(args, self.usual.unwrap_or_else(|| self.world.default_body()))
    }

    pub fn answer(&mut self, request: Request) -> Result<Answer> {
        let unknown: Option<&[&str]> = match request {
            Request::Height { .. } => Some(&["nearest", "below"]),
            Request::Nearest { .. } => Some(&["point"]),
            Request::Sight { .. } => Some(&["visible"]),
            Request::Ray(_) => Some(&["hit"]),
            _ => None,
        };
        match (self.answer_if_loaded(request), unknown) {
            (Err(error), Some(fields)) if error.kind() == ErrorKind::NotLoaded => {
                Ok(not_loaded(fields.iter().map(|&field| (field, Value::Null)).collect()))
            }
            (answer, _) => answer,
        }
    }

    fn answer_if_loaded(&mut self, request: Request) -> Result<Answer> {
        let world = &self.world;
        let height = |hit: Option<Hit>| hit.map(|hit| hit.point().y);
        Ok(match request {
            Request::Walkable { at, body } => match world.why_not(at, &self.body(&body))? {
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
                let point = world.nearest_standable(at, within, &self.body(&body))?;
                if point.is_none() {
                    // This fails in a sector that is not loaded.
                    world.nearest_floor(at)?;
                }
                Answer::Nearest { point: point.map(Into::into) }
            }
            Request::Straight(Trip { from, to, body }) => {
                match world.straight_walk(from, to, &self.body(&body))? {
                    Status::NotLoaded => not_loaded(json!({ "clear": false })),
                    status => Answer::Straight { clear: status.is_complete() },
                }
            }
            Request::Sight { from, to } => {
                Answer::Sight { visible: world.line_of_sight(from, to)? }
            }
            Request::Ray(ray) => {
                Answer::Ray { hit: world.raycast(ray)?.map(|hit| self.describe(&hit)) }
            }
            Request::Reachable(trip) => self.reachable(&trip)?,
            Request::Path { trip, partial, exact } => self.path(&trip, partial, exact)?,
            Request::Cells { from, to, moves, body, count_rise } => {
                let body = self.body(&body);
                self.cells.answer(world, [from, to], moves, &body, count_rise)?
            }
            Request::Fill { min, max, block } if world.cells().is_some() => {
                self.edit(|edit| fill_cells(edit.cells()?, min, max, block.is_some()))?
            }
            Request::Fill { min, max, block } => {
                if block.is_none() {
                    check_own_blocks(world, min, max, self.usual.is_none())?;
                }
                let answer = self.edit(|edit| fill(edit, min, max, block))?;
                self.note_solids(volume(self.world.voxels(), min, max));
                answer
            }
            Request::AddBox { id, bounds } => self.add_box(&id, bounds)?,
            Request::Remove { id } => self.remove(&id)?,
            Request::Cost { min, max, cost } => self.cost(min, max, cost)?,
            Request::Linking(request) => self.links.answer(&mut self.world, request)?,
            Request::Streaming(request) => self.stream(request)?,
            Request::Tracking(request) => self.tracker.answer(request)?,
            Request::Save { file } => {
                check_output(file.as_ref(), &[Format::World], ".ufw", &self.inputs)?;
                world.save(file).map(|()| Answer::Done {})?
            }
        })
    }

    fn stream(&mut self, request: Streaming) -> Result<Answer> {
        let only_unloads = matches!(request, Streaming::Unload { .. });
        if let Streaming::Load { file: Some(file), .. } = &request {
            self.inputs.add_level(file.as_ref());
        }
        let answer = self.streamer.answer(&mut self.world, request)?;
        if !only_unloads && has_geodata(&self.world) {
            self.usual = Some(self.world.default_body());
        }
        Ok(answer)
    }

    fn describe(&self, hit: &Hit) -> RayHit {
        let instance =
            self.world.map().and_then(|map| Some((map, map.instance_hit(&self.world, hit)?)));
        let prop = || hit.prop().and_then(|id| self.world.prop(id).ok()?.name()).map(Into::into);
        RayHit {
            point: hit.point().into(),
            // Adding zero turns -0.0 into 0.0.
            normal: hit.normal().to_array().map(|part| part + 0.0),
            distance: hit.distance(),
            cell: hit.cell().map(Into::into),
            id: instance.map(|(_, it)| it.name()).or_else(prop),
            instance: instance.map(|(map, it)| InstanceHit::new(map, it)),
        }
    }

    fn reachable(&mut self, trip: &Trip) -> Result<Answer> {
        let body = self.body(&trip.body);
        let status = self.world.reachable(trip.from, trip.to, &body)?;
        self.note(body, status)?;
        Ok(match status {
            Status::Complete => Answer::Reachable { reachable: true },
            status => Answer::NotReachable { reachable: false, status: status.name() },
        })
    }

    fn path(&mut self, trip: &Trip, partial: bool, exact: bool) -> Result<Answer> {
        let body = self.body(&trip.body);
        let walk = if partial { Walk::new(&body).partial() } else { Walk::new(&body) };
        let walk = if exact { walk.exact() } else { walk };
        self.world.path_into(trip.from, trip.to, &walk, &mut self.corners)?;
        self.note(body, self.corners.status())?;
        let status = self.corners.status().name();
        if self.corners.points().is_empty() {
            return Ok(Answer::NoPath {
                status,
                reason: self.corners.refusal().map(|why| why.to_string()),
                rule: self.corners.refusal().map(|why| why.name()),
            });
        }
        self.world.follow_ground_into(&self.corners, &mut self.followed);
        let points = self.followed.points().iter().map(|point| point.to_array()).collect();
        Ok(Answer::Path {
            status,
            points,
            length: self.followed.length(),
            cost: self.followed.cost(),
            segments: crate::segments::json(&self.followed, |id| self.links.name(id)),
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
            self.world.prepare(&body)?;
        }
        Ok(())
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut Edit) -> Result<T>) -> Result<Answer> {
        self.world.edit(edit).map(|()| Answer::Done {})
    }

    /// A map of hexes has a cell grid of its own, which must hear of what comes and goes.
    fn note_solids(&mut self, bounds: Aabb) {
        if let Some(map) = self.world.hex_map() {
            self.cells.hexes.note_solids(map, bounds);
        }
    }

    fn add_box(&mut self, id: &str, bounds: Aabb) -> Result<Answer> {
        self.links.check_free(&self.world, id)?;
        let answer = self.edit(|edit| edit.add(Prop::cuboid(bounds).with_name(id)))?;
        self.note_solids(bounds);
        let (cell, origin) = (self.world.cell(), self.world.origin());
        let origin = Vec3::new(origin[0], 0.0, origin[1]);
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
        if let Some(id) = self.links.find(&self.world, name) {
            return self.links.remove(&mut self.world, id);
        }
        if self.world.is_from_map(name) {
            self.cells.hexes.note_new_map();
            return self.world.remove_instance(name).map(|()| Answer::Done {});
        }
        let missing = || Error::new(ErrorKind::NotFound, format!("nothing has the id {name:?}"));
        let first = self.world.prop_named(name).ok_or_else(missing)?;
        let bounds = self.world.prop(first)?.bounds();
        self.world.edit(|edit| edit.remove(first))?;
        bounds.into_iter().for_each(|bounds| self.note_solids(bounds));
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
        if let Some(map) = self.world.hex_map().cloned() {
            let painted = hexes::between(&map, min, max);
            let answer = self.edit(|edit| hexes::paint_cost(edit, &map, painted, cost))?;
            self.cells.hexes.note_cost(painted, cost);
            return Ok(answer);
        }
        if self.world.cells().is_some() {
            return self.edit(|edit| edit.cells()?.fill_cost(min, max, cost));
        }
        // On imported ground the columns are those of `cells`.
        let (grid, first) = (self.world.voxels(), self.world.cell_bounds([0, 0, 0]));
        let (start, side) = match self.usual {
            Some(_) => (first.min, first.size().x),
            None => (grid.origin(), grid.block_size()),
        };
        let origin = [start.x, start.z].map(f64::from);
        let corner = |column: [i32; 2], past: f64| {
            [0, 1].map(|n| (origin[n] + (f64::from(column[n]) + past) * f64::from(side)) as f32)
        };
        let (min, max) = (corner(min, 0.0), corner(max, 1.0));
        self.edit(|edit| edit.paint_column_cost(min, max, cost))
    }
}

fn has_geodata(world: &Snapshot) -> bool {
    world.sectors().any(|sector| sector.ground().is_some_and(|it| it.as_world().is_none()))
}

fn not_loaded(mut answer: Value) -> Answer {
    answer["status"] = json!(Status::NotLoaded.name());
    Answer::NotLoaded(answer)
}
