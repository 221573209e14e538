//! The text of games.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| merels_fuzz::check_text::<merels::Game>(text));
