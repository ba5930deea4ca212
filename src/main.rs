//! The `golf` command.

mod cli;
mod course;
mod difference;
mod render;
mod site;

fn main() -> std::process::ExitCode {
    cli::run()
}
