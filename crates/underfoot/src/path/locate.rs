//! From a caller's point to a place where the body stands.

use super::{Node, Settle, Walker};
use crate::Vec3;
use crate::ground::regions::Rect;
use crate::ground::{Floor, Point, UNIT_SHIFT, UNITS, floor};

/// A standable point, in one of a tile's rectangles, or on a sheet in one of its regions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub slot: u32,
    pub rect: u32,
    /// In plan units, not yet rounded.
    pub plan: [f64; 2],
    /// The height of the floor's plane, and how far under it the true ground may be.
    pub plane: f32,
    pub rough: f32,
}

/// A standable point and its region.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub node: Node,
    pub point: Point,
    pub at: Vec3,
}

/// A plan position's offset from the centre of a column, in cells.
#[inline]
pub(super) fn off_centre(units: f64, column: i32) -> f32 {
    (units * (1.0 / f64::from(UNITS)) - f64::from(column) - 0.5) as f32
}

impl Walker<'_> {
    /// The floor of a rectangle in one of its columns.
    #[inline]
    pub fn floor_in(&self, slot: u32, rect: &Rect, column: i32) -> Option<&Floor> {
        let slot = self.slot(slot);
        let floors = &*slot.shared.floors;
        let mut stack = floors.column(column as usize, usize::from(rect.z[0] >> UNIT_SHIFT));
        stack.find(|&index| slot.regions.runs[index] == rect.run).map(|index| &floors.all()[index])
    }

    /// The place at `local`, in units from the tile's corner, which must be in the rectangle.
    pub fn place_in(&self, slot: u32, index: u32, local: [f64; 2]) -> Place {
        let (origin, rect) =
            (self.slot(slot).origin.real(), &self.slot(slot).regions.rects[index as usize]);
        let column = (local[0] as i32).min(i32::from(rect.x[1]) - 1) >> UNIT_SHIFT;
        let (dx, dz) = (
            off_centre(local[0], column),
            off_centre(local[1], i32::from(rect.z[0] >> UNIT_SHIFT)),
        );
        let ground =
            self.floor_in(slot, rect, column).map(|floor| (floor.plane(dx, dz), floor.rough));
        let (plane, rough) = ground.unwrap_or((rect.heights[1], 0.0));
        Place { slot, rect: index, plan: [origin.x + local[0], origin.y + local[1]], plane, rough }
    }

    #[inline]
    pub fn true_height(&self, slot: u32, plan: [f64; 2], plane: f32, rough: f32) -> f32 {
        if rough == 0.0 {
            return plane;
        }
        let slot = self.slot(slot);
        self.ground.height_under(&slot.tile, slot.origin, plan, plane, rough)
    }

    /// A place in the world, on the true ground.
    #[inline]
    pub fn position(&self, place: &Place) -> Vec3 {
        let [x, z] = self.lattice.plan(place.plan);
        Vec3::new(
            x as f32,
            self.true_height(place.slot, place.plan, place.plane, place.rough),
            z as f32,
        )
    }

    #[inline]
    pub fn node_of(&self, place: &Place) -> Node {
        let slot = self.slot(place.slot);
        if slot.regions.on_sheet().is_some() {
            return Node { slot: place.slot, region: place.rect };
        }
        let local = Point::nearest(place.plan) - slot.origin;
        let region = slot.regions.region_at(
            &slot.regions.rects[place.rect as usize],
            local.x as i32,
            local.z as i32,
        );
        Node { slot: place.slot, region }
    }

    #[inline]
    pub fn spot(&self, place: &Place) -> Spot {
        self.spot_of(place, self.node_of(place))
    }

    /// `node` must be [`Self::node_of`] the place.
    #[inline]
    pub(super) fn spot_of(&self, place: &Place, node: Node) -> Spot {
        let point = match self.sheet_in(place.slot) {
            Some((on, corner)) => {
                self.slot(place.slot).origin
                    + on.point_in(place.rect, glam::DVec2::from(place.plan) - corner)
            }
            None => Point::nearest(place.plan),
        };
        Spot { node, point, at: self.position(place) }
    }

    /// The spot at a point of a region.
    pub fn spot_in(&mut self, node: Node, point: Point) -> Spot {
        if let Some((on, corner)) = self.sheet_in(node.slot) {
            let point = self.held_in(node, point);
            return Spot {
                node,
                point,
                at: self.lattice.world(point, on.height(node.region, point.real() - corner)),
            };
        }
        let ground = self.ground_in(node, point);
        Spot { node, point, at: self.on_ground(node.slot, point, ground) }
    }

    /// The height of the floor's plane at a point of a region that is not on a sheet, and how far
    /// under it the true ground may be.
    #[inline]
    pub(super) fn ground_in(&mut self, node: Node, point: Point) -> [f32; 2] {
        let slot = self.slot(node.slot);
        let local = point - slot.origin;
        // Inside a column that has one floor there is no other to be on.
        let side = i64::from(self.lattice.tile_units());
        let is_inside = |units: i64| (0..side).contains(&units) && units % i64::from(UNITS) != 0;
        if is_inside(local.x) && is_inside(local.z) {
            let [column, row] = [local.x, local.z].map(|units| (units >> UNIT_SHIFT) as i32);
            let floors = &*slot.shared.floors;
            if let [only] = &floors.all()[floors.column(column as usize, row as usize)] {
                let [x, z] = local.real().to_array();
                return [only.plane(off_centre(x, column), off_centre(z, row)), only.rough];
            }
        }
        self.ground_among_floors(node, point)
    }

    #[inline(never)]
    fn ground_among_floors(&mut self, node: Node, point: Point) -> [f32; 2] {
        let (first, is_alone) = {
            let mut places = self.places_at(node.slot, point);
            (places.next(), places.next().is_none())
        };
        // Mostly the first place there is in the region itself, and the fan is not needed.
        let place = first.filter(|place| is_alone || self.node_of(place) == node).or_else(|| {
            self.gather_fan(node, point);
            self.places_at(node.slot, point).find(|it| self.view.fan.contains(&self.node_of(it)))
        });
        debug_assert!(place.is_some(), "{point:?} is not in its region");
        let vertices = &self.slot(node.slot).regions.vertices;
        let corner = || [vertices[self.region(node).first_edge as usize].plane, 0.0];
        place.map_or_else(corner, |place| [place.plane, place.rough])
    }

    /// A point of a tile on the true ground, given [`Self::ground_in`].
    #[inline]
    pub(super) fn on_ground(&self, slot: u32, point: Point, [plane, rough]: [f32; 2]) -> Vec3 {
        self.position(&Place { slot, rect: 0, plan: point.real().to_array(), plane, rough })
    }

    /// The place at a point in each of a tile's rectangles that holds it.
    #[inline]
    fn places_at(&self, number: u32, point: Point) -> impl Iterator<Item = Place> {
        let slot = self.slot(number);
        let local = point - slot.origin;
        let last_row = slot.regions.row_starts.len() - 2;
        let rows =
            [local.z - 1, local.z].map(|z| ((z >> UNIT_SHIFT).max(0) as usize).min(last_row));
        let holds =
            |range: [u16; 2], value: i64| (range[0].into()..=range[1].into()).contains(&value);
        (slot.regions.row_starts[rows[0]]..slot.regions.row_starts[rows[1] + 1])
            .filter(move |&index| {
                let rect = &slot.regions.rects[index as usize];
                holds(rect.x, local.x) && holds(rect.z, local.z)
            })
            .map(move |index| self.place_in(number, index, local.real().to_array()))
    }

    /// Settles a point as the walk says.
    #[inline]
    pub fn settle(&mut self, at: Vec3) -> Option<Spot> {
        let place = self.settled_place(at)?;
        Some(self.spot(&place))
    }

    /// [`Self::settle`] without looking up the true height, unless imported ground has rules about it.
    #[inline]
    pub fn settle_in_plan(&mut self, at: Vec3) -> Option<Spot> {
        let place = self.place_in_plan(at)?;
        Some(self.spot(&place))
    }

    #[inline]
    pub(super) fn place_in_plan(&mut self, at: Vec3) -> Option<Place> {
        let place = self.settled_place(at)?;
        Some(Place {
            rough: if self.ground.imported.is_empty() { 0.0 } else { place.rough },
            ..place
        })
    }

    #[inline]
    pub fn settle_by(&mut self, at: Vec3, settle: Settle) -> Option<Spot> {
        let place = self.place_near(at, settle)?;
        Some(self.spot(&place))
    }

    /// By how much a point's height may miss a limit.
    #[inline]
    pub(super) fn height_slack(&self, at: Vec3) -> f32 {
        self.lattice.slack() + at.y.abs() * f32::EPSILON
    }

    #[inline]
    pub fn place_near(&mut self, at: Vec3, settle: Settle) -> Option<Place> {
        let slack = self.height_slack(at);
        let heights = [at.y - settle.down - slack, at.y + settle.up + slack];
        match self.place_straight_under(at, heights) {
            Some(under) if self.is_on_edge(at, under.plan) => self.place_on_edge(at, Some(under)),
            None => self.place_aside(at, settle.sideways, heights),
            under => under,
        }
    }

    /// The usual case: the point is over, or just in, the floor of its own column.
    #[inline]
    pub fn place_straight_under(&mut self, at: Vec3, heights: [f32; 2]) -> Option<Place> {
        if let Some(key) = self.ground.sheet_key(self.fit) {
            return self.sheet_under(key, at, heights);
        }
        let plan = self.lattice.units(at);
        let point = Point { x: floor(plan[0]), z: floor(plan[1]) };
        let slot_index = self.slot_of(self.lattice.tile_of(point))?;
        let slot = self.slot(slot_index);
        let local = [plan[0] - slot.origin.x as f64, plan[1] - slot.origin.z as f64];
        let (x, z) = ((point.x - slot.origin.x) as u16, (point.z - slot.origin.z) as u16);
        let (column, row) = (i32::from(x >> UNIT_SHIFT), i32::from(z >> UNIT_SHIFT));
        let floors = &*slot.shared.floors;
        // The floor whose air the point is in, or else the one on top of the solid that it is in.
        let mut stack = floors.column(column as usize, row as usize);
        let mut index = stack.find(|&index| at.y < floors.all()[index].ceiling)?;
        if let Some(above) = stack.next() {
            let floor = &floors.all()[above];
            let sunk = floor.top() - self.lattice.cell_height <= at.y;
            if sunk || (floor.rough <= self.fit.step && floor.low() - self.lattice.slack() <= at.y)
            {
                index = above;
            }
        }
        let (floor, rect) = (&floors.all()[index], slot.regions.rect_at(index, x, z)?);
        let plane = floor.plane(off_centre(local[0], column), off_centre(local[1], row));
        let place = Place { slot: slot_index, rect, plan, plane, rough: floor.rough };
        let allowed = !self.forbids_any() || self.terrain_rate(floor.terrain()).is_finite();
        (allowed && self.is_between(&place, heights)).then_some(place)
    }

    #[inline]
    pub fn is_between(&self, place: &Place, [low, high]: [f32; 2]) -> bool {
        (low <= place.plane - place.rough && place.plane <= high)
            || (place.rough > 0.0 && (low..=high).contains(&self.position(place).y))
    }
}
