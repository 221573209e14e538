//! What `different_mills`, `no_comeback` and `no_swing` remember, and the moves that they bar.

use core::fmt;

use super::State;
use super::steps::Barred;
use crate::board::Edges;
use crate::{Board, BySide, Line, Lines, Point, PointSet, Rules, Side, Symmetry};

/// What one side remembers under `different_mills`, `no_comeback` and `no_swing`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    pub(crate) lines: LineMemory,
    pub(crate) swing: Swing,
}

impl Memory {
    /// Under `different_mills`, the lines that the side has closed, which pay no more.
    #[inline]
    pub fn closed_lines(&self) -> Lines {
        self.lines.closed
    }

    /// Under `no_comeback`, each line that a piece may not complete, with where that piece is.
    pub fn bars(&self) -> impl Iterator<Item = (Line, Point)> + use<> {
        let mut rest = *self;
        core::iter::from_fn(move || {
            let line = Line((core::num::NonZero::new(rest.lines.bars)?.trailing_zeros() / 5) as u8);
            let piece = rest.bar(line)?;
            rest.set_bar(line, None);
            Some((line, piece))
        })
    }

    /// Under `no_comeback`, where the piece is that may not complete `line`, if there is one.
    #[inline]
    pub fn bar(&self, line: Line) -> Option<Point> {
        Point::from_index(((self.lines.bars >> (5 * line.0)) as usize % 32).wrapping_sub(1))
    }

    /// Under `no_swing`, the side's last shift, if it went from one mill into another.
    #[inline]
    pub fn swing(&self) -> Option<(Point, Point)> {
        self.swing.shift()
    }

    /// Remembers `line` as closed.
    pub fn add_closed_line(&mut self, line: Line) {
        self.lines.closed.0 |= 1 << line.0;
    }

    /// Bars the piece on a point from completing `line`, or with `None` lifts the bar.
    #[inline]
    pub fn set_bar(&mut self, line: Line, piece: Option<Point>) {
        let (shift, code) = (5 * line.0, piece.map_or(0, |point| point as u128 + 1));
        self.lines.bars = self.lines.bars & !(31 << shift) | code << shift;
    }

    /// Remembers a swing from one point to another, or with `None` forgets it.
    pub fn set_swing(&mut self, shift: Option<(Point, Point)>) {
        self.swing = shift.map_or(Swing::NONE, |(from, to)| Swing::new(from, to));
    }

    /// How many of `mills` have not been closed before.
    pub(crate) fn count_new(self, mills: Lines) -> u8 {
        (mills.0 & !self.lines.closed.0).count_ones() as u8
    }

    /// The shifts of `pieces` that would swing straight back, or complete a line that is barred.
    pub(super) fn barred(self, board: Board, pieces: PointSet, empty: PointSet) -> Barred {
        let closes = |&(from, to): &_| board.has_mill_at(pieces ^ [from, to].into(), to);
        let swing_back = self.swing().map(|(from, to)| (to, from)).filter(closes);
        let comebacks = self.bars().filter_map(|(line, piece)| {
            let gap = line.to_set() - (pieces - piece.into());
            (gap.len() == 1).then(|| (piece, gap.only()))
        });
        let mut barred = Barred::default();
        for (from, to) in comebacks.chain(swing_back).filter(|&(_, to)| empty.contains(to)) {
            let Some(place) = pieces.iter().position(|piece| piece == from) else { continue };
            barred.slides.0 |= Edges::between(from, to).0;
            barred.flights.get_mut(place).into_iter().for_each(|barred| barred.insert(to));
        }
        barred
    }

    /// Remembers the lines that a placement or shift among `pieces` leaves and completes.
    fn follow_move(&mut self, rules: Rules, pieces: PointSet, from: PointSet, to: Point) {
        let completed = rules.board().mills_at(pieces ^ from ^ to.into(), to);
        if rules.different_mills() {
            self.lines.closed.0 |= completed.0;
        }
        if rules.no_comeback() {
            if let Some(from) = from.first() {
                self.move_bars(from, Some(to));
                rules.board().mills_at(pieces, from).for_each(|line| self.set_bar(line, Some(to)));
            }
            completed.for_each(|line| self.set_bar(line, None));
        }
    }

