//! Writing observations and masks into arrays.

use merels::text::Excerpt;
use merels::{Rules, Side, Turn};
use merels_learn::{Actions, Element, Layout, MaskElement, States};
use numpy::{PyArrayDescr, PyArrayDescrMethods};
use pyo3::prelude::*;

use crate::arrays::filled;
use crate::error::{Raised, Result};

const LAYOUTS: [(&str, Layout); 3] =
    [("flat", Layout::Flat), ("points", Layout::Points), ("planes", Layout::Planes)];

/// An encoder, and the type of its arrays.
pub struct Observer {
    pub inner: merels_learn::Encoder,
    pub layout: &'static str,
    pub is_bytes: bool,
}

pub fn refuse<T>(message: String) -> Result<T> {
    Err(Raised::new("MerelsError", "bad_value", message))
}

/// Whether the argument `mask` asks for bits.
pub fn is_bits(mask: &str) -> Result<bool> {
    match mask {
        "bool" | "bits" => Ok(mask == "bits"),
        _ => refuse(format!("unknown mask \"{}\": expected bool or bits", Excerpt::of(mask))),
    }
}

impl Observer {
    pub fn new(
        rules: Rules,
        layout: &str,
        dtype: Option<&Bound<'_, PyAny>>,
        version: u32,
    ) -> Result<Observer> {
        let Some(&(name, layout)) = LAYOUTS.iter().find(|(name, _)| *name == layout) else {
            return refuse(format!(
                "unknown layout \"{}\": expected flat, points or planes",
                Excerpt::of(layout)
            ));
        };
        let is_bytes = match dtype.map(|dtype| PyArrayDescr::new(dtype.py(), dtype)).transpose()? {
            Some(dtype) if dtype.is_equiv_to(&numpy::dtype::<u8>(dtype.py())) => true,
            Some(dtype) if !dtype.is_equiv_to(&numpy::dtype::<f32>(dtype.py())) => {
                return refuse(format!("observations are float32 or uint8, not {dtype}"));
            }
            _ => false,
        };
        let Some(inner) = merels_learn::Encoder::with_version(rules, layout, version) else {
            let newest = merels_learn::Encoder::NEWEST_VERSION;
            return refuse(format!(
                "unknown observation version {version}: this release has 1 to {newest}"
            ));
        };
        Ok(Observer { inner, layout: name, is_bytes })
    }

    /// The observations of some turns, each with its occurrences and its viewer, under the leading axes `rows`.
    pub fn array<'py>(
        &self,
        py: Python<'py>,
        rows: &[usize],
        seen: impl Iterator<Item = (Turn, u8, Side)>,
    ) -> Result<Bound<'py, PyAny>> {
        fn write<T: Element>(
            encoder: &merels_learn::Encoder,
            seen: impl Iterator<Item = (Turn, u8, Side)>,
            out: &mut [T],
        ) -> Result<()> {
            for ((turn, occurrences, viewer), row) in seen.zip(out.chunks_mut(encoder.size())) {
                encoder.encode(&turn, viewer, row)?;
                encoder.write_occurrences([occurrences], row);
            }
            Ok(())
        }
        let shape = [rows, &self.inner.shape()].concat();
        match self.is_bytes {
            true => filled(py, &shape, |out| write::<u8>(&self.inner, seen, out)),
            false => filled(py, &shape, |out| write::<f32>(&self.inner, seen, out)),
        }
    }

    /// Some turns under its rules, as an array.
    pub fn states(&self, turns: &[Turn]) -> Result<States> {
        Ok(States::new(self.inner.rules(), turns.iter().copied())?)
    }

    /// The observations of some states, each as the player to act sees it. Those past the end of
    /// `occurrences` stand for the first time.
    pub fn observations<'py>(
        &self,
        py: Python<'py>,
        states: &States,
        occurrences: &[u8],
    ) -> Result<Bound<'py, PyAny>> {
        fn write<T: Element>(
            encoder: &merels_learn::Encoder,
            states: &States,
            occurrences: &[u8],
            out: &mut [T],
        ) -> Result<()> {
            states.write_observations(encoder, out)?;
            encoder.write_occurrences(occurrences.iter().copied(), out);
            Ok(())
        }
        let shape = [&[states.len()], &self.inner.shape()[..]].concat();
        match self.is_bytes {
            true => filled(py, &shape, |out| write::<u8>(&self.inner, states, occurrences, out)),
            false => filled(py, &shape, |out| write::<f32>(&self.inner, states, occurrences, out)),
        }
    }

    /// Their action masks.
    pub fn masks<'py>(
        &self,
        py: Python<'py>,
        states: &States,
        is_bits: bool,
    ) -> Result<Bound<'py, PyAny>> {
        fn typed<'py, M: MaskElement + numpy::Element>(
            py: Python<'py>,
            ids: &Actions,
            states: &States,
        ) -> Result<Bound<'py, PyAny>> {
            filled::<M>(
                py,
                &[states.len(), ids.mask_len::<M>()],
                |out| Ok(states.write_masks(out)?),
            )
        }
        if is_bits {
            typed::<u8>(py, self.ids(), states)
        } else {
            typed::<bool>(py, self.ids(), states)
        }
    }

    pub fn ids(&self) -> &'static Actions {
        Actions::of(self.inner.rules().board())
    }
}
