//! Answers the judge's calls. Requests arrive on stdin and replies leave on
//! stdout, each after its length as four bytes. A reply ends in 0 for a result,
//! or in 1 for a panic's message.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

unsafe extern "C" {
    safe fn dup2(from: RawFd, to: RawFd) -> RawFd;
}

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Calls `answer` with each request, and a buffer for its result.
pub fn serve(answer: &dyn Fn(&mut &[u8], &mut Vec<u8>)) {
    // An error means that the judge has gone, or has sent its last request.
    let _ = try_serve(answer);
}

fn try_serve(answer: &dyn Fn(&mut &[u8], &mut Vec<u8>)) -> io::Result<()> {
    // Move the channels aside, leaving the solution an empty stdin and a stdout
    // that leads to stderr.
    let mut requests = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let mut replies = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    dup2(File::open("/dev/null")?.as_raw_fd(), 0);
    dup2(2, 1);
    panic::set_hook(Box::new(|info| {
        *LAST_PANIC.lock().unwrap() = info.to_string();
    }));

    let (mut request, mut reply) = (Vec::new(), Vec::new());
    loop {
        let mut length = [0; 4];
        requests.read_exact(&mut length)?;
        request.resize(u32::from_le_bytes(length) as usize, 0);
        requests.read_exact(&mut request)?;

        reply.resize(4, 0);
        let call = AssertUnwindSafe(|| answer(&mut &request[..], &mut reply));
        let panicked = panic::catch_unwind(call).is_err();
        if panicked {
            reply.truncate(4);
            reply.extend_from_slice(LAST_PANIC.lock().unwrap().as_bytes());
        }
        reply.push(panicked.into());
        let length = u32::try_from(reply.len() - 4).unwrap_or(u32::MAX);
        reply[..4].copy_from_slice(&length.to_le_bytes());
        io::stdout().flush()?;
        // Unbuffered, so that the judge knows which case a crash or a hang is on.
        replies.write_all(&reply)?;
    }
}
