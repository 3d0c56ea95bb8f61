//! `stratagem chess teach`.

use crate::cli::context::Context;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<()> {
    anyhow::bail!("`chess teach` is not built yet")
}
