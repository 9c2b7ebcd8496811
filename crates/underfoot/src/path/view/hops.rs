//! A region's portals, laid out for the search's inner loop.

use super::{Node, Walker};
use crate::ground::Point;
use crate::ground::regions::{NONE, Portal};

pub(in crate::path) const LANES: usize = 4;

/// Up to [`LANES`] portals of one region, laid out so that a search weighs them all at once.
#[derive(Clone, Copy, Default)]
pub(in crate::path) struct Hops {
    /// The right ends' x and z, then the left ends'. They wrap, which differences undo.
    pub ends: [[i32; LANES]; 4],
    /// Where they lead, and the same as [`Walker::index`] gives it.
    pub indices: [u32; LANES],
    pub nodes: [Node; LANES],
    /// A bit for each lane in use, and for each that leads onto other than plain ground.
    pub used: u8,
    pub special: u8,
}

impl Walker<'_> {
    /// Up to [`LANES`] of a region's portals. Its gates must be open.
    pub(in crate::path) fn pack_hops(&self, node: Node, portals: &[Portal]) -> Hops {
        let mut hops = Hops::default();
        for lane in 0..LANES {
            // Spare lanes repeat a portal, so that they compute nothing slow or undefined.
            let portal = &portals[lane.min(portals.len() - 1)];
            let ([right, left], next) = (self.ends(node, portal), self.across(node, portal.across));
            for (ends, units) in hops.ends.iter_mut().zip([right.x, right.z, left.x, left.z]) {
                ends[lane] = units as i32;
            }
            (hops.nodes[lane], hops.indices[lane]) = (next, self.index(next) as u32);
            hops.used |= u8::from(lane < portals.len()) << lane;
            hops.special |= u8::from(self.region(next).terrain != 0) << lane;
        }
        hops
    }

    /// A region's live portals, given its [`Self::index`].
    #[inline]
    pub(in crate::path) fn hops(&mut self, node: Node, index: usize) -> &[Hops] {
        if self.view.hop_ranges[index][0] == NONE {
            self.list_hops(node, index);
        }
        let [start, end] = self.view.hop_ranges[index];
        &self.view.hops[start as usize..end as usize]
    }

    #[inline(never)]
    fn list_hops(&mut self, node: Node, index: usize) {
        self.open_gates(node);
        let mut hops = std::mem::take(&mut self.view.hops);
        let start = hops.len() as u32;
        hops.extend(
            self.portals(node)[..self.region(node).live.into()]
                .chunks(LANES)
                .map(|portals| self.pack_hops(node, portals)),
        );
        self.view.hop_ranges[index] = [start, hops.len() as u32];
        self.view.hops = hops;
    }

    /// The ends of one of a region's portals, given its [`Self::index`] if that is known. A search has
    /// just read the hops, and has not read the portals.
    #[inline]
    pub(in crate::path) fn ends_of(
        &self,
        node: Node,
        index: Option<usize>,
        portal: usize,
    ) -> [Point; 2] {
        let listed =
            index.map(|index| self.view.hop_ranges[index]).filter(|range| range[0] != NONE);
        let hops = listed.and_then(|[start, end]| {
            self.view.hops[start as usize..end as usize].get(portal / LANES)
        });
        let Some(hops) = hops.filter(|hops| hops.used >> (portal % LANES) & 1 == 1) else {
            return self.ends(node, &self.portals(node)[portal]);
        };
        let origin = self.slot(node.slot).origin;
        let unwrap = |axis: usize, origin: i64| {
            origin + i64::from(hops.ends[axis][portal % LANES].wrapping_sub(origin as i32))
        };
        [
            Point { x: unwrap(0, origin.x), z: unwrap(1, origin.z) },
            Point { x: unwrap(2, origin.x), z: unwrap(3, origin.z) },
        ]
    }
}
