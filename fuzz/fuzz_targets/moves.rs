//! The text of points, lines, steps, moves and results.
#![no_main]

use merels::{GameResult, Line, Move, Point, Step};
use merels_fuzz::check_text;

libfuzzer_sys::fuzz_target!(|text: &str| {
    check_text::<Point>(text);
    check_text::<Line>(text);
    check_text::<Step>(text);
    check_text::<Move>(text);
    check_text::<GameResult>(text);
    for rules in merels_fuzz::telling_rules() {
        assert!(merels::Position::new(rules).parse_moves(text).count() <= text.len());
    }
});
