//! Writing features into an array, by expanding their bits in vectors.

use std::hint::black_box;

use merels::PointSet;
use merels::lanes::{Block, LANES};
use merels::speed::vectorise_inside;

use super::{CELLS, Encoder, Layout};
use crate::Element;
use crate::element::expand;
use crate::features::{Seen, global_features, point_features};

/// The point features of a game in lanes.
const SETS: usize = 2;
/// Its global features: one fewer, unless its quiet count takes two.
const MOST_GLOBALS: usize = 6;

/// Evaluates `$work` with a copy of the encoder whose layout and points are constants. A length
/// that is known when compiling makes a feature a few vector instructions.
macro_rules! with_constants {
    ($encoder:ident => $work:expr) => {
        with_constants!($encoder => $work; (Flat, 24), (Flat, 16), (Planes, $encoder.points))
    };
    ($encoder:ident => $work:expr; $(($layout:ident, $points:expr)),+) => {
        $(if ($encoder.layout, $encoder.points) == (Layout::$layout, $points) {
            let $encoder = &Encoder { layout: Layout::$layout, points: $points, ..*$encoder };
            $work
        } else)+ {
            $work
        }
    };
}

impl Encoder {
    #[inline(always)]
    pub(crate) fn write<T: Element>(&self, seen: Seen<'_>, out: &mut [T]) {
        let (encoder, mut feature) = (self, 0);
        point_features(
            self.rules,
            seen,
            #[inline(always)]
            |_, set| {
                with_constants!(encoder => encoder.paint(feature, set, T::count(1, 1), out));
                feature += 1;
            },
        );
        global_features(
            self.rules,
            seen,
            #[inline(always)]
            |_, count, most| {
                self.paint_global(feature, T::count(count, most), out);
                feature += 1;
            },
        );
        self.finish(out);
    }

    /// Writes what the side to move sees of each game in `blocks`.
    #[inline(always)]
    pub(crate) fn write_lanes<T: Element>(&self, blocks: &[Block], out: &mut [T]) {
        let encoder = &Encoder { point_features: SETS, ..*self };
        with_constants!(encoder => {
            for (block, out) in blocks.iter().zip(out.chunks_mut(LANES * encoder.size())) {
                encoder.write_block(block, out);
            }
        });
    }

    #[inline(always)]
    fn write_block<T: Element>(&self, block: &Block, out: &mut [T]) {
        let mut sets = [[PointSet::EMPTY; LANES]; SETS];
        let mut globals = [[T::default(); LANES]; MOST_GLOBALS];
        for lane in 0..LANES {
            let seen = Seen::in_lane(block.get(lane));
            let (mut sets, mut globals) = (sets.iter_mut(), globals.iter_mut());
            point_features(self.rules, seen, |_, set| {
                sets.next().into_iter().for_each(|sets| sets[lane] = set);
            });
            global_features(self.rules, seen, |_, count, most| {
                globals.next().into_iter().for_each(|all| all[lane] = T::count(count, most));
            });
        }
        // Hidden, or the optimiser takes the work above out of its vectors.
        let (sets, globals) = black_box((&sets, &globals));
        for (lane, out) in (0..LANES).zip(out.chunks_exact_mut(self.size())) {
            vectorise_inside();
            self.paint(0, sets[0][lane], T::count(1, 1), out);
            self.paint(1, sets[1][lane], T::count(1, 1), out);
            for (index, values) in globals.iter().enumerate() {
                if index + 1 < MOST_GLOBALS || self.features >= SETS + MOST_GLOBALS {
                    self.paint_global(SETS + index, values[lane], out);
                }
            }
            self.finish(out);
        }
    }

    /// Gives a feature `value` at the points of `set`, and zero at the others.
    #[inline(always)]
    fn paint<T: Element>(&self, feature: usize, set: PointSet, value: T, out: &mut [T]) {
        let cells = if self.layout == Layout::Planes { CELLS } else { self.points };
        if self.layout != Layout::Points {
            return expand(
                set.bits(),
                value,
                &self.cells[..cells],
                &mut out[feature * cells..][..cells],
            );
        }
        for (row, cell) in out.chunks_exact_mut(self.features).zip(&self.cells) {
            row[feature] = if set.bits() & cell == 0 { T::default() } else { value };
        }
    }

    #[inline(always)]
    pub(super) fn paint_global<T: Element>(&self, feature: usize, value: T, out: &mut [T]) {
        match self.layout {
            Layout::Flat => out[self.point_features * (self.points - 1) + feature] = value,
            _ => self.paint(feature, self.rules.board().points(), value, out),
        }
    }

    /// Adds the plane that marks the points.
    #[inline(always)]
    fn finish<T: Element>(&self, out: &mut [T]) {
        if self.layout == Layout::Planes {
            self.paint_global(self.features, T::count(1, 1), out);
        }
    }
}
