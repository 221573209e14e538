//! Writing PGN.

use merels::Side;

use super::escape::{escape_comment, escape_tag};
use super::lexer::MARKS;
use super::numbering::move_number;
use super::tags;
use crate::{Record, Variation};

const LINE_WIDTH: usize = 79;

pub(crate) fn write(record: &Record) -> String {
    let mut text = String::new();
    let fields = tags::of_fields(record);
    let ordinary = record.tags.iter().map(|(name, value)| (name.as_str(), value));
    for (name, value) in ordinary.chain(fields.iter().map(|(name, value)| (*name, value))) {
        text.extend(["[", name, " \"", &escape_tag(value), "\"]\n"]);
    }
    text.push('\n');
    let mut writer =
        Writer { line_start: text.len(), text, first: record.start.side_to_move(), opener: "" };
    writer.moves(&record.main_line, 0);
    writer.word(record.result.name());
    writer.comments(&record.main_line.comments_after);
    writer.text + "\n\n"
}

struct Writer {
    text: String,
    line_start: usize,
    first: Side,
    /// A bracket that waits for its first word, so that no line ends with one.
    opener: &'static str,
}

impl Writer {
    fn word(&mut self, word: &str) {
        let word = [std::mem::take(&mut self.opener), word].concat();
        let width = self.text.len() - self.line_start;
        if width > 0 && width + 1 + word.len() > LINE_WIDTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if width > 0 && word != ")" {
            self.text.push(' ');
        }
        self.text.push_str(&word);
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            self.word(&format!("{{{}}}", escape_comment(comment)));
        }
    }

    /// Writes a line of play that follows `turns` moves, but for the comments after it.
    fn moves(&mut self, line: &Variation, turns: usize) {
        self.comments(&line.comments_before);
        let mut was_interrupted = true;
        for (turns, node) in (turns..).zip(&line.moves) {
            let is_black = (turns % 2 == 0) == (self.first == Side::Black);
            let number = match is_black {
                false => format!("{}. ", move_number(turns, false)),
                true if was_interrupted => format!("{}... ", move_number(turns, true)),
                true => String::new(),
            };
            let sign =
                node.marks.first().and_then(|&mark| MARKS.get(usize::from(mark).wrapping_sub(1)));
            self.word(&format!("{number}{}{}", node.mv, sign.unwrap_or(&"")));
            for mark in &node.marks[usize::from(sign.is_some())..] {
                self.word(&format!("${mark}"));
            }
            self.comments(&node.comments);
            for variation in &node.variations {
                self.opener = "(";
                self.moves(variation, turns);
                self.word(")");
                self.comments(&variation.comments_after);
            }
            was_interrupted = !node.comments.is_empty() || !node.variations.is_empty();
        }
    }
}
