//! Walking a game, or a record's tree, without changing it.

use merels::{Event, Game, IllegalMove, Move, Point, Session, View};
use merels_records::{Node, Record, Variation};
use serde::{Deserialize, Serialize};

use crate::Error;

/// A turning into a variation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Branch {
    /// The number, from 1, of the move that the variation replaces.
    pub number: usize,
    /// Which of that move's variations it is, from 0.
    pub variation: usize,
}

/// Where a cursor stands, and what the record says there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Place {
    /// How many moves lead here.
    pub number: usize,
    /// The variations that lead here, the outermost first. The main line has none.
    pub path: Vec<Branch>,
    /// Whether some of those moves are being tried, and are not in the record.
    pub is_trying: bool,
    /// The move that going forward would play.
    pub next_move: Option<Move>,
    /// The first move of each variation that replaces it.
    pub variations: Vec<Move>,
    /// The marks of the move that led here, as PGN numbers them.
    pub marks: Vec<u8>,
    /// The comments on that move, with those of a line that begins or ends here.
    pub comments: Vec<String>,
}

/// Looks through a game or a record, with a [`Session`]'s views and events. Forced passes go and
/// come with the move before them.
///
/// ```
/// use merels::{Game, Point};
/// use merels_coach::Cursor;
///
/// let game: Game = "standard; d6 f4 b4 resignation:black".parse()?;
/// let mut cursor = Cursor::new(&game);
/// cursor.go_to(1, &[])?;
/// cursor.tap(Point::D2);
/// assert!(cursor.place().is_trying);
/// cursor.leave();
/// cursor.to_end();
/// assert_eq!(cursor.view().outcome, game.outcome());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cursor {
    main_line: Variation,
    /// The main line as a game, if that ends off the board.
    declared: Option<Game>,
    session: Session,
    path: Vec<Branch>,
    /// How many moves came before the first that is being tried.
    tried_from: Option<usize>,
}

impl Cursor {
    /// One at the start of `game`.
    pub fn new(game: &Game) -> Cursor {
        Cursor::over(game.moves().iter().copied().collect(), game)
    }

    /// One at the start of `record`.
    ///
    /// # Errors
    /// If a move of the record is illegal.
    pub fn of_record(record: Record) -> Result<Cursor, merels_records::Error> {
        record.to_game().map(|game| Cursor::over(record.main_line, &game))
    }

    fn over(main_line: Variation, game: &Game) -> Cursor {
        let declared = game.outcome().filter(|it| it.reason.is_declared()).map(|_| game.clone());
        let session = Session::from_game(Game::from_position(*game.start()));
        let mut cursor = Cursor { main_line, declared, session, path: vec![], tried_from: None };
        cursor.show_ending();
        cursor
    }

    /// The game as far as the cursor, with any half turn. An analyst takes this.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What to draw now.
    pub fn view(&self) -> View {
        self.session.view()
    }

    /// Where it stands.
    pub fn place(&self) -> Place {
        let (number, is_trying) = (self.number(), self.tried_from.is_some());
        let next = self.node(number + 1).filter(|_| !is_trying && !self.session.game().is_over());
        let (mut marks, mut comments) = (Vec::new(), Vec::new());
        for number in (self.last_choice()..=number).filter(|_| !is_trying) {
            let (before, line) = self.line_of(number);
            let (index, node) = (number - before, self.node(number));
            if index == usize::from(!std::ptr::eq(line, &self.main_line)) {
                comments.extend_from_slice(&line.comments_before);
            }
            marks.extend(node.iter().flat_map(|node| &node.marks));
            comments.extend(node.iter().flat_map(|node| node.comments.iter().cloned()));
            if index == line.moves.len() {
                comments.extend_from_slice(&line.comments_after);
            }
        }
        let undone = self.session.game().undone_moves().first().copied().filter(|_| is_trying);
        let next_move = next.map(|node| node.mv).or(undone);
        let variations = next.into_iter().flat_map(alternatives).map(|(_, mv)| mv).collect();
        let path = self.path.clone();
        Place { number, path, is_trying, next_move, variations, marks, comments }
    }

    /// Plays the next move of its line. There are no events at the end.
    pub fn forward(&mut self) -> Vec<Event> {
        match self.tried_from {
            Some(_) => self.session.redo(),
            None if self.place().next_move.is_none() => Vec::new(),
            None => self.travel(self.number() + 1, self.path.clone()),
        }
    }

    /// Takes back the half turn if there is one, and otherwise a move. There are no events at the start.
    pub fn back(&mut self) -> Vec<Event> {
        let events = self.session.undo();
        let number = self.number();
        self.path.retain(|branch| branch.number <= number);
        self.tried_from.take_if(|from| *from >= number);
        events
    }

    /// Goes to the first position.
    pub fn to_start(&mut self) -> Vec<Event> {
        self.travel(0, Vec::new())
    }

    /// Goes to the end of its line, or of the moves that it is trying.
    pub fn to_end(&mut self) -> Vec<Event> {
        if self.tried_from.is_some() {
            let redone = std::iter::repeat_with(|| self.session.redo());
            return redone.take_while(|events| !events.is_empty()).flatten().collect();
        }
        let (before, line) = self.line_of(usize::MAX);
        self.travel(before + line.moves.len(), self.path.clone())
    }

