//! PGN, PlayOK and JSON files. Whatever is read must survive both written forms.
#![no_main]

use merels_records::{Encoding, Format, Reader, read_one};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let entries = Reader::decoding(bytes, Encoding::default()).chain(Reader::new(bytes));
    for (count, entry) in entries.enumerate() {
        assert!(count < 2 * bytes.len(), "the reader makes no progress");
        let Ok(entry) = entry else { continue };
        for format in [Format::Pgn, Format::Json] {
            let text = entry.record.write(format).unwrap();
            assert_eq!(read_one(&text).unwrap().record, entry.record, "{text}");
        }
    }
});
