//! What a driver sends to `merels engine`.
#![no_main]

use merels_fuzz::Start;

libfuzzer_sys::fuzz_target!(|case: (Start, Vec<(u8, &[u8])>)| {
    let (Start(start), lines) = case;
    const STARTS: [&str; 7] = [
        "",
        "go ",
        "go nodes 99",
        "position fen ",
        "position startpos moves ",
        "setoption name Rules value ",
        "setoption name Level value ",
    ];
    let mut input = Vec::new();
    // A stop follows each line, since a line can ask for a year's thought.
    for (start, rest) in lines.into_iter().take(8) {
        input.extend(STARTS[usize::from(start) % STARTS.len()].bytes());
        input.extend(rest.iter().filter(|byte| !b"\r\n".contains(byte)));
        input.extend(b"\nstop\n");
    }
    let may_quit = String::from_utf8_lossy(&input).contains("quit");
    input.extend(b"isready\n");
    let mut output = Vec::new();
    merels_arena::uci::serve(start, std::io::Cursor::new(input), &mut output).unwrap();
    assert!(may_quit || String::from_utf8(output).unwrap().contains("readyok\n"));
});
