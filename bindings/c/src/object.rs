//! The JSON call.

use std::ffi::c_char;

use merels_api::Object;

use crate::ffi::guard;
use crate::merels_status;

/// A game, a session, a part of the coach or anything else that takes requests as JSON.
/// It keeps its latest reply, so that no call is made twice to learn the reply's length.
pub struct merels_object {
    object: Box<dyn Object>,
    reply: String,
}

/// The object that a request describes, such as {"kind": "session", "rules": "six"}. schema.json
/// has every request and reply. The caller owns *out, and frees it with merels_object_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_object_new(
    request: *const c_char,
    out: *mut *mut merels_object,
) -> merels_status {
    guard(|| {
        let (out, object) = (out!(out), merels_api::open(text!(request), None)?);
        out.set_handle(merels_object { object, reply: String::new() })
    })
}

/// Frees an object. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_object_free(object: *mut merels_object) {
    free!(object);
}

/// Makes a call, such as {"kind": "tap", "point": "d6"}, and replaces the object's reply. A call
/// that fails leaves an empty one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_object_call(
    object: *mut merels_object,
    request: *const c_char,
) -> merels_status {
    guard(|| {
        let merels_object { object, reply } = exclusive!(object);
        reply.clear();
        *reply = object.call(text!(request), None)?;
        Ok(())
    })
}

/// Writes the reply to the latest call, as JSON, into the caller's buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_object_reply(
    object: *const merels_object,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> merels_status {
    guard(|| buffer!(buffer, capacity, length).set_text(&shared!(object).reply))
}
