//! How many pieces each side can count on.

use merels::{PlacingMill, Position, RemovalCause, Side};

/// The total of `side`, less what it is about to lose: to the removals that are owed, and to the
/// enemy's mills if they have yet to be counted.
#[inline(always)]
pub fn material(position: &Position, side: Side) -> i16 {
    let total = i16::from(position.total(side));
    if position.rules().is_regional() { total - forfeits(position, side) } else { total }
}

#[inline(never)]
fn forfeits(position: &Position, side: Side) -> i16 {
    let is_placing = position.hand(side) + position.hand(!side) > 0;
    if is_placing && position.rules().placing_mill() == PlacingMill::Count {
        return position.mills(!side).len() as i16;
    }
    let forced = position.forced_turns();
    let (by_mover, by_other) = forced.count_removals();
    let is_movers_victim =
        (side == position.side_to_move()) == (forced.cause() == Some(RemovalCause::NoMills));
    if is_movers_victim { by_mover.into() } else { by_other.into() }
}

#[cfg(test)]
mod tests {
    use merels::{Game, Rules};

    use super::*;
    use crate::evaluate::Evaluator;
    use crate::evaluate::features::{COUNTED, features};

    fn after(game: &str) -> Position {
        *game.parse::<Game>().unwrap().position()
    }

    #[test]
    fn an_owed_removal_is_as_good_as_made() {
        for (game, expected) in [
            ("el_filja; a7 b6 d7 d6 g7", [12, 11]),
            ("el_filja; WWW/.../W.B/....../B.B/W../BB. b 0 1 0; f6", [4, 4]),
            ("el_filja; WW./.../W../.....W/B.B/W../BB. b 0 1 0; f6 xa7", [4, 4]),
            ("da_san_qi; WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0; g7xa1xb2", [9, 5]),
        ] {
            assert_eq!(Side::BOTH.map(|side| material(&after(game), side)), expected, "{game}");
        }
        let estimate = |owed: &str| {
            let game = format!("da_san_qi; WW./..W/.BW/..B..W/.B./B../B.. w 3 3 0 {owed};");
            Evaluator::new(Rules::DA_SAN_QI).estimate(&after(&game))
        };
        assert!(estimate("w:remove:third_line") > estimate("") + 50);
    }

    #[test]
    fn a_mark_is_no_empty_point() {
        let count = |row: &str, name: &str| {
            let position =
                after(&format!("cheng_san_qi; {row}/.../.../B....W/.../.../... w 5 5 0;"));
            features(&position, Default::default())
                [COUNTED.iter().position(|it| *it == name).unwrap()]
        };
        for (name, open, marked) in
            [("slides", 5, 3), ("an open pair", 1, 0), ("a slide that closes a mill", 1, 0)]
        {
            assert_eq!([count("WW.", name), count("WWx", name)], [open, marked], "{name}");
        }
    }
}
