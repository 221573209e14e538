//! Walks random games of each regional preset in step with Sanmill's engine, whose command is in
//! `SANMILL`. `scripts/bench sanmill` builds and runs it. Arguments say how many games, and
//! then of which presets.
//!
//! At every step both must have the same side to move and legal steps, or the same winner, and
//! each must take the other's FEN for the same. A known difference is counted under its name, and
//! any other fails the run.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, ExitCode, Stdio};

use merels::{
    Board, BoardFull, Game, Move, PlacingMill, PointSet, Preset, Protection, Reason, Rules, Side,
    Step, SteppedGame, Turn,
};
use merels_bots::Rng;
use merels_records::fen;
use serde_json::Value;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// What is compared.
#[derive(Debug, PartialEq)]
enum State {
    Playing(Side, BTreeSet<Step>),
    Over(Option<Side>),
}

impl State {
    fn of_turn(turn: &Turn) -> State {
        State::Playing(turn.position().side_to_move(), turn.legal_steps().collect())
    }

    fn of(stepped: &SteppedGame) -> State {
        let outcome = stepped.game().outcome();
        outcome.map_or_else(|| State::of_turn(stepped.turn()), |it| State::Over(it.winner))
    }
}

/// How Sanmill sees a position.
struct View {
    state: State,
    fen: String,
    reason: String,
}

struct Sanmill {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Sanmill {
    fn start(command: &str, rules: Rules) -> Fallible<Sanmill> {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = shell.spawn()?;
        let answers = BufReader::new(child.stdout.take().ok_or("no output")?).lines();
        let mut sanmill = Sanmill { child, answers };
        for (name, value) in options(rules) {
            sanmill.send(&format!("setoption name {name} value {value}"))?;
        }
        Ok(sanmill)
    }

    fn send(&mut self, line: &str) -> Fallible<()> {
        Ok(writeln!(self.child.stdin.as_mut().ok_or("no input")?, "{line}")?)
    }

    fn view(&mut self, position: &str) -> Fallible<View> {
        self.send(&format!("position {position}\nstatejson"))?;
        let line = self.answers.next().ok_or("the engine has stopped")??;
        let json = line.strip_prefix("info string sanmill_state ");
        let view: Value = serde_json::from_str(json.ok_or_else(|| format!("{position}: {line}"))?)?;
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let steps = view["legal_actions"].as_array().into_iter().flatten();
        let steps = steps.map(|step| text(step).parse()).collect::<Result<_, _>>()?;
        let state = match view["terminal"] == true {
            true => State::Over(text(&view["winner"]).parse().ok()),
            false => State::Playing(text(&view["side_to_move"]).parse()?, steps),
        };
        Ok(View { state, fen: text(&view["fen"]), reason: text(&view["outcome_reason"]) })
    }
}

impl Drop for Sanmill {
    fn drop(&mut self) {
        _ = self.send("quit");
        _ = self.child.wait();
    }
}

/// The options that give its engine a regional preset. The others are at their defaults.
fn options(rules: Rules) -> [(&'static str, String); 11] {
    let placing_mill = match rules.placing_mill() {
        PlacingMill::Hand => 1,
        PlacingMill::Mark => 4,
        PlacingMill::Count => 5,
        _ => 0,
    };
    let board_full = match rules.board_full() {
        BoardFull::Loss => 0,
        BoardFull::BothRemove => 1,
        BoardFull::Remove => 3,
        _ => 4,
    };
    [
        ("StrictFailurePolicy", true.to_string()),
        ("PiecesCount", rules.pieces().to_string()),
        ("HasDiagonalLines", (rules.board() == Board::Twelve).to_string()),
        ("MayFly", rules.flying().to_string()),
        ("MayRemoveFromMillsAlways", (rules.protection() == Protection::None).to_string()),
        ("MayRemoveMultiple", (rules.max_captures() > 1).to_string()),
        ("OneTimeUseMill", rules.different_mills().to_string()),
        ("IsDefenderMoveFirst", rules.last_placer_starts().to_string()),
        ("InterventionCaptureEnabled", rules.intervention().to_string()),
        ("MillFormationActionInPlacingPhase", placing_mill.to_string()),
        ("BoardFullAction", board_full.to_string()),
    ]
}

/// The name of a difference, if it is one that we know the cause of.
fn known_difference(stepped: &SteppedGame, theirs: &View) -> Option<&'static str> {
    let (game, turn) = (stepped.game(), stepped.turn());
    let (position, mover) = (game.position(), game.position().side_to_move());
    let quiet_turns = usize::from(position.quiet_turns());
    let quiet_moves = || game.moves().iter().rev().take(quiet_turns);
    let passes = quiet_moves().filter(|&&mv| mv == Move::PASS).count();
    let is_first_of_run = || {
        let first = game.positions().rev().nth(quiet_turns - passes);
        first.is_some_and(|first| first.key() == position.key())
    };
    let has_only_old_points = |mv: Move| {
        let old = position.memory(mover).closed_lines().flat_map(|line| line.to_set());
        let (old, pieces) = (old.collect::<PointSet>(), turn.pieces(mover));
        let closed = mv.to().into_iter().flat_map(|to| position.board().mills_at(pieces, to));
        closed.flat_map(|line| line.to_set()).all(|point| old.contains(point))
    };
    Some(match (game.outcome().map(|outcome| outcome.reason), &theirs.state) {
        (Some(Reason::Repetition), State::Playing(..)) if is_first_of_run() => {
            "it does not count the first position after a placement or capture"
        }
        (Some(Reason::QuietLimit), State::Playing(..)) if passes > 0 => {
            "its passes are not counted"
        }
        (Some(Reason::Blocked), State::Over(None)) if theirs.reason == "drawFiftyMove" => {
            "its move limit outranks a blockade"
        }
        (None, _) if turn.partial_move().is_some_and(has_only_old_points) => {
            "it remembers points where we remember lines"
        }
        _ => return None,
    })
}

#[derive(Default)]
struct Tally {
    steps: u64,
    /// Games in which nothing differed.
    alike: u64,
    fens_read: u64,
    fens_written: u64,
    known: BTreeMap<&'static str, u64>,
    unknown: u64,
}

impl Tally {
    fn fail(&mut self, what: String) {
        self.unknown += 1;
        println!("UNEXPECTED: {what}");
    }

