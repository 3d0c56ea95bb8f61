//! `stratagem report`.

use std::path::PathBuf;

use stratagem::report::write_report;

use crate::cli::context::Context;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder of a run, a tournament or a sweep, finished or not
    dir: PathBuf,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let written = write_report(&args.dir)?;
    context.print(&written, || {
        let folder = written.figures.first().and_then(|figure| figure.parent());
        let figures = folder.map(|folder| format!(", with its plots in {}", folder.display()));
        format!("Wrote {}{}", written.report.display(), figures.unwrap_or_default())
    })
}
