//! Builds the tree from the top, splitting by binned surface area.

use glam::{Vec3A, Vec4};
use smallvec::{SmallVec, smallvec};

use super::{Bvh, MAX_DEPTH, Node, PACK, Pack, WIDTH};
use crate::prop::Mesh;

const BINS: usize = 16;
/// From this depth on groups are halved, which reaches packs in time even for the largest mesh.
const HALVING_DEPTH: usize = MAX_DEPTH - (Mesh::MAX_TRIANGLES / WIDTH).ilog2().div_ceil(3) as usize;

#[derive(Clone, Copy)]
struct Bounds {
    min: Vec3A,
    max: Vec3A,
}

impl Bounds {
    const NOTHING: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn half_area(self) -> f32 {
        let size = self.max - self.min;
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    /// Twice the centre.
    fn middle(self) -> Vec3A {
        self.min + self.max
    }
}

/// A triangle's box. The halves of its index ride in the fourth lanes, which saves a third of the
/// memory that each split goes through.
#[derive(Clone, Copy)]
struct Item([Vec4; 2]);

impl Item {
    fn new(mesh: &Mesh, triangle: usize) -> Self {
        let [a, b, c] = mesh.corners(triangle).map(|at| Vec3A::from(at.to_array()));
        let [low, high] = [triangle & 0xffff, triangle >> 16].map(|half| half as f32);
        Self([a.min(b).min(c).extend(low), a.max(b).max(c).extend(high)])
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        Bounds { min: Vec3A::from_vec4(self.0[0]), max: Vec3A::from_vec4(self.0[1]) }
    }

    fn triangle(&self) -> u32 {
        self.0[0].w as u32 | (self.0[1].w as u32) << 16
    }
}

/// The triangles of a pack, and how many lanes they fill.
type Leaf = ([u32; WIDTH], usize);

/// A tree whose packs are only listed, so that their memory can be taken at its final size.
struct Draft {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
}

/// Triangles that will be one child.
struct Group<'a> {
    items: &'a mut [Item],
    bounds: Bounds,
    /// Whether a split was tried, and did not pay.
    settled: bool,
}

impl<'a> Group<'a> {
    fn new(items: &'a mut [Item]) -> Self {
        let bounds = items.iter().fold(Bounds::NOTHING, |all, item| all.union(item.bounds()));
        Self { items, bounds, settled: false }
    }

    /// Reorders the items, and returns the axis and the length of the lower part.
    fn split(&mut self, halve: bool) -> Option<(usize, usize)> {
        let middles = self.items.iter().map(|item| item.bounds().middle());
        let spread =
            middles.fold(Bounds::NOTHING, |all, at| all.union(Bounds { min: at, max: at }));
        let size = spread.max - spread.min;
        let scale = BINS as f32 / size;
        let bins = |item: &Item| {
            ((item.bounds().middle() - spread.min) * scale)
                .as_uvec3()
                .min([BINS as u32 - 1; 3].into())
        };
        let fits = self.items.len() <= WIDTH;
        match if halve { None } else { self.cheapest_cut(bins) } {
            Some((cost, axis, cut)) if !fits || cost < self.bounds.half_area() => {
                let mut lower = 0;
                for index in 0..self.items.len() {
                    let is_lower = bins(&self.items[index])[axis] < cut;
                    self.items.swap(lower, index);
                    lower += usize::from(is_lower);
                }
                Some((axis, lower))
            }
            _ if fits => None,
            _ => {
                let axis = size.max_position();
                self.items.sort_by(|a, b| {
                    a.bounds().middle()[axis].total_cmp(&b.bounds().middle()[axis])
                });
                Some((axis, self.items.len().div_ceil(2 * WIDTH) * WIDTH))
            }
        }
    }

    /// The cost, the axis and the first upper bin.
    fn cheapest_cut(&self, bins: impl Fn(&Item) -> glam::UVec3) -> Option<(f32, usize, u32)> {
        type Bin = (Bounds, usize);
        let join = |a: Bin, b: Bin| (a.0.union(b.0), a.1 + b.1);
        let cost = |(bounds, count): Bin| bounds.half_area() * count.div_ceil(WIDTH) as f32;
        let mut filled = [[(Bounds::NOTHING, 0); BINS]; 3];
        for item in self.items.iter() {
            for (row, bin) in filled.iter_mut().zip(bins(item).to_array()) {
                row[bin as usize] = join(row[bin as usize], (item.bounds(), 1));
            }
        }
        let mut best: Option<(f32, usize, u32)> = None;
        for (axis, row) in filled.iter().enumerate() {
            let mut uppers = *row;
            for bin in (1..BINS).rev() {
                uppers[bin - 1] = join(uppers[bin - 1], uppers[bin]);
            }
            let mut lower = row[0];
            for cut in 1..BINS {
                let total = cost(lower) + cost(uppers[cut]);
                if lower.1 > 0 && uppers[cut].1 > 0 && best.is_none_or(|best| total < best.0) {
                    best = Some((total, axis, cut as u32));
                }
                lower = join(lower, row[cut]);
            }
        }
        best
    }
}

