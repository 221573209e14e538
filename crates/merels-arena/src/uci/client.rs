//! An outside engine as a player.

use std::time::{Duration, Instant};

use merels::text::Excerpt;
use merels::{Game, Move, Position, Rules, Step, Turn};
use merels_bots::{Rng, Stop};
use merels_records::fen;

use super::process::{Command, Process};
use crate::{Fault, Player};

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

/// An outside engine. After a forfeit it is killed, and started afresh for the next game.
pub struct Engine {
    command: Command,
    settings: Settings,
    running: Option<Running>,
}

struct Running {
    process: Process,
    patience: Duration,
    /// Whether it has our `Rules` option, and so reads our positions too.
    knows_our_rules: bool,
}

impl Engine {
    /// An engine that has yet to be started.
    pub fn new(command: Command, settings: Settings) -> Engine {
        Engine { command, settings, running: None }
    }

    /// Takes the running engine, to be put back if all goes well.
    fn take(&mut self, rules: Rules) -> Result<Running, Fault> {
        if let Some(running) = self.running.take() {
            return Ok(running);
        }
        let abort =
            |why: String| Fault::Abort(format!("cannot start {}: {why}", self.command).into());
        let mut texts = self.settings.options.iter().flat_map(|(name, value)| [name, value]);
        if texts.any(|text| text.contains(char::is_control)) {
            return Err(abort("an option has a line break or another control character".into()));
        }
        let process = Process::start(&self.command).map_err(|error| abort(error.to_string()))?;
        let mut running =
            Running { process, patience: self.settings.patience, knows_our_rules: false };
        let mut knows_our_rules = false;
        running.ask("uci", |words| {
            knows_our_rules |= words.starts_with(&["option", "name", "Rules", "type"]);
            (words == ["uciok"]).then_some(())
        })?;
        running.knows_our_rules = knows_our_rules;
        running.tell_rules(rules);
        for (name, value) in &self.settings.options {
            running.process.send(format_args!("setoption name {name} value {value}"));
        }
        Ok(running)
    }
}

impl Player for Engine {
    fn prepare(&mut self, game: &Game) -> Result<(), Fault> {
        let mut running = self.take(game.rules())?;
        running.tell_rules(game.rules());
        running.process.send("ucinewgame");
        // A match with a refused option or rule would measure some other opponent.
        let mut complaint = None;
        running.ask("isready", |words| {
            if let ["info", "string", "error:", rest @ ..] = words {
                complaint.get_or_insert(rest.join(" ").replace(char::is_control, " "));
            }
            (words == ["readyok"]).then_some(())
        })?;
        if let Some(why) = complaint {
            return Err(Fault::Abort(
                format!("{} refuses its settings: {why}", self.command).into(),
            ));
        }
        self.running = Some(running);
        Ok(())
    }

    fn play(&mut self, game: &Game, _: &mut Rng, stop: &Stop) -> Result<Move, Fault> {
        let mut running = self.take(game.rules())?;
        let mut steps = Vec::new();
        for (position, &mv) in game.positions().zip(game.moves()) {
            steps.extend(position.steps(mv).into_iter().flatten());
        }
        let (start, mut turn) = (running.describe(game.start())?, Turn::new(*game.position()));
        loop {
            let moves: String = steps.iter().map(|step| format!(" {step}")).collect();
            let keyword = if steps.is_empty() { "" } else { " moves" };
            running.process.send(format_args!("position {start}{keyword}{moves}"));
            let answer = running.think(self.settings.time, stop)?;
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

    fn describe(&self, start: &Position) -> Result<String, Fault> {
        if *start == Position::new(start.rules()) {
            return Ok("startpos".to_owned());
        }
        let text = if self.knows_our_rules { Ok(start.to_string()) } else { fen::write(start) };
        text.map(|text| format!("fen {text}")).map_err(|error| Fault::Abort(error.into()))
    }

    /// Sanmill overruns `go movetime` several times over, so we keep the time ourselves.
    fn think(&mut self, time: Duration, stop: &Stop) -> Result<String, Fault> {
        self.process.send("go infinite");
        let (deadline, mut answer) = (Instant::now() + time, None);
        while answer.is_none() && Instant::now() < deadline && !stop.is_stopped() {
            answer = self.listen(deadline.min(Instant::now() + GLANCE), best_move)?;
        }
        let answer = answer.map_or_else(|| self.ask("stop", best_move), Ok)?;
        // A stop that crosses with an answer can draw a second one, which this swallows.
        self.synchronise().map(|()| answer)
    }

    fn synchronise(&mut self) -> Result<(), Fault> {
        self.ask("isready", |words| (words == ["readyok"]).then_some(()))
    }

    fn ask<T>(&mut self, line: &str, pick: impl FnMut(&[&str]) -> Option<T>) -> Result<T, Fault> {
        self.process.send(line);
        let patience = self.patience;
        let late = || Fault::Late(format!("hung: it did not answer {line} within {patience:?}"));
        self.listen(Instant::now() + patience, pick)?.ok_or_else(late)
    }

    /// Reads until `pick` takes a line, or `deadline` passes.
    fn listen<T>(
        &mut self,
        deadline: Instant,
        mut pick: impl FnMut(&[&str]) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        while let Some(line) = self.process.read(deadline)? {
            if let Some(picked) = pick(&line.split_whitespace().collect::<Vec<_>>()) {
                return Ok(Some(picked));
            }
        }
        Ok(None)
    }
}
