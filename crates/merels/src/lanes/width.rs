//! Choosing the vector instructions at run time.

use crate::SyntaxError;
use crate::syntax::named_enum;

named_enum! {
    /// The instructions that lanes run on, from the narrowest. All give the same results.
    pub enum Width as "lane width" {
        /// Those that the program was compiled for: SSE2, on x86-64.
        Portable = "portable",
        /// Four lanes. All 64-bit ARM has it, so there the portable code is compiled to it.
        Neon = "neon",
        /// Eight lanes.
        Avx2 = "avx2",
        /// Sixteen lanes.
        Avx512 = "avx512",
    }
}

impl Width {
    /// The environment variable that names the widest to use.
    pub const VARIABLE: &str = "MERELS_LANES";

    /// Those that this processor has.
    pub fn available() -> impl Iterator<Item = Width> {
        Width::ALL.iter().copied().filter(|width| match width {
            Width::Portable => true,
            Width::Neon => cfg!(target_feature = "neon"),
            Width::Avx2 => with_avx2(|| ()).is_ok(),
            Width::Avx512 => with_avx512(|| ()).is_ok(),
        })
    }

    /// The widest that the processor has and [the variable](Width::VARIABLE) allows.
    ///
    /// # Errors
    /// If the variable names no width.
    pub fn chosen() -> Result<Width, SyntaxError> {
        let cap = cap()?;
        Ok(Width::available().filter(|&width| width <= cap).max().unwrap_or(Width::Portable))
    }

    /// Calls a copy of `work` that is compiled for this width. Only what is inlined into it gains.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        let done = match self {
            Width::Avx512 => with_avx512(work),
            Width::Avx2 => with_avx2(work),
            Width::Neon | Width::Portable => Err(work),
        };
        done.unwrap_or_else(portably)
    }
}

/// The chosen one. Where an error cannot be reported, a cap that is not understood allows least.
impl Default for Width {
    fn default() -> Width {
        Width::chosen().unwrap_or(Width::Portable)
    }
}

/// Read once, since another thread may be changing the environment later.
#[cfg(feature = "std")]
fn cap() -> Result<Width, SyntaxError> {
    static CAP: std::sync::LazyLock<Result<Width, SyntaxError>> = std::sync::LazyLock::new(|| {
        let name = std::env::var_os(Width::VARIABLE).filter(|name| !name.is_empty());
        name.map_or(Ok(Width::Avx512), |name| name.to_string_lossy().parse())
    });
    *CAP
}

#[cfg(not(feature = "std"))]
fn cap() -> Result<Width, SyntaxError> {
    Ok(Width::Avx512)
}

#[inline(never)]
fn portably<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Defines a function that does some work with these features, or hands it back without them.
macro_rules! with_features {
    ($name:ident, $target:literal) => {
        #[cfg(feature = "std")]
        #[multiversion::multiversion(targets($target))]
        fn $name<T, W: FnOnce() -> T>(work: W) -> Result<T, W> {
            multiversion::target::match_target! {
                $target => Ok(work()),
                _ => Err(work),
            }
        }

        #[cfg(not(feature = "std"))]
        fn $name<T, W: FnOnce() -> T>(work: W) -> Result<T, W> {
            Err(work)
        }
    };
}

with_features!(with_avx2, "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt");
with_features!(with_avx512, "x86_64+avx512f+avx512bw+avx512dq+avx512vl+bmi1+bmi2+lzcnt+popcnt");
