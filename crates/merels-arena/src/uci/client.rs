//! An outside engine as a player.

use std::fmt::Display;
use std::time::{Duration, Instant};

use merels::text::Excerpt;
use merels::{Game, Move, Position, Rules, Step, Turn};
use merels_bots::{Rng, Stop};
use merels_records::fen;

use super::process::{Command, Process};
use crate::player::heed;
use crate::{Abort, Fault, Player};

/// How often a long wait looks at the stop.
const GLANCE: Duration = Duration::from_millis(50);

/// How outside engines are run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How long it thinks about each step: 100 ms at first.
    pub time: Duration,
    /// How long it may keep us waiting for an answer before it forfeits: 5 s at first.
    pub patience: Duration,
    /// Names and values for `setoption`.
    pub options: Vec<(String, String)>,
}

impl Default for Settings {
    fn default() -> Settings {
        let (time, patience) = (Duration::from_millis(100), Duration::from_secs(5));
        Settings { time, patience, options: Vec::new() }
    }
}

/// An outside engine. After a forfeit it is killed, with all that it has started, and started
/// afresh for the next game. One that fails before its first `readyok` ends the match.
pub struct Engine {
    command: Command,
    settings: Settings,
    check: Box<Check>,
    running: Option<Running>,
}

type Check = dyn FnMut() -> Result<(), Abort> + Send;

struct Running {
    process: Process,
    /// Whether it has our `Rules` option, and so reads our positions and passes too.
    knows_our_rules: bool,
}

impl Engine {
    /// An engine that has yet to be started.
    pub fn new(command: Command, settings: Settings) -> Engine {
        Engine { command, settings, check: Box::new(|| Ok(())), running: None }
    }

    /// Calls `check` several times a second during any wait for the engine. An error from it ends
    /// the match. It is for a host that must poll for interrupts on the thread that plays.
    #[must_use]
    #[doc(hidden)]
    pub fn interrupted_by(
        self,
        check: impl FnMut() -> Result<(), Abort> + Send + 'static,
    ) -> Engine {
        Engine { check: Box::new(check), ..self }
    }

    /// Starts it, ready for a game. If that were to fail as a forfeit, it would lose every game.
    fn start(&mut self, rules: Rules, stop: &Stop) -> Result<Running, Fault> {
        self.shake_hands(rules, stop).map_err(|fault| match fault {
            Fault::Late(cause) | Fault::Failed(cause) => self.cannot_start(format!("it {cause}")),
            abort => abort,
        })
    }

    fn cannot_start(&self, why: impl Display) -> Fault {
        Fault::Abort(format!("cannot start {}: {why}", self.command).into())
    }

    fn shake_hands(&mut self, rules: Rules, stop: &Stop) -> Result<Running, Fault> {
        let has_control = |text: &String| text.contains(char::is_control);
        if self.settings.options.iter().flat_map(|(name, value)| [name, value]).any(has_control) {
            return Err(
                self.cannot_start("an option has a line break or another control character")
            );
        }
        let mut process = Process::start(&self.command).map_err(|why| self.cannot_start(why))?;
        let mut knows_our_rules = false;
        self.talk(&mut process, stop).ask("uci", |words| {
            knows_our_rules |= words.starts_with(&["option", "name", "Rules", "type"]);
            (words == ["uciok"]).then_some(())
        })?;
        let running = Running { process, knows_our_rules };
        running.tell_rules(rules);
        for (name, value) in &self.settings.options {
            running.process.send(format_args!("setoption name {name} value {value}"));
        }
        self.begin_game(running, rules, stop)
    }

    fn begin_game(
        &mut self,
        mut running: Running,
        rules: Rules,
        stop: &Stop,
    ) -> Result<Running, Fault> {
        running.tell_rules(rules);
        running.process.send("ucinewgame");
        // A match with a refused option or rule would measure some other opponent.
        let mut complaint = None;
        self.talk(&mut running.process, stop).ask("isready", |words| {
            if let ["info", "string", "error:", rest @ ..] = words {
                complaint.get_or_insert(rest.join(" ").replace(char::is_control, " "));
            }
            (words == ["readyok"]).then_some(())
        })?;
        complaint.map_or(Ok(running), |why| {
            Err(Fault::Abort(format!("{} refuses its settings: {why}", self.command).into()))
        })
    }

    fn talk<'a>(&'a mut self, process: &'a mut Process, stop: &'a Stop) -> Talk<'a> {
        Talk { process, settings: &self.settings, stop, check: &mut *self.check }
    }
}

// Each takes the running engine, and puts it back only if all goes well.
impl Player for Engine {
    fn prepare(&mut self, game: &Game, stop: &Stop) -> Result<(), Fault> {
        self.running = Some(match self.running.take() {
            Some(running) => self.begin_game(running, game.rules(), stop)?,
            None => self.start(game.rules(), stop)?,
        });
        Ok(())
    }

