//! The text of positions. Whatever is accepted must be playable.
#![no_main]

use merels::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for rules in merels_fuzz::telling_rules() {
        let Ok(position) = Position::parse(rules, text) else { continue };
        assert_eq!(position.canonical().0.legal_moves().len(), position.legal_moves().len());
        for position in
            position.legal_moves().map(|mv| position.after(mv).unwrap()).chain([position])
        {
            assert_eq!(Position::parse(rules, &position.to_string()), Ok(position));
            assert_eq!(Position::from_bytes(rules, &position.to_bytes()), Ok(position));
        }
    }
});