    /// Has each read the other's FEN, where that can hold a `turn` on which both agree.
    fn compare_fens(&mut self, sanmill: &mut Sanmill, turn: &Turn, theirs: &View) -> Fallible<()> {
        let (position, rules) = (turn.position(), turn.position().rules());
        let remembers = rules.different_mills()
            && Side::BOTH.iter().any(|&side| turn.memory(side) != Default::default());
        if !remembers && !turn.is_intervention() {
            self.fens_read += 1;
            let read = fen::read_turn(rules, &theirs.fen);
            if !read.as_ref().is_ok_and(|read| plays_alike(*read, *turn)) {
                self.fail(format!("{} is {turn:?}, but reads as {read:?}", theirs.fen));
            }
        }
        if let (None, Ok(ours)) = (turn.partial_move(), fen::write(position)) {
            self.fens_written += 1;
            if sanmill.view(&format!("fen {ours}"))?.state != theirs.state {
                self.fail(format!("it takes {ours} for another position than {position}"));
            }
        }
        Ok(())
    }

    fn walk(&mut self, sanmill: &mut Sanmill, rules: Rules, mut rng: Rng) -> Fallible<()> {
        let mut stepped = SteppedGame::new(Game::new(rules));
        let (mut told, mut is_alike) = (String::new(), true);
        loop {
            let moves = if told.is_empty() { "" } else { " moves" };
            let (ours, theirs) =
                (State::of(&stepped), sanmill.view(&format!("startpos{moves}{told}"))?);
            self.steps += 1;
            if ours != theirs.state {
                is_alike = false;
                match known_difference(&stepped, &theirs) {
                    Some(name) => *self.known.entry(name).or_default() += 1,
                    None => self.fail(format!(
                        "under {rules}, after{told}, we have {ours:?} and it has {:?} ({})",
                        theirs.state, theirs.reason
                    )),
                }
            } else if !stepped.game().is_over() {
                self.compare_fens(sanmill, stepped.turn(), &theirs)?;
            }
            // The game goes on for as long as both allow some step.
            let shared: Vec<Step> = match (ours, theirs.state) {
                (State::Playing(side, ours), State::Playing(same, theirs)) if side == same => {
                    ours.intersection(&theirs).copied().collect()
                }
                _ => Vec::new(),
            };
            if shared.is_empty() {
                self.alike += u64::from(is_alike);
                return Ok(());
            }
            let step = shared[rng.below(shared.len() as u32) as usize];
            stepped.play(step)?;
            stepped.update(Game::make_forced_passes);
            told += &format!(" {step}");
        }
    }
}

/// Whether two turns offer the same steps, up to the end of all that is owed.
fn plays_alike(mut a: Turn, mut b: Turn) -> bool {
    let shown = |turn: &Turn| {
        let is_placing = Side::BOTH.iter().any(|&side| turn.hand(side) > 0);
        (
            State::of_turn(turn),
            Side::BOTH.map(|side| (turn.pieces(side), turn.hand(side))),
            // Sanmill marks what the last placement takes, for the moment until all marks go.
            turn.marks().iter().filter(|_| is_placing).collect::<PointSet>(),
        )
    };
    while shown(&a) == shown(&b) {
        let Some(point) = a.capturable().first() else { return true };
        for turn in [&mut a, &mut b] {
            _ = turn.play(Step::Capture(point));
            turn.make_forced_passes();
        }
    }
    false
}

fn main() -> Fallible<ExitCode> {
    let Ok(command) = std::env::var("SANMILL") else {
        println!("SKIPPED: SANMILL is not set to the command of that engine");
        return Ok(ExitCode::SUCCESS);
    };
    let games = std::env::args().nth(1).map_or(Ok(200), |games| games.parse())?;
    let asked = std::env::args().skip(2).map(|name| name.parse()).collect::<Result<Vec<_>, _>>()?;
    let is_asked = |preset: &&Preset| asked.is_empty() || asked.contains(*preset);
    let mut unknown = 0;
    println!(
        "| Preset | Games | Alike throughout | Steps | FENs read | FENs written | Unexpected | Known differences |"
    );
    for preset in Preset::ALL.iter().filter(|preset| preset.is_regional()).filter(is_asked) {
        let (mut sanmill, mut tally) =
            (Sanmill::start(&command, preset.rules())?, Tally::default());
        for game in 0..games {
            tally.walk(&mut sanmill, preset.rules(), Rng::stream(1, game))?;
        }
        let Tally { steps, alike, fens_read, fens_written, .. } = tally;
        let known: Vec<_> =
            tally.known.iter().map(|(name, count)| format!("{count}: {name}")).collect();
        println!(
            "| {preset} | {games} | {alike} | {steps} | {fens_read} | {fens_written} | {} | {} |",
            tally.unknown,
            known.join("; ")
        );
        unknown += tally.unknown;
    }
    Ok(if unknown == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
