//! `stratagem chess examples`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Serialize;
use stratagem::chess::input::{Counts, PartRead, Reader, Selection, why_none};
use stratagem::note;
use stratagem::output::OutputFile;
use stratagem::source::FileError;

use super::options::GameOptions;
use crate::cli::context::{Context, parse_time};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Write the examples to DIR/examples.epd, each with the move played as `sm`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Stop reading after this long
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    input: GameOptions,
}

#[derive(Serialize)]
struct Output {
    #[serde(flatten)]
    counts: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    part_read: Option<PartRead>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let selection = args.input.test_selection()?;
    let mut reader = Reader::new(&args.input, context.budget(args.time, None)?);
    let counts = match &args.out {
        Some(folder) => write_examples(&mut reader, &selection, folder)?,
        None => reader.for_each_example(&selection, |_| anyhow::Ok(()))?,
    };
    if counts.examples == 0 {
        note!("{}{}", why_none(&selection, counts), reader.name_hint());
    }
    let (Counts { games, skipped, examples }, part_read) = (counts, reader.part_read);
    context.print(&Output { counts, part_read }, || {
        let part = part_read.map_or(String::new(), |part| part.to_string());
        format!("{examples} examples from {games} games; {skipped} skipped\n{part}")
    })
}

fn write_examples(reader: &mut Reader, selection: &Selection, folder: &Path) -> Result<Counts> {
    let path = folder.join("examples.epd");
    ensure!(!path.is_file(), "{} exists; choose another --out", path.display());
    let mut file = OutputFile::create(&path)?;
    let counts = reader.for_each_example(selection, |example| {
        anyhow::Ok(writeln!(file, "{}", example.to_epd()).map_err(FileError::writing(&path))?)
    })?;
    file.finish()?;
    Ok(counts)
}
