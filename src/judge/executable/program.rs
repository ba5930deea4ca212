//! Runs a whole program: one process for each input.

use std::ops::ControlFlow::{Break, Continue};

use super::{Accept, Executable, Job, Printed, Run, Stop, fatality};
use crate::collection::{signature::Signature, wire};
use crate::judge::outcome::Fault;
use crate::judge::process::Overrun;
use crate::{Result, Value};

/// What a Rust program exits with after a panic.
const PANICKED: i32 = 101;

pub(super) fn run(executable: &Executable, job: Job, accept: Accept) -> Result<Run> {
    let (limits, parameters) = (job.limits, Signature::program().parameters);
    let time = job.patience.unwrap_or(limits.time);
    let mut run = Run {
        stopped: None,
        printed: Printed::default(),
    };
    for (index, input) in job.inputs.iter().enumerate() {
        let values = wire::decode_all(&parameters, input).unwrap_or_default();
        let (arguments, stdin) = match &values[..] {
            [Value::List(arguments), Value::Text(stdin)] => (&arguments[..], stdin.as_bytes()),
            _ => (&[][..], &[][..]),
        };
        let arguments: Vec<_> = arguments.iter().filter_map(Value::as_text).collect();
        let captured = executable.launch(&arguments, stdin, limits.memory, |process| {
            process.capture(time, limits.output)
        })?;
        let mut stderr = Printed::default();
        stderr.add(&captured.stderr);
        run.printed.add(&captured.stderr);

        let result = wire::encode_text(&captured.stdout);
        let stop = match captured.ending {
            Break(Overrun::Time) if job.patience.is_some() => Stop::Stalled,
            Break(Overrun::Time) => Stop::Fault(Fault::Timeout(time)),
            Break(Overrun::Output) => Stop::Fault(Fault::OutputLimit(limits.output)),
            Continue(status) => match (fatality(status, &stderr, limits), status.code()) {
                (Some(fault), _) => Stop::Fault(fault),
                // As on code.golf, a program may end in an error once its output is right.
                _ if (job.compares || status.success()) && accept(index, &result) => continue,
                (_, Some(0)) => Stop::Rejected(result),
                (_, code) => Stop::Fault(match panic_report(&stderr.tail()) {
                    Some(report) if code == Some(PANICKED) => executable.panic(report),
                    _ => Fault::Crash(format!(
                        "the process exited with status {}",
                        code.unwrap_or_default()
                    )),
                }),
            },
        };
        run.stopped = Some((index, stop));
        break;
    }
    Ok(run)
}

fn panic_report(stderr: &str) -> Option<&str> {
    let (_, report) = stderr.rsplit_once(" panicked at ")?;
    report
        .trim_end()
        .split("\nnote: run with `RUST_BACKTRACE")
        .next()
}
