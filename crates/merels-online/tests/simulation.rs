//! Whole matches over a network that drops, doubles, delays and reorders, with a server that
//! restarts from what it stored. `MATCHES` sets how many.

use std::collections::BTreeMap;

use fastrand::Rng;
use merels::{BySide, Ladder, Move, Preset, Side, Stored, Title};
use merels_online::{Client, Clock, MatchEvent, Message, MessageKind, Referee, Stage, Terms};
use rayon::prelude::*;

const SEATS: [Option<Side>; 3] = [Some(Side::White), Some(Side::Black), None];
const START_MS: u64 = 1_800_000_000_000;
/// No client's clock agrees with the server's.
const SKEW_MS: u64 = START_MS - 12_345;

#[derive(Clone)]
enum Packet {
    ToServer(usize, Message),
    ToClient(usize, Vec<MatchEvent>),
}

struct World {
    rng: Rng,
    now: u64,
    referee: Referee,
    stored: Referee,
    ladder: Ladder,
    payments: u32,
    clients: [Client; 3],
    is_away: [bool; 3],
    /// Each with the time that it arrives.
    in_flight: Vec<(u64, Packet)>,
    is_lossy: bool,
    /// The game's moves at each revision that was stored.
    history: BTreeMap<u64, Vec<Move>>,
}

