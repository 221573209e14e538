//! `merels.Rules`

use merels::{OptionValue, Preset, RuleOption};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::json;

use crate::convert::{Named, OrText, Reduced, class};
use crate::error::Result;

/// A valid rule set: a preset or its text, with keyword options on top.
#[pyclass(module = "merels", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Rules(pub merels::Rules);

/// Defines the methods, with an attribute for each option.
macro_rules! methods {
    ($($attribute:ident $option:ident),+; $($rest:tt)+) => {
        #[pymethods]
        impl Rules {
            $(#[getter]
            fn $attribute(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
                value(py, self.0.get(RuleOption::$option))
            })+

            $($rest)+
        }
    };
}

methods! {
    board Board, pieces Pieces, flying Flying, protection Protection, max_captures MaxCaptures,
    move_while_placing MoveWhilePlacing, blocked Blocked, quiet_limit QuietLimit,
    endgame_limit EndgameLimit, repetition Repetition, different_mills DifferentMills,
    no_comeback NoComeback, no_swing NoSwing;

    #[new]
    #[pyo3(signature = (rules = None, **options))]
    fn new(rules: Option<OrText<merels::Rules>>, options: Option<&Bound<'_, PyDict>>) -> Result<Rules> {
        let mut builder = rules.map(|rules| rules.0).unwrap_or_default().to_builder();
        for (name, value) in options.into_iter().flatten() {
            builder = builder.set(name.extract::<Named<_>>()?.0, value.str()?.to_str()?)?;
        }
        Ok(Rules(builder.build()?))
    }

    /// Every option and its value.
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let options = PyDict::new(py);
        for &option in RuleOption::ALL {
            options.set_item(option.name(), value(py, self.0.get(option))?)?;
        }
        Ok(options)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Rules('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (String,)> {
        Ok((class::<Rules>(py), (self.0.to_string(),)))
    }
}

fn value(py: Python<'_>, value: OptionValue) -> PyResult<Py<PyAny>> {
    match value {
        OptionValue::Flag(flag) => flag.into_py_any(py),
        OptionValue::Number(number) => number.into_py_any(py),
        OptionValue::Choice(name) => name.into_py_any(py),
    }
}

/// The presets and options as JSON.
#[pyfunction]
pub fn describe_rules() -> String {
    let presets = Preset::ALL.iter().map(|preset| json!([preset, preset.description()]));
    let options = RuleOption::ALL.iter().map(|option| {
        json!([option, option.description(), option.default_value(), option.values()])
    });
    json!([presets.collect::<Vec<_>>(), options.collect::<Vec<_>>()]).to_string()
}
