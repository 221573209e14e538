//! `merels.Position`

use merels::{ForcedTurn, Phase, Point, PointSet, RemovalCause, Side};
use pyo3::inspect::PyStaticExpr;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTypeInfo, type_hint_union};

use crate::board::{Board, Symmetry};
use crate::convert::{Line, Named, OrText, Points, Reduced, Tuple, class, line_names, text_of};
use crate::error::{Raised, Result};
use crate::interrupt::{Interrupts, interruptible};
use crate::moves::{self, Moves};
use crate::outcome::Outcome;
use crate::rules::Rules;

/// The state of a game between two turns, with its rules. It is immutable and hashable.
#[pyclass(module = "merels", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub merels::Position);

/// An argument that is a position, or text that is read once its rules are known.
pub enum Start {
    Position(merels::Position),
    Text(String),
}

impl FromPyObject<'_, '_> for Start {
    type Error = PyErr;
    const INPUT_TYPE: PyStaticExpr = type_hint_union!(Position::TYPE_HINT, String::INPUT_TYPE);

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Start> {
        Ok(match object.cast::<Position>() {
            Ok(native) => Start::Position(native.get().0),
            Err(_) => Start::Text(text_of(&object, "Position")?.to_owned()),
        })
    }
}

/// The first position that the arguments `rules`, `position` and `first` describe.
pub fn start(
    rules: Option<OrText<merels::Rules>>,
    position: Option<Start>,
    first: Option<Named<merels::Side>>,
) -> Result<merels::Position> {
    let (rules, first) = (rules.map(|rules| rules.0), first.map(|first| first.0));
    let start = match position {
        None => merels::Position::with_first(
            rules.unwrap_or_default(),
            first.unwrap_or(merels::Side::White),
        ),
        Some(Start::Position(position)) => position,
        Some(Start::Text(text)) => merels_api::read_position(rules.unwrap_or_default(), &text)?,
    };
    if let Some(rules) = rules.filter(|&rules| rules != start.rules()) {
        let message = format!("the position is under the rules {}, not {rules}", start.rules());
        return Err(Raised::new("SetupError", "other_rules", message));
    }
    if let Some(first) = first.filter(|&first| first != start.side_to_move()) {
        return Err(Raised::new(
            "SetupError",
            "out_of_turn",
            format!("{first} is not to move in the position"),
        ));
    }
    Ok(start)
}

fn collect_points(points: &Bound<'_, PyAny>) -> PyResult<PointSet> {
    points.try_iter()?.map(|point| Ok(point?.extract::<Named<Point>>()?.0)).collect()
}

