//! What `different_mills`, `no_comeback` and `no_swing` remember, and the moves that they bar.

use core::fmt;

use crate::line::LINE_COUNT;
use crate::{
    Board, BySide, IllegalMove, Line, Lines, Point, PointSet, Position, Rules, Side, Symmetry,
};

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
        (0..).map(Line).zip(self.lines.bars).filter_map(|(line, piece)| Some((line, piece?)))
    }

    /// Under `no_comeback`, where the piece is that may not complete `line`, if there is one.
    #[inline]
    pub fn bar(&self, line: Line) -> Option<Point> {
        self.lines.bars[line.index()]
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
    pub fn set_bar(&mut self, line: Line, piece: Option<Point>) {
        self.lines.bars[line.index()] = piece;
    }

    /// Remembers a swing from one point to another, or with `None` forgets it.
    pub fn set_swing(&mut self, shift: Option<(Point, Point)>) {
        self.swing = shift.map_or(Swing::NONE, |(from, to)| Swing::new(from, to));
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
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct LineMemory {
    pub closed: Lines,
    /// For each line, where its barred piece stands. One is enough: the line must be completed
    /// again, which lifts the bar, before another piece can leave it.
    pub bars: [Option<Point>; LINE_COUNT],
}

impl LineMemory {
    /// This memory after its side, with `pieces` on the board, has placed or shifted.
    fn after_arrival(mut self, rules: Rules, pieces: PointSet, from: PointSet, to: Point) -> Self {
        let completed = rules.board.mills_at(pieces ^ from ^ to.into(), to);
        if rules.different_mills {
            self.closed.0 |= completed.0;
        }
        if rules.no_comeback {
            if let Some(from) = from.first() {
                self.bars = self.bars.map(|bar| if bar == Some(from) { Some(to) } else { bar });
                rules
                    .board
                    .mills_at(pieces, from)
                    .for_each(|line| self.bars[line.index()] = Some(to));
            }
            completed.for_each(|line| self.bars[line.index()] = None);
        }
        self
    }

    fn after_losing(mut self, captured: PointSet) -> Self {
        self.bars = self.bars.map(|bar| bar.filter(|&piece| !captured.contains(piece)));
        self
    }
}

impl Position {
    /// What `side` remembers.
    #[inline]
    pub fn memory(&self, side: Side) -> Memory {
        Memory { lines: self.lines[side], swing: self.force(side).swing }
    }

    /// The lines through `to` that the mover's `pieces` complete for the first time.
    #[inline(never)]
    pub(crate) fn new_mills(&self, pieces: PointSet, to: Point) -> Lines {
        Lines(self.board().mills_at(pieces, to).0 & !self.lines[self.side].closed.0)
    }

    /// Whether this shift completes a line that its piece is barred from.
    #[inline(never)]
    fn is_comeback(&self, from: Point, to: Point) -> bool {
        let mut completed = self.board().mills_at(self.us.pieces ^ [from, to].into(), to);
        completed.any(|line| self.lines[self.side].bars[line.index()] == Some(from))
    }

    /// Whether any shift could be barred to the side to move.
    #[inline(always)]
    pub(crate) fn may_have_bars(&self) -> bool {
        self.rules.no_comeback | (self.rules.no_swing & (self.us.swing != Swing::NONE))
    }

    /// Refuses a shift that `no_swing` or `no_comeback` bars.
    #[inline(always)]
    pub(crate) fn check_bars(&self, from: Point, to: Point) -> Result<(), IllegalMove> {
        let (board, pieces) = (self.rules.board, self.us.pieces ^ PointSet::from([from, to]));
        if !self.may_have_bars() || !board.has_mill_at(pieces, to) {
            return Ok(());
        }
        if self.us.swing == Swing::new(to, from) {
            return Err(IllegalMove::NoSwing { from, to });
        }
        if self.rules.no_comeback && self.detached().is_comeback(from, to) {
            return Err(IllegalMove::NoComeback { from, to });
        }
        Ok(())
    }

    /// Whether a placement (`from` is empty) or shift is barred.
    #[inline(always)]
    pub(crate) fn is_barred(&self, from: PointSet, to: PointSet) -> bool {
        self.may_have_bars()
            && from.first().is_some_and(|from| self.check_bars(from, to.only()).is_err())
    }

    /// What the mover remembers of this placement or shift under `no_swing`.
    #[inline(always)]
    pub(crate) fn swing_after(&self, from: PointSet, to: PointSet) -> Swing {
        let (board, pieces) = (self.rules.board, self.us.pieces);
        if self.rules.no_swing
            && board.has_mill_at(pieces ^ from ^ to, to.only())
            && let Some(origin) = from.first()
            && board.has_mill_at(pieces, origin)
        {
            return Swing::new(origin, to.only());
        }
        Swing::NONE
    }

    /// What both sides remember of lines after this move.
    #[inline(never)]
    pub(crate) fn lines_after(
        &self,
        from: PointSet,
        to: PointSet,
        captured: PointSet,
    ) -> BySide<LineMemory> {
        let mut both = self.lines;
        both[self.side] =
            both[self.side].after_arrival(self.rules, self.us.pieces, from, to.only());
        if !captured.is_empty() {
            both[!self.side] = both[!self.side].after_losing(captured);
        }
        both
    }
}
