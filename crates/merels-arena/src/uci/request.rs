//! Reading the longer lines that a driver sends.

use std::ops::RangeInclusive;
use std::time::Duration;

use merels::text::Excerpt;
use merels::{BySide, Game, IllegalMove, Move, Position, Side, Step, SteppedGame, Turn};
use merels_bots::SearchOptions;
use merels_records::fen;

/// A year, in milliseconds.
const LONGEST: u64 = 31_536_000_000;
/// How many more moves a clock is spread over, unless the driver says.
const USUAL_MOVES_LEFT: u64 = 30;

/// Reads what follows `position`.
pub fn read_position(start: Position, words: &[&str]) -> Result<SteppedGame, String> {
    let split = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
    let (rules, (first, moves)) = (start.rules(), words.split_at(split));
    let mut stepped = SteppedGame::from(match first {
        ["startpos"] => Turn::new(start),
        ["fen", fields @ ..] => {
            fen::read_turn(rules, &fields.join(" ")).map_err(|error| error.to_string())?
        }
        _ => return Err("expected position startpos or position fen F, and then moves".into()),
    });
    for (number, &token) in moves.iter().enumerate().skip(1) {
        let refuse =
            |error| format!("token {number} of the moves, {}: {error}", Excerpt::of(token));
        play(&mut stepped, token).map_err(refuse)?;
    }
    Ok(stepped)
}

/// Takes a step, or a whole move with its captures, after any passes that the driver left out.
fn play(stepped: &mut SteppedGame, token: &str) -> Result<(), merels::Error> {
    if token.parse() != Ok(Step::Pass) {
        stepped.update(Game::make_forced_passes);
    }
    if stepped.game().is_over() {
        return Err(IllegalMove::GameOver.into());
    }
    if let Ok(step) = token.parse::<Step>() {
        return Ok(stepped.play(step).map(drop)?);
    }
    let mv: Move = token.parse()?;
    stepped.turn().check(mv.first_step())?;
    Ok(stepped.update(|game| game.play(mv))?)
}

/// The tokens of `line` that are still to be played in `turn`, each with a space before it. Passes
/// are left out, for drivers that know none.
pub fn steps_of(mut turn: Turn, line: &[Move]) -> String {
    let mut tokens = String::new();
    for &mv in line {
        while let Some(step) = turn.step_towards(mv) {
            if step != Step::Pass {
                tokens += &format!(" {step}");
            }
            if turn.play(step) != Ok(None) {
                break;
            }
        }
    }
    tokens
}

pub fn number(name: &str, text: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        format!("{name} must be a number from {least} to {most}, not \"{}\"", Excerpt::of(text))
    })
}

/// A limit as drivers send it: a clock may have run below zero, or have a fraction.
fn limit(text: &str) -> Option<u64> {
    let nearest = || text.parse::<f64>().ok().filter(|it| !it.is_nan()).map(|it| it as u64);
    text.parse().ok().or_else(nearest)
}

/// What follows `go`.
pub struct Go {
    pub options: SearchOptions,
    /// The time limit among them.
    pub time: Option<Duration>,
    /// Whether the answer must wait for `stop`.
    pub is_infinite: bool,
    /// The first thing that could not be read, and was passed over.
    pub complaint: Option<String>,
}

impl Go {
    /// It never fails, since the driver waits for an answer whatever it sent.
    pub fn read(words: &[&str], mover: Side) -> Go {
        let (mut options, mut is_infinite) = (SearchOptions::UNLIMITED, false);
        let (mut clocks, mut increments) = (BySide::<Option<u64>>::default(), BySide::default());
        let (mut moves_left, mut time, mut complaint) = (USUAL_MOVES_LEFT, None, None);
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let value = words.next_if(|text| limit(text).is_some()).and_then(limit);
            let ms = value.unwrap_or_default().min(LONGEST);
            is_infinite |= word == "infinite";
            match (word, value) {
                ("infinite", None) => {}
                ("depth", Some(turns)) => {
                    options = options.depth(turns.try_into().unwrap_or(u8::MAX))
                }
                ("nodes", Some(nodes)) => options = options.nodes(nodes),
                ("movetime", Some(_)) => time = Some(ms),
                ("wtime", Some(_)) => clocks.white = Some(ms),
                ("btime", Some(_)) => clocks.black = Some(ms),
                ("winc", Some(_)) => increments.white = ms,
                ("binc", Some(_)) => increments.black = ms,
                // Drivers send 0 when the clock must last the whole game.
                ("movestogo", Some(0)) => moves_left = USUAL_MOVES_LEFT,
                ("movestogo", Some(moves)) => moves_left = moves,
                _ => complaint = complaint.or_else(|| Some(why_no_limit(word))),
            }
        }
        let share = clocks[mover].map(|left| (left / moves_left + increments[mover]).min(left / 2));
        let times = [time, share, is_infinite.then_some(LONGEST)];
        let time = times.into_iter().flatten().min().map(Duration::from_millis);
        let options = match time {
            Some(time) => options.time(time),
            None if options == SearchOptions::UNLIMITED => SearchOptions::default(),
            None => options,
        };
        Go { options, time, is_infinite, complaint }
    }
}

fn why_no_limit(word: &str) -> String {
    match word {
        "infinite" => "infinite takes no number".to_owned(),
        "depth" | "nodes" | "movetime" | "wtime" | "btime" | "winc" | "binc" | "movestogo" => {
            format!("{word} must be a number")
        }
        _ => format!("\"{}\" is no limit of go", Excerpt::of(word)),
    }
}