/// Perft in pieces that are small enough to look for Ctrl-C between them.
fn perft(position: &merels::Position, depth: u8, interrupts: &mut Interrupts) -> PyResult<u64> {
    if depth <= 3 || depth == 4 && position.legal_moves().len() < 60 {
        return interrupts.check().map(|()| position.perft(depth));
    }
    position
        .legal_moves()
        .flat_map(|mv| position.after(mv))
        .map(|next| perft(&next, depth - 1, interrupts))
        .sum()
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (rules = None, position = None, *, first = None))]
    fn new(
        rules: Option<OrText<merels::Rules>>,
        position: Option<Start>,
        first: Option<Named<Side>>,
    ) -> Result<Position> {
        start(rules, position, first).map(Position)
    }

    /// A position from each side's points and hand.
    #[staticmethod]
    #[pyo3(signature = (rules = None, *, white: "Iterable[Point]", black: "Iterable[Point]", white_hand = 0, black_hand = 0, side_to_move = None, quiet_turns = 0, marks: "Iterable[Point] | None" = None))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn from_pieces(
        rules: Option<OrText<merels::Rules>>,
        white: &Bound<'_, PyAny>,
        black: &Bound<'_, PyAny>,
        white_hand: u8,
        black_hand: u8,
        side_to_move: Option<Named<Side>>,
        quiet_turns: u16,
        marks: Option<&Bound<'_, PyAny>>,
    ) -> Result<Position> {
        let mut setup = merels::Setup::empty();
        (setup.pieces.white, setup.pieces.black) = (collect_points(white)?, collect_points(black)?);
        (setup.hands.white, setup.hands.black) = (white_hand, black_hand);
        setup.side_to_move = side_to_move.map_or(Side::White, |side| side.0);
        setup.quiet_turns = quiet_turns;
        setup.marks = marks.map(collect_points).transpose()?.unwrap_or_default();
        Ok(Position(setup.to_position(rules.map(|rules| rules.0).unwrap_or_default())?))
    }

    /// Reads what `to_bytes` wrote under these rules.
    #[staticmethod]
    #[pyo3(signature = (rules, data: "bytes | bytearray"))]
    fn from_bytes(
        rules: OrText<merels::Rules>,
        data: std::borrow::Cow<'_, [u8]>,
    ) -> Result<Position> {
        Ok(Position(merels::Position::from_bytes(rules.0, &data)?))
    }

    /// A compact, versioned form, of one length for all positions of a rule set.
    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes().to_vec()
    }

    /// Sanmill's FEN, which the constructor reads too.
    fn to_fen(&self) -> Result<String> {
        Ok(merels_records::fen::write(&self.0)?)
    }

    /// Its rules.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// Its board.
    #[getter]
    fn board(&self) -> Board {
        Board(self.0.board())
    }

    /// "white" or "black".
    #[getter]
    fn side_to_move(&self) -> Named<Side> {
        Named(self.0.side_to_move())
    }

    /// How many turns in a row have neither placed nor captured.
    #[getter]
    fn quiet_turns(&self) -> u16 {
        self.0.quiet_turns()
    }

    /// How many more quiet turns would draw the game, if a limit is in force.
    #[getter]
    fn turns_until_draw(&self) -> Option<u16> {
        self.0.turns_until_draw()
    }

    /// A 64-bit hash of what the repetition rule compares, the same on every platform.
    #[getter]
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// How the game has ended here, if it has. Repetition takes a `Game`.
    #[getter]
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome)
    }

    /// Whether the game has ended here.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The marked points, where nothing may go until placing ends.
    #[getter]
    fn marks(&self) -> Points {
        Points(self.0.marks())
    }

    /// Whether the one legal move is a pass.
    #[getter]
    fn must_pass(&self) -> bool {
        self.0.must_pass()
    }

    /// Why the legal moves are removals, if they are.
    #[getter]
    fn removal_due(&self) -> Option<Named<RemovalCause>> {
        self.0.removal_due().map(Named)
    }

    /// The pieces that the side to move may remove, which can be its own.
    #[getter]
    fn removable(&self) -> Points {
        Points(self.0.removable())
    }

    /// The forced turns from this one on, for each side in turn: why it removes a piece, or None
    /// if it passes.
    #[getter]
    fn forced_turns(&self) -> Tuple<Option<Named<RemovalCause>>> {
        let cause = |turn| match turn {
            ForcedTurn::Removal(cause) => Some(Named(cause)),
            ForcedTurn::Pass => None,
        };
        Tuple(self.0.forced_turns().map(cause).collect())
    }

    /// The points where a side has pieces.
    fn pieces(&self, side: Named<Side>) -> Points {
        Points(self.0.pieces(side.0))
    }

    /// Whose piece stands on a point.
    fn piece_at(&self, point: Named<Point>) -> Option<Named<Side>> {
        self.0.piece_at(point.0).map(Named)
    }

    /// How many pieces a side has yet to place.
    fn hand(&self, side: Named<Side>) -> u8 {
        self.0.hand(side.0)
    }

    /// A side's pieces on the board and in hand together.
    fn total(&self, side: Named<Side>) -> u8 {
        self.0.total(side.0)
    }

    /// "placing", "moving" or "flying".
    fn phase(&self, side: Named<Side>) -> Named<Phase> {
        Named(self.0.phase(side.0))
    }

    /// The lines that a side has filled.
    fn mills(&self, side: Named<Side>) -> Vec<Line> {
        self.0.mills(side.0).map(line_names).collect()
    }

    /// The pieces of a side that stand in a mill.
    fn in_mill(&self, side: Named<Side>) -> Points {
        Points(self.0.in_mill(side.0))
    }

    /// The lines that have two pieces of a side, and whose third point is empty.
    fn two_in_a_row(&self, side: Named<Side>) -> Vec<Line> {
        self.0.two_in_a_row(side.0).map(line_names).collect()
    }

    /// The empty points where a side's next piece to arrive would capture, were it to move.
    fn threats(&self, side: Named<Side>) -> Points {
        Points(self.0.threats(side.0))
    }

    /// A side's shifts from one mill into another, were it to move, without their captures.
    fn double_mills(&self, py: Python<'_>, side: Named<Side>) -> PyResult<Moves> {
        moves::list(py, self.0.double_mills(side.0))
    }

    /// How many placements and shifts a side would have, were it to move.
    fn mobility(&self, side: Named<Side>) -> usize {
        self.0.mobility(side.0)
    }

    /// The pieces of a side that a mill could take now.
    fn unprotected(&self, side: Named<Side>) -> Points {
        Points(self.0.unprotected(side.0))
    }

    /// What a side remembers: its `closed_lines`, its `bars` by line, and its `swing`.
    #[pyo3(signature = (side) -> "dict[str, Any]")]
    fn memory<'py>(&self, py: Python<'py>, side: Named<Side>) -> PyResult<Bound<'py, PyDict>> {
        let (memory, bars, all) = (self.0.memory(side.0), PyDict::new(py), PyDict::new(py));
        memory
            .bars()
            .try_for_each(|(line, piece)| bars.set_item(line_names(line), piece.name()))?;
        all.set_item("closed_lines", memory.closed_lines().map(line_names).collect::<Vec<_>>())?;
        all.set_item("bars", bars)?;
        all.set_item("swing", memory.swing().map(|(from, to)| (from.name(), to.name())))?;
        Ok(all)
    }

    /// Where the mover's piece on a point may go.
    fn destinations(&self, point: Named<Point>) -> Points {
        Points(self.0.destinations(point.0))
    }

    /// The legal moves: none once the game is over.
    fn legal_moves(&self, py: Python<'_>) -> PyResult<Moves> {
        moves::list(py, self.0.legal_moves())
    }

    /// Whether a move is legal here.
    fn is_legal(&self, r#move: OrText<merels::Move>) -> bool {
        self.0.is_legal(r#move.0)
    }

    /// The position after a move. An illegal one raises `IllegalMoveError`, which says why.
    fn after(&self, r#move: OrText<merels::Move>) -> Result<Position> {
        Ok(Position(self.0.after(r#move.0)?))
    }

    /// This position, turned by one of its board's symmetries.
    fn transformed(&self, symmetry: &Symmetry) -> Result<Position> {
        Ok(Position(self.0.transformed(symmetry.on(self.0.board())?)))
    }

    /// The position that stands for all symmetric ones, and the symmetry that leads there.
    fn canonical(&self) -> (Position, Symmetry) {
        let (position, symmetry) = self.0.canonical();
        (Position(position), Symmetry(self.0.board(), symmetry))
    }

    /// How many sequences of `depth` moves can be played from here.
    fn perft(&self, py: Python<'_>, depth: u8) -> PyResult<u64> {
        interruptible(py, |interrupts| perft(&self.0, depth, interrupts))
    }

    /// The board in characters.
    fn diagram(&self) -> String {
        self.0.diagram().to_string()
    }

    /// The board as an SVG image.
    fn to_svg(&self) -> String {
        self.0.to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', '{}')", self.0.rules(), self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String, String)> {
        Ok((class::<Position>(py), (self.0.rules().to_string(), self.0.to_string())))
    }
}
