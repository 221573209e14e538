//! The server's side of an online match: `cargo run -p merels --example server`.
//!
//! It checks each move that a client sends, brings a client that was away up to date, and
//! settles the match. The network is left to the host.

use merels::{Award, BySide, Error, Event, Game, Ladder, Match, Mode, Rules, Session, Side, Title};

struct Table {
    players: BySide<&'static str>,
    session: Session,
}

impl Table {
    /// `side` comes from the client's login, and the rest from its message.
    fn receive(&mut self, side: Side, number: usize, text: &str) -> Result<Vec<Event>, Error> {
        self.session.play_as(side, number, text.parse()?)
    }

    fn settle(&self, id: &str, ladder: &mut Ladder) -> Result<Vec<Award>, Error> {
        let played = Match::of(self.session.game(), Mode::Online);
        Ok(ladder.record(id, Title::MILL, self.players.white, self.players.black, played)?)
    }
}

fn main() -> Result<(), Error> {
    let players = BySide { white: "ada", black: "bo" };
    let mut table = Table { players, session: Session::new(Rules::THREE) };
    let messages = [
        (Side::White, 1, "d4"),
        (Side::White, 1, "d4"), // sent twice
        (Side::White, 2, "c5"), // out of turn
        (Side::Black, 2, "d4"), // illegal
        (Side::Black, 2, "d5"),
        (Side::White, 3, "c5"),
        (Side::Black, 4, "e5"),
        (Side::White, 5, "e3xd5"),
    ];
    for (side, number, text) in messages {
        match table.receive(side, number, text) {
            Ok(_) => println!("{side} plays {text}: tell both clients"),
            Err(error) => println!("{side}'s {text} is refused as {}: {error}", error.code()),
        }
    }

    // A client that missed everything is sent the game's text, and animates the difference.
    let sent = table.session.game().to_string();
    let events = Session::new(Rules::THREE).adopt(&sent.parse::<Game>()?)?;
    println!("a returning client gets \"{sent}\", which makes {} events", events.len());

    let mut ladder = Ladder::default();
    for award in table.settle("match 1", &mut ladder)? {
        println!("{award:?}");
    }
    assert!(table.settle("match 1", &mut ladder)?.is_empty(), "a match pays once");
    assert_eq!(ladder.standing(Title::MILL, "ada")?.points, 18);
    Ok(())
}
