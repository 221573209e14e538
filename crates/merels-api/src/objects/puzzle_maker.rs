//! The calls of a [`PuzzleMaker`]: let it think, and ask what it has made.

use merels_coach::{Puzzle, PuzzleMaker};

use crate::call::calls;

calls! {
    thinking maker: PuzzleMaker;

    /// Those that it has made so far.
    "puzzles" {} -> Vec<Puzzle> => maker.puzzles()?.to_vec();
}
