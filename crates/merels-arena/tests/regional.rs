//! Matches and the protocol where sides pass and remove.

use std::io::Cursor;

use merels::{Game, Move, Position, Preset, Reason};
use merels_arena::{Arena, Fault, Played, Player};
use merels_bots::{Bot, Random, Rng, Stop};
use merels_records::{Format, read_one};

/// Black places last. White then removes two pieces, with Black's pass between.
const COUNTING: &str = "el_filja; WWW/BB./W.B/W....B/.../.../... b 0 1 0";
const DEADLOCK: &str =
    "six,pieces=8,protection=always,board_full=remove,LIMITS; WWW/BBB/WBBW/BBB/WWW w 0 0 0";

fn start(game: &str) -> Position {
    *game.parse::<Game>().unwrap().position()
}

/// Plays at random, and objects to being asked for a pass.
struct Chooser;

impl Player for Chooser {
    fn play(&mut self, game: &Game, rng: &mut Rng, _: &Stop) -> Result<Move, Fault> {
        assert!(!game.position().must_pass());
        Ok(Random.choose(game, rng).unwrap())
    }
}

fn play(arena: Arena, first: impl Fn() -> Box<dyn Player> + Sync) -> Vec<Played> {
    let mut games = Vec::new();
    let keep = |played| {
        games.push(played);
        Ok(())
    };
    arena.play(|| [first(), Box::new(Chooser)], keep).unwrap();
    games
}

fn answers(start: Position, input: &str) -> String {
    let mut output = Vec::new();
    merels_arena::uci::serve(start, Cursor::new(input.to_owned()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn the_arena_makes_the_passes_and_charges_nobody() {
    let mut passes = 0;
    for preset in Preset::ALL.iter().filter(|preset| preset.is_regional()) {
        let arena = Arena::new(Position::new(preset.rules())).games(6).opening(0);
        for played in play(arena, || Box::new(Chooser)) {
            let choices = played.game.moves().iter().filter(|&&mv| mv != Move::PASS).count();
            passes += played.game.moves().len() - choices;
            assert_eq!(played.efforts[0].moves + played.efforts[1].moves, choices as u64);
            assert!(played.game.is_over() && played.forfeit.is_none());
            let pgn = played.record(["a", "b"]).write(Format::Pgn).unwrap();
            assert_eq!(read_one(&pgn).unwrap().game, played.game);
        }
    }
    assert!(passes >= 12, "{passes}");
}

#[test]
fn an_opening_takes_nothing_from_the_hand_and_counts_no_pass() {
    let mill = start("dooz; WW./BB./.../....../.../.../... w 10 10 0");
    for played in play(Arena::new(mill).games(100).opening(1), || Box::new(Chooser)) {
        assert_ne!(played.game.moves()[0].to_string(), "g7");
    }
    let last = start("nerenchi; WW./.../.../.....W/B../W../BB. b 0 1 0");
    for played in play(Arena::new(last).games(2).opening(2), || Box::new(Chooser)) {
        let asked = played.efforts[0].moves + played.efforts[1].moves;
        assert_eq!(played.game.moves()[1], Move::PASS);
        assert_eq!(played.game.moves().len() as u64, 3 + asked);
    }
}

#[test]
fn a_game_of_passes_ends_at_its_limit_or_is_given_up() {
    for (limits, passes, reason) in [
        ("quiet_limit=5,repetition=0", 10, Some(Reason::QuietLimit)),
        ("quiet_limit=0,repetition=3", 4, Some(Reason::Repetition)),
        ("quiet_limit=0,repetition=0", 0, None),
    ] {
        let start = start(&DEADLOCK.replace("LIMITS", limits));
        let played = play(Arena::new(start).games(1).opening(4), || Box::new(Chooser)).remove(0);
        assert_eq!(played.game.moves(), vec![Move::PASS; passes]);
        assert_eq!(played.game.outcome().map(|outcome| outcome.reason), reason);
        assert_eq!(played.record(["a", "b"]).result.name(), "1/2-1/2");
        assert!(answers(start, "go depth 2\n").ends_with("bestmove draw\n"), "{limits}");
    }
}

#[test]
fn our_engine_takes_moves_with_or_without_passes_and_gives_none() {
    let answer = |moves| {
        let said =
            answers(start(COUNTING), &format!("position startpos moves {moves}\ngo depth 4\n"));
        assert!(!said.contains("pass") && !said.contains("error"), "{said}");
        said.rsplit_once("bestmove ").unwrap().1.trim().to_owned()
    };
    let second_removal = answer("e4 xe5");
    assert!(["xb6", "xd6", "xe4", "xg4"].contains(&second_removal.as_str()), "{second_removal}");
    assert_eq!(answer("e4 xe5 pass"), second_removal);
    assert_eq!(answer("e4 xe5 xb6 xa7"), answer("e4 xe5 pass xb6 xa7"));
    let refused = answers(start(COUNTING), "position startpos moves e4 pass\n");
    assert!(refused.contains("token 2 of the moves, pass: a side passes only"), "{refused}");
}

#[cfg(unix)]
#[test]
fn only_an_engine_that_knows_our_rules_is_sent_passes() {
    use merels_arena::uci::{Engine, Settings};

    let knows = "echo option name Rules type string";
    for (greeting, game, expected, answer) in [
        (":", format!("{COUNTING}; e4 xe5 pass"), "*ids:nodes?moves?e4?xe5", "xb6"),
        (knows, format!("{COUNTING}; e4 xe5 pass"), "*0?1?0?moves?e4?xe5?pass", "xb6"),
        // A FEN cannot say that a pass is due, so the game begins after it.
        (
            ":",
            "nerenchi; WW./.../.../.....W/B../W../BB. w 0 0 0 w:pass; pass".into(),
            "*b?m?s*nodes",
            "c3-c4",
        ),
    ] {
        let cases = format!(
            "uci) {greeting}; echo uciok;; isready) echo readyok;; position{expected}) say={answer};; \
             go*) echo bestmove $say;;"
        );
        let command = format!("sh -c 'while read line; do case $line in {cases} esac; done'");
        let mut engine = Engine::new(command.parse().unwrap(), Settings::default());
        let (mut game, rng): (Game, _) = (game.parse().unwrap(), &mut Rng::new(0));
        assert_eq!(engine.play(&game, rng, &Stop::new()).unwrap().to_string(), answer);
        game.undo();
        assert_eq!(engine.play(&game, rng, &Stop::new()).unwrap(), Move::PASS);
    }
}
