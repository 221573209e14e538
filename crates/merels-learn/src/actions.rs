//! Steps as numbers.

use std::sync::LazyLock;

use merels::lanes::{LANES, LaneStep, LaneSteps, Words};
use merels::{Board, Move, Point, PointSet, Step, Symmetry, Turn};

use crate::Error;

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
    /// For each binary digit, the points whose places have it.
    digits: [u32; 5],
    /// The bit of each point, in reading order.
    cells: Vec<u32>,
    /// The step of each id, with a placement standing for a capture too.
    steps: Vec<Step>,
    /// The same for lanes, and last an empty one.
    lane_steps: Vec<LaneStep>,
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
        let mut places = [0; 25];
        (0..).zip(points).for_each(|(place, point)| places[point.index()] = place);
        let cells: Vec<u32> = points.iter().map(|&point| PointSet::from(point).bits()).collect();
        let shifts =
            points.iter().flat_map(|&from| points.iter().map(move |&to| Step::Shift(from, to)));
        let steps = points.iter().copied().map(Step::Place).chain(shifts).collect();
        let origins = [0].iter().chain(&cells);
        let lane_steps =
            origins.flat_map(|&from| cells.iter().map(move |&to| LaneStep { from, to }));
        let lane_steps = lane_steps.chain([LaneStep::default()]).collect();
        let digits = std::array::from_fn(|at| {
            (0..).zip(&cells).filter(|(place, _)| place >> at & 1 == 1).map(|(_, cell)| cell).sum()
        });
        Actions { board, points, places, digits, cells, steps, lane_steps }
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

    /// Indexing a mask or a policy by this gives that of the state which `symmetry` has turned.
    pub fn permutation(&self, symmetry: Symmetry) -> Vec<usize> {
        let before = |step: &Step| step.transformed(self.board, symmetry.inverse());
        self.steps.iter().map(|step| self.id_on_board(before(step))).collect()
    }

    /// The error of the first of `turns` whose action is illegal.
    pub(crate) fn check_each(
        &self,
        turns: impl Iterator<Item = Turn>,
        actions: &[i64],
    ) -> Result<(), Error> {
        turns.zip(actions).enumerate().try_for_each(|(game, (turn, &action))| {
            self.legal_step(&turn, action).map(drop).map_err(|error| error.in_game(game, false))
        })
    }

    /// The step of `action`, which is empty if there is no such id.
    #[inline(always)]
    pub(crate) fn lane_step(&self, action: i64) -> LaneStep {
        let last = self.lane_steps.len() - 1;
        self.lane_steps[action.cast_unsigned().min(last as u64) as usize]
    }

    /// The id of each step. It tests bits rather than look them up, which vectorises.
    #[inline(always)]
    pub(crate) fn ids_in_lanes(&self, steps: &LaneSteps) -> Words {
        let (digits, points, mut ids) = (self.digits, self.points.len() as u32, [0; LANES]);
        let place = |point: u32| {
            (0..digits.len()).fold(0, |place, at| place | u32::from(point & digits[at] != 0) << at)
        };
        for (lane, id) in ids.iter_mut().enumerate() {
            let LaneStep { from, to } = steps.get(lane);
            *id = points * (u32::from(from != 0) + place(from)) + place(to);
        }
        ids
    }

    #[inline]
    pub(crate) fn board(&self) -> Board {
        self.board
    }

    #[inline]
    pub(crate) fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// A copy, which the optimiser knows that no writing can change.
    #[inline(always)]
    pub(crate) fn cell_array<const POINTS: usize>(&self) -> [u32; POINTS] {
        std::array::from_fn(|place| self.cells[place])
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
