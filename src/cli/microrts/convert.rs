//! `stratagem microrts convert`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use serde_json::json;
use stratagem::microrts::script::{Converted, Format, Script};
use stratagem::output;

use crate::cli::context::{Context, bad_usage, one_of, to_stdout};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Script text, a file in any notation (.ser too), a run folder, or - for stdin
    script: String,
    /// line: as the official tools print it; indented: one command a line; stored: what the
    /// Microlanguage's reference interpreter loads; ser: a SynProS entry; english: what it does
    #[arg(long, ignore_case = true, value_parser = one_of::<Format>())]
    to: Format,
    /// The file to write [default: stdout]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let script = Script::from_text_or_file(&args.script)?;
    let (bytes, text) = match script.convert(args.to)? {
        Converted::Text(text) => (format!("{text}\n").into_bytes(), Some(text)),
        Converted::Bytes(bytes) => (bytes, None),
    };
    let instructions = script.instructions();
    let shown = if args.to == Format::Stored { json!(text) } else { json!(script) };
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
