//! The linear model's features in words.

use crate::solver::Term;

/// What a feature of the encodings says of a script. A user's own is shown as it is.
pub fn describe_feature(feature: Term) -> String {
    match (feature.name(), feature.arguments()) {
        ("uses", [function, kind]) => format!("has {}", call(*function, *kind)),
        ("sets", [function, kind, value]) => format!("has {} with {value}", call(*function, *kind)),
        ("amount", [function, kind, band]) => {
            format!("has {} with a number from {band}", call(*function, *kind))
        }
        ("aims", [function, behaviour]) => format!("has {function} with {behaviour}"),
        ("tests", [test]) => format!("tests {test}"),
        ("large", [test]) => format!("tests {test} with a large number"),
        ("reach", [band]) => format!("tests for an enemy within a distance from {band}"),
        ("inner", [function]) => format!("has {function} in a loop in a loop"),
        ("where", [test, truth, command]) => {
            format!("runs {command} where a test of {test} is {truth}")
        }
        ("looped", [function]) => format!("has {function} in a loop"),
        ("before", [f, t, g, u]) => format!("has {} before {}", call(*f, *t), call(*g, *u)),
        ("inner_loop", []) => "has a loop in a loop".to_owned(),
        ("guards", [test, truth, command]) => format!("runs {command} where {test} is {truth}"),
        _ => feature.to_string(),
    }
}

fn call(function: Term, kind: Term) -> String {
    if function.name() == "harvest" || kind.name() == "any" {
        function.to_string()
    } else {
        format!("{function}({kind})")
    }
}