    /// Goes to the position after `number` moves, along the variations of `path`, or with none along
    /// the main line. It stops short if a repetition ends the game inside a variation.
    ///
    /// # Errors
    /// If there is no such move or variation.
    pub fn go_to(&mut self, number: usize, path: &[Branch]) -> Result<Vec<Event>, Error> {
        let (mut before, mut line) = (0, &self.main_line);
        for &Branch { number, variation } in path {
            let node = number.checked_sub(before + 1).and_then(|index| line.moves.get(index));
            let found = node.and_then(|node| node.variations.get(variation));
            let missing = || format!("there is no variation {variation} of move {number}");
            line = found
                .filter(|it| !it.moves.is_empty())
                .ok_or_else(|| Error::NoSuchMove(missing()))?;
            before = number - 1;
        }
        let last = before + line.moves.len();
        // A session may have made passes that the record leaves out at its end.
        if number > last && (number, path) != (self.number(), &self.path) {
            let message = format!("there is no move {number}: the line ends with move {last}");
            return Err(Error::NoSuchMove(message));
        }
        Ok(self.travel(number, path.iter().copied().filter(|it| it.number <= number).collect()))
    }

    /// Plays the first move of one of [`Place::variations`], by its index there.
    ///
    /// # Errors
    /// If there is no such variation.
    pub fn enter(&mut self, index: usize) -> Result<Vec<Event>, Error> {
        let number = self.number() + 1;
        let node = self.node(number).filter(|_| self.tried_from.is_none());
        let Some((variation, _)) = node.into_iter().flat_map(alternatives).nth(index) else {
            return Err(Error::NoSuchMove(format!("there is no variation {index} here")));
        };
        Ok(self.travel(number, [&self.path[..], &[Branch { number, variation }]].concat()))
    }

    /// Returns to where it began to try moves, or else to where it entered its variation. There are
    /// no events on the main line.
    pub fn leave(&mut self) -> Vec<Event> {
        let Some(number) = self.tried_from.or(self.path.last().map(|it| it.number - 1)) else {
            return Vec::new();
        };
        self.travel(number, self.path.iter().copied().filter(|it| it.number <= number).collect())
    }

    /// Sets aside an ending off the board, so that moves can be tried after it.
    pub fn reopen(&mut self) -> Vec<Event> {
        self.session.reopen()
    }

    /// A tap, as in a session. A move that the record has here is followed, and any other is tried.
    pub fn tap(&mut self, point: Point) -> Vec<Event> {
        let events = self.session.tap(point);
        self.follow(events)
    }

    /// The same for a drag.
    pub fn drag(&mut self, from: impl Into<Option<Point>>, to: Point) -> Vec<Event> {
        let events = self.session.drag(from, to);
        self.follow(events)
    }

    /// The same for a whole move.
    ///
    /// # Errors
    /// Why the move is illegal.
    pub fn play(&mut self, mv: Move) -> Result<Vec<Event>, IllegalMove> {
        self.session.play(mv).map(|events| self.follow(events))
    }

    /// Finds its place after the move, if any, that `events` tell of.
    fn follow(&mut self, mut events: Vec<Event>) -> Vec<Event> {
        let made = events.iter().find_map(|event| match *event {
            Event::TurnEnded { mv, number, .. } => Some((mv, number)),
            _ => None,
        });
        let (Some((mv, number)), None) = (made, self.tried_from) else { return events };
        let node = self.node(number);
        if node.is_some_and(|node| node.mv == mv) {
            events.extend(self.show_ending());
            return events;
        }
        match node.and_then(|node| alternatives(node).find(|it| it.1 == mv)) {
            Some((variation, _)) => self.path.push(Branch { number, variation }),
            None => self.tried_from = Some(number - 1),
        }
        events
    }

    /// Goes to a place that is in the record.
    fn travel(&mut self, number: usize, path: Vec<Branch>) -> Vec<Event> {
        let alike = self.path.iter().zip(&path).take_while(|(ours, new)| ours == new).count();
        let forks = self.path.get(alike).into_iter().chain(path.get(alike));
        let partings = forks.map(|branch| branch.number - 1).chain(self.tried_from.take());
        let kept = partings.fold(number, usize::min);
        let mut events = Vec::new();
        while self.last_choice() > kept || self.has_half_turn() {
            events.extend(self.session.undo());
        }
        self.path = path;
        if self.number() < number {
            events.extend(self.session.reopen());
        }
        while self.number() < number
            && let Some(mv) = self.node(self.number() + 1).map(|node| node.mv)
            && let Ok(played) = self.session.play(mv)
        {
            events.extend(played);
        }
        events.extend(self.show_ending());
        events
    }

    fn show_ending(&mut self) -> Vec<Event> {
        let is_at_end = self.path.is_empty() && self.number() >= self.main_line.moves.len();
        let game = self.declared.as_ref().filter(|_| is_at_end);
        game.and_then(|game| self.session.adopt(game).ok()).unwrap_or_default()
    }

    fn number(&self) -> usize {
        self.session.game().moves().len()
    }

    /// The number of the last move that was no pass, or 0.
    fn last_choice(&self) -> usize {
        let moves = self.session.game().moves();
        moves.iter().rposition(|&mv| mv != Move::PASS).map_or(0, |index| index + 1)
    }

    fn has_half_turn(&self) -> bool {
        self.session.turn().partial_move().is_some() || self.view().held.is_some()
    }

    /// The line of its path that holds move `number`, and how many moves come before that line.
    fn line_of(&self, number: usize) -> (usize, &Variation) {
        let branches = self.path.iter().take_while(|branch| branch.number <= number);
        branches.fold((0, &self.main_line), |(before, line), branch| {
            let before_branch = branch.number - 1;
            (before_branch, &line.moves[before_branch - before].variations[branch.variation])
        })
    }

    fn node(&self, number: usize) -> Option<&Node> {
        let (before, line) = self.line_of(number);
        line.moves.get(number.checked_sub(before + 1)?)
    }
}

/// The index and the first move of each variation that has one.
fn alternatives(node: &Node) -> impl Iterator<Item = (usize, Move)> {
    let numbered = node.variations.iter().enumerate();
    numbered.filter_map(|(index, line)| Some((index, line.moves.first()?.mv)))
}
