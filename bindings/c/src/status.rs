//! Statuses, the last error, and the version.

use std::cell::RefCell;
use std::ffi::{CString, c_char};

use merels_api::Class;

/// Zero for success, or the kind of failure. These numbers never change, and more may be added.
pub type merels_status = i32;

/// Success.
pub const MERELS_OK: merels_status = 0;
/// A pointer that must not be NULL is.
pub const MERELS_NULL_POINTER: merels_status = 1;
/// A number is outside its enum or range, a move is forged, a struct's size is not set, or a JSON
/// request names no call or has the wrong arguments.
pub const MERELS_BAD_ARGUMENT: merels_status = 2;
/// A string is not UTF-8.
pub const MERELS_BAD_UTF8: merels_status = 3;
/// The buffer is too short. It is untouched, and the length that is needed has been set.
pub const MERELS_SHORT_BUFFER: merels_status = 4;
/// Text cannot be read.
pub const MERELS_BAD_TEXT: merels_status = 5;
/// The options do not make a rule set.
pub const MERELS_BAD_RULES: merels_status = 6;
/// The arrangement is no position under its rules.
pub const MERELS_BAD_POSITION: merels_status = 7;
/// The move is illegal.
pub const MERELS_ILLEGAL_MOVE: merels_status = 8;
/// The call does not suit the state of the game, such as a stale move, or nothing to undo.
pub const MERELS_REFUSED: merels_status = 9;
/// The match cannot be settled.
pub const MERELS_BAD_MATCH: merels_status = 10;
/// Saved data, or a game record, cannot be read or written.
pub const MERELS_BAD_DATA: merels_status = 11;
/// There is no such tag, game or point.
pub const MERELS_NOT_FOUND: merels_status = 12;
/// The library has a bug. Free the handle that was in use.
pub const MERELS_INTERNAL: merels_status = 13;
/// The system has refused the memory that a bot or an analyst needs.
pub const MERELS_OUT_OF_MEMORY: merels_status = 14;
/// A file cannot be opened or read.
pub const MERELS_IO_ERROR: merels_status = 15;

/// The version of this header: 1000000 * major + 1000 * minor + patch.
pub const MERELS_VERSION_NUMBER: u32 = 2000;

const _: () = {
    const fn part(digits: &str) -> u32 {
        let Ok(part) = u32::from_str_radix(digits, 10) else { panic!("a version is numbers") };
        part
    }
    let (major, minor) =
        (part(env!("CARGO_PKG_VERSION_MAJOR")), part(env!("CARGO_PKG_VERSION_MINOR")));
    assert!(
        MERELS_VERSION_NUMBER
            == 1_000_000 * major + 1000 * minor + part(env!("CARGO_PKG_VERSION_PATCH"))
    );
};

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// Boxed, so that the calls that succeed carry little.
pub(crate) struct Failure(Box<(merels_status, &'static str, String)>);

thread_local! {
    /// The code and the message of this thread's latest failure.
    static LAST: RefCell<[CString; 2]> = RefCell::default();
}

impl Failure {
    #[cold]
    pub fn new(status: merels_status, code: &'static str, message: impl ToString) -> Failure {
        Failure(Box::new((status, code, message.to_string())))
    }

    pub fn argument(message: String) -> Failure {
        Failure::new(MERELS_BAD_ARGUMENT, "bad_argument", message)
    }

    #[cold]
    pub fn report(self) -> merels_status {
        let (status, code, message) = *self.0;
        let texts =
            [code, &message].map(|text| CString::new(text.replace('\0', " ")).unwrap_or_default());
        // While a thread is ending there is nowhere to keep them, and the status must do.
        let _gone = LAST.try_with(|last| last.replace(texts));
        status
    }
}

impl<E: Into<merels_api::Error>> From<E> for Failure {
    #[cold]
    fn from(error: E) -> Failure {
        let error = error.into();
        let status = match error.class() {
            Class::Request | Class::Range => MERELS_BAD_ARGUMENT,
            Class::Syntax | Class::Tables => MERELS_BAD_TEXT,
            Class::Rules => MERELS_BAD_RULES,
            Class::Setup => MERELS_BAD_POSITION,
            Class::IllegalMove => MERELS_ILLEGAL_MOVE,
            Class::Score => MERELS_BAD_MATCH,
            Class::Format | Class::Record => MERELS_BAD_DATA,
            Class::Io => MERELS_IO_ERROR,
            Class::Memory => MERELS_OUT_OF_MEMORY,
            _ => MERELS_REFUSED,
        };
        Failure::new(status, error.code(), error)
    }
}

fn last(index: usize) -> *const c_char {
    LAST.try_with(|last| last.borrow()[index].as_ptr()).unwrap_or(c"".as_ptr())
}

/// The message of this thread's latest failure, in English, or "". The library owns it, and it
/// lasts until the next failure on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn merels_last_error() -> *const c_char {
    last(1)
}

/// The stable name of that failure, such as "occupied", for translating. It is owned as
/// merels_last_error's message is.
#[unsafe(no_mangle)]
pub extern "C" fn merels_last_error_code() -> *const c_char {
    last(0)
}

/// The version of the library that is loaded, such as "0.2.0". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn merels_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The same as a number, to compare with MERELS_VERSION_NUMBER.
#[unsafe(no_mangle)]
pub extern "C" fn merels_version_number() -> u32 {
    MERELS_VERSION_NUMBER
}
