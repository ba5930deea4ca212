//! The `golf` command.

fn main() -> std::process::ExitCode {
    golf::run_command_line()
}
