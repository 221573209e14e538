//! What a call is, and the macro that declares one.

use std::any::Any;

use merels::Game;
use merels::text::Excerpt;
use merels_coach::Think;
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::arguments::{Argument, Given};
use crate::error::{Error, Result};

/// Something that takes requests as JSON.
pub trait Object: Any + Send + Sync {
    /// Makes the call that `request` names by its `kind`, and gives the reply as JSON.
    ///
    /// A request that leaves out its `game` gets the one that is `lent`, which saves a binding
    /// from writing a game out only to have it read again.
    ///
    /// # Errors
    ///
    /// `bad_request` if the call is unknown or its arguments do not fit, and otherwise whatever
    /// the call refuses. The object is then unchanged.
    fn call(&mut self, request: &str, lent: Option<&Game>) -> Result<String>;

    /// Itself, if it thinks. A binding can then give it short slices without a request for each.
    fn thinking(&mut self) -> Option<&mut dyn Think> {
        None
    }
}

/// The JSON of a stored form. A request may also give it inside a string.
pub struct Json(pub String);

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0).map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl Argument for Json {
    fn read(given: Given<'_>) -> Result<Json> {
        Ok(Json(given.stored()?.into_owned()))
    }
}

pub(crate) fn unknown_call(kind: &str, known: &[&str]) -> Error {
    let (kind, known) = (Excerpt::of(kind), known.join(", "));
    Error::request(format_args!("unknown kind \"{kind}\": expected one of {known}"))
}

/// Declares the calls of one kind of object. Each entry is a request's docs, `kind` and
/// arguments, then its reply's type, and the expression that gives it. One that thinks gets the calls
/// for that too.
macro_rules! calls {
    (thinking $object:ident: $type:ty; $($own:tt)+) => {
        calls! {
            for $object: $type, and {
                fn thinking(&mut self) -> Option<&mut dyn merels_coach::Think> {
                    Some(self)
                }
            };
            $($own)+
            /// Thinks for about `ms` milliseconds, or to the end, and says whether it has finished.
            "think" { ms: Option<u64> } -> bool => {
                let slice = ms.map_or(std::time::Duration::MAX, std::time::Duration::from_millis);
                merels_coach::Think::think($object, slice)
            };
            /// How much of the work is done, from 0 to 1.
            "progress" {} -> f64 => merels_coach::Think::progress($object);
        }
    };
    (
        for $object:tt: $type:ty $(, and { $method:item })?;
        $(
            $(#[$meta:meta])*
            $kind:literal { $($field:ident: $field_type:ty),* } -> $reply:ty => $body:expr;
        )+
    ) => {
        impl $crate::call::Object for $type {
            fn call(
                &mut self,
                request: &str,
                lent: Option<&merels::Game>,
            ) -> $crate::error::Result<String> {
                let mut arguments = $crate::arguments::Arguments::parse(request, lent)?;
                match &*arguments.kind()? {
                    $($kind => {
                        $(let $field: $field_type = arguments.take(stringify!($field))?;)*
                        arguments.finish()?;
                        let $object = self;
                        let reply: $reply = $body;
                        $crate::call::write(&reply)
                    })+
                    kind => Err($crate::call::unknown_call(kind, &[$($kind),+])),
                }
            }

            $($method)?
        }

        #[cfg(feature = "schema")]
        pub(crate) fn describe(calls: &mut $crate::describe::Calls<'_>) {
            $({
                $(#[$meta])*
                #[derive(schemars::JsonSchema)]
                #[schemars(deny_unknown_fields)]
                #[allow(dead_code, reason = "only its schema is wanted")]
                struct Request { $($field: $field_type,)* }

                calls.add::<Request, $reply>($kind);
            })+
        }
    };
}

pub(crate) use calls;

/// Not inlined, so that calls with the same type of reply share the code.
#[inline(never)]
pub(crate) fn write(reply: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(reply)?)
}
