//! The names of bots and engines.
#![no_main]

use merels_arena::Entrant;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(entrant) = text.parse::<Entrant>() {
        assert_eq!(entrant.to_string().parse(), Ok(entrant));
    }
});
