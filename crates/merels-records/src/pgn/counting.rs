//! What move numbers count. The ways differ only once there are passes and removals.

use merels::{Move, MoveKind, Side};

/// Sanmill glues this many captures and removals to a word, and then begins another.
const MOST_GLUED: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    /// Every turn, written or not, as we number them.
    Turns,
    /// The moves that are written, in pairs, whoever makes them.
    Moves,
    /// Words in pairs, as in Sanmill's main line.
    Words,
    /// Black's placements and shifts, as in Sanmill's variations.
    Rounds,
}

/// How far a line of play has got, by one way of counting.
#[derive(Clone, Copy)]
pub(super) struct Count {
    way: Way,
    /// The place of the next move: two for each number before its own, and one for White's move.
    place: usize,
    first_place: usize,
    /// The place of the latest number.
    numbered: Option<usize>,
    /// Who really moves next.
    mover: Side,
    /// How many more removals the last word has room for.
    room: usize,
}

impl Count {
    /// The count before a game's first move that is written, which is that of `mover` and stands in
    /// the `column` of a side.
    pub fn new(way: Way, mover: Side, column: Side) -> Count {
        let place = usize::from(column == Side::Black);
        Count { way, place, first_place: place, numbered: None, mover, room: 0 }
    }

    /// The counts that a variation from here may use.
    pub fn branched(self) -> impl Iterator<Item = Count> {
        let same = Count { numbered: None, ..self };
        let place = self.place / 2 * 2 + usize::from(self.mover == Side::Black);
        let rounds = Count { way: Way::Rounds, place, ..same };
        [same].into_iter().chain((self.way == Way::Words).then_some(rounds))
    }

    #[inline]
    pub fn add(&mut self, mv: Move, is_written: bool) {
        self.mover = !self.mover;
        self.place =
            if self.way == Way::Turns { self.place + 1 } else { self.place_after(mv, is_written) };
    }

    #[inline(never)]
    fn place_after(&mut self, mv: Move, is_written: bool) -> usize {
        match self.way {
            Way::Turns => self.place + 1,
            Way::Moves => self.place + usize::from(is_written),
            Way::Words if !is_written => self.place,
            Way::Words if mv.kind() == MoveKind::Removal && self.room > 0 => {
                self.room -= 1;
                self.place
            }
            Way::Words => {
                self.room = MOST_GLUED - mv.to().map_or(0, |_| mv.captures().len());
                self.place + 1
            }
            Way::Rounds => {
                let ends_round = self.mover == Side::White && mv.to().is_some();
                (self.place / 2 + usize::from(ends_round)) * 2
                    + usize::from(self.mover == Side::Black)
            }
        }
    }

    /// The number that is due, and the side in whose column it stands.
    pub fn expected(&self) -> (usize, Side) {
        (1 + self.place / 2, Side::BOTH[self.place % 2])
    }

    /// Takes in a number, and says whether it fits. It may stand before or after the unwritten
    /// `passes` that come next.
    #[inline(always)]
    pub fn accepts(&mut self, number: usize, is_marked_black: bool, passes: usize) -> bool {
        let mut ahead = *self;
        for _ in 0..=passes {
            let (expected, side) = ahead.expected();
            // Before Black's move a plain number can only repeat White's, as in `1. d2 1. d6`.
            let repeats = ahead.place == self.first_place
                || self.numbered.is_some_and(|place| place + 1 >= ahead.place);
            let suits_side = match side {
                Side::White => !is_marked_black,
                Side::Black => is_marked_black || repeats,
            };
            if number == expected && suits_side {
                self.numbered = Some(ahead.place);
                return true;
            }
            ahead.add(Move::PASS, false);
        }
        false
    }
}
