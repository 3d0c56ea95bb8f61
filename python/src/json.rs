//! Keyword arguments and results.

use std::fmt::Display;

use itertools::Itertools;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use stratagem::source::closest;

/// The exception for any error of the library.
pub fn error(error: impl Display) -> PyErr {
    crate::Error::new_err(format!("{error:#}"))
}

pub fn text(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("results are plain data")
}

/// Reads keyword arguments. `None` is the default, and one value may stand for a list of one.
pub fn options<T: Default + Serialize + DeserializeOwned>(keywords: &str) -> PyResult<T> {
    let defaults = json!(T::default());
    let mut given: Map<String, Value> = serde_json::from_str(keywords).map_err(error)?;
    for (name, value) in &mut given {
        let default = defaults.get(name).ok_or_else(|| unknown(name, &defaults))?;
        if value.is_null() {
            value.clone_from(default);
        } else if default.is_array() && !value.is_array() {
            *value = json!([value]);
        }
        // One at a time, since serde does not say which field it could not read.
        T::deserialize(json!({name: value}))
            .map_err(|cause| error(format!("`{name}`: {cause}")))?;
    }
    T::deserialize(Value::Object(given)).map_err(error)
}

fn unknown(name: &str, defaults: &Value) -> PyErr {
    let known = || defaults.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
    let remedy = match closest(name, known()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the options are {}", known().join(", ")),
    };
    PyTypeError::new_err(format!("there is no option `{name}`; {remedy}"))
}
