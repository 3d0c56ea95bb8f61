//! `stratagem chess explain`.

use crate::cli::context::Context;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<()> {
    anyhow::bail!("`chess explain` is not built yet")
}
