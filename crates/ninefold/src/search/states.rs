//! The distinct states of one layer of a diagram, numbered as they are first met.

const VACANT: u32 = u32::MAX;

/// States are all `width` words long and lie end to end, so that none is allocated on its own.
#[derive(Default)]
pub(super) struct States {
    width: usize,
    words: Vec<u64>,
    table: Vec<u32>,
    len: usize,
}

impl States {
    /// Starts again, with room for `most` states.
    pub(super) fn reset(&mut self, width: usize, most: usize) {
        (self.width, self.len) = (width, 0);
        self.words.clear();
        self.table.clear();
        self.table.resize((most + most / 2 + 1).next_power_of_two(), VACANT);
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.width)
    }

    #[inline]
    pub(super) fn number(&mut self, state: &[u64]) -> u32 {
        let mix = |hash: u64, word: &u64| {
            (hash.rotate_left(29) ^ word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mut at = (((state.iter().fold(0, mix) >> 32) * self.table.len() as u64) >> 32) as usize;
        loop {
            let number = self.table[at];
            if number == VACANT {
                self.table[at] = self.len as u32;
                self.len += 1;
                self.words.extend(state.iter().copied());
                return self.table[at];
            } else if self.words[number as usize * self.width..]
                .iter()
                .zip(state)
                .all(|(one, other)| one == other)
            {
                return number;
            }
            at = (at + 1) & (self.table.len() - 1);
        }
    }
}
