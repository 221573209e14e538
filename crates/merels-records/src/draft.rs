//! Mending the ways in which real records are untidy.

use merels::text::Excerpt;
use merels::{
    Game, GameResult, IllegalMove, Move, Position, Reason, RemovalCause, RuleOption, Rules,
};

use crate::check::{BadMove, Fault, replay};
use crate::dialects::playok;
use crate::{Error, Node, Problem, Record, Warning, passes};

/// One game of a file, with all its moves checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// All that the file says about it.
    pub record: Record,
    /// Its main line, as [`Record::to_game`] gives it.
    pub game: Game,
    /// The line on which it begins, from 1.
    pub line: u64,
    /// What was untidy.
    pub warnings: Vec<Warning>,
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
