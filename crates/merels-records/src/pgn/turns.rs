//! Parting a game's steps into turns, where only the position can tell whose each is.
//!
//! Under regional rules `e4xe5` may be one move or two, and passes are seldom written. This follows
//! each line of play, and leaves a token for every turn. It judges nothing: a line that goes wrong
//! is passed on, for the checker to refuse.

use merels::{Move, Point, Position};

use crate::passes::unlimited;
use crate::token::{Token, Tokens};
use crate::{Error, MAX_MOVES, Problem};

/// A move that a capture or a variation may still join.
struct Recent {
    /// The line of the file that it is on.
    file_line: u64,
    mv: Move,
    /// The position in which it is played, unless an earlier move was illegal.
    before: Option<Position>,
    /// How many passes were made for it.
    passes: usize,
    /// The tokens between it and the next move.
    notes: Tokens,
}

impl Recent {
    fn after(&self) -> Option<Position> {
        self.before?.after(self.mv).ok()
    }

    /// The move with one more capture, unless that is a removal. If no removal is due, it is a
    /// capture even where none is owed, since that mistake is the easier to explain.
    fn capturing(&self, point: Point) -> Option<Move> {
        let (arrives, captures) = (self.mv.to().is_some(), self.mv.captures());
        let is_removal =
            self.after().is_some_and(|it| it.after_forced_passes().removal_due().is_some());
        match captures.first() {
            _ if is_removal || !arrives || captures.len() > 1 || captures.contains(point) => None,
            Some(first) => Some(self.mv.capturing_both(first, point)),
            None => Some(self.mv.capturing(point)),
        }
    }
}

/// A line of play that is being read.
struct Line {
    start: Option<Position>,
    /// The tokens that nothing can change any more.
    settled: Tokens,
    /// The last move that is no removal, and the removals since.
    recent: Vec<Recent>,
    /// Which of those a note now belongs to.
    noted: usize,
}

impl Line {
    fn new(start: Option<Position>) -> Line {
        Line { start, settled: Vec::new(), recent: Vec::new(), noted: 0 }
    }

    fn notes(&mut self) -> &mut Tokens {
        self.recent.get_mut(self.noted).map_or(&mut self.settled, |recent| &mut recent.notes)
    }

    fn has_gone_wrong(&self) -> bool {
        self.recent.last().is_some_and(|last| last.before.is_none())
    }

    /// Adds a move after the passes that it needs, and says how many turns that makes.
    fn push(&mut self, file_line: u64, mv: Move) -> usize {
        let (mut before, mut passes) = (self.recent.last().map_or(self.start, Recent::after), 0);
        if let Some(position) = before.filter(|_| mv != Move::PASS) {
            (before, passes) = (Some(position.after_forced_passes()), position.forced_passes());
        }
        if mv.to().is_some() || !mv.is_capture() || before.is_none() {
            self.settle();
        }
        self.noted = self.recent.len();
        self.recent.push(Recent { file_line, mv, before, passes, notes: Vec::new() });
        passes + 1
    }

    /// Adds a capture or a removal, and says how many turns that makes.
    fn take(&mut self, file_line: u64, point: Point) -> usize {
        match self.recent.last_mut().and_then(|last| Some((last.capturing(point)?, last))) {
            Some((longer, last)) => last.mv = longer,
            None => return self.push(file_line, Move::removal(point)),
        }
        0
    }

    /// Begins a variation. Sanmill writes one after all the removals that it glues to a move, so
    /// it replaces the latest of those in whose place its `first` step can be made.
    fn branch(&mut self, first: Option<Move>) -> Line {
        let fits = |recent: &Recent| {
            let turn = recent.before.map(merels::Turn::new);
            turn.zip(first).is_some_and(|(turn, mv)| turn.check(mv.first_step()).is_ok())
        };
        let last = self.recent.len().saturating_sub(1);
        self.noted = self.recent.iter().rposition(fits).unwrap_or(last);
        Line::new(self.recent.get(self.noted).and_then(|recent| recent.before))
    }

    fn settle(&mut self) {
        for Recent { file_line, mv, passes, notes, .. } in self.recent.drain(..) {
            self.settled.extend((0..passes).map(|_| (file_line, Token::UnwrittenPass)));
            self.settled.push((file_line, Token::Move(mv)));
            self.settled.extend(notes);
        }
    }

    fn into_tokens(mut self) -> Tokens {
        self.settle();
        self.settled
    }
}

/// Leaves no captures apart from their moves, and no pass missing before a move.
pub(super) fn part(tokens: &mut Tokens, start: &Position) -> Result<(), Error> {
    let (mut line, mut outer, mut turns) = (Line::new(Some(unlimited(start))), Vec::new(), 0);
    let mut rest = std::mem::take(tokens).into_iter();
    while let Some((file_line, token)) = rest.next() {
        match token {
            Token::Move(mv) => {
                turns += line.push(file_line, mv.first_step().to_move());
                for point in mv.captures().iter().filter(|_| mv.to().is_some()) {
                    turns += line.take(file_line, point);
                }
            }
            Token::Captures(points) => {
                for &point in points.iter().take(MAX_MOVES) {
                    turns += line.take(file_line, point);
                }
            }
            Token::Open => {
                let variation = line.branch(first_move(rest.as_slice()));
                line.notes().push((file_line, token));
                outer.push(std::mem::replace(&mut line, variation));
            }
            Token::Close => {
                leave(&mut line, &mut outer);
                line.notes().push((file_line, token));
            }
            // They cannot be held to turns that are unknown, and would hide the illegal move.
            Token::Number { .. } if outer.is_empty() && line.has_gone_wrong() => {}
            Token::Number { .. } | Token::Result(_) => {
                line.noted = line.recent.len().saturating_sub(1);
                line.notes().push((file_line, token));
            }
            _ => line.notes().push((file_line, token)),
        }
        if turns > MAX_MOVES {
            return Err(Error::at(file_line, Problem::TooManyMoves));
        }
    }
    while leave(&mut line, &mut outer) {}
    *tokens = line.into_tokens();
    Ok(())
}

/// Ends a variation, and says whether there was one.
fn leave(line: &mut Line, outer: &mut Vec<Line>) -> bool {
    let Some(parent) = outer.pop() else { return false };
    let variation = std::mem::replace(line, parent).into_tokens();
    line.notes().extend(variation);
    true
}

fn first_move(tokens: &[(u64, Token)]) -> Option<Move> {
    let is_play = |token: &&Token| !token.is_aside() && !matches!(token, Token::Number { .. });
    match tokens.iter().map(|(_, token)| token).find(is_play)? {
        Token::Move(mv) => Some(*mv),
        Token::Captures(points) => points.first().copied().map(Move::removal),
        _ => None,
    }
}
