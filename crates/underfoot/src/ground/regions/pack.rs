//! Lays merged polygons out for searching, with their islands, dead ends and rectangles.

use super::mesh::{BOUNDARY, Mesh};
use super::outline::Outline;
use super::sweep::{Boundary, Sweep};
use super::{Across, Edge, NONE, Portal, Rect, Region, Regions, Side};

#[derive(Default)]
pub(super) struct Packer {
    /// The half-edges of each region in turn.
    order: Vec<u32>,
    edge_regions: Vec<u32>,
    boundary_regions: Vec<u32>,
    boundary_links: Vec<Across>,
    gates: Vec<(Side, i32, f32, u32)>,
    live: Vec<u32>,
    pending: Vec<u32>,
    /// For each of the sweep's vertices, the first edge that starts at it.
    ids: Vec<u32>,
}

impl Packer {
    pub fn pack(&mut self, sweep: &Sweep, outline: &Outline) -> Regions {
        let (runs, steps) = (outline.runs.clone(), outline.steps.clone());
        let begun =
            Regions { terrains: outline.terrains.clone(), runs, steps, ..Regions::default() };
        let mut packed = self.pack_polygons(sweep, begun);
        self.write_rects(sweep, outline, &mut packed);
        // The sweep may have made more vertices than there are edges left.
        self.ids.clear();
        self.ids.resize(sweep.vertices.len(), NONE);
        for (edge, vertex) in (0..).zip(&mut packed.vertices) {
            let first = &mut self.ids[vertex.id as usize];
            *first = edge.min(*first);
            vertex.id = *first;
        }
        packed
    }

    pub fn pack_polygons(&mut self, sweep: &Sweep, mut packed: Regions) -> Regions {
        self.trace(sweep, &mut packed);
        self.number_gates(sweep, &mut packed);
        self.write_edges(sweep, &mut packed);
        self.find_dead_ends(&mut packed);
        write_portals(&mut packed);
        self.number_islands(&mut packed);
        packed
    }

    /// One of the triangles of a region that was last packed.
    pub fn triangle_of(&self, region: &Region) -> usize {
        self.order[region.first_edge as usize] as usize / 3
    }

    fn trace(&mut self, sweep: &Sweep, packed: &mut Regions) {
        let mesh = &sweep.mesh;
        self.order.clear();
        self.edge_regions.clear();
        self.edge_regions.resize(mesh.edges.len(), NONE);
        self.boundary_regions.resize(sweep.boundaries.len(), NONE);
        let deleted = mesh.next.iter().filter(|&&next| next == Mesh::GONE).count();
        packed.regions.reserve_exact(mesh.terrains.len() - deleted / 2);
        for first in 0..mesh.edges.len() {
            if mesh.next[first] == Mesh::GONE || self.edge_regions[first] != NONE {
                continue;
            }
            let (region, first_edge) = (packed.regions.len() as u32, self.order.len() as u32);
            let mut edge = first;
            while self.edge_regions[edge] == NONE {
                self.edge_regions[edge] = region;
                if let Some(boundary) = mesh.edges[edge].twin.checked_sub(BOUNDARY) {
                    self.boundary_regions[boundary as usize] = region;
                }
                self.order.push(edge as u32);
                edge = mesh.next[edge] as usize;
            }
            packed.regions.push(Region {
                first_edge,
                first_portal: 0,
                edges: (self.order.len() as u32 - first_edge) as u16,
                portals: 0,
                live: 0,
                terrain: mesh.terrains[first / 3],
                parent: NONE,
                island: NONE,
                sides: 0,
            });
        }
    }

