//! PGN, PlayOK and JSON files. Whatever is read must survive both written forms.
#![no_main]

use merels::Position;
use merels_records::{Encoding, Format, Reader, read_one};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Passes and removals come within a few moves on the smallest board.
    let regional = [
        "three,pieces=4,placing_mill=count,last_placer_starts=true,blocked=pass",
        "three,pieces=4,placing_mill=mark,max_captures=3,blocked=remove_and_move,intervention=true",
    ];
    let start = Position::new(regional[bytes.len() % 2].parse().unwrap());
    let entries = Reader::decoding(bytes, Encoding::default())
        .chain(Reader::new(bytes))
        .chain(Reader::new(bytes).with_fallback(start));
    for (count, entry) in entries.enumerate() {
        assert!(count < 3 * bytes.len(), "the reader makes no progress");
        let Ok(entry) = entry else { continue };
        for format in [Format::Pgn, Format::Json] {
            let text = entry.record.write(format).unwrap();
            assert_eq!(read_one(&text).unwrap().record, entry.record, "{text}");
        }
    }
});
