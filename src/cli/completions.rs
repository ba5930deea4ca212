//! `golf completions`

use clap::CommandFactory;

use super::{Cli, Status, output};
use crate::Result;

/// Print a script that completes golf's commands in your shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(golf completions bash)
  golf completions zsh > ~/.zfunc/_golf
  golf completions fish > ~/.config/fish/completions/golf.fish")]
pub(super) struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "golf", &mut script);
        output::print(&String::from_utf8_lossy(&script))?;
        Ok(Status::Success)
    }
}
