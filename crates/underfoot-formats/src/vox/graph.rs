//! From a MagicaVoxel scene graph to a list of placed models.

use rustc_hash::FxHashMap;
use underfoot::{Result, Traits};

use super::chunks::{Attributes, File, Model, Node};
use crate::error::{ensure, error};
use crate::io::quoted;
use crate::scene::{MAX_DEPTH, SceneBuilder};

/// Nodes may be shared, so a small graph can unfold into a vast one. The editor shares only models.
const MAX_REVISITS: usize = 1 << 16;

/// A turn or mirroring that swaps axes, then a shift.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// For each axis of the result, the axis that it is taken from and its sign.
    axes: [(usize, i64); 3],
    shift: [i64; 3],
}

impl Placement {
    const IDENTITY: Self = Self::shift([0; 3]);

    const fn shift(shift: [i64; 3]) -> Self {
        Self { axes: [(0, 1), (1, 1), (2, 1)], shift }
    }

    fn parse(frame: &Attributes) -> Result<Self> {
        let mut placement = Self::IDENTITY;
        if let Some(text) = frame.get("_r") {
            let bad = || error!(Corrupt, "{} is not a rotation", quoted(text));
            let bits: usize = text.trim().parse().map_err(|_| bad())?;
            let (first, second) = (bits & 3, bits >> 2 & 3);
            if first == second || first == 3 || second == 3 {
                return Err(bad());
            }
            let from = [first, second, 3 - first - second];
            placement.axes = [0, 1, 2].map(|n| (from[n], if bits & 16 << n == 0 { 1 } else { -1 }));
        }
        if let Some(text) = frame.get("_t") {
            let numbers =
                text.split_whitespace().map(|word| word.parse::<i32>().ok().map(i64::from));
            let shift = numbers.collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok());
            placement.shift =
                shift.ok_or_else(|| error!(Corrupt, "{} is not a translation", quoted(text)))?;
        }
        Ok(placement)
    }

    fn then(self, next: Self) -> Self {
        let axes = next.axes.map(|(from, sign)| (self.axes[from].0, self.axes[from].1 * sign));
        let moved = |n: usize| next.shift[n] + next.axes[n].1 * self.shift[next.axes[n].0];
        Self { axes, shift: [0, 1, 2].map(moved) }
    }

    /// The cell that a voxel lands in. Negating takes the cell `[i, i + 1)` to cell `-i - 1`.
    pub fn cell(&self, voxel: [u8; 4]) -> [i64; 3] {
        [0, 1, 2].map(|n| {
            let (from, sign) = self.axes[n];
            self.shift[n] + sign * i64::from(voxel[from]) + sign.min(0)
        })
    }
}

pub(super) struct Instance<'a> {
    pub model: &'a Model<'a>,
    pub placement: Placement,
    /// What the filter chose, in place of the traits of each voxel's material.
    pub traits: Option<Traits>,
}

/// The visible models that the filter keeps, at the first frame, in the file's order.
pub(super) fn instances<'a>(file: &'a File, scene: &mut SceneBuilder) -> Result<Vec<Instance<'a>>> {
    const LATER_FRAMES: &str = "animation frames after the first";
    let mut instances = Vec::new();
    let (import, default_name) = (scene.import, scene.default_name);
    let mut add = |model, placement, names: &[&str]| {
        let (name, ancestors) = names.split_last().unwrap_or((&default_name, &[]));
        if let Some(traits) = import.override_for(name, ancestors) {
            instances.push(Instance { model, placement, traits });
        }
    };
    if file.nodes.is_empty() {
        add(&file.models[0], Placement::IDENTITY, &[]);
        scene.left_out(file.models.len() - 1, LATER_FRAMES);
        return Ok(instances);
    }

    let is_hidden = |attributes: &Attributes| attributes.get("_hidden").is_some_and(|it| it == "1");
    let mut names: Vec<&str> = Vec::new();
    let mut pending = vec![(0, 0, 0, Placement::IDENTITY, false)];
    let (mut visits, mut parsed) = (0, FxHashMap::default());
    while let Some((number, depth, named, placement, hidden)) = pending.pop() {
        visits += 1;
        ensure!(depth < MAX_DEPTH, TooLarge, "nodes nest over {MAX_DEPTH} deep, or in a ring");
        ensure!(
            visits + pending.len() <= file.nodes.len() + MAX_REVISITS,
            TooLarge,
            "it places over {MAX_REVISITS} nodes more than it has"
        );
        names.truncate(named);
        match file.nodes.get(&number).ok_or_else(|| error!(Corrupt, "there is no node {number}"))? {
            Node::Transform { attributes, child, layer, frames } => {
                let parse = || frames.first().map_or(Ok(Placement::IDENTITY), Placement::parse);
                let local = parsed.entry(number).or_insert_with(parse).clone();
                let local = local.map_err(|error| error.at(format_args!("node {number}")))?;
                let layer = file.layers.get(layer);
                let hidden = hidden || is_hidden(attributes) || layer.is_some_and(is_hidden);
                names.extend(attributes.get("_name").map(String::as_str));
                scene.left_out(frames.len().saturating_sub(1), LATER_FRAMES);
                pending.push((*child, depth + 1, names.len(), local.then(placement), hidden));
            }
            Node::Group { attributes, children } => {
                let hidden = hidden || is_hidden(attributes);
                let children = children.iter().rev();
                pending.extend(children.map(|&child| (child, depth + 1, named, placement, hidden)));
            }
            Node::Shape { .. } if hidden => scene.left_out(1, "hidden models"),
            Node::Shape { models } => {
                let Some(&index) = models.first() else { continue };
                let model = usize::try_from(index).ok().and_then(|index| file.models.get(index));
                let model = model.ok_or_else(|| error!(Corrupt, "there is no model {index}"))?;
                let pivot = Placement::shift(model.size.map(|side| -i64::from(side / 2)));
                add(model, pivot.then(placement), &names);
                scene.left_out(models.len() - 1, LATER_FRAMES);
            }
        }
    }
    Ok(instances)
}
