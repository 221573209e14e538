//! Lessons, which are data, and the course that is shipped.

use merels::{FormatError, Move, Position, Rules, Stored};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The most moves that are tried to check a lesson.
const MOST_TRIES: usize = 200_000;

/// A position, words, the moves that are allowed, and the scripted replies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// What a host knows it by, which stays when its words are translated.
    pub id: String,
    /// What players are shown in a list.
    pub title: String,
    /// What the learner is asked to do, a move at a time.
    pub steps: Vec<LessonStep>,
    /// The words once it is done.
    #[serde(default)]
    pub conclusion: String,
    /// The rules.
    #[serde(default)]
    pub rules: Rules,
    /// The first position as text, or `None` for the empty board.
    #[serde(default)]
    pub position: Option<String>,
    /// The version of this format.
    #[serde(default = "first_version")]
    pub version: u32,
}

/// One move of the learner's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct LessonStep {
    /// The words before the move.
    pub text: String,
    /// The moves that are allowed, and so lit. One without a capture allows every capture. With
    /// none, any legal move is allowed.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub moves: Vec<Move>,
    /// The other side's answers, of which the first that is legal is played. With none, the learner
    /// plays that side too.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub replies: Vec<Move>,
    /// Other words for while a capture is pending.
    #[serde(default)]
    pub capture_text: Option<String>,
}

pub(crate) const fn first_version() -> u32 {
    1
}

impl Stored for Lesson {
    const FORMAT: &'static str = "lesson";
    const VERSION: u32 = 1;
}

impl Lesson {
    /// The lessons that teach the standard game, in order.
    pub fn course() -> Vec<Lesson> {
        serde_json::from_str(include_str!("course.json")).expect("the tests play the course")
    }

    /// Its first position, once it is known to play to its end whatever the learner chooses.
    pub(crate) fn checked_start(&self) -> Result<Position, Error> {
        FormatError::check_version(Self::FORMAT, self.version, Self::VERSION)
            .map_err(merels::Error::from)?;
        let text = self.position.as_deref();
        let start =
            text.map_or(Ok(Position::new(self.rules)), |it| Position::parse(self.rules, it))?;
        if self.steps.is_empty() {
            return Err(Error::BadLesson("it has no steps".into()));
        }
        let (mut reached, mut tries) = (vec![start.after_forced_passes()], 0);
        for (number, step) in (1..).zip(&self.steps) {
            let refuse = |cause| Error::BadLesson(format!("in step {number}, {cause}"));
            let lines = 1 + step.moves.len() + step.replies.len();
            tries += lines * reached.iter().map(|it| it.legal_moves().len()).sum::<usize>();
            if tries > MOST_TRIES {
                return Err(refuse("there are too many ways to go: allow fewer moves".into()));
            }
            reached = step.outcomes(&reached).map_err(refuse)?;
        }
        Ok(start)
    }
}

impl LessonStep {
    pub(crate) fn allows(&self, mv: Move) -> bool {
        self.moves.is_empty() || self.moves.iter().any(|&listed| stands_for(listed, mv))
    }

    pub(crate) fn reply_in(&self, position: &Position) -> Option<Move> {
        self.replies.iter().copied().find(|&reply| position.is_legal(reply))
    }

    /// Every position that the step can lead to from those that were `reached`.
    fn outcomes(&self, reached: &[Position]) -> Result<Vec<Position>, String> {
        let can_occur = |listed: Move| {
            reached.iter().flat_map(Position::legal_moves).any(|mv| stands_for(listed, mv))
        };
        if let Some(&listed) = self.moves.iter().find(|&&listed| !can_occur(listed)) {
            let why = reached[0].check(listed).err().map_or(String::new(), |why| why.to_string());
            return Err(format!("{listed} is illegal: {why}"));
        }
        let (mut seen, mut outcomes) = (FxHashSet::default(), Vec::new());
        let mut unproven = self.replies.clone();
        for position in reached {
            let mut allowed = position.legal_moves().filter(|&mv| self.allows(mv)).peekable();
            allowed.peek().ok_or_else(|| format!("no move is allowed in {position}"))?;
            for mv in allowed {
                let next = self.answered(position, mv, &mut unproven)?;
                outcomes.extend(seen.insert(next).then_some(next));
            }
        }
        unproven
            .first()
            .map_or(Ok(outcomes), |reply| Err(format!("the reply {reply} is never legal")))
    }

    /// The position after `mv` and the replies. Those that are legal on the way leave `unproven`.
    fn answered(
        &self,
        position: &Position,
        mv: Move,
        unproven: &mut Vec<Move>,
    ) -> Result<Position, String> {
        let after = |at: &Position, mv| at.after(mv).map_or(*at, |it| it.after_forced_passes());
        let mut next = after(position, mv);
        // A side that is passed over can be answered again and again, but not for ever.
        for _ in 0..MOST_REPLIES {
            if !self.awaits_reply(position.side_to_move(), &next) {
                return Ok(next);
            }
            unproven.retain(|&reply| !next.is_legal(reply));
            let reply = self.reply_in(&next).ok_or_else(|| {
                let why = next.check(self.replies[0]).err().map(|why| why.to_string());
                format!("no reply is legal after {mv}: {}", why.unwrap_or_default())
            })?;
            next = after(&next, reply);
        }
        Err(format!("the learner never gets a turn after {mv}"))
    }

    pub(crate) fn awaits_reply(&self, learner: merels::Side, position: &Position) -> bool {
        !self.replies.is_empty() && !position.is_over() && position.side_to_move() != learner
    }
}

/// More turns in a row than any rule gives a side whose opponent can move.
const MOST_REPLIES: usize = 32;

fn stands_for(listed: Move, mv: Move) -> bool {
    listed == mv || !listed.is_capture() && listed.first_step() == mv.first_step()
}
