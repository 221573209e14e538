//! Enums whose variants have stable lower-case names.

/// Defines an enum with `ALL`, `name` and `Display` from one list of names.
macro_rules! enum_with_names {
    (
        $(#[$meta:meta])*
        pub enum $type:ident {
            $($(#[$variant_meta:meta])* $variant:ident = $name:expr,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename_all = "snake_case"))]
        pub enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            /// Every value, in the order of declaration.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            pub(crate) const NAMES: &'static [&'static str] = &[$($name),+];

            /// The stable name that text forms and bindings use.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// As `ALL[index]`, but with no table to read and no panic.
            #[inline(always)]
            pub(crate) const fn nth(index: usize) -> Self {
                $(if index == Self::$variant as usize { Self::$variant } else)+ { Self::ALL[0] }
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub(crate) use enum_with_names;
