//! The two generators of random numbers. What they give is part of every map that uses them, so it
//! never changes.

/// The numbers below `count` in an order that the seed decides, for a scatter.
pub(super) fn permutation(seed: i32, count: u32) -> Vec<u32> {
    let mut state = (seed as u32).wrapping_mul(2_654_435_761).wrapping_add(2_891_336_453);
    if state == 0 {
        state = 0x9E37_79B9;
    }
    let mut order: Vec<u32> = (0..count).collect();
    for index in (1..count).rev() {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        order.swap(index as usize, (state % (index + 1)) as usize);
    }
    order
}

/// Knuth's subtractive generator, seeded as .NET seeds it, so that styles ported from there give
/// the same pictures.
pub(super) struct Subtractive {
    /// Counted from 1.
    table: [i32; 56],
    cursors: [usize; 2],
}

fn less(from: i32, amount: i32) -> i32 {
    let difference = from.wrapping_sub(amount);
    if difference < 0 { difference.wrapping_add(i32::MAX) } else { difference }
}

impl Subtractive {
    pub fn new(seed: i32) -> Self {
        let mut table = [0; 56];
        let (mut earlier, mut next) = (161_803_398 - seed.saturating_abs(), 1);
        table[55] = earlier;
        for index in 1..55 {
            table[21 * index % 55] = next;
            (earlier, next) = (next, less(earlier, next));
        }
        for index in (0..4).flat_map(|_| 1..56) {
            table[index] = less(table[index], table[1 + (index + 30) % 55]);
        }
        Self { table, cursors: [0, 21] }
    }

    fn draw(&mut self) -> i32 {
        self.cursors = self.cursors.map(|cursor| cursor % 55 + 1);
        let [own, other] = self.cursors.map(|cursor| self.table[cursor]);
        self.table[self.cursors[0]] = less(own, other).min(i32::MAX - 1);
        self.table[self.cursors[0]]
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        f64::from(self.draw()) * (1.0 / f64::from(i32::MAX))
    }

    pub fn below(&mut self, count: i32) -> i32 {
        (self.unit() * f64::from(count)) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_generators_give_their_published_numbers() {
        assert_eq!(permutation(0, 10), [2, 7, 1, 3, 6, 9, 4, 5, 8, 0]);
        assert_eq!(permutation(-1, 10), [2, 5, 4, 8, 3, 1, 9, 7, 6, 0]);
        assert_eq!(permutation(i32::MAX, 10), [1, 8, 3, 4, 0, 6, 9, 7, 5, 2]);
        assert_eq!(permutation(-1_623_893_909, 10), [6, 7, 4, 0, 5, 1, 8, 2, 9, 3]);
        for (seed, draws) in [
            (0, [1_559_595_546, 1_755_192_844, 1_649_316_166, 1_198_642_031]),
            (-7, [822_959_691, 1_871_007_331, 1_419_354_884, 112_231_158]),
            (42, [1_434_747_710, 302_596_119, 269_548_474, 1_122_627_734]),
        ] {
            let mut random = Subtractive::new(seed);
            assert_eq!(draws.map(|_| random.draw()), draws);
        }
    }
}
