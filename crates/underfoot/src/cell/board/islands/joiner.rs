//! Joins parts into pieces: a union-find that also gathers the faces that each piece touches.

#[derive(Default)]
pub(super) struct Joiner {
    /// Never above the part's own number. After [`number`](Self::number), its piece instead.
    parents: Vec<u32>,
    touched: Vec<u8>,
    faces: Vec<u8>,
    piece_count: u32,
}

impl Joiner {
    pub fn clear(&mut self) {
        self.parents.clear();
        self.touched.clear();
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.parents.len() as u32
    }

    #[inline]
    pub fn add(&mut self, faces: u8) {
        self.parents.push(self.count());
        self.touched.push(faces);
    }

    /// Adds parts that all touch `faces`, and of which the first and the last also touch `ends`.
    #[inline]
    pub fn add_row(&mut self, count: u32, faces: u8, ends: [u8; 2]) {
        let first = self.count();
        self.parents.extend(first..first + count);
        self.touched.resize(self.parents.len(), faces);
        if count > 0 {
            self.touched[first as usize] |= ends[0];
            self.touched[(first + count - 1) as usize] |= ends[1];
        }
    }

    #[inline]
    fn root(&mut self, mut part: u32) -> u32 {
        while self.parents[part as usize] != part {
            let above = self.parents[self.parents[part as usize] as usize];
            self.parents[part as usize] = above;
            part = above;
        }
        part
    }

    #[inline]
    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        self.touched[a.min(b) as usize] |= self.touched[a.max(b) as usize];
    }

    /// Numbers the pieces in the order of their first parts, those that touch a face first.
    pub fn number(&mut self) {
        let roots = (0..)
            .zip(&self.parents)
            .zip(&self.touched)
            .filter(|((part, parent), _)| part == *parent);
        self.faces.clear();
        self.faces.extend(roots.map(|(_, &faces)| faces).filter(|&faces| faces != 0));
        let mut next = [0, self.faces.len() as u32];
        for part in 0..self.parents.len() {
            self.parents[part] = match self.parents[part] as usize {
                parent if parent < part => self.parents[parent],
                _ => {
                    let next = &mut next[usize::from(self.touched[part] == 0)];
                    std::mem::replace(next, *next + 1)
                }
            };
        }
        self.piece_count = next[1];
    }

    pub fn piece_count(&self) -> u32 {
        self.piece_count
    }

    /// The piece of each part.
    pub fn pieces(&self) -> &[u32] {
        &self.parents
    }

    /// The faces of each piece that touches any.
    pub fn faces(&self) -> &[u8] {
        &self.faces
    }
}
