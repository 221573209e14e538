//! Sanmill's FEN.
#![no_main]

use merels::Preset;
use merels_records::fen;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let blockades = "blocked=remove_and_move,placing_mill=count,last_placer_starts=true";
    for rules in Preset::ALL.iter().map(|preset| preset.rules()).chain(blockades.parse()) {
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
