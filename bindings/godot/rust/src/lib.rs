//! The native part of the Godot addon: the objects of `merels-api`, with Godot's dictionaries in
//! place of JSON. The addon's scripts give each call a method.

mod json;

use std::cell::RefCell;

use godot::prelude::*;
use serde_json::Value;

struct Merels;

// SAFETY: the extension keeps no Godot value beyond the objects that Godot itself owns.
#[gdextension]
unsafe impl ExtensionLibrary for Merels {}

thread_local! {
    /// Why this thread's latest call failed, or null.
    static LAST_ERROR: RefCell<Value> = const { RefCell::new(Value::Null) };
}

/// GDScript has no exceptions, so a failure is logged and kept, and gives nothing.
fn attempt<T>(request: &Variant, call: impl FnOnce(&str) -> merels_api::Result<T>) -> Option<T> {
    let failure = match json::from_variant(request).map(|request| call(&request.to_string())) {
        Ok(Ok(reply)) => {
            LAST_ERROR.set(Value::Null);
            return Some(reply);
        }
        Ok(Err(error)) => (error.code(), error.to_string(), error.line()),
        Err(message) => ("bad_request", message, None),
    };
    let (code, message, line) = failure;
    godot_error!("merels: {message} ({code})");
    LAST_ERROR.set(serde_json::json!({"code": code, "message": message, "line": line}));
    None
}

#[derive(GodotClass)]
#[class(no_init)]
struct MerelsNative {
    object: Box<dyn merels_api::Object>,
}

#[godot_api]
impl MerelsNative {
    #[func]
    fn open(request: Variant) -> Option<Gd<MerelsNative>> {
        let object = attempt(&request, |request| merels_api::open(request, None))?;
        Some(Gd::from_object(MerelsNative { object }))
    }

    #[func]
    fn ask(&mut self, request: Variant) -> Variant {
        let reply = attempt(&request, |request| {
            Ok(serde_json::from_str(&self.object.call(request, None)?)?)
        });
        json::to_variant(&reply.unwrap_or_default())
    }

    #[func]
    fn last_error() -> Variant {
        LAST_ERROR.with_borrow(json::to_variant)
    }
}
