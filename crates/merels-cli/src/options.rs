//! Options that several subcommands share.

use anyhow::Context;
use merels::{Game, Move, Position, Preset, RuleOption, Rules};

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct Start {
    /// A preset and then overrides, such as tabletop,flying=false (--help lists them) [default: standard]
    #[arg(long, global = true, long_help = rules_help())]
    pub rules: Option<Rules>,
    /// The first position, such as "W../.../.../....../.../.../... b 8 9 0", or Sanmill's FEN
    #[arg(long, global = true)]
    position: Option<String>,
}

impl Start {
    pub fn position(&self) -> anyhow::Result<Position> {
        self.position_or(Rules::default())
    }

    /// The first position, under `usual` rules if none were given.
    pub fn position_or(&self, usual: Rules) -> anyhow::Result<Position> {
        let rules = self.rules.unwrap_or(usual);
        let Some(text) = &self.position else { return Ok(Position::new(rules)) };
        merels_records::fen::read_either(rules, text).context("--position")
    }
}

/// The game after some moves, as they are typed on the command line. A forced pass may be left
/// out before a move, and none is made after the last.
pub fn game_after(start: Position, moves: &str) -> anyhow::Result<Game> {
    let mut game = Game::from_position(start);
    for (number, mv) in (1..).zip(start.parse_moves(moves)) {
        let mv = mv.with_context(|| format!("move {number}"))?;
        if mv != Move::PASS {
            game.make_forced_passes();
        }
        game.play(mv).with_context(|| format!("move {number}, {mv}, is illegal"))?;
    }
    Ok(game)
}

fn rules_help() -> String {
    let preset_width = Preset::ALL.iter().fold(0, |width, it| width.max(it.name().len()));
    let option_width = RuleOption::ALL.iter().fold(0, |width, it| width.max(it.name().len()));
    let presets = Preset::ALL
        .iter()
        .map(|preset| format!("  {preset:preset_width$}  {}\n", preset.description()));
    let options = RuleOption::ALL
        .iter()
        .map(|option| format!("\n  {option:option_width$}  {}", option.values()));
    format!(
        "A preset and then overrides, such as tabletop,flying=false [default: standard]\n\nPresets:\n{}\nOptions:{}",
        presets.collect::<String>(),
        options.collect::<String>(),
    )
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.into()
    }

    /// Runs `work`, whose parallel iterators get that many threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.count()).build()?.install(work))
    }
}

/// A seed that differs from run to run, and is short enough to type again.
pub fn fresh_seed() -> u64 {
    fastrand::u64(..1_000_000)
}
