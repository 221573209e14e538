//! What a call is, and the macro that declares one.

use std::any::Any;

use merels::Game;
use merels::text::Excerpt;
use merels_coach::Think;
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::arguments::{Argument, Given};
use crate::error::{Error, Result};

/// One call, with its arguments.
pub trait Request {
    /// What it is made on.
    type Object;
    /// What it gives.
    type Reply;

    /// Makes the call.
    ///
    /// # Errors
    ///
    /// Whatever the object refuses. It is then unchanged.
    fn call(self, object: &mut Self::Object) -> Result<Self::Reply>;
}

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
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// Declares the calls of one kind of object. Each entry is a request's docs, name, `kind` and
/// fields, then its reply's type, and the expression that gives it. One that thinks gets the calls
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
            Think = "think" { ms: Option<u64> } -> bool => {
                let slice = ms.map_or(std::time::Duration::MAX, std::time::Duration::from_millis);
                merels_coach::Think::think($object, slice)
            };
            /// How much of the work is done, from 0 to 1.
            Progress = "progress" {} -> f64 => merels_coach::Think::progress($object);
        }
    };
    (
        for $object:tt: $type:ty $(, and { $method:item })?;
        $(
            $(#[$meta:meta])*
            $name:ident = $kind:literal { $($field:ident: $field_type:ty),* } -> $reply:ty => $body:expr;
        )+
    ) => {
        $(
            $(#[$meta])*
            #[derive(Clone, Debug, PartialEq, serde::Serialize)]
            #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
            #[serde(tag = "kind", rename = $kind, deny_unknown_fields)]
            #[allow(missing_docs, reason = "each request's comment names its fields")]
            pub struct $name { $(pub $field: $field_type,)* }

            impl $crate::call::Request for $name {
                type Object = $type;
                type Reply = $reply;

                fn call(self, $object: &mut $type) -> $crate::error::Result<$reply> {
                    let $name { $($field),* } = self;
                    let reply: $reply = $body;
                    Ok(reply)
                }
            }
        )+

        impl $crate::call::Object for $type {
            fn call(
                &mut self,
                request: &str,
                lent: Option<&merels::Game>,
            ) -> $crate::error::Result<String> {
                let mut arguments = $crate::arguments::Arguments::parse(request, lent)?;
                match &*arguments.kind()? {
                    $($kind => {
                        let request = $name { $($field: arguments.take(stringify!($field))?),* };
                        arguments.finish()?;
                        $crate::call::write(&$crate::call::Request::call(request, self)?)
                    })+
                    kind => Err($crate::call::unknown_call(kind, &[$($kind),+])),
                }
            }

            $($method)?
        }

        #[cfg(feature = "schema")]
        pub(crate) fn describe(calls: &mut $crate::schema::Calls<'_>) {
            $(calls.add::<$name, $reply>($kind);)+
        }
    };
}

pub(crate) use calls;

/// Not inlined, so that calls with the same type of reply share the code.
#[inline(never)]
pub(crate) fn write(reply: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(reply)?)
}
