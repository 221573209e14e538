//! Our search as an engine.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use merels::text::Excerpt;
use merels::{Game, Move, Position, SteppedGame, Turn};
use merels_bots::{
    Analysis, Analyst, Bot, BotName, Evaluation, Level, Request, Rng, SearchOptions,
};

use super::inbox::{Inbox, Order};
use super::lines::LONGEST_LINE;
use super::request::{Go, number, read_position, steps_of};

/// How long it thinks before it looks for a new line.
const SLICE: Duration = Duration::from_micros(500);
const USUAL_HASH: u16 = 16;
const MOST_LINES: u64 = 1000;

/// Answers the lines of `input` until `quit` or their end. `start` is what `startpos` means.
///
/// A thread reads `input`, and outlives the call if that is left open.
///
/// # Errors
/// If reading or writing fails. A line that is refused is answered, and is no error.
pub fn serve(
    start: Position,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let mut server = Server {
        inbox: Inbox::new(input)?,
        output,
        start,
        stepped: SteppedGame::from(Turn::new(start)),
        has_rules: true,
        has_position: true,
        analyst: Analyst::new(SearchOptions::UNLIMITED.hash(USUAL_HASH)),
        hash: USUAL_HASH,
        lines: 1,
        level: None,
        rng: Rng::new(0),
        intention: None,
    };
    while let Some(line) = server.inbox.take() {
        let words: Vec<_> = line.words().collect();
        let needs_no_more = matches!(words[..], ["stop" | "quit" | "isready", ..]);
        let obeyed = match line.is_cut && !needs_no_more {
            true => Err(Failure::Refused(format!("a line is longer than {LONGEST_LINE} bytes"))),
            false => server.obey(&words),
        };
        match obeyed {
            Ok(()) => {}
            Err(Failure::Refused(why)) => server.refuse(&words, &why)?,
            Err(Failure::Output(error)) => return Err(error),
            Err(Failure::Quit) => break,
        }
    }
    Ok(())
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Output(#[from] io::Error),
    #[error("it was told to quit")]
    Quit,
}

struct Server<W> {
    inbox: Inbox,
    output: W,
    start: Position,
    stepped: SteppedGame,
    /// Whether the driver's last rules and position were taken. If not, it means another game
    /// than ours, and no move may be given.
    has_rules: bool,
    has_position: bool,
    analyst: Analyst,
    hash: u16,
    lines: usize,
    level: Option<Level>,
    rng: Rng,
    /// The whole move that a level last chose, and where, since its captures are asked for later.
    intention: Option<(Position, Move)>,
}

impl<W: Write> Server<W> {
    fn say(&mut self, line: impl std::fmt::Display) -> io::Result<()> {
        writeln!(self.output, "{line}").and_then(|()| self.output.flush())
    }

    fn complain(&mut self, why: &str) -> io::Result<()> {
        self.say(format_args!("info string error: {why}"))
    }

    fn refuse(&mut self, words: &[&str], why: &str) -> io::Result<()> {
        self.complain(why)?;
        let is_rules = |word: &&str| word.eq_ignore_ascii_case("rules");
        match words {
            ["setoption", rest @ ..] if rest.iter().take(2).any(is_rules) => self.has_rules = false,
            // A line that was cut before its first word may have been a position.
            [] | ["position", ..] => self.has_position = false,
            ["go", ..] => self.go(&[])?,
            _ => {}
        }
        Ok(())
    }

    fn set_position(&mut self, stepped: SteppedGame) {
        (self.stepped, self.has_position) = (stepped, true);
    }

    fn obey(&mut self, words: &[&str]) -> Result<(), Failure> {
        match *words {
            [] | ["stop", ..] => {}
            ["uci"] => self.introduce()?,
            ["isready", ..] => self.say("readyok")?,
            ["ucinewgame"] => self.set_position(SteppedGame::from(Turn::new(self.start))),
            ["setoption", "name", name, "value", ref value @ ..] => {
                self.set_option(name, &value.join(" ")).map_err(Failure::Refused)?;
            }
            ["setoption", ..] => Err(Failure::Refused("expected setoption name N value V".into()))?,
            ["position", ref rest @ ..] => {
                self.set_position(read_position(self.start, rest).map_err(Failure::Refused)?);
            }
            ["go", ref limits @ ..] => self.go(limits)?,
            ["quit", ..] => Err(Failure::Quit)?,
            _ => {
                let line = Excerpt::of(words.join(" "));
                Err(Failure::Refused(format!("unknown command \"{line}\"")))?;
            }
        }
        Ok(())
    }

    fn introduce(&mut self) -> io::Result<()> {
        let (version, rules) = (env!("CARGO_PKG_VERSION"), self.start.rules());
        let (most_hash, top_level) = (SearchOptions::MAX_HASH, Level::MAX);
        self.say(format_args!(
            "id name merels {version}\n\
             option name Rules type string default {rules}\n\
             option name Hash type spin default {USUAL_HASH} min 1 max {most_hash}\n\
             option name MultiPV type spin default 1 min 1 max {MOST_LINES}\n\
             option name Level type spin default 0 min 0 max {top_level}\n\
             option name Seed type spin default 0 min 0 max {}\n\
             uciok",
            i32::MAX
        ))
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let number = |range| number(name, value, range);
        match name.to_ascii_lowercase().as_str() {
            "rules" => {
                self.start = Position::new(value.parse().map_err(|error| format!("{error}"))?);
                self.has_rules = true;
                self.set_position(SteppedGame::from(Turn::new(self.start)));
            }
            "hash" => {
                let hash = number(1..=SearchOptions::MAX_HASH.into())? as u16;
                self.analyst.set_options(SearchOptions::UNLIMITED.hash(hash));
                self.analyst.failure().map_or(Ok(()), |failure| Err(failure.to_string()))?;
                self.hash = hash;
            }
            "multipv" => self.lines = number(1..=MOST_LINES)? as usize,
            "level" => self.level = Level::new(number(0..=Level::MAX.number().into())? as u8),
            "seed" => self.rng = Rng::new(number(0..=i32::MAX as u64)?),
            _ => return Err(format!("unknown option \"{}\"", Excerpt::of(name))),
        }
        Ok(())
    }

    /// Gives exactly one `bestmove`, whatever is wrong. It is never a pass, but the step of the
    /// side that next has a choice.
    fn go(&mut self, limits: &[&str]) -> io::Result<()> {
        let begun = Instant::now();
        self.stepped.update(Game::make_forced_passes);
        let is_deadlocked = self.stepped.game().position().is_deadlocked();
        let go = Go::read(limits, self.stepped.game().position().side_to_move());
        if let Some(why) = &go.complaint {
            self.complain(why)?;
        }
        let has_game = self.has_rules && self.has_position;
        let (chosen, is_stopped) = match (self.level, self.stepped.turn().partial_move()) {
            _ if !has_game => {
                let missing = if self.has_rules { "position was" } else { "Rules were" };
                self.complain(&format!("there is no game, since the last {missing} refused"))?;
                (None, false)
            }
            _ if is_deadlocked => (None, false),
            (Some(level), None) => self.play_level(level, &go)?,
            (Some(_), Some(_)) if self.intended().is_some() => (self.intended(), false),
            _ => self.search(&go, begun)?,
        };
        if go.is_infinite && !is_stopped {
            while !self.must_stop(&go, true)? {}
        }
        match (
            chosen.and_then(|mv| self.stepped.turn().step_towards(mv)),
            self.stepped.game().outcome().filter(|_| has_game),
        ) {
            (Some(step), _) => self.say(format_args!("bestmove {step}")),
            (None, Some(outcome)) if outcome.winner.is_none() => self.say("bestmove draw"),
            (None, None) if has_game && is_deadlocked => self.say("bestmove draw"),
            (None, _) => self.say("bestmove none"),
        }
    }

    fn intended(&self) -> Option<Move> {
        let (position, mv) = self.intention?;
        (position == *self.stepped.turn().position()
            && self.stepped.turn().step_towards(mv).is_some())
        .then_some(mv)
    }

    /// The move, and whether the driver cut the thinking short.
    fn play_level(&mut self, level: Level, go: &Go) -> io::Result<(Option<Move>, bool)> {
        let (mut bot, mut is_stopped, begun) =
            (BotName::Level(level).build(), false, Instant::now());
        bot.start(self.stepped.game(), &mut self.rng);
        let has_time = || go.time.is_none_or(|time| begun.elapsed() < time);
        while !is_stopped && !bot.think(SLICE) && has_time() {
            is_stopped = self.must_stop(go, false)?;
        }
        bot.failure().map_or(Ok(()), |failure| self.complain(&failure.message))?;
        self.intention = bot.best_move().map(|mv| (*self.stepped.turn().position(), mv));
        Ok((bot.best_move(), is_stopped))
    }

    fn search(&mut self, go: &Go, begun: Instant) -> io::Result<(Option<Move>, bool)> {
        let stepped = &self.stepped;
        let moves =
            stepped.game().legal_moves().filter(|&mv| stepped.turn().step_towards(mv).is_some());
        self.analyst.set_options(go.options.hash(self.hash));
        self.analyst.start(stepped.game(), Request::best(self.lines).among(moves));
        self.analyst.failure().map_or(Ok(()), |failure| self.complain(&failure.message))?;
        let (mut reported, mut is_stopped) = (0, false);
        loop {
            let is_done = self.analyst.think(SLICE);
            if !is_done {
                is_stopped = self.must_stop(go, false)?;
            }
            let analysis = self.analyst.analysis();
            if is_done || is_stopped || analysis.depth > reported {
                reported = analysis.depth;
                self.report(&analysis, begun)?;
            }
            if is_done || is_stopped {
                return Ok((analysis.hints.first().map(|hint| hint.mv), is_stopped));
            }
        }
    }

    fn must_stop(&mut self, go: &Go, may_block: bool) -> io::Result<bool> {
        match self.inbox.look(go.is_infinite, may_block) {
            Order::GoOn => Ok(false),
            Order::SayReady => self.say("readyok").map(|()| false),
            Order::Stop => Ok(true),
        }
    }

    fn report(&mut self, analysis: &Analysis, begun: Instant) -> io::Result<()> {
        let (Analysis { depth, nodes, .. }, time) = (analysis, begun.elapsed().as_millis());
        for (rank, hint) in (1..).zip(&analysis.hints) {
            let score = match hint.evaluation {
                Evaluation::Win(turns) => format!("mate {}", turns.div_ceil(2)),
                Evaluation::Loss(turns) => format!("mate -{}", turns / 2),
                Evaluation::Estimate(score) => format!("cp {score}"),
                _ => "cp 0".to_owned(),
            };
            let line = steps_of(*self.stepped.turn(), &hint.line);
            self.say(format_args!(
                "info depth {depth} multipv {rank} score {score} nodes {nodes} time {time} pv{line}"
            ))?;
        }
        Ok(())
    }
}