    fn number_gates(&mut self, sweep: &Sweep, packed: &mut Regions) {
        self.gates.clear();
        self.boundary_links.clear();
        for (index, boundary) in sweep.boundaries.iter().enumerate() {
            if let Boundary::Gate(side, start, height) = *boundary {
                self.gates.push((side, start, height, index as u32));
            }
            self.boundary_links.push(match *boundary {
                Boundary::Seam(other) => Across(self.boundary_regions[(other - BOUNDARY) as usize]),
                _ => Across::WALL,
            });
        }
        self.gates.sort_unstable_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(a.2.total_cmp(&b.2)));
        packed.gates.reserve_exact(self.gates.len());
        let starts = &mut packed.border.side_starts;
        for &(side, _, _, boundary) in &self.gates {
            let region = self.boundary_regions[boundary as usize];
            let index = packed.gates.len() as u32 - starts[side as usize];
            self.boundary_links[boundary as usize] = Across::gate_at(side, index);
            packed.regions[region as usize].sides |= 1 << side as u8;
            packed.gates.push(region);
            starts[side as usize + 1..].fill(packed.gates.len() as u32);
        }
    }

    fn write_edges(&self, sweep: &Sweep, packed: &mut Regions) {
        let half_edges = self.order.iter().map(|&edge| &sweep.mesh.edges[edge as usize]);
        packed.vertices =
            half_edges.clone().map(|edge| sweep.vertices[edge.vertex as usize]).collect();
        packed.edges = half_edges
            .map(|edge| Edge {
                from: edge.at,
                across: match edge.twin.checked_sub(BOUNDARY) {
                    Some(boundary) => self.boundary_links[boundary as usize],
                    None => Across(self.edge_regions[edge.twin as usize]),
                },
            })
            .collect();
    }

    /// Peels regions that have one live portal. This is what makes staircase outlines nearly free.
    fn find_dead_ends(&mut self, packed: &mut Regions) {
        let Regions { regions, edges, .. } = packed;
        self.live.clear();
        for region in regions.iter_mut() {
            region.portals = edges[region.edge_range()]
                .iter()
                .filter(|edge| edge.across != Across::WALL)
                .count() as u16;
            self.live.push(region.portals.into());
        }
        for leaf in 0..regions.len() {
            let mut region = leaf;
            while self.live[region] == 1 && regions[region].sides == 0 {
                let neighbours = edges[regions[region].edge_range()]
                    .iter()
                    .filter_map(|edge| edge.across.region());
                let mut unpeeled =
                    neighbours.filter(|&next| regions[next as usize].parent != region as u32);
                let Some(parent) = unpeeled
                    .next()
                    .filter(|&next| regions[next as usize].terrain == regions[region].terrain)
                else {
                    break;
                };
                regions[region].parent = parent;
                self.live[region] = 0;
                region = parent as usize;
                self.live[region] -= 1;
            }
        }
    }

    /// Islands with a gate come first, in the order of their gates, so that equal borders compare equal.
    fn number_islands(&mut self, packed: &mut Regions) {
        let Regions { regions, portals, gates, border, islands, .. } = packed;
        for (count, seed) in gates.iter().copied().chain(0..regions.len() as u32).enumerate() {
            if regions[seed as usize].island == NONE {
                regions[seed as usize].island = *islands;
                self.pending.push(seed);
                while let Some(region) = self.pending.pop() {
                    let Region { first_portal, portals: count, .. } = regions[region as usize];
                    for portal in &portals[first_portal as usize..][..count.into()] {
                        if let Some(next) = portal
                            .across
                            .region()
                            .filter(|&next| regions[next as usize].island == NONE)
                        {
                            regions[next as usize].island = *islands;
                            self.pending.push(next);
                        }
                    }
                }
                *islands += 1;
            }
            if count < gates.len() {
                border.open = *islands;
            }
        }
        border.islands = gates.iter().map(|&region| regions[region as usize].island).collect();
    }

    fn write_rects(&self, sweep: &Sweep, outline: &Outline, packed: &mut Regions) {
        let inside = &outline.strips[1..outline.strips.len() - 1];
        packed.rects.reserve_exact(inside.iter().map(|strip| strip.intervals.len()).sum());
        packed.row_starts.reserve_exact(outline.steps.len() + 1);
        for row in inside.chunk_by(|a, b| a.row == b.row) {
            let first = packed.rects.len();
            packed.row_starts.push(first as u32);
            for strip in row {
                let earlier = first..packed.rects.len();
                for (track, interval) in sweep.tracks[strip.intervals.start as usize..]
                    .iter()
                    .zip(outline.intervals_of(strip))
                {
                    let (x, z) = (interval.x.map(|x| x as u16), strip.z.map(|z| z as u16));
                    let region = self.boundary_regions[(track.sides[0] - BOUNDARY) as usize];
                    let same = |rect: &&mut Rect| {
                        rect.x == x && rect.z[1] == z[0] && rect.region == region
                    };
                    match packed.rects[earlier.clone()].iter_mut().find(same) {
                        Some(rect) => rect.z[1] = z[1],
                        None => packed.rects.push(Rect {
                            x,
                            z,
                            run: interval.run,
                            region,
                            heights: interval.heights,
                        }),
                    }
                }
            }
        }
        packed.row_starts.push(packed.rects.len() as u32);
    }
}

/// Lists each region's portals, those into its dead ends last.
fn write_portals(packed: &mut Regions) {
    let Regions { regions, edges, portals, .. } = packed;
    portals.reserve_exact(regions.iter().map(|region| usize::from(region.portals)).sum());
    for index in 0..regions.len() {
        let (range, first) = (regions[index].edge_range(), portals.len());
        let mut live = first;
        for edge in range.clone().filter(|&edge| edges[edge].across != Across::WALL) {
            let Edge { from: right, across } = edges[edge];
            let left = edges[if edge + 1 == range.end { range.start } else { edge + 1 }].from;
            portals.push(Portal { right, left, across, edge: edge as u32 });
            if across.region().is_none_or(|next| regions[next as usize].parent != index as u32) {
                let last = portals.len() - 1;
                portals.swap(live, last);
                live += 1;
            }
        }
        (regions[index].first_portal, regions[index].live) = (first as u32, (live - first) as u16);
    }
}
