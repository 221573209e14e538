//! The four boards, held to their drawings.

mod support;

use std::collections::BTreeSet;

use merels::{Board, Point, PointSet, Position};

const OUTER: &str = "a7-d7-g7 g1-g4-g7 a1-d1-g1 a1-a4-a7";
const MIDDLE: &str = "b6-d6-f6 f2-f4-f6 b2-d2-f2 b2-b4-b6";
const INNER: &str = "c5-d5-e5 e3-e4-e5 c3-d3-e3 c3-c4-c5";
const SPOKES: &str = "d5-d6-d7 e4-f4-g4 d1-d2-d3 a4-b4-c4";
const DIAGONALS: &str = "a7-b6-c5 e5-f6-g7 a1-b2-c3 e3-f2-g1";
const THROUGH_CENTRE: &str = "c5-d4-e3 d3-d4-d5 c3-d4-e5 c4-d4-e4";

#[test]
fn lines_and_edges_are_as_drawn() {
    for (board, points, lines, links) in [
        (Board::Nine, 24, vec![OUTER, MIDDLE, INNER, SPOKES], ""),
        (Board::Twelve, 24, vec![OUTER, MIDDLE, INNER, SPOKES, DIAGONALS], ""),
        (Board::Six, 16, vec![MIDDLE, INNER], "d5-d6 e4-f4 d2-d3 b4-c4"),
        (Board::Three, 9, vec![INNER, THROUGH_CENTRE], ""),
    ] {
        let lines: BTreeSet<String> = lines.join(" ").split(' ').map(String::from).collect();
        assert_eq!(board.points().len(), points);
        assert_eq!(board.lines().map(|line| line.to_string()).collect::<BTreeSet<_>>(), lines);

        let halves = lines.iter().flat_map(|line| [&line[..5], &line[3..]]);
        let edges: BTreeSet<_> =
            halves.chain(links.split_whitespace()).map(|edge| edge.replace('-', " ")).collect();
        let found = board.edges().map(|(a, b)| PointSet::from([a, b]).to_string());
        assert_eq!(found.collect::<BTreeSet<_>>(), edges);
        assert_eq!(board.edges().count(), edges.len());
    }
}

#[test]
fn the_bit_tricks_agree_with_the_lines() {
    let mut random = support::words(1);
    for &board in Board::ALL {
        for _ in 0..5000 {
            let pieces = PointSet::from_bits(random() >> 7).unwrap() & board.points();
            let closes = |&point: &Point| !board.mills_at(pieces | point.into(), point).is_empty();
            assert_eq!(board.closers(pieces), board.points().iter().filter(closes).collect());
            let around = pieces.iter().flat_map(|piece| board.neighbours(piece));
            assert_eq!(board.adjacent(pieces), around.collect());
            let theirs = PointSet::from_bits((random() & random()) >> 7).unwrap() & board.points();
            let (theirs, empty) = (theirs - pieces, board.points() - pieces - theirs);
            let slides: Vec<_> = (pieces.iter())
                .flat_map(|from| (board.neighbours(from) & empty).iter().map(move |to| [from, to]))
                .collect();
            assert_eq!(board.count_slides(pieces, theirs), slides.len());
            let closing = (slides.into_iter())
                .filter(|&ends| !board.mills_at(pieces ^ ends.into(), ends[1]).is_empty());
            assert_eq!(board.closing_slides(pieces, theirs), closing.flatten().collect());
            assert_eq!(
                board.in_mill(pieces),
                board.mills(pieces).flat_map(|line| line.points()).collect()
            );
        }
    }
}

#[test]
fn symmetries_are_distinct_and_keep_the_graph() {
    for (&board, count) in Board::ALL.iter().zip([16, 16, 16, 8]) {
        let mut images = BTreeSet::new();
        for symmetry in board.symmetries() {
            let map = |point: Point| point.transformed(board, symmetry);
            assert!(board.edges().all(|(a, b)| board.neighbours(map(a)).contains(map(b))));
            for line in board.lines() {
                assert_eq!(
                    line.transformed(board, symmetry).to_set(),
                    line.points().map(map).into()
                );
            }
            images.insert(board.points().iter().map(map).collect::<Vec<_>>());
        }
        assert_eq!(images.len(), count);
    }
}

#[test]
fn a_mirror_swaps_left_and_right() {
    for &point in Point::ALL {
        let (x, y) = point.coordinates();
        let mirror = merels::Symmetry::new(0, true, false);
        assert_eq!(Some(point.transformed(Board::Nine, mirror)), Point::at(6 - x, y));
    }
}

#[test]
fn the_standard_board_is_drawn_in_characters() {
    let drawing = "\
7  .-----------.-----------.
   |           |           |
6  |   .-------.-------.   |
   |   |       |       |   |
5  |   |   .---.---.   |   |
   |   |   |       |   |   |
4  .---.---.       .---.---.
   |   |   |       |   |   |
3  |   |   .---.---.   |   |
   |   |       |       |   |
2  |   .-------.-------.   |
   |           |           |
1  .-----------.-----------.
   a   b   c   d   e   f   g";
    assert_eq!(Position::default().diagram().to_string(), drawing);
}
