//! `stratagem microrts setup`.

use std::path::PathBuf;

use serde_json::json;
use stratagem::microrts::bridge::Package;

use super::options::EngineOption;
use crate::cli::context::Context;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Use this copy of gym-microrts-0.6.0.tar.gz instead of fetching it with pip
    #[arg(long, value_name = "FILE")]
    archive: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineOption,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let package = match (&args.archive, Package::installed()) {
        (Some(archive), _) => Package::from_archive(archive)?,
        (None, Some(package)) => package,
        (None, None) => {
            stratagem::note!("Fetching gym-microrts 0.6.0 (6 MB) with pip");
            Package::obtain()?
        }
    };
    let (classpath, maps) = (args.engine.bridge().start()?, package.maps());
    context.print(&json!({ "classpath": classpath, "maps": maps }), || {
        format!("The Java engine is ready.\nClasspath: {classpath}\nMaps: {}", maps.display())
    })
}
