//! Steps as numbers.

use std::sync::LazyLock;

use merels::{Board, Move, Point, PointSet, Step, Symmetry, Turn};

use crate::Error;
use crate::element::Bits;

/// The action ids of one board.
///
/// With its `n` points numbered in reading order, id `p` places on or captures at point `p`, and
/// id `n + n * from + to` shifts. On the 24-point boards these are OpenSpiel's 600 ids. A removal
/// has the id of a capture. A pass has none, since forced passes are made for the players.
#[derive(Debug)]
pub struct Actions {
    board: Board,
    points: &'static [Point],
    /// Each point's place in reading order.
    places: [u8; 25],
    /// For each byte of a set, its points as bits in reading order.
    reordered: [[u32; 256]; 4],
    /// The step of each id, with a placement standing for a capture too.
    steps: Vec<Step>,
}

static BY_BOARD: LazyLock<Vec<Actions>> =
    LazyLock::new(|| Board::ALL.iter().copied().map(Actions::new).collect());

impl Actions {
    /// The ids of `board`.
    #[inline]
    pub fn of(board: Board) -> &'static Actions {
        &BY_BOARD[board as usize]
    }

    fn new(board: Board) -> Actions {
        let points = board.reading_order();
        let (mut places, mut reordered) = ([0; 25], [[0; 256]; 4]);
        for (place, point) in (0..).zip(points) {
            places[point.index()] = place;
            for (byte, bits) in reordered[point.index() / 8].iter_mut().enumerate() {
                *bits |= (byte as u32 >> (point.index() % 8) & 1) << place;
            }
        }
        let shifts =
            points.iter().flat_map(|&from| points.iter().map(move |&to| Step::Shift(from, to)));
        let steps = points.iter().copied().map(Step::Place).chain(shifts).collect();
        Actions { board, points, places, reordered, steps }
    }

    /// How many ids there are: 600, or 272 on `six` and 90 on `three`.
    #[inline]
    pub fn count(&self) -> usize {
        self.steps.len()
    }

    /// The id of `step`, if it is no pass and all its points are on the board.
    pub fn id(&self, step: Step) -> Option<usize> {
        let id = self.id_on_board(step);
        let wanted = if let Step::Capture(point) = step { Step::Place(point) } else { step };
        (self.steps[id] == wanted).then_some(id)
    }

    /// The step that `action` means in `turn`, legal or not.
    ///
    /// # Errors
    /// If the board has no such id.
    #[inline(always)]
    pub fn step(&self, turn: &Turn, action: i64) -> Result<Step, Error> {
        match usize::try_from(action).ok().and_then(|id| self.steps.get(id)) {
            Some(&Step::Place(point)) if turn.awaits_capture() => Ok(Step::Capture(point)),
            Some(&step) => Ok(step),
            None => Err(Error::UnknownAction { action, count: self.count() }),
        }
    }

    /// The step that `action` means in `turn`, if it is legal there.
    #[inline(always)]
    pub(crate) fn legal_step(&self, turn: &Turn, action: i64) -> Result<Step, Error> {
        let step = self.step(turn, action)?;
        turn.check(step).map_err(|reason| Error::IllegalAction { action, step, reason })?;
        Ok(step)
    }

    /// Makes the step that `action` means, and returns the whole move if that completes it. Any
    /// passes that are then forced are made too.
    ///
    /// # Errors
    /// If the board has no such id, or its step is illegal.
    #[inline]
    pub fn apply(&self, turn: &mut Turn, action: i64) -> Result<Option<Move>, Error> {
        let step = self.step(turn, action)?;
        let played =
            turn.play(step).map_err(|reason| Error::IllegalAction { action, step, reason });
        played.inspect(|_| turn.make_forced_passes())
    }

    /// The ids that are legal in `turn`, from the lowest.
    pub fn legal(&self, turn: &Turn) -> Vec<usize> {
        let mut ids = Vec::with_capacity(64);
        let steps = turn.legal_steps().filter(|&step| step != Step::Pass);
        steps.for_each(|step| ids.push(self.id_on_board(step)));
        ids.sort_unstable();
        ids
    }

    /// Sets each element of `mask` to whether its id is legal in `turn`.
    ///
    /// # Errors
    /// If `mask` has the wrong length.
    #[inline]
    pub fn write_mask(&self, turn: &Turn, mask: &mut [bool]) -> Result<(), Error> {
        Error::check_length("the mask", self.count(), mask.len())?;
        mask.fill(false);
        self.mark_legal(turn, mask);
        Ok(())
    }

    /// Indexing a mask or a policy by this gives that of the state which `symmetry` has turned.
    pub fn permutation(&self, symmetry: Symmetry) -> Vec<usize> {
        let before = |step: &Step| step.transformed(self.board, symmetry.inverse());
        self.steps.iter().map(|step| self.id_on_board(before(step))).collect()
    }

    #[inline(always)]
    pub(crate) fn mark_legal(&self, turn: &Turn, cleared_mask: &mut [bool]) {
        let count = turn.position().board().points().len();
        let row = |from| count * (1 + self.place(from));
        let steps = turn.step_sets();
        self.write_set(steps.placements | steps.captures, &mut cleared_mask[..count]);
        for (from, to) in steps.slides() {
            cleared_mask[row(from) + self.place(to)] = true;
        }
        for (from, to) in steps.flights() {
            self.write_set(to, &mut cleared_mask[row(from)..][..count]);
        }
    }

    /// Writes for each point, in reading order, whether `set` has it.
    #[inline(always)]
    pub(crate) fn write_set<T: Bits>(&self, set: PointSet, out: &mut [T]) {
        let bytes = set.bits().to_le_bytes().into_iter().zip(&self.reordered);
        let bits = bytes.fold(0, |bits, (byte, table)| bits | table[usize::from(byte)]);
        let eight = |index: usize| &T::BITS[(bits >> (8 * index) & 0xff) as usize];
        match out.as_chunks_mut() {
            ([a, b, c], _) => [*a, *b, *c] = [*eight(0), *eight(1), *eight(2)],
            _ => out.iter_mut().enumerate().for_each(|(at, bit)| *bit = eight(at / 8)[at % 8]),
        }
    }

    #[inline]
    pub(crate) fn id_on_board(&self, step: Step) -> usize {
        match step {
            Step::Place(point) | Step::Capture(point) => self.place(point),
            Step::Shift(from, to) => self.points.len() * (1 + self.place(from)) + self.place(to),
            // It has no id, so this is one that stands for another step.
            Step::Pass => 0,
        }
    }

    #[inline]
    pub(crate) fn place(&self, point: Point) -> usize {
        self.places[point.index()].into()
    }
}