    /// Has the bars of the piece on `from` follow it, or with `None` go with it.
    fn move_bars(&mut self, from: Point, to: Option<Point>) {
        self.bars().filter(|bar| bar.1 == from).for_each(|(line, _)| self.set_bar(line, to));
    }

    pub(crate) fn transformed(&self, board: Board, symmetry: Symmetry) -> Memory {
        let map = |point: Point| point.transformed(board, symmetry);
        let mut memory = Memory::default();
        for line in self.closed_lines() {
            memory.add_closed_line(line.transformed(board, symmetry));
        }
        for (line, piece) in self.bars() {
            memory.set_bar(line.transformed(board, symmetry), Some(map(piece)));
        }
        memory.set_swing(self.swing().map(|(from, to)| (map(from), map(to))));
        memory
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory")
            .field("closed_lines", &self.closed_lines())
            .field("swing", &self.swing())
            .finish()?;
        f.debug_map().entries(self.bars()).finish()
    }
}

/// A remembered shift as one number, which is zero if there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Swing(pub u16);

impl Swing {
    pub const NONE: Swing = Swing(0);

    #[inline]
    fn new(from: Point, to: Point) -> Swing {
        Swing(u16::from_le_bytes([from as u8 + 1, to as u8 + 1]))
    }

    #[inline]
    fn shift(self) -> Option<(Point, Point)> {
        let point = |byte: u8| Point::from_index(usize::from(byte).wrapping_sub(1));
        let [from, to] = self.0.to_le_bytes();
        point(from).zip(point(to))
    }
}

/// One side's closed lines and comeback bars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub(crate) struct LineMemory {
    pub closed: Lines,
    /// Five bits for each line: where its barred piece stands, from 1. One piece is enough, since
    /// the line must be completed again, which lifts the bar, before another can leave it.
    pub bars: u128,
}

impl State {
    #[inline(always)]
    pub fn memory(&self, side: Side) -> Memory {
        Memory { lines: { self.lines }[side], swing: self.player(side).swing }
    }

    /// Whether any shift could be barred to the side to move.
    #[inline]
    pub fn may_have_bars(&self, rules: Rules) -> bool {
        rules.no_comeback() | (rules.no_swing() & (self.us.swing != Swing::NONE))
    }

    /// Has the mover remember the placement or shift that it is about to make.
    #[inline(always)]
    pub(super) fn remember_move(&mut self, rules: Rules, from: PointSet, to: PointSet) {
        let (board, pieces) = (rules.board(), self.us.pieces);
        self.us.swing = Swing::NONE;
        if rules.no_swing()
            && board.has_mill_at(pieces ^ from ^ to, to.only())
            && let Some(origin) = from.first()
            && board.has_mill_at(pieces, origin)
        {
            self.us.swing = Swing::new(origin, to.only());
        }
        if rules.remembers_lines() {
            let mut memory = self.memory(self.side);
            memory.follow_move(rules, pieces, from, to.only());
            self.set_lines(self.side, memory);
        }
    }

    /// Lifts the bars of a piece that is being taken from the side that is not to move.
    #[inline(always)]
    pub(super) fn forget_piece(&mut self, rules: Rules, piece: PointSet) {
        if rules.no_comeback() {
            let mut memory = self.memory(!self.side);
            memory.move_bars(piece.only(), None);
            self.set_lines(!self.side, memory);
        }
    }

    #[inline(always)]
    fn set_lines(&mut self, side: Side, Memory { lines, .. }: Memory) {
        self.lines = BySide::from_fn(|it| if it == side { lines } else { self.lines[it] });
    }
}
