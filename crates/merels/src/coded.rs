//! Errors that have a message in English, and a stable code for programs and translations.

/// Defines an error enum whose variants each carry a code after `=`. A variant's message and code
/// are its documentation.
macro_rules! coded_error {
    (
        $(#[$meta:meta])*
        pub enum $type:ident {
            $(
                $(#[doc = $doc:literal])*
                #[error($message:literal $($argument:tt)*)]
                $variant:ident $(($($tuple:ty),+))? $({ $($field:ident: $field_type:ty),+ })?
                    = $code:literal,
            )+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant's message shows what its fields are")]
        pub enum $type {
            $(
                #[doc = concat!("`", $code, "`: `", $message, "`.", $($doc),*)]
                #[error($message $($argument)*)]
                $variant $(($($tuple),+))? $({ $($field: $field_type),+ })?,
            )+
        }

        impl $type {
            /// The stable name of this error, which every binding carries.
            pub const fn code(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $code,)+
                }
            }
        }
    };
}

pub(crate) use coded_error;
