//! Playing a record's moves, to check it.

use merels::text::Excerpt;
use merels::{Game, GameResult, IllegalMove, Move, Position, Reason, Side};

use crate::record::move_number;
use crate::tag_names::check_ordinary_tag;
use crate::{Error, MAX_DEPTH, MAX_MOVES, MAX_NOTES, Node, Problem, Record, Variation};

impl Record {
    /// The main line as a game, with its ending off the board if the record gives the reason.
    ///
    /// # Errors
    /// If its start or one of its moves is illegal.
    pub fn to_game(&self) -> Result<Game, Error> {
        Ok(replay(self).map_err(|fault| fault.into_problem(None))?)
    }
}

/// Why a record does not play.
pub(crate) enum Fault {
    Move(Box<BadMove>),
    Other(Problem),
}

pub(crate) struct BadMove {
    /// Its place among all the record's moves, in the order of the text.
    pub index: usize,
    /// How many moves lead up to it.
    turns: usize,
    pub position: Position,
    pub mv: Move,
    pub reason: IllegalMove,
    /// The draw that ended the game before it, if one did.
    pub after_draw: Option<Reason>,
    /// The way to it through the variations, if it is the last move of its own.
    pub ends_line: Option<Vec<(usize, usize)>>,
}

impl Fault {
    /// `written` is the move as the file has it, where that is not our notation.
    pub fn into_problem(self, written: Option<Excerpt>) -> Problem {
        match self {
            Fault::Other(problem) => problem,
            Fault::Move(bad) => {
                let is_black = bad.position.side_to_move() == Side::Black;
                let text = match written {
                    Some(written) => Excerpt::of(format_args!("{written} ({})", bad.mv)),
                    None => Excerpt::of(bad.mv),
                };
                let number = move_number(bad.turns, is_black);
                Problem::IllegalMove { number, is_black, text, reason: bad.reason }
            }
        }
    }
}

/// Checks all of a record strictly, and returns its main line as a game.
pub(crate) fn replay(record: &Record) -> Result<Game, Fault> {
    let mut walk = Walk {
        game: Game::from_position(record.start),
        index: 0,
        notes: record.tags.len(),
        path: Vec::new(),
    };
    for tag in &record.tags {
        check_ordinary_tag(tag, record.result).map_err(Fault::Other)?;
    }
    walk.line(&record.main_line, record.start, 0)?;
    if let Some(outcome) = record.declared_outcome() {
        if record.result == GameResult::Unfinished {
            let (first, second) = (Excerpt::of(record.result), Excerpt::of(outcome.reason));
            return Err(Fault::Other(Problem::Conflict { what: "result", first, second }));
        }
        // Another program may not have seen that the board had ended the game already.
        if !walk.game.is_over() || !outcome.reason.is_declared() {
            walk.game
                .declare(outcome)
                .map_err(|error| Fault::Other(Problem::Core(error.into())))?;
        }
    }
    Ok(walk.game)
}

struct Walk {
    game: Game,
    index: usize,
    notes: usize,
    /// For each enclosing line, the move and the variation that lead here.
    path: Vec<(usize, usize)>,
}

impl Walk {
    /// Only the main line is played as a game: repetition does not cut analysis short.
    fn line(
        &mut self,
        line: &Variation,
        mut position: Position,
        turns: usize,
    ) -> Result<(), Fault> {
        if self.path.len() > MAX_DEPTH {
            return Err(Fault::Other(Problem::TooDeep));
        }
        let is_main = self.path.is_empty();
        let notes_of = |node: &Node| node.marks.len() + node.comments.len() + node.variations.len();
        self.notes += line.comments_before.len() + line.comments_after.len();
        self.notes += line.moves.iter().map(notes_of).sum::<usize>();
        if self.notes > MAX_NOTES {
            return Err(Fault::Other(Problem::TooManyNotes));
        }
        for (offset, node) in line.moves.iter().enumerate() {
            if self.index == MAX_MOVES {
                return Err(Fault::Other(Problem::TooManyMoves));
            }
            let played = match is_main {
                true => self.game.play(node.mv).map(|()| *self.game.position()),
                false => position.after(node.mv),
            };
            let next = played.map_err(|reason| {
                let outcome = if is_main { self.game.outcome() } else { position.outcome() };
                Fault::Move(Box::new(BadMove {
                    index: self.index,
                    turns: turns + offset,
                    position,
                    mv: node.mv,
                    reason,
                    after_draw: outcome.map(|outcome| outcome.reason),
                    ends_line: (offset + 1 == line.moves.len() && node.variations.is_empty())
                        .then(|| self.path.clone()),
                }))
            })?;
            self.index += 1;
            for (number, variation) in node.variations.iter().enumerate() {
                self.path.push((offset, number));
                self.line(variation, position, turns + offset)?;
                self.path.pop();
            }
            position = next;
        }
        Ok(())
    }
}
