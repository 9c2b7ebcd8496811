//! Many short lists of numbers in two arrays, made by a counting sort.

#[derive(Debug, Default)]
pub(crate) struct Lists {
    /// Where each list ends in `items`, after a zero.
    ends: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// `count` lists, from pairs of a list and an item. Each keeps its items in their order.
    pub fn new(count: usize, pairs: &[[u32; 2]]) -> Self {
        let mut ends = vec![0; count + 1];
        pairs.iter().for_each(|&[list, _]| ends[list as usize + 1] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut items = vec![0; pairs.len()];
        for &[list, item] in pairs {
            let end = &mut ends[list as usize + 1];
            items[*end as usize] = item;
            *end += 1;
        }
        Self { ends, items }
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[u32] {
        &self.items[self.ends[list] as usize..self.ends[list + 1] as usize]
    }

    /// What [`get`](Self::get) reads first, to prefetch.
    #[inline]
    pub fn head(&self, list: usize) -> &u32 {
        &self.ends[list]
    }

    pub fn bytes(&self) -> usize {
        4 * (self.ends.len() + self.items.len())
    }
}
