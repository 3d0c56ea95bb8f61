//! The `--out` option of the long commands.
