//! `merels play`

mod human;
mod save;

use std::io::{self, Write};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::Context;
use merels::{BySide, Game, Position, Side, Turn};
use merels_bots::{Bot, BotName, NameError, Rng};

use self::human::Choice;
use self::save::SaveFile;
use crate::files::{self, Input};
use crate::options::fresh_seed;
use crate::screen::{self, title};

/// Play a game in the terminal
#[derive(clap::Args)]
pub struct Args {
    /// Who plays White: human, or a bot such as level:3 (from 1 to 10) or greedy [default: human]
    #[arg(long, value_name = "PLAYER")]
    white: Option<Player>,
    /// Who plays Black [default: greedy]
    #[arg(long, value_name = "PLAYER")]
    black: Option<Player>,
    /// The same seed makes the bots play the same way [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the game after every move: as JSON if the name ends in .json, and otherwise as PGN.
    /// Another game in that file is first copied to FILE.1.bak
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, with its rules and players. Add --save to keep saving
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, PartialEq)]
enum Player {
    Human,
    Bot(BotName),
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Player, String> {
        if text.trim().eq_ignore_ascii_case("human") {
            return Ok(Player::Human);
        }
        text.parse().map(Player::Bot).map_err(|error| match error {
            NameError::Unknown(_) => format!("{error}, or human"),
            _ => error.to_string(),
        })
    }
}

impl std::fmt::Display for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Player::Human => f.write_str("human"),
            Player::Bot(name) => name.fmt(f),
        }
    }
}

pub fn run(args: Args, start: Position, out: &mut impl Write) -> anyhow::Result<()> {
    let resumed = args.resume.as_ref().map(|path| args.input.read_one(path, start)).transpose()?;
    if resumed
        .as_ref()
        .is_some_and(|entry| start != Position::default() && start != entry.record.start)
    {
        writeln!(out, "The saved game has its own rules and first position, so those are used.")?;
    }
    let real_path = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
    if let Some(path) =
        args.save.as_ref().filter(|_| real_path(&args.save) != real_path(&args.resume))
        && let Some(copy) =
            files::back_up(path).with_context(|| format!("cannot save to {}", path.display()))?
    {
        writeln!(out, "What {} held is kept as {}.", path.display(), copy.display())?;
    }
    let (mut game, record) = match resumed {
        Some(entry) => (entry.game, Some(entry.record)),
        None => (Game::from_position(start), None),
    };
    let chosen = BySide { white: args.white, black: args.black };
    let usual = BySide { white: Player::Human, black: Player::Bot(BotName::Greedy) };
    let players = BySide::from_fn(|side| {
        let saved = record.as_ref().and_then(|record| record.tag(title(side))?.parse().ok());
        chosen[side].clone().or(saved).unwrap_or_else(|| usual[side].clone())
    });
    if let Some(record) =
        record.as_ref().filter(|record| !game.is_over() && record.result != game.result())
    {
        writeln!(
            out,
            "The record says {}, but the board is undecided, so play goes on.",
            record.result
        )?;
    }
    let mut file = args.save.map(|path| SaveFile::new(path, record, &game, &players));
    let mut bots = BySide::from_fn(|side| match &players[side] {
        Player::Human => None,
        Player::Bot(name) => Some(name.build()),
    });
    let is_human = BySide::from_fn(|side| players[side] == Player::Human);
    let is_watched = is_human.white || is_human.black;

    let seed = args.seed.unwrap_or_else(fresh_seed);
    let mut rng = Rng::new(seed);
    writeln!(
        out,
        "White: {}. Black: {}. Rules: {}. Seed: {seed}.",
        players.white,
        players.black,
        game.rules()
    )?;
    if is_watched {
        writeln!(out, "Type a move such as d6 or d6-d5, or help.")?;
    }
    // Quick bots can make thousands of moves a second, which are not worth a save each.
    let mut saved_at = Instant::now();
    let mut save = |game: &Game| file.as_mut().map_or(Ok(()), |file| file.write(game));
    save(&game)?;
    while !game.is_over() && (is_watched || !game.position().is_stalled()) {
        let side = game.position().side_to_move();
        let choice = match &mut bots[side] {
            Some(bot) => {
                let chosen = bot.choose(&game, &mut rng);
                bot.failure().map_or(Ok(()), Err)?;
                Choice::Play(chosen.context("the bot found no move")?)
            }
            None => human::choose(&game, is_human[!side], &mut io::stdin().lock(), out)?,
        };
        if choice == Choice::Quit {
            return Ok(writeln!(out, "The game is left unfinished.")?);
        }
        carry_out(choice, &mut game, is_human, out)?;
        if is_watched || saved_at.elapsed() > Duration::from_millis(100) {
            out.flush()?;
            save(&game)?;
            saved_at = Instant::now();
        }
    }
    save(&game)?;
    writeln!(out)?;
    screen::draw(out, &game, &Turn::new(*game.position()))?;
    match game.outcome() {
        Some(outcome) => writeln!(out, "{outcome} ({})", outcome.result())?,
        None => writeln!(out, "The game has no limit and is going nowhere, so it is given up (*)")?,
    }
    Ok(())
}

fn carry_out(
    choice: Choice,
    game: &mut Game,
    is_human: BySide<bool>,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let side: Side = game.position().side_to_move();
    // Against a bot, its reply goes and comes back along with the player's own move.
    let turns = if is_human[!side] { 1 } else { 2 };
    match choice {
        Choice::Play(mv) => {
            game.play(mv)?;
            writeln!(out, "{} plays {mv}", title(side))?;
        }
        Choice::Undo if game.moves().len() < turns => writeln!(out, "There is nothing to undo.")?,
        Choice::Undo => {
            for mv in (0..turns).filter_map(|_| game.undo()) {
                writeln!(out, "Took back {mv}")?;
            }
        }
        Choice::Redo if game.undone_moves().is_empty() => {
            writeln!(out, "There is nothing to redo.")?
        }
        Choice::Redo => {
            for mv in (0..turns).filter_map(|_| game.redo()) {
                writeln!(out, "Played {mv} again")?;
            }
        }
        Choice::Resign => drop(game.resign(side)?),
        Choice::Draw => game.offer_draw(side)?,
        Choice::Quit => {}
    }
    Ok(())
}
