//! Reachability for a prepared body: a walk over the graph of islands that links join.

use std::sync::Arc;

use crate::ground::{IslandGraph, Join, Label, TileKey};
use crate::path::frontier::Marks;
use crate::path::{Node, Walker};

/// The islands reached from one so far. The next question from the same island goes on from here.
#[derive(Default)]
pub(super) struct IslandWalk {
    graph: Option<Arc<IslandGraph>>,
    reached: Vec<u32>,
    /// How many of those have been spread from.
    spread: usize,
    seen: Marks<()>,
}

impl IslandWalk {
    pub fn clear(&mut self) {
        self.graph = None;
        self.reached.clear();
    }

    fn leads(&mut self, ends: [Label; 2]) -> Option<bool> {
        let graph = self.graph.as_ref()?;
        let [Some(&from), Some(&to)] = ends.map(|label| graph.numbers.get(&label)) else {
            return Some(false);
        };
        if self.reached.first() != Some(&from) {
            self.seen.clear();
            self.reached.clear();
            self.seen.set(from as usize, ());
            self.reached.push(from);
            self.spread = 0;
        }
        while self.seen.get(to as usize).is_none() {
            let Some(&island) = self.reached.get(self.spread) else { return Some(false) };
            self.spread += 1;
            let [first, end] = [island, island + 1].map(|at| graph.starts[at as usize] as usize);
            for &[_, next] in &graph.edges[first..end] {
                if self.seen.get(next as usize).is_none() {
                    self.seen.set(next as usize, ());
                    self.reached.push(next);
                }
            }
        }
        Some(true)
    }
}

fn graph_of(pairs: impl Iterator<Item = [Label; 2]>) -> IslandGraph {
    let mut graph = IslandGraph::default();
    for pair in pairs.filter(|[from, to]| from != to) {
        graph.edges.push(pair.map(|label| {
            let next = graph.numbers.len() as u32;
            *graph.numbers.entry(label).or_insert(next)
        }));
    }
    graph.edges.sort_unstable();
    graph.edges.dedup();
    let first_from = |island| graph.edges.partition_point(|edge| edge[0] < island) as u32;
    graph.starts = (0..=graph.numbers.len() as u32).map(first_from).collect();
    graph
}

impl Walker<'_> {
    /// Whether a route leads from one region to another, if that can be told without a flood.
    #[inline]
    pub fn known_route(&mut self, from: Node, to: Node) -> Option<bool> {
        match self.known_joined(from, to) {
            Some(false) if self.is_linked() => self.known_by_links(from, to),
            known => known,
        }
    }

    #[inline(never)]
    fn known_by_links(&mut self, from: Node, to: Node) -> Option<bool> {
        if self.view.links.islands.graph.is_none() {
            self.view.links.islands.graph =
                Some(self.unrestricted(|walker| walker.island_graph())?);
        }
        let ends = [self.island(from)?, self.island(to)?];
        self.view.links.islands.leads(ends).filter(|leads| !leads || !self.forbids_any())
    }

    /// `None` unless the body is prepared, abilities and all.
    fn island_graph(&mut self) -> Option<Arc<IslandGraph>> {
        let (ground, mover, flags) = (self.ground, self.mover(), self.view.links.means.flags);
        let (prepared, derives) = (ground.prepared_for(self.fit)?, ground.derives_for(mover.1));
        if derives && !ground.keeps_whole(mover) {
            return None;
        } else if let Some(graph) = ground.kept_graph((mover, flags)) {
            return Some(graph);
        }
        let mut pairs = Vec::new();
        for ends in ground.links.iter().flat_map(|(_, link)| link.ways(flags)) {
            if let [Some(from), Some(to)] = ends.map(|end| self.settle(end)) {
                pairs.push([self.island(from.node)?, self.island(to.node)?]);
            }
        }
        for key in if derives { ground.slot_keys(self.fit) } else { Vec::new() } {
            pairs.extend(self.joins_from(key).iter().map(|join| {
                [prepared.tiles.island(key, join.from), prepared.tiles.island(join.slot, join.to)]
            }));
        }
        let graph = Arc::new(graph_of(pairs.into_iter()));
        ground.keep_graph((mover, flags), &graph);
        Some(graph)
    }

    /// Which islands a slot's derived links lead between. The walk must be unrestricted.
    pub fn joins_from(&mut self, key: TileKey) -> Arc<[Join]> {
        let mover = self.mover();
        let kept = self.ground.with_kept(mover, |kept| kept.joins.get(key).cloned());
        kept.flatten().unwrap_or_else(|| {
            let Some(slot) = self.slot_of(key) else { return Arc::default() };
            let leaps = self.derived_leaps(slot);
            let joins = leaps.iter().map(|leap| Join {
                from: self.region(leap.from.node).island,
                slot: self.slot(leap.to.node.slot).key,
                to: self.region(leap.to.node).island,
            });
            let mut joins: Vec<_> =
                joins.filter(|join| (join.slot, join.to) != (key, join.from)).collect();
            joins.sort_unstable();
            joins.dedup();
            // An edit anywhere in a slot that they lead to may renumber its islands.
            let mut landed: Vec<_> = leaps.iter().map(|leap| leap.to.node.slot).collect();
            landed.sort_unstable();
            landed.dedup();
            let read = (landed.into_iter())
                .fold(self.links_read(slot), |read, far| read.union(self.ground_read(far, 0.0)));
            let joins: Arc<[_]> = joins.into();
            self.ground.with_kept(mover, |kept| kept.joins.keep(key, read, joins.clone()));
            joins
        })
    }
}
