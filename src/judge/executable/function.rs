//! Runs a function: one process for all the inputs, speaking as `runtime/serve.rs` describes.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::{Accept, Executable, Job, Printed, Run, Stop, fatality};
use crate::Result;
use crate::judge::frames;
use crate::judge::outcome::Fault;

pub(super) fn run(executable: &Executable, job: Job, accept: Accept) -> Result<Run> {
    let mut replies = Replies {
        executable,
        job,
        accept,
        pending: Vec::new(),
        answered: 0,
        printed: Printed::default(),
        printed_since_reply: 0,
        last_reply: Duration::ZERO,
    };
    let (arguments, stdin) = (job.hook.as_slice(), job.inputs.as_bytes());
    let ending = executable.launch(arguments, stdin, job.limits.memory, |process| {
        process.stream(|stdout, stderr, elapsed| replies.receive(stdout, stderr, elapsed))
    })?;
    let stop = match ending {
        _ if replies.is_complete() => None,
        Break(stop) => Some(stop),
        Continue(status) => Some(Stop::Fault(
            fatality(status, &replies.printed, job.limits).unwrap_or_else(|| {
                let code = status.code().unwrap_or_default();
                Fault::Crash(format!(
                    "the process exited with status {code} instead of returning"
                ))
            }),
        )),
    };
    Ok(Run {
        stopped: stop.map(|stop| (replies.answered, stop)),
        printed: replies.printed,
    })
}

struct Replies<'a, 'b> {
    executable: &'a Executable,
    job: Job<'a>,
    accept: Accept<'b>,
    /// The start of a reply whose end is still to come.
    pending: Vec<u8>,
    answered: usize,
    printed: Printed,
    printed_since_reply: usize,
    last_reply: Duration,
}

impl Replies<'_, '_> {
    fn is_complete(&self) -> bool {
        self.answered == self.job.inputs.len()
    }

    fn receive(&mut self, stdout: &[u8], stderr: &[u8], elapsed: Duration) -> ControlFlow<Stop> {
        let limits = self.job.limits;
        self.printed.add(stderr);
        self.printed_since_reply += stderr.len();

        let mut pending = std::mem::take(&mut self.pending);
        pending.extend_from_slice(stdout);
        let (mut rest, before) = (&pending[..], self.answered);
        while !self.is_complete() {
            if frames::announced(rest).is_some_and(|length| length > limits.output) {
                return Break(Stop::Fault(Fault::OutputLimit(limits.output)));
            }
            match frames::take(&mut rest) {
                Some(reply) => self.reply(reply)?,
                None => break,
            }
        }
        pending.drain(..pending.len() - rest.len());
        self.pending = pending;
        if self.answered > before {
            (self.last_reply, self.printed_since_reply) = (elapsed, 0);
        }

        if self.printed_since_reply > limits.output {
            Break(Stop::Fault(Fault::OutputLimit(limits.output)))
        } else if elapsed > limits.time {
            Break(Stop::Fault(Fault::Timeout(limits.time)))
        } else if self
            .job
            .patience
            .is_some_and(|time| elapsed - self.last_reply > time)
        {
            Break(Stop::Stalled)
        } else {
            Continue(())
        }
    }

    fn reply(&mut self, reply: &[u8]) -> ControlFlow<Stop> {
        match reply {
            [result @ .., 0] if (self.accept)(self.answered, result) => {
                self.answered += 1;
                Continue(())
            }
            [result @ .., 0] => Break(Stop::Rejected(result.to_vec())),
            [report @ .., 1] => Break(Stop::Fault(
                self.executable.panic(&String::from_utf8_lossy(report)),
            )),
            _ => Break(Stop::Fault(Fault::garbled())),
        }
    }
}
