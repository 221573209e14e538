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
        if version != merels_learn::Encoder::VERSION {
            return refuse(format!(
                "unknown observation version {version}: this release has version 1"
            ));
        }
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
        Ok(Observer { inner: merels_learn::Encoder::new(rules, layout), layout: name, is_bytes })
    }

    /// The observations of some turns, each with its viewer, under the leading axes `rows`.
    pub fn array<'py>(
        &self,
        py: Python<'py>,
        rows: &[usize],
        seen: impl Iterator<Item = (Turn, Side)>,
    ) -> Result<Bound<'py, PyAny>> {
        fn write<T: Element>(
            encoder: &merels_learn::Encoder,
            seen: impl Iterator<Item = (Turn, Side)>,
            out: &mut [T],
        ) -> Result<()> {
            Ok(seen
                .zip(out.chunks_mut(encoder.size()))
                .try_for_each(|((turn, viewer), row)| encoder.encode(&turn, viewer, row))?)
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

    /// The observations of some states, each as the player to act sees it.
    pub fn observations<'py>(&self, py: Python<'py>, states: &States) -> Result<Bound<'py, PyAny>> {
        let shape = [&[states.len()], &self.inner.shape()[..]].concat();
        match self.is_bytes {
            true => {
                filled::<u8>(py, &shape, |out| Ok(states.write_observations(&self.inner, out)?))
            }
            false => {
                filled::<f32>(py, &shape, |out| Ok(states.write_observations(&self.inner, out)?))
            }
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
