//! The text of a game on one line: `v1; rules; position; history`.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::saved::{OfferChange, SavedGame, VERSION};
use crate::position::words;
use crate::syntax::{Excerpt, debug_as_text, trim};
use crate::{Error, FormatError, Game, Outcome, Position, Side, SyntaxError};

/// Marks the present, when undone moves follow.
const PRESENT: &str = "|";

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SavedGame { start, moves, undone, offers, ending } = SavedGame::of(self);
        write!(f, "v{VERSION}; {}; {start};", start.rules())?;
        let name = |side: Option<Side>| side.map_or("none", Side::name);
        let mut offers = offers.iter().peekable();
        for played in 0..=moves.len() {
            if let Some(offer) = offers.next_if(|offer| offer.after == played) {
                write!(f, " offer:{}", name(offer.by))?;
            }
            if undone > 0 && played + undone == moves.len() {
                write!(f, " {PRESENT}")?;
            }
            moves.get(played).map_or(Ok(()), |mv| write!(f, " {mv}"))?;
        }
        ending.map_or(Ok(()), |Outcome { winner, reason }| {
            write!(f, " {reason}:{}", name(winner.map(|winner| !winner)))
        })
    }
}

impl FromStr for Game {
    type Err = Error;

    /// Reads what `Display` writes. The version and the position may be left out, as in
    /// `tabletop; d6 f4 d2`.
    fn from_str(text: &str) -> Result<Game, Error> {
        let mut parts = text.split(';').map(trim).peekable();
        let version_of = |part: &str| part.strip_prefix(['v', 'V'])?.parse().ok();
        if let Some(version) = parts.peek().copied().and_then(version_of) {
            FormatError::check_version("game", version, VERSION)?;
            parts.next();
        }
        let rules = parts.next().unwrap_or_default().parse()?;
        let start = match parts.next_if(|part| part.contains('/')) {
            Some(position) => Position::parse(rules, position)?,
            None => Position::new(rules),
        };
        let saved = read_history(start, parts.next().unwrap_or_default())?;
        match parts.find(|part| !part.is_empty()) {
            Some(extra) => Err(expected_end(extra).into()),
            None => saved.replay(),
        }
    }
}

fn read_history(start: Position, text: &str) -> Result<SavedGame, Error> {
    let (mut moves, mut offers, mut present, mut ending) = (Vec::new(), Vec::new(), None, None);
    let (mut position, mut words) = (start, words(text));
    while let Some(word) = words.next() {
        match word.split_once(':') {
            _ if ending.is_some() => return Err(expected_end(word).into()),
            None if word == PRESENT && present.is_none() => present = Some(moves.len()),
            None => moves.push(position.follow(word, &mut words)?),
            Some((kind, side)) => {
                let side: Option<Side> =
                    (!side.eq_ignore_ascii_case("none")).then(|| side.parse()).transpose()?;
                if kind.eq_ignore_ascii_case("offer") {
                    offers.push(OfferChange { after: moves.len(), by: side });
                } else {
                    let winner = side.map(|loser| !loser);
                    ending = Some(Outcome { winner, reason: kind.parse()? });
                }
            }
        }
        SavedGame::check_length(moves.len().max(offers.len()))?;
    }
    let undone = present.map_or(0, |played| moves.len() - played);
    Ok(SavedGame { start, moves, undone, offers, ending })
}

fn expected_end(text: &str) -> SyntaxError {
    SyntaxError::Unexpected { expected: "the end of the game", text: Excerpt::of(text) }
}

debug_as_text!(Game);
