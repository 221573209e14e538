//! A position or view as a picture.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::{Game, Move, Point, PointSet, Position, Session, Side, SteppedGame, Turn, View};

/// The distance between neighbouring files or ranks.
const CELL: i32 = 60;
/// Around the outermost points, for pieces and coordinates.
const MARGIN: i32 = 56;
/// Below the board, for the hands.
const TRAY: i32 = 36;

const WOOD: &str = "#e9d3a8";
const INK: &str = "#5b4326";
const LIT: &str = "#1f8a4c";
const RING: &str = "#1769c4";
const RED: &str = "#d12222";
const GOLD: &str = "#d99a00";
const TRAIL: &str = "#8a5fc2";

impl View {
    /// A standalone SVG image, with the highlights, the last move, coordinates and hands.
    ///
    /// Each kind of highlight has a shape of its own, and a class: `piece`, `target`, `movable`,
    /// `held`, `capturable`, `in-mill`, `mark` and `last-move`.
    pub fn to_svg(&self) -> String {
        Picture(self).to_string()
    }
}

impl Game {
    /// An SVG image of the present position and the last move, with nothing lit for tapping.
    pub fn to_svg(&self) -> String {
        let mut session = Session::showing(self.clone());
        session.set_locked(self.position().side_to_move(), true);
        session.view().to_svg()
    }
}

impl Turn {
    /// An SVG image of the steps made so far, with the pieces that may be captured ringed.
    pub fn to_svg(&self) -> String {
        if !self.awaits_capture() {
            return self.position().to_svg();
        }
        let mut session = Session::from_game(Game::from_position(*self.position()));
        for step in self.partial_move().into_iter().flat_map(Move::written_steps) {
            _ = session.step(step, SteppedGame::play, &mut Vec::new());
        }
        session.view().to_svg()
    }
}

impl Position {
    /// An SVG image, with nothing lit for tapping.
    pub fn to_svg(&self) -> String {
        Game::from_position(*self).to_svg()
    }
}

struct Picture<'a>(&'a View);

fn centre(point: Point) -> (i32, i32) {
    let (x, y) = point.coordinates();
    (i32::from(x) * CELL, i32::from(y) * CELL)
}

