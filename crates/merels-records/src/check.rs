//! Playing a record's moves, and mending the ways in which real records are untidy.

use merels::text::Excerpt;
use merels::{
    Game, GameResult, IllegalMove, Move, Position, Reason, RemovalCause, RuleOption, Rules, Side,
};

use crate::dialects::playok;
use crate::{
    Entry, Error, MAX_DEPTH, MAX_MOVES, MAX_NOTES, Node, Problem, Record, Variation, Warning,
    passes, pgn,
};

/// Why a record does not play.
pub(crate) enum Fault {
    Move(Box<BadMove>),
    Other(Problem),
}

pub(crate) struct BadMove {
    /// Its place among all the record's moves, in the order of the text.
    index: usize,
    /// How many moves lead up to it.
    turns: usize,
    position: Position,
    mv: Move,
    reason: IllegalMove,
    /// The draw that ended the game before it, if one did.
    after_draw: Option<Reason>,
    /// The way to it through the variations, if it is the last move of its own.
    ends_line: Option<Vec<(usize, usize)>>,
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
                let number = pgn::move_number(bad.turns, is_black);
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
        pgn::check_ordinary_tag(tag, record.result).map_err(Fault::Other)?;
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

/// A record as a file gave it, before any move has been judged.
pub(crate) struct Draft {
    pub record: Record,
    pub line: u64,
    /// The line of each move in the order of the text. If it is empty, all are on `line`.
    pub move_lines: Vec<u64>,
    pub is_playok: bool,
    /// Whether the text stops where more was to be expected.
    pub is_cut: bool,
    /// Whether passes that are due after its last move are to be made.
    pub omits_last_passes: bool,
    /// A setting by which the sides thin a full board in the other order than under our rules.
    pub misordered: Option<String>,
    pub warnings: Vec<Warning>,
}

/// Bounds the work of mending, since each mend plays the record again.
const MOST_MENDS: usize = 20;

impl Draft {
    /// A record that says all that it means.
    pub fn new(record: Record, line: u64) -> Draft {
        Draft {
            record,
            line,
            move_lines: Vec::new(),
            is_playok: false,
            is_cut: false,
            omits_last_passes: false,
            misordered: None,
            warnings: Vec::new(),
        }
    }

    pub fn into_entry(mut self) -> Result<Entry, Error> {
        let mut mends = 0..MOST_MENDS;
        let mut game = loop {
            match replay(&self.record) {
                Ok(game) if !self.make_last_passes(&game) => break game,
                Ok(_) => {}
                Err(Fault::Move(bad)) if mends.next().is_some() && self.mend(&bad) => {}
                Err(fault) => return Err(self.locate(fault)),
            }
        };
        if self.is_cut {
            self.mark_as_cut(&mut game);
        }
        let (declared, board) = (self.record.result, game.result());
        if declared != board && ![declared, board].contains(&GameResult::Unfinished) {
            self.warnings.push(Warning::ResultDiffers { declared, board });
        }
        Ok(Entry { record: self.record, game, line: self.line, warnings: self.warnings })
    }

    /// Says whether it has added any.
    fn make_last_passes(&mut self, game: &Game) -> bool {
        let is_wanted = std::mem::take(&mut self.omits_last_passes);
        let passes = if is_wanted { passes::due_after(game) } else { 0 };
        self.record.main_line.moves.extend((0..passes).map(|_| Node::from(Move::PASS)));
        passes > 0
    }

    /// Withdraws the result, which the moves that are lost may have led to. A game that has ended
    /// on the board is whole, unless it is a draw that another program may have played past.
    fn mark_as_cut(&mut self, game: &mut Game) {
        game.reopen();
        let declared = self.record.result;
        if game.result().winner().is_some() || game.is_over() && game.result() == declared {
            return;
        }
        if declared != GameResult::Unfinished {
            let ending = self.record.ending.map(|reason| format!(" by {reason}"));
            let note = format!(
                "Cut off. The result was given as {declared}{}.",
                ending.unwrap_or_default()
            );
            self.record.main_line.comments_after.push(note);
        }
        (self.record.result, self.record.ending) = (GameResult::Unfinished, None);
        self.warnings.insert(0, Warning::CutOff);
    }

    fn locate(&self, fault: Fault) -> Error {
        let Fault::Move(bad) = &fault else {
            return Error::at(self.line, fault.into_problem(None));
        };
        let line = self.move_lines.get(bad.index).copied().unwrap_or(self.line);
        let is_thinning = bad.position.removal_due() == Some(RemovalCause::BoardFull);
        if let Some(setting) = self.misordered.clone().filter(|_| is_thinning) {
            return Error::at(line, Problem::UnsupportedSetting(setting));
        }
        let written = playok::write_move(bad.mv).filter(|_| self.is_playok).map(Excerpt::of);
        Error::at(line, fault.into_problem(written))
    }

    fn mend(&mut self, bad: &BadMove) -> bool {
        match (bad.reason, &bad.ends_line) {
            (IllegalMove::GameOver, _) => self.lift_limit(bad).is_some(),
            (
                IllegalMove::CaptureRequired
                | IllegalMove::SecondCaptureRequired
                | IllegalMove::InterventionCaptures,
                Some(path),
            ) => {
                self.drop_last_move(path, bad.index);
                true
            }
            _ => false,
        }
    }

    fn lift_limit(&mut self, bad: &BadMove) -> Option<()> {
        let rules = self.record.start.rules();
        let without = |option| rules.to_builder().set(option, "0").ok()?.build().ok();
        let under = |rules: Rules, position: &Position| position.to_setup().to_position(rules).ok();
        let option = match bad.after_draw? {
            Reason::Repetition => RuleOption::Repetition,
            Reason::QuietLimit
                if under(without(RuleOption::EndgameLimit)?, &bad.position)?.is_over() =>
            {
                RuleOption::QuietLimit
            }
            Reason::QuietLimit => RuleOption::EndgameLimit,
            _ => return None,
        };
        self.record.start = under(without(option)?, &self.record.start)?;
        self.warnings.push(Warning::PlayedPastDraw(option));
        Some(())
    }

    fn drop_last_move(&mut self, path: &[(usize, usize)], index: usize) {
        let line = path.iter().fold(&mut self.record.main_line, |line, &(offset, number)| {
            &mut line.moves[offset].variations[number]
        });
        if let Some(node) = line.moves.pop() {
            let marks = node.marks.iter().map(|mark| format!("{} ${mark}", node.mv));
            line.comments_after.splice(..0, marks.chain(node.comments));
            self.warnings.push(Warning::MissingCapture(Excerpt::of(node.mv)));
        }
        if index < self.move_lines.len() {
            self.move_lines.remove(index);
        }
    }
}
