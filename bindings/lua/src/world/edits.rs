//! Staging writes to a world, and committing them.

use underfoot::cell::CellGrid;
use underfoot::prop::{Prop, PropId};
use underfoot::voxel::VoxelGrid;
use underfoot::{Aabb, Area, Link, LinkId, LinkTag, Path, Vec3};

use super::{Commit, Staged, Version, Walker, effort, walk};
use crate::bridge::{Length, Shared, calls, options, words};
use crate::grid::ChunkKey;
use crate::props::Placement;

words!(LinkTag:
    "plain" => Self::Plain,
    "ladder" => Self::Ladder,
    "lift" => Self::Lift,
    "teleport" => Self::Teleport,
    "door" => Self::Door,
);

options!(
    struct LinkOptions {
        /// Whether it can also be taken from its end to its start: false.
        two_way: Option<bool>,
        /// The whole cost of crossing: the distance between its ends.
        cost: Option<Length>,
        /// Bits that a body must all have in its `flags`.
        flags: Option<u32>,
        /// Paths hand it back.
        tag: Option<LinkTag>,
        /// The game's own number for it, which paths hand back.
        number: Option<u32>,
        enabled: Option<bool>,
    }
);

fn link(from: Vec3, to: Vec3, options: Option<LinkOptions>) -> Link {
    let Some(options) = options else { return Link::one_way(from, to) };
    let two_way = options.two_way == Some(true);
    let mut link = if two_way { Link::two_way(from, to) } else { Link::one_way(from, to) };
    link = options.cost.iter().fold(link, |link, cost| link.with_cost(cost.0));
    link = options.flags.into_iter().fold(link, Link::with_flags);
    link = options.tag.into_iter().fold(link, Link::with_tag);
    link = options.number.into_iter().fold(link, Link::with_number);
    options.enabled.into_iter().fold(link, Link::with_enabled)
}

calls!(
    pub mod methods {
        /// The grid that it holds. Writes to it are staged.
        fn voxels(this: &Staged) -> Shared<VoxelGrid> {
            this.voxels.clone()
        }

        /// The grid of cells that it holds, if that is its ground. Writes to it are staged.
        fn cells(this: &Staged) -> Option<Shared<CellGrid>> {
            this.cells.clone()
        }

        /// Stages a new prop, and returns its id.
        fn add(this: &mut Staged, prop: &Prop) -> PropId {
            this.stage(|edit| edit.add(prop.clone()))?
        }

        /// Stages taking a prop out, and returns it.
        fn remove(this: &mut Staged, id: PropId) -> Prop {
            this.stage(|edit| edit.remove(id))?
        }

        /// Stages a new place for a prop, instead of its old one.
        fn place(this: &mut Staged, id: PropId, place: Placement) {
            this.stage(|edit| edit.place(id, place.transform()))?
        }

        /// Stages another prop under an id.
        fn replace(this: &mut Staged, id: PropId, prop: &Prop) {
            this.stage(|edit| edit.replace(id, prop.clone()))?
        }

        /// Stages a ladder, a lift or a teleport from one point to another, and returns its id.
        fn addLink(
            this: &mut Staged,
            from: Vec3,
            to: Vec3,
            options: Option<LinkOptions>,
        ) -> LinkId {
            this.stage(|edit| edit.add_link(link(from, to, options)))?
        }

        /// Stages taking a link out.
        fn removeLink(this: &mut Staged, id: LinkId) {
            this.stage(|edit| edit.remove_link(id))?;
        }

        /// Stages switching a link on or off.
        fn setLinkEnabled(this: &mut Staged, id: LinkId, enabled: bool) {
            this.stage(|edit| edit.set_link_enabled(id, enabled)).blame("id")?
        }

        /// Stages a name and a cost for an area, from 0 to 255. Costs multiply length.
        fn defineArea(this: &mut Staged, area: Area, name: String, cost: Length) {
            this.stage(|edit| edit.define_area(area, &name, cost.0)).blame("cost")?
        }

        /// Stages an area for the floors in a box.
        fn paintArea(this: &mut Staged, min: Vec3, max: Vec3, area: Area) {
            this.stage(|edit| edit.paint_area(Aabb::new(min, max), area)).blame("min, max")?
        }

        /// Stages a cost for the floors in a box. 1 wipes it off.
        fn paintCost(this: &mut Staged, min: Vec3, max: Vec3, cost: Length) {
            this.stage(|edit| edit.paint_cost(Aabb::new(min, max), cost.0))?
        }

        /// Applies all that is staged, whole or not at all, and bakes only what it touched.
        fn commit(this: &mut Staged) -> Commit {
            this.commit()?
        }

        /// What `commit` would do. The world stays as it is, and so does what is staged.
        fn preview(this: &Staged) -> Commit {
            this.preview()?
        }

        /// Drops all that is staged.
        fn revert(this: &mut Staged) {
            let now = this.now.world.clone();
            this.revert_to(&now)?
        }

        /// Goes back to a snapshot at once, and drops all that is staged.
        fn restore(this: &mut Staged, snapshot: &Version) {
            this.restore(&snapshot)?
        }

        /// Keeps all that a body needs up to date, so that "unreachable" is a look-up.
        fn prepare(this: &mut Staged, body: Option<Walker>, parallel: Option<bool>) {
            this.check_no_open_edit()?;
            let walk = walk(&this.now.world, body);
            this.prepare(effort(parallel), walk.body()).blame("body")?
        }
    }
);

calls!(
    pub mod changes {
        /// The sorted keys of the chunks whose mesh is now different.
        fn chunks(this: &Commit) -> Vec<ChunkKey> {
            this.changes.chunks().iter().copied().map(ChunkKey).collect()
        }

        /// Whether to ask again for a path that held before.
        fn affects(this: &Commit, path: &Path) -> bool {
            this.changes.affects(&path)
        }

        /// The world as the commit left it.
        fn snapshot(this: &Commit) -> Version {
            this.after.clone()
        }
    }
);
