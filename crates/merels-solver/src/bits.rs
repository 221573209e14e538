//! Packing the bits of a set, by the processor's own instructions where it has them.

/// Two operations that undo each other.
pub trait Bits: Copy {
    /// The bits of `set` that lie in `mask`, moved together.
    fn pack(self, set: u32, mask: u32) -> u32;
    /// The low bits of `packed`, spread over `mask`.
    fn spread(self, packed: u32, mask: u32) -> u32;
}

impl<P: Fn(u32, u32) -> u32 + Copy, S: Fn(u32, u32) -> u32 + Copy> Bits for (P, S) {
    #[inline(always)]
    fn pack(self, set: u32, mask: u32) -> u32 {
        self.0(set, mask)
    }

    #[inline(always)]
    fn spread(self, packed: u32, mask: u32) -> u32 {
        self.1(packed, mask)
    }
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Bits for Portable {
    #[inline(always)]
    fn pack(self, set: u32, mask: u32) -> u32 {
        let place = |bit: usize| (mask & ((1_u32 << bit) - 1)).count_ones();
        ones((set & mask).into()).fold(0, |packed, bit| packed | 1 << place(bit))
    }

    #[inline(always)]
    fn spread(self, packed: u32, mask: u32) -> u32 {
        ones(mask.into())
            .enumerate()
            .fold(0, |set, (place, bit)| set | (packed >> place & 1) << bit)
    }
}

/// The best [`Bits`] for the `multiversioned` function that it is used in.
macro_rules! best_bits {
    () => {
        multiversion::target::match_target! {
            "x86_64+bmi2" => {
                use core::arch::x86_64::{_pdep_u32, _pext_u32};
                (|set, mask| _pext_u32(set, mask), |packed, mask| _pdep_u32(packed, mask))
            }
            _ => $crate::bits::Portable,
        }
    };
}

/// The numbers of the bits that are set, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// All numbers below `1 << width` that have `count` bits set, in order. `count` is not 0.
pub fn subsets(width: u32, count: u8) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (carried ^ set) >> (2 + set.trailing_zeros()))
    };
    std::iter::successors(Some((1 << count) - 1), next).take_while(move |set| set >> width == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[macro_rules_attribute::apply(merels::multiversioned)]
    fn by_this_processor(set: u32, mask: u32) -> (u32, u32) {
        let bits = best_bits!();
        (bits.pack(set, mask), bits.spread(set, mask))
    }

    #[test]
    fn every_processor_packs_alike() {
        assert_eq!(Portable.pack(0b1001_0110, 0b1100_1100), 0b1001);
        assert_eq!(Portable.spread(0b1001, 0b1100_1100), 0b1000_0100);
        for (set, mask) in subsets(25, 4).zip(subsets(25, 17).step_by(71)) {
            let portable = (Portable.pack(set, mask), Portable.spread(set, mask));
            assert_eq!(by_this_processor(set, mask), portable);
        }
    }
}
