//! The serde forms of positions, games, sessions and ladders.
#![no_main]

use merels::{Game, GameResult, Ladder, Match, Mode, Position, Session, Title};
use merels_fuzz::check_json;
use serde_json::from_slice;

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    if let Ok(position) = from_slice::<Position>(json) {
        check_json(&position);
    }
    if let Ok(game) = from_slice::<Game>(json) {
        check_json(&game);
    }
    if let Ok(session) = from_slice::<Session>(json) {
        check_json(&session);
        assert!(session.view().to_svg().ends_with("</svg>\n"));
    }
    if let Ok(mut ladder) = from_slice::<Ladder>(json) {
        let played = Match::new(GameResult::Draw, Mode::Online).at(u64::MAX);
        let _may_conflict = ladder.record("new", Title::MILL, "ada", "bo", played);
        check_json(&ladder);
    }
});
