use merels::{Game, Move, Point, Session, Side};
use merels_bots::{Bot, Random, Rng};
use merels_coach::{Branch, Cursor};
use merels_records::{Record, Variation};

use crate::{Sprites, all_rules, game, mv, played};

const PGN: &str = "{Before} 1. d6! {Centre} f4 ({Or} 1... d2 2. b4 (2. f4 a1) a7 {End}) (1... a1) \
    2. b4 1-0 {After}";

fn cursor() -> Cursor {
    let text = format!("[Termination \"resignation\"]\n\n{PGN}");
    Cursor::of_record(merels_records::read_one(&text).unwrap().record).unwrap()
}

fn moves(cursor: &Cursor) -> String {
    cursor
        .session()
        .game()
        .moves()
        .iter()
        .map(|mv| format!("{mv} "))
        .collect::<String>()
        .trim()
        .into()
}

fn branch(number: usize, variation: usize) -> Branch {
    Branch { number, variation }
}

#[test]
fn it_walks_the_tree_with_what_the_record_says() {
    let mut cursor = cursor();
    assert_eq!(cursor.place().comments, ["Before"]);
    assert!(cursor.back().is_empty());
    cursor.forward();
    let place = cursor.place();
    assert_eq!((place.marks, place.comments), (vec![1], vec!["Centre".to_owned()]));
    assert_eq!((place.next_move, place.variations), (Some(mv("f4")), vec![mv("d2"), mv("a1")]));

    cursor.enter(0).unwrap();
    assert_eq!(cursor.place().comments, ["Or"]);
    cursor.tap(Point::F4);
    cursor.to_end();
    assert_eq!(moves(&cursor), "d6 d2 f4 a1");
    assert_eq!(cursor.place().path, [branch(2, 0), branch(3, 0)]);
    assert!(cursor.forward().is_empty());
    cursor.leave();
    cursor.to_end();
    assert_eq!(
        (moves(&cursor), cursor.place().comments),
        ("d6 d2 b4 a7".into(), vec!["End".into()])
    );

    cursor.go_to(2, &[branch(2, 1)]).unwrap();
    cursor.back();
    cursor.to_end();
    assert_eq!(
        (moves(&cursor), cursor.place().comments),
        ("d6 f4 b4".into(), vec!["After".into()])
    );
    assert_eq!(cursor.view().outcome.unwrap().winner, Some(Side::White));
}

#[test]
fn trying_moves_loses_neither_the_game_nor_its_result() {
    let game = game("standard; d6 f4 b4 agreement:none");
    let mut cursor = Cursor::new(&game);
    cursor.forward();
    for tried in ["a1", "a4"] {
        cursor.play(mv(tried)).unwrap();
    }
    cursor.back();
    cursor.to_end();
    assert_eq!(moves(&cursor), "d6 a1 a4");
    cursor.back();
    assert_eq!((cursor.place().is_trying, cursor.place().next_move), (true, Some(mv("a4"))));
    cursor.back();
    assert_eq!((cursor.place().is_trying, cursor.place().next_move), (false, Some(mv("f4"))));
    cursor.to_end();
    assert_eq!(cursor.session().game(), &game);

    cursor.reopen();
    cursor.tap(Point::A1);
    assert_eq!(moves(&cursor), "d6 f4 b4 a1");
    cursor.leave();
    assert_eq!(cursor.session().game(), &game);
}

#[test]
fn a_place_that_is_not_there_is_refused() {
    let mut cursor = cursor();
    cursor.go_to(2, &[]).unwrap();
    for (number, path) in [
        (4, vec![]),
        (usize::MAX, vec![]),
        (2, vec![branch(2, 2)]),
        (2, vec![branch(0, 0)]),
        (3, vec![branch(2, 1)]),
        (3, vec![branch(2, 0), branch(1, 0)]),
    ] {
        assert_eq!(cursor.go_to(number, &path).unwrap_err().code(), "no_such_move", "{path:?}");
    }
    assert_eq!(cursor.enter(0).unwrap_err().code(), "no_such_move");
    assert_eq!(moves(&cursor), "d6 f4");
}

/// Gives some moves of `line` a variation, and lists each place with the moves that lead there.
fn grow(
    line: &mut Variation,
    mut game: Game,
    path: &[Branch],
    rng: &mut Rng,
    places: &mut Vec<(Vec<Branch>, Vec<Move>)>,
) {
    for node in &mut line.moves {
        if path.len() < 2 && rng.below(5) == 0 {
            let mut other = game.clone();
            for _ in 0..=rng.below(4) {
                Random.choose(&other, rng).map(|mv| other.play(mv));
                other.make_forced_passes();
            }
            node.variations.push(other.moves()[game.moves().len()..].iter().copied().collect());
            let path = [path, &[branch(game.moves().len() + 1, 0)]].concat();
            grow(&mut node.variations[0], game.clone(), &path, rng, places);
        }
        game.play(node.mv).unwrap();
        places.push((path.to_vec(), game.moves().to_vec()));
    }
}

#[test]
fn any_walk_gives_a_sessions_views_and_events_that_agree_with_them() {
    let mut rng = Rng::new(1);
    for rules in all_rules() {
        let mut game = played(rules, 2);
        _ = game.resign(Side::White);
        let (mut record, mut places) = (Record::from_game(&game), vec![]);
        grow(&mut record.main_line, Game::new(rules), &[], &mut rng, &mut places);
        let mut cursor = Cursor::of_record(record).unwrap();
        let mut sprites = Sprites::of(&cursor.view());
        for _ in 0..600 {
            let view = cursor.view();
            let lit = view.targets | view.movable | view.capturable;
            let events = match rng.below(12) {
                0 | 1 => cursor.forward(),
                2 | 3 => cursor.back(),
                4 => cursor.leave(),
                5 => cursor.enter(0).unwrap_or_default(),
                6 => cursor.to_end(),
                7 => {
                    let (path, moves) = &places[rng.below(places.len() as u32) as usize];
                    let events = cursor.go_to(moves.len(), path).unwrap();
                    let mut expected = Game::new(rules);
                    moves.iter().for_each(|&mv| expected.play(mv).unwrap());
                    let is_end = path.is_empty() && cursor.view().move_number > game.moves().len();
                    let expected = if is_end { game.clone() } else { expected };
                    assert_eq!(cursor.view(), Session::from_game(expected).view(), "{rules}");
                    events
                }
                _ => lit
                    .iter()
                    .nth(rng.below(lit.len() as u32) as usize)
                    .map_or(vec![], |it| cursor.tap(it)),
            };
            sprites.follow(events);
            assert_eq!(sprites, Sprites::of(&cursor.view()), "{rules}");
            let place = cursor.place();
            let here = (place.path, cursor.session().game().moves().to_vec());
            assert!(place.is_trying || place.number == 0 || places.contains(&here), "{rules}");
        }
        cursor.to_start();
        while !cursor.forward().is_empty() {}
        assert_eq!(
            (cursor.session().game().moves(), cursor.view().outcome),
            (game.moves(), game.outcome())
        );
    }
}
