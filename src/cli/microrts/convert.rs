//! `stratagem microrts convert`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Context as _;
use clap::ValueEnum;
use serde_json::json;
use stratagem::microrts::script::Script;
use stratagem::{note, output};

use crate::cli::context::{Context, bad_usage, to_stdout};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Script text, a file in any notation (.ser too), a run folder, or - for stdin
    script: String,
    /// The notation to write
    #[arg(long, value_enum, ignore_case = true)]
    to: Notation,
    /// The file to write [default: stdout]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum Notation {
    /// One line, as the official tools print it
    Line,
    /// One command a line
    Indented,
    /// The Microlanguage's stored form, which its reference interpreter loads
    Stored,
    /// A SynProS object stream, which SerializableController loads
    Ser,
    /// What the script does, in English
    English,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let script = Script::from_text_or_file(&args.script)?;
    let text = match args.to {
        Notation::Line => Some(script.to_string()),
        Notation::Indented => Some(script.indented()),
        Notation::English => Some(script.english()),
        Notation::Stored => Some(stored(&script)?),
        Notation::Ser => None,
    };
    let bytes = match &text {
        Some(text) => format!("{text}\n").into_bytes(),
        None => ser(&script)?,
    };
    let instructions = script.instructions();
    let shown = if args.to == Notation::Stored { json!(text) } else { json!(script) };
    let result = json!({
        "script": shown, "language": script.language(), "instructions": instructions,
        "entry": script.is_entry(), "text": text, "output": args.output,
    });
    match (&args.output, text) {
        (Some(path), _) => {
            output::write(path, bytes)?;
            let done = || format!("Wrote {} ({instructions} instructions)", path.display());
            context.print(&result, done)
        }
        (None, Some(text)) => context.print(&result, || text),
        (None, None) if context.json || io::stdout().is_terminal() => {
            Err(bad_usage("a .ser file is not text; name the file to write with `-o FILE`"))
        }
        (None, None) => to_stdout(&bytes),
    }
}

fn stored(script: &Script) -> anyhow::Result<String> {
    let program = script.as_microlanguage().context(
        "only the Microlanguage has a stored form, and this script is in SynProS; \
         use `--to line`, `--to indented` or `--to ser`",
    )?;
    if program.is_extended() {
        note!(
            "This program has close-combat commands, so the reference interpreter cannot load it."
        );
    }
    Ok(program.stored())
}

fn ser(script: &Script) -> anyhow::Result<Vec<u8>> {
    let program = script.as_synpros().context(
        "only SynProS has .ser files, and this script is in the Microlanguage; \
         use `--to stored`, or `microrts export` for a Java bot",
    )?;
    let outside = program.outside_table();
    if !outside.is_empty() {
        note!(
            "The official interpreter plays this script, but the competition would not take it: \
             its function table does not have {}.",
            outside.join(", ")
        );
    }
    Ok(program.to_ser())
}
