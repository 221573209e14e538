//! Sequences of C calls with hostile arguments: NULL, numbers outside their enums, forged moves,
//! bytes that are not UTF-8, short buffers and wrong sizes.
#![no_main]
#![deny(clippy::undocumented_unsafe_blocks)]

use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};

use arbitrary::{Result, Unstructured};
use merels_c::*;

const WORDS: [&str; 29] = [
    "standard",
    "three",
    "tabletop,no_swing=true",
    "six,no_comeback=true",
    "da_san_qi",
    "three,pieces=4,placing_mill=count,blocked=pass,quiet_limit=0",
    "six,pieces=8,placing_mill=hand,board_full=both_remove,intervention=true",
    "da_san_qi; WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0; g7xa1xb2",
    "el_filja; WW./.../W../.....W/B.B/W../BB. b 0 1 0; f6",
    "standard,blocked=remove_and_move; BWB/.../.../W....W/.W./.../WBB w 0 0 0; d3-d2",
    "pass",
    "xd5",
    "d4",
    "d6",
    "c5-d5",
    "e3xd5",
    "greedy",
    "random",
    "level:4",
    "mcts:simulations=9",
    "WW./BB./... w 1 1 0",
    "WW./BBB/.../.....W/B../.../..W w 3 3 0",
    "three; d4 c3 | c5",
    "1. d6 {a} (f4) 1-0",
    "flying",
    "White",
    r#"{"kind": "session", "rules": "three"}"#,
    r#"{"kind": "tap", "point": "d4"}"#,
    r#"{"kind": "save"}"#,
];

struct Handles {
    game: *mut merels_game,
    session: *mut merels_session,
    position: *mut merels_position,
    record: *mut merels_record,
    bot: *mut merels_bot,
    analyst: *mut merels_analyst,
    object: *mut merels_object,
    /// The latest text that the library wrote, to feed back.
    written: Vec<u8>,
}

/// Replaces a handle by the one that `make` gives, which must give one exactly when it succeeds.
fn renew<T>(
    slot: &mut *mut T,
    free: unsafe extern "C" fn(*mut T),
    make: impl FnOnce(*mut *mut T) -> merels_status,
) -> merels_status {
    let mut made = null_mut();
    let status = make(&raw mut made);
    assert_eq!(status == MERELS_OK, !made.is_null());
    if !made.is_null() {
        // SAFETY: the old handle is NULL or live, and is forgotten here.
        unsafe { free(std::mem::replace(slot, made)) };
    }
    status
}

/// Calls `fill` with an array between two guards, and returns what it wrote.
fn filled<T: Copy + PartialEq>(
    blank: T,
    capacity: usize,
    fill: impl FnOnce(*mut T, usize, *mut usize) -> merels_status,
) -> (merels_status, Vec<T>) {
    let (mut items, mut count) = (vec![blank; capacity + 2], 0);
    let status = fill(items[1..].as_mut_ptr(), capacity, &raw mut count);
    assert!(items[0] == blank && items[capacity + 1] == blank, "it wrote outside the buffer");
    assert!(status == MERELS_OK || items.iter().all(|&item| item == blank), "it failed, but wrote");
    (status, if status == MERELS_OK { items[1..=count].to_vec() } else { Vec::new() })
}

/// A struct of arbitrary numbers, most often small ones, and most often with the right size.
fn any_struct<T: Copy>(input: &mut Unstructured<'_>) -> Result<T> {
    let mut words = [0_u32; 128];
    for word in words.iter_mut().take(size_of::<T>().min(96) / 4) {
        *word = if input.ratio(1, 4)? { input.arbitrary()? } else { input.int_in_range(0..=3)? };
    }
    words[0] =
        if input.ratio(1, 16)? { words[0] % size_of::<T>() as u32 } else { size_of::<T>() as u32 };
    assert!(size_of::<T>() <= size_of_val(&words));
    // SAFETY: these structs have only numbers in them, and `words` is long enough.
    Ok(unsafe { words.as_ptr().cast::<T>().read_unaligned() })
}

impl Handles {
    fn any_text(&self, input: &mut Unstructured<'_>) -> Result<Option<CString>> {
        let mut bytes = match input.int_in_range(0..=7)? {
            0 => return Ok(None),
            1 => input.arbitrary()?,
            2 => self.written.clone(),
            _ => input.choose(&WORDS)?.as_bytes().to_vec(),
        };
        bytes.retain(|&byte| byte != 0);
        Ok(CString::new(bytes).ok())
    }

