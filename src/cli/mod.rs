//! The `golf` command: one file per subcommand.

mod bytes;
mod check;
mod compare;
mod completions;
mod explain;
mod import;
mod init;
mod input;
mod learn;
mod minify;
mod new;
mod output;
mod pack;
mod post;
mod report;
mod run;
mod scaffold;
mod score;
mod search;
mod signature;
mod sketch;
mod status;
mod table;
mod target;
mod watch;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use golf_source::escape::visible;

/// Judge and score Rust code golf.
///
/// The collection is the nearest solutions/ at or above the working directory,
/// or else the one built into this program.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  golf                                  judge every solution and show the scoreboard
  golf check white-pixels mine.rs -w    judge your file each time you save it
  golf learn                            practise the tricks, an exercise at a time
  golf init my-golf                     start a collection of your own

Exit status: 0 success, 1 a solution failed, 2 the request could not be carried out."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print the scoreboard as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Score(score::Args),
    Check(check::Args),
    Compare(compare::Args),
    Learn(learn::Args),
    Run(run::Args),
    Bytes(bytes::Args),
    Search(Box<search::Search>),
    Pack(Box<pack::Args>),
    Minify(minify::Args),
    Post(post::Args),
    Explain(explain::Args),
    Report(report::Args),
    Init(init::Args),
    New(new::Args),
    Import(import::Args),
    Completions(completions::Args),
}

/// Runs `golf` with this process's arguments, and returns its exit status.
pub(crate) fn run() -> ExitCode {
    let cli = parse_arguments();
    golf_judge::supervise_children();
    let result = match cli
        .command
        .unwrap_or(Command::Score(score::Args::everything(cli.json)))
    {
        Command::Score(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Learn(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Bytes(command) => command.run(),
        Command::Search(command) => {
            note_if_debug_build();
            command.run()
        }
        Command::Pack(command) => command.run(),
        Command::Minify(command) => command.run(),
        Command::Post(command) => command.run(),
        Command::Explain(command) => command.run(),
        Command::Report(command) => command.run(),
        Command::Init(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
    };
    ExitCode::from(result.unwrap_or_else(|error| output::complain(&error)) as u8)
}

/// Clap's errors quote arguments raw, which could send control bytes to the terminal. So after an
/// error, the arguments are escaped and parsed again, and that error is shown instead.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let shown = std::env::args_os().map(|argument| visible(&argument.to_string_lossy()));
        // If those do parse, the fault was a byte that is not UTF-8, which clap does not quote.
        Cli::try_parse_from(shown).err().unwrap_or(error).exit()
    })
}

/// A plain `cargo run` builds quickly, and searches slowly.
fn note_if_debug_build() {
    if cfg!(debug_assertions) && io::stderr().is_terminal() {
        output::note(
            "this is a debug build, so it searches slowly; use `cargo run --release` or `cargo install --path . --locked`",
        );
    }
}
