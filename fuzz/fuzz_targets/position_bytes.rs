//! The bytes of positions. Each position has exactly one form.
#![no_main]

use merels::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for rules in merels_fuzz::telling_rules() {
        let Ok(position) = Position::from_bytes(rules, bytes) else { continue };
        assert_eq!(&*position.to_bytes(), bytes);
        assert_eq!(Position::parse(rules, &position.to_string()), Ok(position));
        assert!(position.legal_moves().all(|mv| position.is_legal(mv)));
    }
});
