use std::path::Path;

use crate::support::{failure, text};

#[test]
fn bad_usage_exits_with_2() {
    assert!(failure(Path::new("."), &["chess", "--no-such-option"], 2).contains("Usage"));
}

#[test]
fn completions_cover_the_commands() {
    assert!(text(Path::new("."), &["completions", "bash"]).contains("microrts"));
}
