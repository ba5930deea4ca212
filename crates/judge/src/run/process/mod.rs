//! The one place that starts processes, and sees that they end.

mod interrupt;
mod scratch;
mod supervise;

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use golf_source::cutoff;
pub use interrupt::Interrupt;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Resource, Rlimit, WaitId, WaitIdOptions, {self as sys},
};
pub(super) use scratch::Scratch;
pub use supervise::{supervise_children, uninterrupted};

/// How often a silent child is checked on.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A longer gap between checks means that we were suspended, which is not the child's fault.
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// The pause before each read, so that one read takes many replies. Waking for every reply
/// would double a run's time.
const BATCH_DELAY: Duration = Duration::from_micros(200);
/// The most that a pipe holds, by Linux's default cap.
const PIPE_CAPACITY: u64 = 1 << 20;

/// A child in a process group of its own. Dropping it kills the group.
pub(super) struct Process {
    child: Child,
    /// Stdout and stderr, until each ends.
    pipes: [Option<File>; 2],
}

/// What a process wrote, when it was not streamed.
pub(super) struct Captured {
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
    pub(super) ending: ControlFlow<Overrun, ExitStatus>,
    /// How long it ran, less any time for which golf was suspended.
    pub(super) time: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Overrun {
    Time,
    Output,
}

/// What happens when stderr is over the limit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LongStderr {
    EndsTheRun,
    /// Its middle is dropped.
    IsCut,
}

impl Process {
    /// Starts `command`, with at most `memory` bytes of heap and other private data.
    pub(super) fn spawn(command: &mut Command, memory: usize) -> io::Result<Self> {
        let ceiling = sys::getrlimit(Resource::Data).maximum.unwrap_or(u64::MAX);
        let limit = |n| Rlimit {
            current: Some(n),
            maximum: Some(n),
        };
        let set_limits = move || {
            // macOS rejects this limit, and goes without.
            let _ = sys::setrlimit(Resource::Data, limit(ceiling.min(memory as u64)));
            sys::setrlimit(Resource::Core, limit(0))?;
            #[cfg(target_os = "linux")]
            sys::set_parent_process_death_signal(Some(sys::Signal::KILL))?;
            Ok(())
        };
        // SAFETY: `set_limits` only makes system calls, which is safe between fork and exec.
        unsafe { command.pre_exec(set_limits) };
        command.process_group(0);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());

        // A file that we have just written stays busy while a child forked by
        // another thread, and not yet replaced by its program, shares our handle.
        let mut attempts = 0;
        let mut child = loop {
            match supervise::spawn(command) {
                Err(e) if e.kind() == io::ErrorKind::ExecutableFileBusy && attempts < 200 => {
                    attempts += 1;
                    thread::sleep(POLL_INTERVAL);
                }
                result => break result?,
            }
        };
        let stdout = child.stdout.take().map(OwnedFd::from);
        let stderr = child.stderr.take().map(OwnedFd::from);
        let pipes = [stdout, stderr].map(|pipe| pipe.map(File::from));
        let process = Self { child, pipes };
        for pipe in process.pipes.iter().flatten() {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(process)
    }

    /// Feeds `sink` what is new on stdout and stderr, at least once a poll interval, until
    /// it breaks or the process ends. The sink also gets the time so far.
    pub(super) fn stream<B>(
        mut self,
        mut sink: impl FnMut(&[u8], &[u8], Duration) -> ControlFlow<B>,
    ) -> io::Result<ControlFlow<B, ExitStatus>> {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let (mut elapsed, mut last) = (Duration::ZERO, Instant::now());
        loop {
            cutoff::check();
            self.wait_for_output()?;
            let previous = std::mem::replace(&mut last, Instant::now());
            elapsed += (last - previous).min(LONGEST_GAP);
            // The pipes cannot tell us this, as a grandchild may hold them open.
            let exited = self.has_exited()?;
            drain(&mut self.pipes[1], &mut stderr)?;
            drain(&mut self.pipes[0], &mut stdout)?;
            if let ControlFlow::Break(reason) = sink(&stdout, &stderr, elapsed) {
                return Ok(ControlFlow::Break(reason));
            }
            // The sink may have waited for a checker, which is not the child's time.
            last = Instant::now();
            if exited {
                return supervise::finish(&mut self.child).map(ControlFlow::Continue);
            }
        }
    }

    /// Collects all output, up to `output` bytes of each kind and for at most `time`.
    pub(super) fn capture(
        self,
        time: Duration,
        output: usize,
        long_stderr: LongStderr,
    ) -> io::Result<Captured> {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let mut spent = Duration::ZERO;
        let ending = self.stream(|out, err, elapsed| {
            spent = elapsed;
            stdout.extend_from_slice(out);
            stderr.extend_from_slice(err);
            if long_stderr == LongStderr::IsCut && stderr.len() > output {
                stderr.drain(output / 2..stderr.len() - output / 2);
            }
            if stdout.len().max(stderr.len()) > output {
                ControlFlow::Break(Overrun::Output)
            } else if elapsed > time {
                ControlFlow::Break(Overrun::Time)
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(Captured {
            stdout,
            stderr,
            ending,
            time: spent,
        })
    }

    /// Sends bytes to a process whose stdin is a pipe.
    pub(super) fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let stdin = self.child.stdin.as_mut();
        stdin.ok_or(io::ErrorKind::BrokenPipe)?.write_all(bytes)
    }

    /// Fills `buffer` from its stdout. Fails if that ends, or `is_over` comes true first.
    pub(super) fn receive(
        &mut self,
        mut buffer: &mut [u8],
        is_over: &dyn Fn() -> bool,
    ) -> io::Result<()> {
        let stdout = self.pipes[0].as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        let tick = Timespec::try_from(POLL_INTERVAL).unwrap_or_default();
        while !buffer.is_empty() && !is_over() {
            _ = poll(&mut [PollFd::new(stdout, PollFlags::IN)], Some(&tick));
            match stdout.read(buffer) {
                Ok(0) => break,
                Ok(count) => buffer = &mut buffer[count..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        buffer
            .is_empty()
            .then_some(())
            .ok_or(io::ErrorKind::UnexpectedEof.into())
    }

    fn wait_for_output(&self) -> io::Result<()> {
        thread::sleep(BATCH_DELAY);
        let open = self.pipes.iter().flatten();
        let mut fds: Vec<_> = open.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        let tick = Timespec::try_from(POLL_INTERVAL).unwrap_or_default();
        if fds.is_empty() {
            return Ok(());
        }
        match poll(&mut fds, Some(&tick)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
            Err(errno) => Err(errno.into()),
        }
    }

    /// Leaves the child unreaped, so that its id still names its group and no other.
    fn has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(sys::waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?.is_some())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = supervise::finish(&mut self.child);
    }
}

/// Replaces `buffer` with whatever waits in `pipe`, and closes a pipe that has ended.
fn drain(pipe: &mut Option<File>, buffer: &mut Vec<u8>) -> io::Result<()> {
    buffer.clear();
    let Some(file) = pipe else {
        return Ok(());
    };
    match file.take(PIPE_CAPACITY).read_to_end(buffer) {
        Ok(read) if (read as u64) < PIPE_CAPACITY => *pipe = None,
        Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
        _ => {}
    }
    Ok(())
}
