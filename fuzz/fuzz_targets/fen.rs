//! Sanmill's FEN.
#![no_main]

use merels::Rules;
use merels_records::fen;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for rules in [Rules::STANDARD, Rules::MORABARABA, Rules::SIX] {
        if let Ok(turn) = fen::read_turn(rules, text) {
            assert_eq!(turn.position().rules(), rules);
        }
        if let Ok(position) = fen::read_either(rules, text)
            && let Ok(written) = fen::write(&position)
        {
            assert_eq!(fen::read_either(rules, &written).unwrap(), position);
        }
    }
});
