//! Between Godot's values and JSON's. Godot's own `JSON` would turn every whole number into a float.

use godot::prelude::*;
use serde_json::{Number, Value};

/// Deeper than the core reads, so only a cycle gets there.
const DEEPEST: usize = 500;
/// Up to here, a float holds every whole number.
const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

pub fn from_variant(value: &Variant) -> Result<Value, String> {
    at_depth(value, 0)
}

fn at_depth(value: &Variant, depth: usize) -> Result<Value, String> {
    if depth > DEEPEST {
        return Err("the request holds itself, or is nested too deep".into());
    }
    let inner = |value: &Variant| at_depth(value, depth + 1);
    Ok(match value.get_type() {
        VariantType::NIL => Value::Null,
        VariantType::BOOL => value.to::<bool>().into(),
        VariantType::INT => value.to::<i64>().into(),
        VariantType::FLOAT => match value.to::<f64>() {
            // A save that has been through Godot's JSON has only floats.
            whole if whole.fract() == 0.0 && whole.abs() <= EXACT => (whole as i64).into(),
            other => {
                Number::from_f64(other).ok_or(format!("{other} is not a finite number"))?.into()
            }
        },
        VariantType::STRING | VariantType::STRING_NAME => value.to_string().into(),
        VariantType::PACKED_STRING_ARRAY => {
            value.to::<PackedStringArray>().as_slice().iter().map(GString::to_string).collect()
        }
        VariantType::ARRAY => {
            value.to::<AnyArray>().iter_shared().map(|it| inner(&it)).collect::<Result<_, _>>()?
        }
        VariantType::DICTIONARY => value
            .to::<AnyDictionary>()
            .iter_shared()
            .map(|(key, field)| Ok((key.to_string(), inner(&field)?)))
            .collect::<Result<_, String>>()?,
        other => return Err(format!("a request holds only plain data, and no {other:?}")),
    })
}

pub fn to_variant(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => items.iter().map(to_variant).collect::<VarArray>().to_variant(),
        Value::Object(fields) => {
            let mut dictionary = VarDictionary::new();
            for (key, field) in fields {
                dictionary.set(&key.to_variant(), &to_variant(field));
            }
            dictionary.to_variant()
        }
    }
}
