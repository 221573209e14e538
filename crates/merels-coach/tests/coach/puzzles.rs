use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use merels::{Move, Position, Rules, Side, Stored};
use merels_bots::{Bot, BotName, Rng};
use merels_coach::ExerciseStatus::{Playing, Solved, Waiting};
use merels_coach::{Exercise, Puzzle, PuzzleMaker, PuzzleOptions, Theme, Think};

use crate::{Sprites, all_rules, mv, taps};

fn made(count: usize, seed: u64, change: impl FnOnce(&mut PuzzleOptions)) -> Vec<Puzzle> {
    let mut options = PuzzleOptions::new(count, seed);
    change(&mut options);
    PuzzleMaker::new(options).unwrap().run().unwrap()
}

fn start(puzzle: &Puzzle) -> Position {
    Position::parse(puzzle.rules, &puzzle.position).unwrap()
}

/// A plain exhaustive search.
fn wins(position: &Position, side: Side, turns: u8) -> bool {
    if position.is_over() || turns == 0 {
        return position.outcome().is_some_and(|outcome| outcome.winner == Some(side));
    }
    let mut results =
        position.legal_moves().map(|mv| wins(&position.after(mv).unwrap(), side, turns - 1));
    if position.side_to_move() == side { results.any(|won| won) } else { results.all(|won| won) }
}

fn winning_moves(position: &Position, turns: u8) -> Vec<Move> {
    let wins = |&mv: &Move| wins(&position.after(mv).unwrap(), position.side_to_move(), turns - 1);
    position.legal_moves().filter(wins).collect()
}

#[test]
fn under_all_rules_exactly_one_move_wins_and_the_solution_ends_the_game() {
    for rules in all_rules() {
        for turns in [3, 5] {
            for puzzle in made(2, 1, |it| (it.rules, it.turns) = (rules, Some(turns))) {
                let (mut position, solver) = (start(&puzzle), start(&puzzle).side_to_move());
                assert_eq!(winning_moves(&position, turns), puzzle.solution[..1], "{puzzle:?}");
                assert!(!wins(&position, solver, turns - 1), "{puzzle:?}");
                assert_eq!(puzzle.solution.len(), usize::from(turns));
                puzzle.solution.iter().for_each(|&mv| position.play(mv).unwrap());
                assert_eq!(position.outcome().unwrap().winner, Some(solver));
            }
        }
    }
}

#[test]
fn in_play_just_the_moves_that_win_in_time_are_taken_and_get_the_longest_defence() {
    let (mut rng, mut others_taken) = (Rng::new(1), 0);
    let regional = all_rules().filter(|rules| rules.is_regional()).map(|rules| (rules, 1));
    for (rules, count) in regional.chain([(Rules::STANDARD, 8)]) {
        for puzzle in made(count, 2, |it| (it.rules, it.turns) = (rules, Some(5))) {
            let mut exercise = Exercise::from_puzzle(&puzzle).unwrap();
            let (mut sprites, mut mistakes) = (Sprites::of(&exercise.view()), 0);
            while exercise.state().status == Playing {
                let (view, game) = (exercise.view(), exercise.session().game().clone());
                let right = winning_moves(game.position(), 5 - game.moves().len() as u8);
                assert!(right.contains(&exercise.hint().unwrap()));
                let wrong = game.legal_moves().filter(|mv| !right.contains(mv));
                let chosen = right[rng.below(right.len() as u32) as usize];
                others_taken += usize::from(chosen != puzzle.solution[game.moves().len()]);
                for mv in wrong.chain([chosen]) {
                    assert_eq!(exercise.view(), view);
                    taps(game.position(), mv)
                        .into_iter()
                        .for_each(|it| sprites.follow(exercise.tap(it)));
                    while !exercise.think(Duration::ZERO) {}
                    sprites.follow(exercise.reply());
                    mistakes += usize::from(mv != chosen);
                    let state = exercise.state();
                    assert_eq!(
                        (state.was_wrong, state.mistakes),
                        (mv != chosen, mistakes),
                        "{puzzle:?}"
                    );
                    assert_eq!(sprites, Sprites::of(&exercise.view()));
                }
            }
            assert_eq!(
                (exercise.state().status, exercise.view().move_number),
                (Solved, 6),
                "{puzzle:?}"
            );
        }
    }
    assert!(others_taken > 5);
}

