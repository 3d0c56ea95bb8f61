//! `stratagem microrts convert`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::json;
use stratagem::microrts::script::Script;
use stratagem::microrts::synpros::Program;
use stratagem::runs::write_atomically;

use crate::cli::context::{Context, bad_usage};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Script text, or a file in any notation (.ser too)
    script: String,
    /// The notation to write
    #[arg(long, value_enum, ignore_case = true)]
    to: Notation,
    /// The file to write [default: stdout]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Notation {
    /// One line, as the official tools print it
    Line,
    /// One command a line, as in the competition's rules
    Indented,
    /// A competition entry, which SerializableController loads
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
        Notation::Ser => None,
    };
    let instructions = script.instructions();
    let result = json!({
        "script": script, "instructions": instructions, "text": text, "output": args.output,
    });
    match (&args.output, text) {
        (Some(path), text) => {
            write_atomically(
                path,
                text.map_or(Program::try_from(script.clone())?.to_ser(), |text| {
                    (text + "\n").into()
                }),
            )?;
            let done = || format!("Wrote {} ({instructions} instructions)", path.display());
            context.print(&result, done)
        }
        (None, Some(text)) => context.print(&result, || text),
        (None, None) if context.json || io::stdout().is_terminal() => {
            Err(bad_usage("a .ser file is not text; name the file to write with `-o FILE`"))
        }
        (None, None) => Ok(io::stdout().write_all(&Program::try_from(script.clone())?.to_ser())?),
    }
}
