//! `merels.Rules`

use merels::{OptionValue, RuleOption};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::convert::{Named, Native, OrText, Reduced, class};
use crate::error::Result;

/// A valid rule set: a preset or its text, with keyword options on top.
#[pyclass(module = "merels", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Rules(pub merels::Rules);

impl Native for merels::Rules {
    type Class = Rules;

    fn of(rules: &Rules) -> merels::Rules {
        rules.0
    }
}

#[derive(IntoPyObject)]
enum Value {
    Flag(bool),
    Number(u16),
    Choice(&'static str),
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (rules = None, **options: "bool | int | str | Board"))]
    fn new(
        rules: Option<OrText<merels::Rules>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Result<Rules> {
        let mut builder = rules.map(|rules| rules.0).unwrap_or_default().to_builder();
        for (name, value) in options.into_iter().flatten() {
            builder = builder.set(name.extract::<Named<_>>()?.0, value.str()?.to_str()?)?;
        }
        Ok(Rules(builder.build()?))
    }

    /// Every option and its value.
    #[pyo3(signature = () -> "dict[str, bool | int | str]")]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        RuleOption::ALL.iter().map(|&it| (it.name(), self._option(Named(it)))).into_py_dict(py)
    }

    /// What each option's attribute calls.
    fn _option(&self, option: Named<RuleOption>) -> Value {
        match self.0.get(option.0) {
            OptionValue::Flag(flag) => Value::Flag(flag),
            OptionValue::Number(number) => Value::Number(number),
            OptionValue::Choice(name) => Value::Choice(name),
        }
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