    fn play(&mut self, game: &Game, _: &mut Rng, stop: &Stop) -> Result<Move, Fault> {
        // An engine would answer for whichever side next has a choice.
        if game.position().must_pass() {
            return Ok(Move::PASS);
        }
        let mut running = self.running.take().map_or_else(|| self.start(game.rules(), stop), Ok)?;
        let ((start, mut steps), mut turn) = (running.recount(game)?, Turn::new(*game.position()));
        loop {
            let moves: String = steps.iter().map(|step| format!(" {step}")).collect();
            let keyword = if steps.is_empty() { "" } else { " moves" };
            running.process.send(format_args!("position {start}{keyword}{moves}"));
            let answer = self.talk(&mut running.process, stop).think()?;
            let said = Excerpt::of(&answer);
            let illegal = |why| Fault::Failed(format!("played {said}, which is illegal: {why}"));
            let whole = match (answer.parse::<Step>(), answer.parse::<Move>()) {
                (Ok(step), _) => {
                    steps.push(step);
                    turn.play(step).map_err(illegal)?
                }
                (_, Ok(mv)) if turn.partial_move().is_none() => Some(mv),
                _ => return Err(Fault::Failed(format!("answered \"{said}\", which is no step"))),
            };
            if let Some(mv) = whole {
                self.running = Some(running);
                return Ok(mv);
            }
        }
    }
}

/// The word after `bestmove`, which Sanmill puts at the end of an `info` line.
fn best_move(words: &[&str]) -> Option<String> {
    let at = words.iter().position(|&word| word == "bestmove");
    let at = at.filter(|_| !words.starts_with(&["info", "string"]))?;
    Some(words.get(at + 1).copied().unwrap_or_default().to_owned())
}

impl Running {
    fn tell_rules(&self, rules: Rules) {
        if self.knows_our_rules {
            self.process.send(format_args!("setoption name Rules value {rules}"));
        }
    }

    /// The first position of `game` and its steps, as this engine takes them. Sanmill knows no
    /// pass, so its game begins where a side first has a choice.
    fn recount(&self, game: &Game) -> Result<(String, Vec<Step>), Fault> {
        let is_told = |&(_, &mv): &(_, &Move)| self.knows_our_rules || mv != Move::PASS;
        let mut told = game.positions().zip(game.moves()).filter(is_told).peekable();
        let start = self.describe(told.peek().map_or(game.position(), |&(first, _)| first))?;
        let steps = told.flat_map(|(position, &mv)| position.steps(mv).into_iter().flatten());
        Ok((start, steps.collect()))
    }

    fn describe(&self, start: &Position) -> Result<String, Fault> {
        if *start == Position::new(start.rules()) {
            return Ok("startpos".to_owned());
        }
        let text = if self.knows_our_rules { Ok(start.to_string()) } else { fen::write(start) };
        text.map(|text| format!("fen {text}")).map_err(|error| Fault::Abort(error.into()))
    }
}

/// Questions to an engine, and waits for its answers that can be interrupted.
struct Talk<'a> {
    process: &'a mut Process,
    settings: &'a Settings,
    stop: &'a Stop,
    check: &'a mut Check,
}

impl Talk<'_> {
    /// Sanmill overruns `go movetime` several times over, so we keep the time ourselves.
    fn think(&mut self) -> Result<String, Fault> {
        self.process.send("go infinite");
        let answer = self.listen(Instant::now() + self.settings.time, best_move)?;
        let answer = answer.map_or_else(|| self.ask("stop", best_move), Ok)?;
        // A stop that crosses with an answer can draw a second one, which this swallows.
        self.synchronise().map(|()| answer)
    }

    fn synchronise(&mut self) -> Result<(), Fault> {
        self.ask("isready", |words| (words == ["readyok"]).then_some(()))
    }

    fn ask<T>(&mut self, line: &str, pick: impl FnMut(&[&str]) -> Option<T>) -> Result<T, Fault> {
        self.process.send(line);
        let patience = self.settings.patience;
        let late = || Fault::Late(format!("hung: it did not answer {line} within {patience:?}"));
        self.listen(Instant::now() + patience, pick)?.ok_or_else(late)
    }

    /// Reads until `pick` takes a line, or `deadline` passes.
    fn listen<T>(
        &mut self,
        deadline: Instant,
        mut pick: impl FnMut(&[&str]) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        while Instant::now() < deadline {
            heed(self.stop).and_then(|()| (self.check)()).map_err(Fault::Abort)?;
            if let Some(line) = self.process.read(deadline.min(Instant::now() + GLANCE))?
                && let Some(picked) = pick(&line.split_whitespace().collect::<Vec<_>>())
            {
                return Ok(Some(picked));
            }
        }
        Ok(None)
    }
}
