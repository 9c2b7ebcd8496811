//! A small world that takes edits for ever, and a plain record from which it can be built anew.

use underfoot::geodata::{Geodata, GridCell, HeightGrid, Sector};
use underfoot::prop::{Prop, PropId};
use underfoot::voxel::{Block, BlockType, VoxelGrid};
use underfoot::{
    Aabb, Body, Edit, Error, ErrorKind, Link, LinkId, Ray, Result, Snapshot, Space, Transform,
    Vec3, Walk, World, WorldBuilder,
};

const SIDE: usize = 16;
const HEIGHT: usize = 4;
const ANNEX: &str = "annex";
const WALKER: Body = Body::new(0.3, 1.8).step(1.0);
const JUMPER: Body = Body::new(0.5, 1.0).drop(2.0).jump(1.5).climb(true);

/// Gives a number under the one that it is given.
pub type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

pub struct Yard {
    pub world: World,
    record: Record,
}

#[derive(Clone)]
struct Record {
    blocks: [[[Block; SIDE]; HEIGHT]; SIDE],
    costs: [[f32; SIDE]; SIDE],
    props: [Option<(PropId, Prop)>; 6],
    links: [Option<(LinkId, Link)>; 2],
    /// Whether the sector beside the yard is loaded, if there is one.
    annex: Option<bool>,
}

fn annex() -> Geodata {
    let mut grid = HeightGrid::builder([SIDE as f32, 0.0, 0.0], 1.0, 4, SIDE as u32).unwrap();
    grid.fill(|x, _| GridCell::walkable(1.0 + 0.25 * x as f32)).unwrap();
    grid.build().unwrap().into()
}

fn point(choose: Choose) -> Vec3 {
    Vec3::from([4 * SIDE + 8, 4 * HEIGHT, 4 * SIDE].map(|quarters| choose(quarters) as f32 / 4.0))
}

fn placing(choose: Choose) -> Transform {
    let turn = [[0.0, 0.0], [0.0, 0.0], [0.0, 0.3], [0.2, 0.1]][choose(4)];
    Transform::rotation([turn[0], turn[1], 0.0, 1.0]).then(Transform::translation(point(choose)))
}

impl Yard {
    pub fn new(has_annex: bool) -> Self {
        let mut column = [[Block::EMPTY; SIDE]; HEIGHT];
        column[0].fill(Block::from_index(1));
        let record = Record {
            blocks: [column; SIDE],
            costs: [[1.0; SIDE]; SIDE],
            props: Default::default(),
            links: Default::default(),
            annex: has_annex.then_some(true),
        };
        Self { world: record.build(), record }
    }

    pub fn built_anew(&self) -> World {
        self.record.build()
    }

    /// Makes one edit, which now and then is abandoned, or changes which bodies are prepared.
    pub fn change(&mut self, choose: Choose) {
        let (world, record) = (&mut self.world, &mut self.record);
        match choose(256) {
            0 => world.prepare(&[WALKER, JUMPER][choose(2)]).unwrap(),
            1..4 => world.unprepare(&[WALKER, JUMPER][choose(2)]).unwrap(),
            4..8 => {
                let abandon = |edit: &mut Edit| {
                    record.clone().change(edit, choose)?;
                    Err::<(), _>(Error::new(ErrorKind::Cancelled, "abandoned"))
                };
                assert_eq!(world.edit(abandon).unwrap_err().kind(), ErrorKind::Cancelled);
            }
            _ => drop(world.edit(|edit| record.change(edit, choose)).unwrap()),
        }
    }
}

impl Record {
    fn change(&mut self, edit: &mut Edit, choose: Choose) -> Result<()> {
        let [x, z] = [choose(SIDE), choose(SIDE)];
        let [last_x, last_z] = [x, z].map(|first| (first + choose(3)).min(SIDE - 1));
        match (choose(32), &mut self.annex) {
            (0, Some(is_loaded)) => {
                *is_loaded ^= true;
                if *is_loaded {
                    edit.load_sector(ANNEX, annex())
                } else {
                    edit.unload_sector(ANNEX)
                }
            }
            (1, _) => match &mut self.links[choose(2)] {
                slot @ None => {
                    let link = Link::two_way(point(choose), point(choose));
                    let link = link.with_cost(1.0 + choose(20) as f32);
                    edit.add_link(link).map(|id| *slot = Some((id, link)))
                }
                slot => edit.remove_link(slot.take().unwrap().0).map(drop),
            },
            (2..6, _) => {
                let cost = [1.0, 1.0, 2.0, 5.0][choose(4)];
                self.costs[x..=last_x].iter_mut().for_each(|row| row[z..=last_z].fill(cost));
                let [min, max] = [[x, z], [last_x + 1, last_z + 1]].map(|it| it.map(|n| n as f32));
                edit.paint_column_cost(min, max, cost)
            }
            (6..14, _) => self.change_prop(edit, choose),
            _ => {
                let y = choose(HEIGHT);
                let mostly = if y == 0 { 1 } else { 0 };
                let block = Block::from_index(*[0, 1, 2, 3].get(choose(24)).unwrap_or(&mostly));
                self.blocks[x..=last_x].iter_mut().for_each(|it| it[y][z..=last_z].fill(block));
                let [min, max] = [[x, y, z], [last_x, y, last_z]].map(|it| it.map(|n| n as i32));
                edit.fill_box(min, max, block)
            }
        }
    }