impl Bvh {
    pub(in crate::prop) fn new(mesh: &Mesh) -> Self {
        let items = (0..mesh.triangles().len()).map(|triangle| Item::new(mesh, triangle));
        // Unused children point to the first pack, since a line from infinitely far may enter even them.
        let mut draft = Draft { nodes: Vec::new(), leaves: vec![([0; WIDTH], 0)] };
        draft.add_node(Group::new(&mut items.collect::<Vec<_>>()), 0);
        draft.nodes.shrink_to_fit();
        let packs = draft.leaves.into_iter().map(|leaf| Pack::new(mesh, leaf)).collect();
        Self { nodes: draft.nodes, packs }
    }
}

impl Pack {
    fn new(mesh: &Mesh, (triangles, count): Leaf) -> Self {
        let mut pack = Self { coordinates: [[[f32::NAN; _]; _]; _], triangles };
        for (lane, &triangle) in triangles[..count].iter().enumerate() {
            for (corner, at) in mesh.corners(triangle as usize).into_iter().enumerate() {
                for (axis, coordinate) in at.to_array().into_iter().enumerate() {
                    pack.coordinates[axis][corner][lane] = coordinate;
                }
            }
        }
        pack
    }
}

impl Draft {
    fn add_leaf(&mut self, items: &[Item]) -> u32 {
        let triangles = std::array::from_fn(|lane| items.get(lane).map_or(0, Item::triangle));
        self.leaves.push((triangles, items.len()));
        (self.leaves.len() as u32 - 1) | PACK
    }

    fn add_node(&mut self, all: Group, depth: usize) -> u32 {
        let (groups, orders) = divide(all, depth >= HALVING_DEPTH);
        let index = self.nodes.len();
        let sides = [[[f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]]; 3];
        self.nodes.push(Node { sides, children: [PACK; _], orders });
        for (lane, group) in groups.into_iter().enumerate() {
            for (axis, [low, high]) in self.nodes[index].sides.iter_mut().enumerate() {
                (low[lane], high[lane]) = (group.bounds.min[axis], group.bounds.max[axis]);
            }
            self.nodes[index].children[lane] = if group.items.len() <= WIDTH {
                self.add_leaf(group.items)
            } else {
                self.add_node(group, depth + 1)
            };
        }
        index as u32
    }
}

/// Splits a group into the children of one node, and finds their order for each octant.
fn divide(all: Group, halve: bool) -> (SmallVec<[Group; WIDTH]>, [u32; 8]) {
    let mut groups: SmallVec<[Group; WIDTH]> = smallvec![all];
    let mut orders: [SmallVec<[usize; WIDTH]>; 8] = std::array::from_fn(|_| smallvec![0]);
    let urgency = |group: &Group| {
        let count = group.items.len();
        (count > WIDTH, if halve { count as f32 } else { group.bounds.half_area() })
    };
    while groups.len() < WIDTH {
        let open = (0..groups.len()).filter(|&i| !groups[i].settled);
        let most_urgent = |a, b| if urgency(&groups[b]) > urgency(&groups[a]) { b } else { a };
        let Some(old) = open.reduce(most_urgent) else { break };
        let Some((axis, count)) = groups[old].split(halve) else {
            groups[old].settled = true;
            continue;
        };
        let (lower, upper) = std::mem::take(&mut groups[old].items).split_at_mut(count);
        for (octant, order) in orders.iter_mut().enumerate() {
            let place = order.iter().take_while(|&&lane| lane != old).count();
            order.insert(place + (octant >> axis & 1), groups.len());
        }
        groups[old] = Group::new(lower);
        groups.push(Group::new(upper));
    }
    let orders = orders.map(|order| {
        let lanes = order.into_iter().chain(groups.len()..WIDTH);
        lanes.rev().fold(0, |packed, lane| packed << 4 | lane as u32)
    });
    (groups, orders)
}
