//! What a search says about a position: its best moves, with scores and lines.

use std::fmt;

use merels::Move;

/// How a position stands for the side to move. It prints as `+0.35`, `win in 5` or `loss in 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Evaluation {
    /// A judgement, in hundredths: 0 is level or drawn, and 100 expects 73% of the points.
    Estimate(i32),
    /// It can force a win in this many turns, counting both sides'.
    Win(u16),
    /// The opponent can force a win in this many turns.
    Loss(u16),
}

impl Evaluation {
    /// `estimate`, `win` or `loss`.
    pub const fn kind(self) -> &'static str {
        match self {
            Evaluation::Estimate(_) => "estimate",
            Evaluation::Win(_) => "win",
            Evaluation::Loss(_) => "loss",
        }
    }

    /// Its number: hundredths or turns, by its kind.
    pub const fn value(self) -> i32 {
        match self {
            Evaluation::Estimate(score) => score,
            Evaluation::Win(turns) | Evaluation::Loss(turns) => turns as i32,
        }
    }

    /// The share of the points that it expects, from 0 to 1, with a draw as half a win.
    pub fn expected_score(self) -> f64 {
        match self {
            Evaluation::Estimate(score) => 1.0 / (1.0 + libm::exp(-f64::from(score) / 100.0)),
            Evaluation::Win(_) => 1.0,
            Evaluation::Loss(_) => 0.0,
        }
    }
}

/// The same, as the other side sees it.
impl std::ops::Neg for Evaluation {
    type Output = Evaluation;

    fn neg(self) -> Evaluation {
        match self {
            Evaluation::Estimate(score) => Evaluation::Estimate(score.saturating_neg()),
            Evaluation::Win(turns) => Evaluation::Loss(turns),
            Evaluation::Loss(turns) => Evaluation::Win(turns),
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Evaluation::Estimate(score) => {
                let (sign, size) = (if score < 0 { '-' } else { '+' }, score.unsigned_abs());
                format!("{sign}{}.{:02}", size / 100, size % 100)
            }
            Evaluation::Win(turns) => format!("win in {turns}"),
            Evaluation::Loss(turns) => format!("loss in {turns}"),
        })
    }
}

/// A move, and what the search makes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub mv: Move,
    /// How the mover stands if it plays it.
    pub evaluation: Evaluation,
    /// The play that the search expects, beginning with the move.
    pub line: Vec<Move>,
}

/// The best moves of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Analysis {
    /// How many turns ahead it looked along the main lines.
    pub depth: u8,
    /// How many positions it visited.
    pub nodes: u64,
    /// The best move first. There are none if the game is over.
    pub hints: Vec<Hint>,
}

/// What an analysis is to report. A number converts to a request for that many moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub(crate) lines: usize,
    pub(crate) also: Option<Move>,
    among: Option<Vec<Move>>,
}

impl Request {
    /// The best `lines` moves, or the best one for 0.
    pub fn best(lines: usize) -> Request {
        Request { lines: lines.max(1), also: None, among: None }
    }

    /// Reports `mv` as well, however bad it is.
    pub fn also(self, mv: Move) -> Request {
        Request { also: Some(mv), ..self }
    }

    /// Considers only these moves.
    pub fn among(self, moves: impl IntoIterator<Item = Move>) -> Request {
        Request { among: Some(moves.into_iter().collect()), ..self }
    }

    pub(crate) fn allows(&self, mv: Move) -> bool {
        self.among.as_ref().is_none_or(|among| among.contains(&mv))
    }
}

impl From<usize> for Request {
    fn from(lines: usize) -> Request {
        Request::best(lines)
    }
}
