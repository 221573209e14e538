//! The serde forms of positions, games, sessions and ladders.
#![no_main]

use merels::{Game, GameResult, Ladder, Match, Mode, Position, Session, Title};
use merels_coach::{Exercise, ExerciseStatus, Puzzle};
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
    let lesson = from_slice(json).ok().map(Exercise::from_lesson);
    // A long proof would look like a hang.
    let puzzle = from_slice::<Puzzle>(json).ok().filter(|puzzle| puzzle.turns <= 5);
    for mut exercise in
        lesson.into_iter().chain(puzzle.as_ref().map(Exercise::from_puzzle)).flatten()
    {
        exercise.reply();
        while let Some(mv) = exercise.hint() {
            exercise.play(mv).unwrap();
            exercise.reply();
        }
        assert_eq!(exercise.state().status, ExerciseStatus::Solved);
    }
    if let Ok(mut referee) = from_slice::<merels_online::Referee>(json) {
        check_json(&referee);
        referee.status(u64::MAX);
        referee.tick(100_000_000_000_000).unwrap();
        referee.record();
    }
    if let Ok(mut ladder) = from_slice::<Ladder>(json) {
        let played = Match::new(GameResult::Draw, Mode::Online).at(u64::MAX);
        let _may_conflict = ladder.record("new", Title::MILL, "ada", "bo", played);
        check_json(&ladder);
    }
});
