//! A whole game driven by taps: `cargo run -p merels --example tap_game`.
//!
//! Each point that you type stands for a finger on the screen. Nothing here knows a rule.

use merels::{Event, Rules, Session, Side, View};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut session = Session::new(Rules::STANDARD);
    session.set_locked(Side::Black, true);
    let mut input = std::io::stdin().lines();
    loop {
        let view = session.view();
        draw(&view);
        let events = if view.outcome.is_some() {
            return Ok(());
        } else if session.is_locked(view.side_to_move) {
            // A bot from `merels-bots`, or a move from the network, goes in the same way.
            let reply = session.game().position().random_move(|| fastrand::u32(..));
            session.play(reply.ok_or("a game that goes on has a move")?)?
        } else {
            let Some(line) = input.next().transpose()? else { return Ok(()) };
            match line.parse() {
                Ok(point) => session.tap(point),
                Err(error) => {
                    println!("{error}");
                    continue;
                }
            }
        };
        events.iter().for_each(animate);
    }
}

fn draw(view: &View) {
    let board =
        view.board.diagram(|point| match view.pieces.iter().find(|piece| piece.point == point) {
            Some(_) if view.capturable.contains(point) => 'x',
            Some(piece) if piece.side == Side::White => 'W',
            Some(_) => 'B',
            None if view.targets.contains(point) => '*',
            None => '.',
        });
    println!("\n{board}\n\nIn hand: {} and {}", view.hands.white, view.hands.black);
    println!(
        "{}: {} [{}]",
        view.side_to_move,
        view.prompt,
        view.targets | view.movable | view.capturable
    );
}

fn animate(event: &Event) {
    match event {
        Event::Placed { piece, point, .. } => println!("sprite {piece} drops onto {point}"),
        Event::Moved { piece, to, .. } => println!("sprite {piece} slides to {to}"),
        Event::Captured { piece, .. } => println!("sprite {piece} fades away"),
        Event::MillClosed { .. } => println!("a bell rings"),
        Event::Ignored { reason, .. } => println!("buzz: {reason}"),
        Event::GameOver { outcome } => println!("{outcome}"),
        _ => {}
    }
}
