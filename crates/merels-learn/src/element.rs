//! The types that arrays are made of.

/// What observations are made of: `f32` from 0 to 1, or `u8` with the counts themselves.
pub trait Element: Bits + Default + Send {
    /// The element for a `count` that can be `most` at most.
    fn count(count: u8, most: u8) -> Self;
}

impl Element for f32 {
    #[inline]
    fn count(count: u8, most: u8) -> f32 {
        f32::from(count) / f32::from(most)
    }
}

impl Element for u8 {
    #[inline]
    fn count(count: u8, _: u8) -> u8 {
        count
    }
}

/// Lets sets be written eight elements at a time. It is not exported, which seals [`Element`].
pub trait Bits: Copy + 'static {
    /// Each byte's bits as elements, the lowest first.
    const BITS: &'static [[Self; 8]; 256];
}

const fn bits<T: Copy>(zero: T, one: T) -> [[T; 8]; 256] {
    let (mut table, mut at) = ([[zero; 8]; 256], 0);
    while at < 256 * 8 {
        if (at / 8) >> (at % 8) & 1 == 1 {
            table[at / 8][at % 8] = one;
        }
        at += 1;
    }
    table
}

impl Bits for f32 {
    const BITS: &'static [[f32; 8]; 256] = &bits(0.0, 1.0);
}

impl Bits for u8 {
    const BITS: &'static [[u8; 8]; 256] = &bits(0, 1);
}

impl Bits for bool {
    const BITS: &'static [[bool; 8]; 256] = &bits(false, true);
}