fn circles(
    f: &mut fmt::Formatter<'_>,
    points: PointSet,
    class: &str,
    radius: i32,
    paint: &str,
) -> fmt::Result {
    points.iter().map(centre).try_for_each(|(x, y)| {
        writeln!(f, r#"<circle class="{class}" cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
    })
}

fn rings(
    f: &mut fmt::Formatter<'_>,
    points: PointSet,
    class: &str,
    radius: i32,
    colour: &str,
    dashes: &str,
) -> fmt::Result {
    let paint =
        format!(r#"fill="none" stroke="{colour}" stroke-width="4" stroke-dasharray="{dashes}""#);
    circles(f, points, class, radius, &paint)
}

fn paint_of(side: Side) -> &'static str {
    match side {
        Side::White => r##"fill="#fdfbf5" stroke="#4a4036" stroke-width="1.5""##,
        Side::Black => r##"fill="#26221f" stroke="#000" stroke-width="1.5""##,
    }
}

impl Picture<'_> {
    fn board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.0.board;
        write!(f, r#"<path fill="none" stroke="{INK}" stroke-width="3" d=""#)?;
        for ((x1, y1), (x2, y2)) in board.edges().map(|(a, b)| (centre(a), centre(b))) {
            write!(f, "M{x1} {y1}L{x2} {y2}")?;
        }
        writeln!(f, r#""/>"#)?;
        circles(f, board.points(), "point", 6, &format!(r#"fill="{INK}""#))?;

        let font = r#"font-family="sans-serif" font-size="15" text-anchor="middle""#;
        writeln!(f, r#"<g fill="{INK}" {font}>"#)?;
        let ((first, _), (last, _)) = board.bounds();
        let (near, far) = (i32::from(first) * CELL - 41, i32::from(last) * CELL + 45);
        for index in first..=last {
            let (at, file, rank) = (i32::from(index) * CELL, char::from(b'a' + index), 7 - index);
            write!(f, r#"<text x="{at}" y="{far}">{file}</text>"#)?;
            writeln!(f, r#"<text x="{near}" y="{}">{rank}</text>"#, at + 5)?;
        }
        writeln!(f, "</g>")
    }

    /// A trail along the move, a square where it landed, and a cross where it captured.
    fn last_move(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(mv) = self.0.partial_move.or(self.0.last_move) else { return Ok(()) };
        let paint = r#"stroke-linecap="round" opacity="0.6""#;
        writeln!(f, r#"<g class="last-move" stroke="{TRAIL}" {paint}>"#)?;
        if let Some((left, top)) = mv.to().map(centre).map(|(x, y)| (x - 26, y - 26)) {
            writeln!(
                f,
                r#"<rect x="{left}" y="{top}" width="52" height="52" rx="9" fill="{TRAIL}"/>"#
            )?;
        }
        if let Some(((from_x, from_y), (x, y))) = mv.from().map(centre).zip(mv.to().map(centre)) {
            writeln!(f, r#"<path stroke-width="12" d="M{from_x} {from_y}L{x} {y}"/>"#)?;
        }
        for (left, top) in mv.captures().iter().map(centre).map(|(x, y)| (x - 13, y - 13)) {
            writeln!(f, r#"<path stroke-width="6" d="M{left} {top}l26 26m0 -26l-26 26"/>"#)?;
        }
        writeln!(f, "</g>")
    }

    fn pieces(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let view = self.0;
        circles(f, view.targets, "target", 11, &format!(r#"fill="{LIT}""#))?;
        for (left, top) in view.marks.iter().map(centre).map(|(x, y)| (x - 12, y - 12)) {
            let square = format!("M{left} {top}h24v24h-24zl24 24m0 -24l-24 24");
            let paint = format!(r#"fill="{WOOD}" stroke="{INK}" stroke-width="3""#);
            writeln!(f, r#"<path class="mark" {paint} d="{square}"/>"#)?;
        }
        for piece in &view.pieces {
            circles(f, piece.point.into(), "piece", 19, paint_of(piece.side))?;
        }
        rings(f, view.in_mill, "in-mill", 13, GOLD, "none")?;
        rings(f, view.movable, "movable", 24, RING, "none")?;
        circles(f, view.held.into(), "held", 7, &format!(r#"fill="{RING}""#))?;
        rings(f, view.capturable, "capturable", 24, RED, "9 3.57")
    }

    /// White's hand from the left edge of the tray, and Black's from the right.
    fn hands(&self, f: &mut fmt::Formatter<'_>, left: i32, right: i32, y: i32) -> fmt::Result {
        for (side, edge, step) in [(Side::White, left, 13), (Side::Black, right, -13)] {
            for x in (0..i32::from(self.0.hands[side])).map(|index| edge + index * step) {
                let paint = paint_of(side);
                writeln!(f, r#"<circle class="hand" cx="{x}" cy="{y}" r="9" {paint}/>"#)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((first, _), (last, _)) = self.0.board.bounds();
        let (first, last) = (i32::from(first) * CELL, i32::from(last) * CELL);
        let (corner, width) = (first - MARGIN, last - first + 2 * MARGIN);
        let height = width + TRAY;
        let size = format!(r#"width="{width}" height="{height}""#);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner} {corner} {width} {height}" {size} role="img">"#
        )?;
        match self.0.outcome {
            Some(outcome) => writeln!(f, "<title>{outcome}</title>")?,
            None => writeln!(f, "<title>A board with {} to move</title>", self.0.side_to_move)?,
        }
        writeln!(f, r#"<rect x="{corner}" y="{corner}" {size} rx="12" fill="{WOOD}"/>"#)?;
        self.board(f)?;
        self.last_move(f)?;
        self.pieces(f)?;
        self.hands(f, first, last, last + MARGIN + TRAY / 3)?;
        writeln!(f, "</svg>")
    }
}