    fn change_prop(&mut self, edit: &mut Edit, choose: Choose) -> Result<()> {
        match (&mut self.props[choose(6)], choose(2)) {
            (slot @ None, _) => {
                let size = [0; 3].map(|_| 0.25 + choose(8) as f32 / 4.0);
                let prop = Prop::cuboid(Aabb::new([0.0; 3], size)).with_transform(placing(choose));
                let prop = prop.with_name(format!("crate {}", choose(256)));
                let prop = if choose(4) == 0 { prop.kinematic() } else { prop };
                edit.add(prop.clone()).map(|id| *slot = Some((id, prop)))
            }
            (Some((id, prop)), 0) => {
                *prop = prop.clone().with_transform(placing(choose));
                edit.place(*id, *prop.transform())
            }
            (slot, _) => edit.remove(slot.take().unwrap().0).map(drop),
        }
    }

    fn builder(&self) -> Result<WorldBuilder> {
        let mut voxels = VoxelGrid::unbounded(1.0)?;
        voxels.add_block(BlockType::new("stone"))?;
        voxels.add_block(BlockType::new("slab").with_height(0.5))?;
        voxels.add_block(BlockType::new("ladder").with_climbable(true))?;
        for (number, &block) in self.blocks.as_flattened().as_flattened().iter().enumerate() {
            let cell = [number / (HEIGHT * SIDE), number / SIDE % HEIGHT, number % SIDE];
            voxels.set(cell.map(|index| index as i32), block)?;
        }
        // In the order of their ids, which may break ties.
        let mut props: Vec<_> = self.props.iter().flatten().cloned().collect();
        props.sort_by_key(|(id, _)| *id);
        let builder = World::builder().cell(0.5).cell_height(0.05).tile_cells(8).origin([0.0; 2]);
        Ok(builder.voxels(voxels).props(props.into_iter().map(|(_, prop)| prop)))
    }

    fn build(&self) -> World {
        let mut links: Vec<_> = self.links.into_iter().flatten().collect();
        links.sort_by_key(|(id, _)| *id);
        let rest = |edit: &mut Edit| {
            for (number, &cost) in self.costs.as_flattened().iter().enumerate() {
                let min = [number / SIDE, number % SIDE].map(|index| index as f32);
                edit.paint_column_cost(min, min.map(|side| side + 1.0), cost)?;
            }
            if let Some(is_loaded) = self.annex {
                edit.add_sector(Sector::new(ANNEX, annex()))?;
                if !is_loaded {
                    edit.unload_sector(ANNEX)?;
                }
            }
            links.into_iter().try_for_each(|(_, link)| edit.add_link(link).map(drop))
        };
        let mut world = self.builder().and_then(WorldBuilder::build).unwrap();
        world.edit(rest).unwrap();
        world
    }
}

/// A question of each kind about two points.
#[derive(Clone, Copy, Debug)]
pub struct Questions([Vec3; 2], Body);

impl Questions {
    pub fn new(choose: Choose) -> Self {
        let ends = [0; 2].map(|_| Vec3 { y: [1.0, 1.0, 2.0, 4.0][choose(4)], ..point(choose) });
        Self(ends, [WALKER, JUMPER][choose(2)])
    }

    /// They name no ids, which a world built anew gives out afresh.
    pub fn answers(&self, world: &Snapshot) -> String {
        let (Self([from, to], body), eye) = (*self, Vec3::new(0.0, 0.9, 0.0));
        let paths = [Walk::new(&body).partial(), Walk::new(&body).exact()].map(|walk| {
            let path = world.path(from, to, &walk).unwrap();
            format!("{} {:?} {}", path.status(), path.points(), path.cost())
        });
        let ray = world.raycast(Ray::new(from + eye, to - from - eye));
        let answers = (
            world.reachable(from, to, &body),
            world.straight_walk(from, to, &body),
            world.nearest_standable(to, 3.0, &body),
            world.line_of_sight(from + eye, to + eye),
            ray.map(|hit| hit.map(|hit| hit.point())),
        );
        format!("{paths:?} {answers:?}")
    }
}
