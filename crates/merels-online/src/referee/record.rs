//! A match as a record, with its times.

use merels::Side;
use merels_records::Record;

use super::Referee;
use crate::{Clock, Stage};

impl Referee {
    /// The game so far, with the players, the tag `TimeControl`, and a `[%clk]` comment on each move.
    pub fn record(&self) -> Record {
        let mut record = Record::from_game(&self.game);
        for (tag, side) in [("White", Side::White), ("Black", Side::Black)] {
            record
                .tags
                .extend(self.terms.players.as_ref().map(|it| (tag.into(), it[side].clone())));
        }
        record.set_tag("TimeControl", self.terms.clock.map_or("-".into(), time_control));
        for (node, &ms) in record.main_line.moves.iter_mut().zip(&self.clocks_ms) {
            let (hours, minutes, rest) = (ms / 3_600_000, ms / 60_000 % 60, ms % 60_000);
            let zero = if rest < 10_000 { "0" } else { "" };
            node.comments.push(format!("[%clk {hours}:{minutes:02}:{zero}{}]", seconds(rest)));
        }
        if self.stage == Stage::Aborted {
            record.main_line.comments_after.push("The match was aborted.".into());
        }
        record
    }
}

/// As PGN has it: `300`, `300+2` or `1/86400`. PGN has no delay, which is written `300d5`.
fn time_control(clock: Clock) -> String {
    let moves = if clock.days_per_move > 0 { "1/" } else { "" };
    let extras =
        [('+', clock.increment_ms), ('d', clock.delay_ms)].into_iter().filter(|it| it.1 > 0);
    extras.fold(format!("{moves}{}", seconds(clock.full_ms())), |text, (sign, ms)| {
        format!("{text}{sign}{}", seconds(ms))
    })
}

fn seconds(ms: u64) -> String {
    format!("{}.{:03}", ms / 1000, ms % 1000).trim_end_matches('0').trim_end_matches('.').into()
}