#[test]
fn a_default_set_is_mixed_and_has_no_twins() {
    for seed in 0..3 {
        let puzzles = made(PuzzleOptions::USUAL_COUNT, seed, |_| ());
        let lengths: BTreeSet<_> = puzzles.iter().map(|it| it.turns).collect();
        let themes: BTreeSet<_> = puzzles.iter().flat_map(|it| &it.themes).collect();
        assert!(lengths.first() == Some(&3) && lengths.len() > 1 && themes.len() >= 4, "{seed}");
    }
    // The smallest board has few puzzles, so twins would soon come.
    let puzzles = made(40, 1, |it| it.rules = Rules::THREE);
    assert_eq!(
        HashSet::<Position>::from_iter(puzzles.iter().map(|it| start(it).canonical().0)).len(),
        40
    );
}

#[test]
fn options_choose_the_theme_and_the_difficulty_which_is_the_lowest_level_that_solves() {
    assert!(made(2, 1, |it| it.theme = Some(Theme::Sacrifice)).iter().all(|puzzle| {
        let mut end = start(puzzle);
        puzzle.solution.iter().for_each(|&mv| end.play(mv).unwrap());
        end.total(!end.side_to_move()) < start(puzzle).total(!end.side_to_move())
    }));
    for puzzle in made(3, 1, |it| it.difficulty = Some(4)) {
        let solves = |level: &u8| {
            let mut bot = format!("level:{level}").parse::<BotName>().unwrap().build();
            let (mut exercise, mut rng) = (Exercise::from_puzzle(&puzzle).unwrap(), Rng::new(0));
            while exercise.state().status == Playing && !exercise.state().was_wrong {
                exercise.play(bot.choose(exercise.session().game(), &mut rng).unwrap()).unwrap();
                exercise.reply();
            }
            exercise.state().status == Solved
        };
        assert_eq!(((1..=10).find(solves), puzzle.difficulty), (Some(4), 4));
    }
}

#[test]
fn slices_and_counts_change_no_puzzle() {
    let mut maker = PuzzleMaker::new(PuzzleOptions::new(2, 7)).unwrap();
    let mut progress = BTreeSet::new();
    while !maker.think(Duration::ZERO) {
        progress.insert(maker.progress().to_string());
    }
    assert_eq!(Vec::from_iter(progress), ["0", "0.5", "1"]);
    assert_eq!(maker.puzzles().unwrap(), &made(3, 7, |_| ())[..2]);
}

#[test]
fn what_cannot_be_made_is_refused() {
    let refusal = |change: fn(&mut PuzzleOptions)| {
        let mut options = PuzzleOptions::new(1, 0);
        change(&mut options);
        PuzzleMaker::new(options).and_then(PuzzleMaker::run).unwrap_err().code()
    };
    assert_eq!(refusal(|it| it.count = 100_001), "out_of_range");
    assert_eq!(refusal(|it| it.turns = Some(4)), "out_of_range");
    assert_eq!(refusal(|it| it.difficulty = Some(0)), "out_of_range");
    assert_eq!(
        refusal(|it| (it.rules, it.theme) = (Rules::THREE, Some(Theme::Flying))),
        "no_puzzle"
    );
}

#[test]
fn a_hosts_own_puzzle_is_proved_first() {
    let open = |position: &str, turns: u8| {
        let json = format!(r#"{{"rules": "three", "position": "{position}", "turns": {turns}}}"#);
        Exercise::from_puzzle(&Puzzle::from_json(&json).unwrap())
    };
    let mut exercise = open(".../.../... w 3 3 0", 9).unwrap();
    exercise.play(mv("d4")).unwrap();
    assert_eq!(exercise.state().status, Waiting);
    let wrong =
        r#"{"rules": "three", "position": ".../.../... w 3 3 0", "turns": 9, "solution": ["c5"]}"#;
    let error = Exercise::from_puzzle(&Puzzle::from_json(wrong).unwrap()).err().unwrap();
    assert!(error.to_string().contains("solution is wrong"));
    for (turns, expected) in
        [(11, "wins in 9 turns, not 11"), (7, "cannot force"), (8, "odd"), (17, "to 15")]
    {
        let error = open(".../.../... w 3 3 0", turns).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn version_1_opens_whole() {
    let stored = include_str!("../../../../testdata/formats/puzzle-v1.json");
    let puzzle = Puzzle::from_json(stored).unwrap();
    assert_eq!(puzzle.to_json().unwrap(), stored.trim());
    assert_eq!(Exercise::from_puzzle(&puzzle).unwrap().hint(), Some(puzzle.solution[0]));
}