impl World {
    fn new(seed: u64) -> World {
        let mut rng = Rng::with_seed(seed);
        let clocks = [
            Clock::new(20_000, 0),
            Clock::new(30_000, 1000),
            Clock::with_delay(20_000, 1500),
            Clock::days(1),
        ];
        let clock = rng.choice(clocks).filter(|_| rng.u8(..5) > 0);
        let rules = rng.choice(Preset::ALL).unwrap().rules();
        let mut terms =
            if rng.u8(..4) > 0 { Terms::rated(rules, clock) } else { Terms::casual(rules, clock) };
        (terms.takebacks, terms.grace_ms) = (rng.u8(..4), 8000);
        let referee = Referee::new(terms).unwrap();
        World {
            rng,
            now: START_MS,
            stored: referee.clone(),
            referee,
            ladder: Ladder::default(),
            payments: 0,
            clients: SEATS.map(Client::new),
            is_away: [false; 3],
            in_flight: Vec::new(),
            is_lossy: true,
            history: BTreeMap::from([(0, Vec::new())]),
        }
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn send(&mut self, packet: Packet) {
        let copies =
            if self.is_lossy { [0, 1, 1, 1, 1, 1, 1, 1, 2, 3][self.rng.usize(..10)] } else { 1 };
        for _ in 0..copies {
            let longest = if self.is_lossy && self.one_in(8) { 6000 } else { 200 };
            self.in_flight.push((self.now + self.rng.u64(..longest), packet.clone()));
        }
    }

    /// Calls the referee as a host does, and checks what that did to the clocks.
    fn call(
        &mut self,
        sender: Option<usize>,
        call: impl FnOnce(&mut Referee, u64) -> Vec<MatchEvent>,
    ) {
        // The server's own clock is sometimes set back.
        let now = self.now - if self.one_in(30) { self.rng.u64(..3000) } else { 0 };
        let times =
            |referee: &Referee| BySide::from_fn(|side| referee.remaining_ms(side, 0).unwrap_or(0));
        let (revision, before, mover) = (
            self.referee.revision(),
            times(&self.referee),
            self.referee.game().position().side_to_move(),
        );
        let events = call(&mut self.referee, now);
        let (clock, after) = (self.referee.terms().clock.unwrap_or_default(), times(&self.referee));
        for side in Side::BOTH {
            let earned = events.iter().map(|event| match *event {
                MatchEvent::Moved { side: by, mv, .. } if by == side && mv != Move::PASS => {
                    assert_eq!(by, mover);
                    clock.increment_ms
                        + (clock.days_per_move * 86_400_000).saturating_sub(before[side])
                }
                MatchEvent::LagCredited { side: to, ms } if to == side => ms,
                _ => 0,
            });
            assert!(
                after[side] <= before[side] + earned.sum::<u64>(),
                "{side} gains time by {events:?}"
            );
        }
        if self.referee.revision() == revision {
            return sender
                .into_iter()
                .for_each(|client| self.send(Packet::ToClient(client, events.clone())));
        }
        // It may die before it stores the change, or before it tells of it.
        if self.is_lossy && self.one_in(100) {
            return self.restart();
        }
        self.store();
        if self.is_lossy && self.one_in(100) {
            return self.restart();
        }
        (0..SEATS.len()).for_each(|client| self.send(Packet::ToClient(client, events.clone())));
    }

    fn store(&mut self) {
        self.stored = self.referee.clone();
        self.history.insert(self.referee.revision(), self.referee.game().moves().to_vec());
        if let Some(played) = self.referee.to_match() {
            // The ladder refuses the same id with another result.
            let awards = self.ladder.record("match", Title::MILL, "ada", "bo", played).unwrap();
            self.payments += u32::from(!awards.is_empty());
        }
    }

    fn restart(&mut self) {
        self.referee = Referee::from_json(&self.stored.to_json().unwrap()).unwrap();
        assert_eq!(self.referee, self.stored);
        self.referee.pause(self.now).unwrap();
        let before = self.referee.status(self.now).remaining_ms;
        self.now += self.rng.u64(..20_000);
        self.referee.resume(self.now).unwrap();
        assert_eq!(self.referee.status(self.now).remaining_ms, before, "downtime is charged");
        self.store();
    }

    fn deliver(&mut self, packet: Packet) {
        match packet {
            Packet::ToServer(client, _) | Packet::ToClient(client, _) if self.is_away[client] => {}
            Packet::ToClient(client, events) => {
                drop(self.clients[client].receive(&events, self.now - SKEW_MS))
            }
            Packet::ToServer(client, message) => self.receive(client, message),
        }
    }

    fn receive(&mut self, client: usize, message: Message) {
        let since = self.history.range(message.revision..);
        let has_seen_it = since.into_iter().all(|(_, moves)| moves == self.referee.game().moves());
        self.call(Some(client), |referee, now| {
            let before = referee.clone();
            let events = referee.receive(SEATS[client], message, now).unwrap_or_else(|error| {
                let sent = serde_json::to_string(&message).unwrap();
                vec![MatchEvent::Refused { code: error.code().into(), sent }]
            });
            assert!(referee.revision() > before.revision() || *referee == before);
            let is_played = matches!(events.first(), Some(MatchEvent::Moved { .. }));
            assert!(has_seen_it || !is_played, "a stale move is played");
            events
        });
    }

    fn act(&mut self, index: usize, side: Side) {
        if self.one_in(if self.is_away[index] { 12 } else { 250 }) {
            self.is_away[index] ^= true;
            let change = if self.is_away[index] { Referee::leave } else { Referee::come_back };
            self.call(None, |referee, now| change(referee, side, now).unwrap());
            self.clients[index].reconnect();
        }
        if self.one_in(40) {
            self.call(None, |referee, now| referee.credit_lag(side, 300, now).unwrap());
        }
        let kind = *self.rng.choice(MessageKind::ALL).unwrap();
        let rarity = match kind {
            MessageKind::Resign | MessageKind::Abort => 60,
            MessageKind::AcceptDraw | MessageKind::OfferDraw => 5,
            _ => 1,
        };
        if self.one_in(rarity) {
            let _refused = self.clients[index].send(kind);
        }
        let moves: Vec<_> = self.clients[index].session().game().legal_moves().collect();
        if let Some(mv) = self.rng.choice(moves).filter(|_| self.one_in(2)) {
            let _not_its_turn = self.clients[index].play(mv);
        }
    }

    fn step(&mut self, ms: u64) {
        self.now += ms;
        self.in_flight.sort_by_key(|(time, _)| *time);
        let arrived = self.in_flight.partition_point(|(time, _)| *time <= self.now);
        Vec::from_iter(self.in_flight.drain(..arrived))
            .into_iter()
            .for_each(|it| self.deliver(it.1));
        if self.referee.deadline_ms().is_some_and(|deadline| deadline <= self.now) && self.one_in(2)
        {
            self.call(None, |referee, now| referee.tick(now).unwrap());
        }
        for (index, seat) in SEATS.into_iter().enumerate() {
            if let Some(side) = seat.filter(|_| self.is_lossy) {
                self.act(index, side);
            }
            for message in self.clients[index].outgoing(self.now - SKEW_MS) {
                self.send(Packet::ToServer(index, message));
            }
        }
    }
}

/// Plays a match, and says how it ended.
fn simulate(seed: u64) -> &'static str {
    let mut world = World::new(seed);
    while !world.referee.stage().is_over() {
        assert!(world.now < START_MS + 36_000_000, "match {seed} is stuck");
        let ms = world.rng.u64(..500);
        world.step(ms);
    }
    // The network heals, and nobody tells the clients.
    (world.is_lossy, world.is_away) = (false, [false; 3]);
    (0..10).for_each(|_| world.step(3000));
    let (referee, status) = (&world.referee, world.referee.status(world.now));
    for client in &world.clients {
        assert_eq!(client.session().game(), referee.game(), "match {seed}");
        assert_eq!(client.status(world.now - SKEW_MS).as_ref(), Some(&status), "match {seed}");
    }
    let pays = referee.terms().rated && referee.stage() == Stage::Finished;
    assert_eq!(world.payments, u32::from(pays), "match {seed}");
    referee.game().outcome().map_or("aborted", |outcome| outcome.reason.name())
}

#[test]
fn clients_end_on_the_referees_game_no_clock_gains_and_a_match_pays_once() {
    let matches = std::env::var("MATCHES").map_or(600, |count| count.parse().unwrap());
    let mut endings = BTreeMap::new();
    for ending in (0..matches).into_par_iter().map(simulate).collect::<Vec<_>>() {
        *endings.entry(ending).or_insert(0) += 1;
    }
    println!("{matches} matches ended as {endings:?}");
    for ending in ["aborted", "abandonment", "agreement", "resignation", "timeout", "two_pieces"] {
        assert!(endings.contains_key(ending), "no match ended by {ending}: {endings:?}");
    }
}
