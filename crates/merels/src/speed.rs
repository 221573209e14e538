//! The optimiser's tricks, kept apart from the rules. None of them changes a value.

use crate::RuleOption;

/// Compiles a function a second time for newer x86-64 processors, and chooses at run time.
#[cfg(feature = "std")]
#[doc(hidden)]
#[macro_export]
macro_rules! multiversioned {
    ($($function:tt)+) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        $($function)+
    };
}

/// Without `std`, the processor cannot be asked what it has.
#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! multiversioned {
    ($function:item) => {
        $function
    };
}

/// The bits of these options in a rule set.
pub(crate) const fn mask(options: &[RuleOption]) -> u64 {
    if let [first, rest @ ..] = options { first.mask() | mask(rest) } else { 0 }
}

/// A copy to hand to a function that is not inlined. Handing over the value itself would give it
/// an address, which keeps it out of registers and hides its pinned rules.
#[inline(always)]
pub fn out_of_line<T: Clone>(value: &T) -> T {
    core::hint::black_box(value.clone())
}

/// Keeps the optimiser from vectorising the loop that calls this, so that it vectorises the work
/// inside instead.
#[inline(always)]
pub fn vectorise_inside() {
    core::hint::black_box(());
}

/// For each `n` and byte, where the byte's `n`th lowest bit is.
static NTH_IN_BYTE: [[u8; 256]; 8] = {
    let (mut table, mut byte) = ([[0; 256]; 8], 0);
    while byte < 256 {
        let (mut rest, mut n) = (byte as u8, 0);
        while rest != 0 {
            table[n][byte] = rest.trailing_zeros() as u8;
            (rest, n) = (rest & (rest - 1), n + 1);
        }
        byte += 1;
    }
    table
};

/// The portable way to keep only the `n`th lowest bit of `word`, or none if it has just `n`.
/// It has no loop, since one of random length is mispredicted every time.
#[inline(always)]
pub(crate) fn nth_bit(word: u64, n: u32) -> u64 {
    const BYTES: u64 = u64::MAX / 0xff;
    let pairs = word - (word >> 1 & (0x55 * BYTES));
    let nibbles = (pairs & (0x33 * BYTES)) + (pairs >> 2 & (0x33 * BYTES));
    // Each byte of this counts the bits up to its own end.
    let counts = ((nibbles + (nibbles >> 4)) & (0x0f * BYTES)).wrapping_mul(BYTES);
    let passed = ((u64::from(n | 0x80) * BYTES) - counts) >> 7 & BYTES;
    let shift = (passed.wrapping_mul(BYTES) >> 56) as u32 * 8;
    let within = n.wrapping_sub((counts << 8).wrapping_shr(shift) as u32) % 8;
    let bit = NTH_IN_BYTE[within as usize][usize::from(word.wrapping_shr(shift) as u8)];
    1_u64.unbounded_shl(shift + u32::from(bit))
}
