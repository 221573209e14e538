//! One game of a match.

use std::fmt;
use std::time::Instant;

use merels::{Game, GameResult, Outcome, Position, Reason, Side};
use merels_bots::{Rng, Stop};
use merels_records::Record;

use crate::{Abort, Effort, Fault, Player};

/// A game lost by a player that hung, died or broke the rules. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// Who lost it.
    pub side: Side,
    /// What it did, such as "played d4, which is illegal: d4 is not on this board".
    pub cause: String,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} forfeits: it {}", title(self.side), self.cause)
    }
}

fn title(side: Side) -> &'static str {
    if side == Side::White { "White" } else { "Black" }
}

/// A finished game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// Its place in the match, from 0. Games 0 and 1 share an opening, and so on.
    pub index: u64,
    /// The game, with its opening. One that [stalled](merels::Position::is_stalled) has no
    /// outcome, and counts as drawn.
    pub game: Game,
    /// The side that the first player had.
    pub first_side: Side,
    /// What the first player and the second spent.
    pub efforts: [Effort; 2],
    /// Why it was forfeited, if it was.
    pub forfeit: Option<Forfeit>,
}

impl Played {
    /// Plays `game`, in which no pass is due, on to its end. No player is asked to pass.
    pub(crate) fn play(
        index: u64,
        game: Game,
        players: &mut [Box<dyn Player + '_>; 2],
        mut rng: Rng,
        stop: &Stop,
    ) -> Result<Played, Abort> {
        let first_side = Side::BOTH[(index % 2) as usize];
        let mut played =
            Played { index, game, first_side, efforts: Default::default(), forfeit: None };
        let (side, reason, cause) = match played.play_out(players, &mut rng, stop) {
            Ok(()) => return Ok(played),
            Err((side, Fault::Late(cause))) => (side, Reason::Timeout, cause),
            Err((side, Fault::Failed(cause))) => (side, Reason::Abandonment, cause),
            Err((_, Fault::Abort(error))) => return Err(error),
        };
        played.game.declare(Outcome::win(!side, reason))?;
        Ok(Played { forfeit: Some(Forfeit { side, cause }), ..played })
    }

    fn play_out(
        &mut self,
        players: &mut [Box<dyn Player + '_>; 2],
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<(), (Side, Fault)> {
        for side in Side::BOTH.into_iter().filter(|_| !self.game.is_over()) {
            let player = &mut players[self.seat_of(side)];
            player.prepare(&self.game, stop).map_err(|fault| (side, fault))?;
        }
        while !self.game.is_over() && !self.game.position().is_stalled() && !stop.is_stopped() {
            let (side, begun) = (self.game.position().side_to_move(), Instant::now());
            let seat = self.seat_of(side);
            let mv = players[seat].play(&self.game, rng, stop).map_err(|fault| (side, fault))?;
            self.efforts[seat] += Effort::one_move(begun.elapsed());
            let refuse =
                |why| (side, Fault::Failed(format!("played {mv}, which is illegal: {why}")));
            self.game.play(mv).map_err(refuse)?;
            self.game.make_forced_passes();
        }
        Ok(())
    }

    /// 0 if the first player had `side`, and otherwise 1.
    pub(crate) fn seat_of(&self, side: Side) -> usize {
        usize::from(side != self.first_side)
    }

    /// The first player's result: 2 for a win, 1 for a draw and 0 for a loss.
    pub(crate) fn half_points(&self) -> u8 {
        self.game.result().winner().map_or(1, |winner| 2 * u8::from(winner == self.first_side))
    }

    /// The same for games in which each player made the same moves, on any machine.
    pub(crate) fn digest(&self) -> u64 {
        let keys = self.game.positions().map(Position::key);
        let mix =
            |digest: u64, key| digest.rotate_left(23).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ key;
        keys.fold(u64::from(self.half_points()) << 1 | self.first_side as u64, mix)
    }

    /// A line that says who forfeited and why, given the names of the first player and the second.
    pub fn report_forfeit(&self, names: [&str; 2]) -> Option<String> {
        let forfeit = self.forfeit.as_ref()?;
        Some(format!("game {}: {} as {forfeit}", self.index + 1, names[self.seat_of(forfeit.side)]))
    }

    /// Its record, given the names of the first player and the second.
    pub fn record(&self, names: [&str; 2]) -> Record {
        let mut record = Record::from_game(&self.game);
        record.set_tag("Event", "merels arena");
        record.set_tag("Round", (self.index + 1).to_string());
        for side in Side::BOTH {
            record.set_tag(title(side), names[self.seat_of(side)]);
        }
        if !self.game.is_over() {
            record.result = GameResult::Draw;
        }
        record.main_line.comments_after.extend(self.forfeit.as_ref().map(Forfeit::to_string));
        record
    }
}
