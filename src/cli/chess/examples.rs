//! `stratagem chess examples`.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use stratagem::chess::input::{Counts, Selection};
use stratagem::source::FileError;

use super::options::{GameOptions, why_none};
use crate::cli::context::Context;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Write the examples to DIR/examples.epd, each with the move played as `sm`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: GameOptions,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let selection = args.input.selection(Selection::default())?;
    let counts = match &args.out {
        Some(folder) => write_examples(&args.input, &selection, folder)?,
        None => args.input.for_each_example(&selection, |_| Ok(()))?,
    };
    if counts.examples == 0 {
        eprintln!("{}", why_none(&selection, counts));
    }
    let Counts { games, skipped, examples } = counts;
    context.print(&counts, || format!("{examples} examples from {games} games; {skipped} skipped"))
}

fn write_examples(input: &GameOptions, selection: &Selection, folder: &Path) -> Result<Counts> {
    let path = folder.join("examples.epd");
    anyhow::ensure!(!path.exists(), "{} exists; choose another --out", path.display());
    fs::create_dir_all(folder).map_err(FileError::writing(folder))?;
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
    let mut draft = draft.map_err(FileError::writing(&path))?;
    let mut output = BufWriter::new(draft.as_file_mut());
    let counts = input.for_each_example(selection, |example| {
        Ok(writeln!(output, "{example}").map_err(FileError::writing(&path))?)
    })?;
    output.flush().map_err(FileError::writing(&path))?;
    drop(output);
    draft.persist_noclobber(&path).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(counts)
}