    fn saved(&self) -> [Vec<c_char>; 3] {
        // SAFETY: the handles are NULL or live, and `filled` passes a buffer of its capacity.
        unsafe {
            [
                filled(1, 1 << 13, |b, c, l| merels_game_to_json(self.game, b, c, l)).1,
                filled(1, 1 << 13, |b, c, l| merels_session_to_json(self.session, b, c, l)).1,
                filled(1, 1 << 10, |b, c, l| merels_position_text(self.position, b, c, l)).1,
            ]
        }
    }

    fn call(&mut self, input: &mut Unstructured<'_>) -> Result<merels_status> {
        let texts = [self.any_text(input)?, self.any_text(input)?];
        let [a, b] = texts.each_ref().map(|text| text.as_deref().map_or(null(), CStr::as_ptr));
        let (small, [from, to, capture, second_capture]) =
            (i32::from(input.arbitrary::<i8>()?) / 32, input.arbitrary()?);
        let (capacity, index) =
            (usize::from(input.arbitrary::<u8>()?).pow(2) / 32, usize::from(to % 4));
        let Handles { mut game, mut session, position, record, bot, analyst, object, .. } = *self;
        if input.ratio(1, 32)? {
            (game, session) = (null_mut(), null_mut());
        }
        let forged = merels_move { from, to, capture, second_capture };
        // SAFETY: handles are NULL or live, strings are NULL or end in a NUL, structs are as long
        // as their sizes say, and `filled` passes buffers of their capacities.
        unsafe {
            let (mut mv, mut count) = (forged, 0);
            if input.arbitrary()? {
                let moves = filled(forged, MERELS_MAX_MOVES as usize, |m, c, n| {
                    merels_game_legal_moves(game, m, c, n)
                })
                .1;
                mv = input.choose(&moves).copied().unwrap_or(forged);
            }
            let written = &mut self.written;
            let mut text = |write: &dyn Fn(*mut c_char, usize, *mut usize) -> merels_status| {
                let (status, text) = filled(1, capacity, write);
                *written = text.into_iter().map(|byte| byte as u8).collect();
                status
            };
            Ok(match input.int_in_range(0..=58)? {
                0 => renew(&mut self.game, merels_game_free, |out| merels_game_new(a, b, out)),
                1 => renew(&mut self.game, merels_game_free, |out| merels_game_from_json(a, out)),
                2 => renew(&mut self.game, merels_game_free, |out| merels_game_parse(a, out)),
                3 => {
                    renew(&mut self.game, merels_game_free, |out| merels_session_game(session, out))
                }
                4 => renew(&mut self.game, merels_game_free, |out| {
                    merels_record_to_game(record, out)
                }),
                5 => renew(&mut self.game, merels_game_free, |out| {
                    merels_game_from_position(position, out)
                }),
                6 => renew(&mut self.session, merels_session_free, |out| {
                    merels_session_from_game(game, out)
                }),
                7 => renew(&mut self.session, merels_session_free, |out| {
                    merels_session_from_json(a, out)
                }),
                8 => renew(&mut self.position, merels_position_free, |out| {
                    merels_game_position(game, out)
                }),
                9 => renew(&mut self.position, merels_position_free, |out| {
                    merels_position_with_first(a, small, out)
                }),
                10 => {
                    let bytes =
                        filled(0, 80, |b, c, n| merels_position_to_bytes(position, b, c, n)).1;
                    renew(&mut self.position, merels_position_free, |out| {
                        merels_position_from_bytes(
                            a,
                            bytes.as_ptr(),
                            bytes.len().min(capacity),
                            out,
                        )
                    })
                }
                11 => renew(&mut self.record, merels_record_free, |out| {
                    merels_record_read(a, b, index, out)
                }),
                12 => renew(&mut self.record, merels_record_free, |out| {
                    merels_record_from_game(game, out)
                }),
                13 => renew(&mut self.bot, merels_bot_free, |out| {
                    merels_bot_new(a, capacity as u64, out)
                }),
                // A name can ask for a day's thought, so bots and analysts get only slices.
                14 => merels_bot_start(bot, game),
                46 => merels_bot_think(bot, 0, &mut 0),
                47 => merels_bot_best_move(bot, if small == 0 { null_mut() } else { &raw mut mv }),
                48 => {
                    renew(&mut self.analyst, merels_analyst_free, |out| merels_analyst_new(a, out))
                }
                49 => merels_analyst_start(analyst, game, capacity),
                50 => merels_analyst_think(analyst, 0, &mut 0),
                51 => merels_analyst_hint(analyst, index, &mut any_struct(input)?),
                52 => {
                    filled(forged, capacity, |m, c, n| merels_analyst_line(analyst, index, m, c, n))
                        .0
                }
                15..=17 => merels_game_play(game, mv),
                18 => merels_game_play_text(game, a),
                19 => {
                    input.choose(&[merels_game_undo, merels_game_redo, merels_game_reopen])?(game)
                }
                20 => input.choose(&[
                    merels_game_resign,
                    merels_game_time_out,
                    merels_game_abandon,
                    merels_game_offer_draw,
                    merels_game_accept_draw,
                    merels_game_decline_draw,
                ])?(game, small),
                21..=23 => merels_session_tap(session, to % 32),
                24 => merels_session_drag(session, from, to % 32),
                25 => merels_session_play(session, mv),
                26 => merels_session_play_as(session, small, input.arbitrary()?, mv),
                27 => merels_session_adopt(session, game),
                28 => input.choose(&[
                    merels_session_undo,
                    merels_session_redo,
                    merels_session_reopen,
                ])?(session),
                29 => input.choose(&[
                    merels_session_resign,
                    merels_session_time_out,
                    merels_session_abandon,
                    merels_session_offer_draw,
                    merels_session_accept_draw,
                    merels_session_decline_draw,
                ])?(session, small),
                30 => merels_session_set_locked(session, small, from.into()),
                31 => merels_session_view(session, &mut any_struct(input)?),
                32 => merels_session_event(session, index, &mut any_struct(input)?),
                33 => merels_position_play(position, mv),
                34 => merels_record_set_tag(record, a, b),
                35 => {
                    let write = input.choose(&[
                        merels_game_to_json,
                        merels_game_text,
                        merels_game_position_text,
                    ])?;
                    text(&|b, c, l| write(game, b, c, l))
                }
                36 => text(&|b, c, l| merels_session_to_json(session, b, c, l)),
                37 => text(&|b, c, l| merels_record_write(record, small, b, c, l)),
                38 => text(&|buffer, c, l| merels_rules_value(a, b, buffer, c, l)),
                39 => text(&|b, c, l| merels_move_text(mv, b, c, l)),
                40 => {
                    let outcome = merels_outcome { result: small, reason: i32::from(from as i8) };
                    text(&|b, c, l| merels_outcome_text(outcome, b, c, l))
                }
                41 => filled(forged, capacity, |m, c, n| merels_game_legal_moves(game, m, c, n)).0,
                42 => filled(0, capacity, |p, c, n| merels_board_lines(small, p, c, n)).0,
                43 => merels_point_at(input.arbitrary()?, small, &raw mut mv.to),
                44 => merels_option_get(from.into(), &mut any_struct(input)?),
                56 => merels_game_make_forced_passes(
                    game,
                    if small == 0 { null_mut() } else { &raw mut count },
                ),
                57 => merels_move_get_kind(mv, &mut 0),
                58 => merels_position_describe(position, &mut any_struct(input)?),
                53 => renew(&mut self.object, merels_object_free, |out| merels_object_new(a, out)),
                54 => merels_object_call(object, a),
                55 => text(&|b, c, l| merels_object_reply(object, b, c, l)),
                _ => {
                    let mut both: [merels_standing; 2] = [any_struct(input)?, any_struct(input)?];
                    if input.arbitrary()? {
                        both.iter_mut().for_each(|standing| {
                            assert!(merels_standing_init(standing) < MERELS_INTERNAL)
                        });
                    }
                    let (title, played, [white, black]) =
                        (any_struct(input)?, any_struct(input)?, &mut both);
                    merels_settle(&title, &played, white, black, &mut any_struct(input)?)
                }
            })
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Unstructured::new(bytes);
    let mut handles = Handles {
        game: null_mut(),
        session: null_mut(),
        position: null_mut(),
        record: null_mut(),
        bot: null_mut(),
        analyst: null_mut(),
        object: null_mut(),
        written: Vec::new(),
    };
    while !input.is_empty() {
        let before = handles.saved();
        let Ok(status) = handles.call(&mut input) else { break };
        assert!((MERELS_OK..MERELS_INTERNAL).contains(&status));
        // SAFETY: the library's message is a live string until the next failure.
        assert!(status == MERELS_OK || !unsafe { CStr::from_ptr(merels_last_error()) }.is_empty());
        assert!(
            status == MERELS_OK || handles.saved() == before,
            "it failed, but changed something"
        );
    }
    // SAFETY: each is NULL or live, and is not used again.
    unsafe {
        merels_game_free(handles.game);
        merels_session_free(handles.session);
        merels_position_free(handles.position);
        merels_record_free(handles.record);
        merels_bot_free(handles.bot);
        merels_analyst_free(handles.analyst);
        merels_object_free(handles.object);
    }
});
