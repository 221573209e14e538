//! A game record as plain data.

use merels::{Game, GameResult, Move, Outcome, Position, Reason};

/// A game with its tags, comments, marks and variations.
///
/// Its fields can be edited freely. Writing it, or making a [`Game`] of it, checks it again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Names and values, in order. The tags that state the rules, the start, the result and the
    /// ending are not here, but in the fields below.
    pub tags: Vec<(String, String)>,
    /// The first position, which carries the rules and who starts.
    pub start: Position,
    /// The moves that were played.
    pub main_line: Variation,
    /// The result that the record declares, which the board need not show.
    pub result: GameResult,
    /// Why the game ended off the board, if it did and the record says why.
    pub ending: Option<Reason>,
}

/// A run of moves: the main line, or an alternative to a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// Comments before its first move.
    pub comments_before: Vec<String>,
    /// Its moves.
    pub moves: Vec<Node>,
    /// Comments after its closing bracket, or after the result.
    pub comments_after: Vec<String>,
}

/// One move, with what is said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The move.
    pub mv: Move,
    /// Its marks, as PGN numbers them: 1 `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?`, 6 `?!`, and so on.
    pub marks: Vec<u8>,
    /// The comments that follow it.
    pub comments: Vec<String>,
    /// What could have been played in its place.
    pub variations: Vec<Variation>,
}

impl From<Move> for Node {
    fn from(mv: Move) -> Node {
        Node { mv, marks: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}

impl FromIterator<Move> for Variation {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Variation {
        Variation { moves: moves.into_iter().map(Node::from).collect(), ..Variation::default() }
    }
}

impl Record {
    /// The record of `game` up to its present position, with no tags.
    pub fn from_game(game: &Game) -> Record {
        Record {
            tags: Vec::new(),
            start: *game.start(),
            main_line: game.moves().iter().copied().collect(),
            result: game.result(),
            ending: game.outcome().map(|outcome| outcome.reason).filter(|why| why.is_declared()),
        }
    }

    /// Makes this the record of `game`. All that is said about the moves with which both begin
    /// stays. So do the tags, but for a `Termination` or `PlyCount` that another game has outdated.
    pub fn follow(&mut self, game: &Game) {
        let Record { start, mut main_line, result, ending, .. } = Record::from_game(game);
        let has_same_moves = self.main_line.moves.iter().map(|node| &node.mv).eq(game.moves());
        self.tags.retain(|(name, _)| match name.to_ascii_lowercase().as_str() {
            "termination" => has_same_moves && (result, ending) == (self.result, self.ending),
            "plycount" => has_same_moves,
            _ => true,
        });
        let moves = &mut self.main_line.moves;
        let pairs = moves.iter().zip(&main_line.moves);
        moves.truncate(pairs.take_while(|(a, b)| self.start == start && a.mv == b.mv).count());
        moves.extend(main_line.moves.drain(moves.len()..));
        (self.start, self.result, self.ending) = (start, result, ending);
    }

    /// The value of the first tag with this name, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
    }

    /// Changes the first tag with this name, or adds one.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    pub(crate) fn declared_outcome(&self) -> Option<Outcome> {
        self.ending.map(|reason| Outcome { winner: self.result.winner(), reason })
    }
}

/// The number of the move that follows `turns` others. White's move opens each number.
pub(crate) fn move_number(turns: usize, is_black: bool) -> usize {
    1 + (turns + usize::from(!is_black)) / 2
}
