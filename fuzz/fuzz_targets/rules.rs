//! The text of rule sets.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| merels_fuzz::check_text::<merels::Rules>(text));
