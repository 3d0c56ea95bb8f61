// These panic once the terminal or pipe has closed; `note!` and `Context::print` do not.
#![warn(clippy::print_stderr, clippy::print_stdout)]

mod cli;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os(), None).into()
}
