//! The text of a position: rows, side to move, hands, quiet counter, memory and forced turns.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::kernel::State;
use crate::syntax::{Excerpt, find_name, is_cross, is_space};
use crate::{
    Board, Error, ForcedTurn, Move, Point, Position, Rules, Setup, Side, SyntaxError, Turn,
};

fn rows(board: Board) -> impl Iterator<Item = &'static [Point]> {
    board.reading_order().chunk_by(|a, b| a.coordinates().1 == b.coordinates().1)
}

fn letter(side: Side) -> char {
    match side {
        Side::White => 'w',
        Side::Black => 'b',
    }
}

/// What stands for `point` in rows and diagrams.
fn sign(state: &State, point: Point) -> char {
    match Side::BOTH.into_iter().find(|&side| state.player(side).pieces.contains(point)) {
        Some(side) => letter(side).to_ascii_uppercase(),
        None if state.marks.contains(point) => 'x',
        None => '.',
    }
}

fn side_of(c: char) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| letter(side) == c.to_ascii_lowercase())
}

fn parse_side(text: &str) -> Option<Side> {
    side_of(text.parse().ok()?)
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

/// Reads the next field with `parse`, or says that it should have been `expected`.
fn field<'a, T>(
    fields: &mut impl Iterator<Item = &'a str>,
    expected: &'static str,
    parse: impl FnOnce(&'a str) -> Option<T>,
) -> Result<T, SyntaxError> {
    let text = fields.next().ok_or(SyntaxError::Missing(expected))?;
    parse(text).ok_or_else(|| SyntaxError::Unexpected { expected, text: Excerpt::of(text) })
}

impl Setup {
    /// Reads the text of a position on `board`, without judging it.
    ///
    /// # Errors
    /// The first field that cannot be read.
    pub fn parse(board: Board, text: &str) -> Result<Setup, SyntaxError> {
        let fields = &mut text.split(is_space).filter(|field| !field.is_empty());
        let mut setup = Setup::empty();
        setup.read_rows(board, field(fields, "the rows of the board", Some)?)?;
        setup.side_to_move = field(fields, "the side to move, w or b", parse_side)?;
        setup.hands.white = field(fields, "the number of pieces in White's hand", number)?;
        setup.hands.black = field(fields, "the number of pieces in Black's hand", number)?;
        setup.quiet_turns = field(fields, "the number of quiet turns, up to 65535", number)?;
        for item in fields.next().into_iter().flat_map(|memory| memory.split(',')) {
            setup.remember(item).ok_or_else(|| SyntaxError::Unexpected {
                expected: "one memory, as in w:closed:a7-d7-g7, w:bar:a7-d7-g7:g4 or w:swing:d7-d6, \
                    or the next forced turn, as in w:pass or b:remove:third_line",
                text: Excerpt::of(item),
            })?;
        }
        let expected = "the end of the position";
        fields.next().map_or(Ok(setup), |extra| {
            Err(SyntaxError::Unexpected { expected, text: Excerpt::of(extra) })
        })
    }

    fn read_rows(&mut self, board: Board, text: &str) -> Result<(), SyntaxError> {
        let (expected, found) = (rows(board).count(), text.split('/').count());
        if found != expected {
            return Err(SyntaxError::Rows { board, expected: expected as u8, found });
        }
        for (points, text) in rows(board).zip(text.split('/')) {
            self.read_row(points, text).ok_or_else(|| SyntaxError::Row {
                board,
                rank: 7 - points[0].coordinates().1,
                points: points.len() as u8,
                text: Excerpt::of(text),
            })?;
        }
        Ok(())
    }

    fn read_row(&mut self, points: &[Point], text: &str) -> Option<()> {
        // Autocorrection turns three dots into an ellipsis.
        let mut signs = text.chars().flat_map(|c| match c {
            '…' => core::iter::repeat_n('.', 3),
            _ => core::iter::repeat_n(c, 1),
        });
        for &point in points {
            match signs.next()? {
                '.' => {}
                sign if is_cross(sign) => self.marks.insert(point),
                sign => self.pieces[side_of(sign)?].insert(point),
            }
        }
        signs.next().is_none().then_some(())
    }

    /// Reads one item of the sixth field. One that would overwrite another is refused, as is a
    /// forced turn out of its order.
    fn remember(&mut self, item: &str) -> Option<()> {
        let mut parts = item.split(':');
        let side = parse_side(parts.next()?)?;
        let memory = &mut self.memory[side];
        let kinds = &["closed", "bar", "swing", "pass", "remove"];
        match find_name("memory", kinds, parts.next()?).ok()? {
            0 => memory.add_closed_line(parts.next()?.parse().ok()?),
            1 => {
                let line = parts.next()?.parse().ok()?;
                memory.bar(line).is_none().then_some(())?;
                memory.set_bar(line, Some(parts.next()?.parse().ok()?));
            }
            2 => {
                let shift: Move = parts.next()?.parse().ok()?;
                (!shift.is_capture() && memory.swing().is_none()).then_some(())?;
                memory.set_swing(Some((shift.from()?, shift.to()?)));
            }
            3 => self.force(side, ForcedTurn::Pass)?,
            _ => self.force(side, ForcedTurn::Removal(parts.next()?.parse().ok()?))?,
        }
        parts.next().is_none().then_some(())
    }

    fn force(&mut self, side: Side, turn: ForcedTurn) -> Option<()> {
        let is_its_turn = (side == self.side_to_move) == self.forced_turns.len().is_multiple_of(2);
        self.forced_turns = self.forced_turns.then(turn).filter(|_| is_its_turn)?;
        Some(())
    }
}

impl Position {
    /// Reads and validates the text of a position, which does not name its rules.
    ///
    /// # Errors
    /// If the text cannot be read, or is no position under `rules`.
    pub fn parse(rules: Rules, text: &str) -> Result<Position, Error> {
        Ok(Setup::parse(rules.board(), text)?.to_position(rules)?)
    }

    /// Draws the pieces as `W` and `B`, and marks as `x`.
    pub fn diagram(&self) -> impl fmt::Display {
        Turn::new(*self).diagram()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in rows(self.board()).enumerate() {
            if index > 0 {
                f.write_char('/')?;
            }
            row.iter().try_for_each(|&point| f.write_char(sign(&self.state, point)))?;
        }
        let [white, black] = Side::BOTH.map(|side| self.hand(side));
        write!(f, " {} {white} {black} {}", letter(self.side_to_move()), self.quiet_turns())?;
        let mut joint = ' ';
        let mut item_of = |side, text: fmt::Arguments<'_>| {
            write!(f, "{}{}:{text}", core::mem::replace(&mut joint, ','), letter(side))
        };
        for side in Side::BOTH {
            let memory = self.memory(side);
            let mut item = |text: fmt::Arguments<'_>| item_of(side, text);
            memory.closed_lines().try_for_each(|line| item(format_args!("closed:{line}")))?;
            memory.bars().try_for_each(|(line, piece)| item(format_args!("bar:{line}:{piece}")))?;
            if let Some((from, to)) = memory.swing() {
                item(format_args!("swing:{from}-{to}"))?;
            }
        }
        let sides = [self.side_to_move(), !self.side_to_move()].into_iter().cycle();
        sides
            .zip(self.state.forced)
            .try_for_each(|(side, turn)| item_of(side, format_args!("{turn}")))
    }
}

impl Turn {
    /// Draws the pieces as `W` and `B`, and marks as `x`, after the steps made so far.
    pub fn diagram(&self) -> impl fmt::Display + use<> {
        let state = self.state();
        self.position().board().diagram(move |point| sign(&state, point))
    }
}
