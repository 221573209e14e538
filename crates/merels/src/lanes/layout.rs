//! How values lie in lanes.

/// The games in a block, whatever the processor. Narrower vectors take it in parts.
pub const LANES: usize = 16;

/// A word for each lane.
pub type Words = [u32; LANES];

/// Declares a struct of words, and a block of them that keeps each field's words together.
macro_rules! in_lanes {
    ($(#[$meta:meta])* $vis:vis struct $one:ident, in $block:ident {
        $($(#[$field_meta:meta])* $field:ident,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        $vis struct $one {
            $($(#[$field_meta])* pub $field: u32,)+
        }

        #[doc = concat!("A [`", stringify!($one), "`] for each lane.")]
        #[derive(Clone, Copy, Debug, Default)]
        #[repr(align(64))]
        $vis struct $block {
            $($(#[$field_meta])* pub $field: super::Words,)+
        }

        impl $block {
            /// The one in `lane`.
            #[inline(always)]
            pub fn get(&self, lane: usize) -> $one {
                $one { $($field: self.$field[lane],)+ }
            }

            /// Replaces the one in `lane`.
            #[inline(always)]
            pub fn set(&mut self, lane: usize, one: $one) {
                $(self.$field[lane] = one.$field;)+
            }
        }
    };
}

pub(super) use in_lanes;
