//! Rays, sight and heights against oracles too simple to be wrong.

mod lattice;
mod scenarios;
mod tumbled;

use std::sync::Arc;

use super::{Filter, Mesh, Prop, PropId, Props, Solids};
use crate::geom::{Aabb, Vec3};
use crate::voxel::VoxelGrid;

fn solids(props: impl IntoIterator<Item = Prop>) -> Solids {
    let mut solids = Solids { voxels: VoxelGrid::unbounded(1.0).unwrap(), props: Props::default() };
    for (id, prop) in (0..).zip(props) {
        prop.validate().unwrap();
        solids.props.insert(PropId::from_bits(id), Arc::new(prop));
    }
    solids
}

fn cuboid(min: [f32; 3], max: [f32; 3]) -> Prop {
    Prop::cuboid(Aabb::new(min, max))
}

fn box_mesh(min: [f32; 3], max: [f32; 3]) -> Prop {
    Prop::mesh(Mesh::cuboid(Aabb::new(min, max)).unwrap())
}

impl Solids {
    /// Also checks that the answer is the same both ways.
    #[track_caller]
    fn sees(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> bool {
        let (from, to) = (from.into(), to.into());
        let clear = self.line_of_sight(from, to, &Filter::new()).unwrap();
        assert_eq!(self.line_of_sight(to, from, &Filter::new()), Ok(clear));
        clear
    }

    fn heights(&self, at: impl Into<Vec3>) -> [Option<f32>; 2] {
        <[_; 2]>::from(self.surfaces(at.into(), &Filter::new())).map(|hit| Some(hit?.point().y))
    }
}
