//! A bot with manners.

use std::time::Duration;

use merels::{Game, Phase, Position, Side};
use merels_bots::{
    Analyst, Bot, BotName, Clock, Evaluation, Failure, Rng, SearchOptions, Stop, Thinker,
};

use crate::{Action, ActionKind, Think};

/// How hard it looks at an offer or for a loss, whatever its own strength.
const JUDGING_NODES: u64 = 100_000;
/// It takes a draw if it expects no more than this share of the points.
const CONTENT_WITH: f64 = 0.55;
/// While it has pieces to place it wants a game, and takes a draw only if it stands this badly.
const CONTENT_WHILE_PLACING: f64 = 0.3;

#[derive(Clone, Copy)]
enum Task {
    Decided(Option<ActionKind>),
    WeighingOffer,
    LookingForLoss,
    Choosing,
}

/// A bot that plays one side as a person would: it answers an offer of a draw before it moves, and
/// can resign.
///
/// ```
/// use merels::{Session, Side};
/// use merels_coach::Opponent;
///
/// let mut session = Session::from_game("standard; d6 offer:white".parse()?);
/// let mut opponent = Opponent::new(&"level:3".parse()?, Side::Black)?;
/// while let Some(action) = opponent.decide(session.game(), 7) {
///     action.apply(&mut session)?;
/// }
/// assert_eq!((session.game().draw_offer(), session.move_number()), (None, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Opponent {
    bot: Thinker,
    judge: Analyst,
    side: Side,
    resigns: bool,
    task: Task,
    /// The position that it decides in, and the number of the move that is being made there.
    position: Position,
    number: usize,
    /// Which of the two have had a part in the task.
    has_judged: bool,
    has_begun_move: bool,
}

impl Opponent {
    /// The bot of this name, as `side`. It plays every game to its end.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new(name: &BotName, side: Side) -> Result<Opponent, Failure> {
        let judge = Analyst::new(SearchOptions::UNLIMITED.nodes(JUDGING_NODES));
        judge.failure().map_or(Ok(()), Err)?;
        let (bot, task) = (name.try_build()?, Task::Decided(None));
        Ok(Opponent {
            bot,
            judge,
            side,
            resigns: false,
            task,
            position: Position::default(),
            number: 0,
            has_judged: false,
            has_begun_move: false,
        })
    }

    /// Whether it resigns once it sees that it loses by force.
    #[must_use]
    pub fn resigns(self, resigns: bool) -> Opponent {
        Opponent { resigns, ..self }
    }

    /// Reads the time from `clock` rather than from the system.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Opponent {
        Opponent { bot: self.bot.with_clock(clock), judge: self.judge.with_clock(clock), ..self }
    }

    /// What it does next in `game`, if anything. The same seed and game give the same action.
    pub fn decide(&mut self, game: &Game, seed: u64) -> Option<Action> {
        self.start(game, seed);
        self.finish(&Stop::new());
        self.action()
    }

    /// Begins to decide that, and drops any earlier thinking.
    pub fn start(&mut self, game: &Game, seed: u64) {
        let (position, side) = (game.position(), self.side);
        let (mover, is_offered) = (position.side_to_move(), game.draw_offer() == Some(!side));
        (self.position, self.number) = (*position, game.moves().len() + 1);
        let truth = self.bot.true_score(position);
        self.task = match truth {
            _ if game.is_over() => Task::Decided(None),
            _ if position.is_deadlocked() => {
                Task::Decided(is_offered.then_some(ActionKind::AcceptDraw))
            }
            Some(score) if is_offered => Task::Decided(Some(self.answer(score))),
            _ if is_offered => Task::WeighingOffer,
            _ if mover != side => Task::Decided(None),
            _ if self.resigns => Task::LookingForLoss,
            _ => Task::Choosing,
        };
        self.has_judged = matches!(self.task, Task::WeighingOffer | Task::LookingForLoss);
        self.has_begun_move = matches!(self.task, Task::LookingForLoss | Task::Choosing);
        if self.has_judged {
            self.judge.start(game, 1);
        }
        if self.has_begun_move {
            self.bot.start(game, &mut Rng::stream(seed, game.moves().len() as u64));
        }
    }

    /// What it would do if it stopped now.
    pub fn action(&self) -> Option<Action> {
        let (kind, mv) = match self.task {
            Task::Decided(kind) => (kind?, None),
            Task::WeighingOffer => (self.answer(self.judgement()?.expected_score()), None),
            Task::LookingForLoss | Task::Choosing => {
                (ActionKind::Play, Some(self.bot.best_move()?))
            }
        };
        let (side, number, position) = (self.side, self.number, self.position.to_string());
        Some(Action { kind, side, mv, number, position })
    }

    /// Why it gives no move on its turn, such as tables that are damaged.
    pub fn failure(&self) -> Option<Failure> {
        self.bot.failure()
    }

    fn judgement(&self) -> Option<Evaluation> {
        self.judge.analysis().hints.first().map(|hint| hint.evaluation)
    }

    fn answer(&self, movers_score: f64) -> ActionKind {
        let is_mover = self.position.side_to_move() == self.side;
        let score = if is_mover { movers_score } else { 1.0 - movers_score };
        let is_placing = self.position.phase(self.side) == Phase::Placing;
        let content_with = if is_placing { CONTENT_WHILE_PLACING } else { CONTENT_WITH };
        if score <= content_with { ActionKind::AcceptDraw } else { ActionKind::DeclineDraw }
    }
}

impl Think for Opponent {
    fn think(&mut self, slice: Duration) -> bool {
        match self.task {
            Task::Decided(_) => true,
            Task::WeighingOffer => self.judge.think(slice),
            Task::Choosing => self.bot.think(slice),
            Task::LookingForLoss if !self.judge.think(slice) => false,
            Task::LookingForLoss => {
                let is_lost = matches!(self.judgement(), Some(Evaluation::Loss(_)));
                let resignation = Task::Decided(Some(ActionKind::Resign));
                self.task = if is_lost { resignation } else { Task::Choosing };
                is_lost || self.think(slice)
            }
        }
    }

    fn progress(&self) -> f64 {
        match self.task {
            Task::Decided(_) => 1.0,
            Task::WeighingOffer => self.judge.progress(),
            Task::LookingForLoss => self.judge.progress() / 2.0,
            Task::Choosing if self.has_judged => (1.0 + self.bot.progress()) / 2.0,
            Task::Choosing => self.bot.progress(),
        }
    }

    fn nodes(&self) -> u64 {
        let judged = if self.has_judged { self.judge.nodes() } else { 0 };
        judged + if self.has_begun_move { self.bot.nodes() } else { 0 }
    }
}
