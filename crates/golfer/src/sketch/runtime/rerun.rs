//! Runs the sketch on its cases, and leaves it at its first wrong byte.
//!
//! Each message on stdin and stdout comes after its length in words. The first has the cases. A later one
//! has the checker's verdicts, how many unchecked results a run may meet, and a request for the `Driver`.
//! A reply has the results that need checking, and then the driver's reply.
//!
//! Unwinding takes microseconds, so a run ends with `_longjmp`. That leaks only the arena's memory.

use std::collections::BTreeMap;
use std::ffi::{c_int, c_long};
use std::fs::File;
use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{AsFd, AsRawFd};
use std::ptr;

use super::arena;
use super::driver::{Driver, Ending, Outcome, RunLimits};
use super::machine::FAILED;
use super::words::{Reader, as_bytes, as_bytes_mut, mix, put_bytes, put_list};

unsafe extern "C" {
    fn _setjmp(place: *mut JumpBuffer) -> c_int;
    fn _longjmp(place: *mut JumpBuffer, value: c_int) -> !;
    fn signal(number: c_int, handler: extern "C" fn(c_int)) -> usize;
    fn setitimer(which: c_int, new: &[c_long; 4], old: *mut [c_long; 4]) -> c_int;
    safe fn sigrelse(number: c_int) -> c_int;
    safe fn dup2(from: c_int, to: c_int) -> c_int;
}
const ITIMER_PROF: c_int = 2;
const SIGPROF: c_int = 27;

/// A loop in the standard library counts no steps, so a timer also watches for progress.
const TICK_MICROS: c_long = 2000;
const STEPS_PER_TICK: i64 = 1 << 15;
const MAX_DOUBLINGS: usize = 12;
const STACK_BYTES: usize = 6 << 20;
const MAX_VERDICTS: usize = 1 << 20;
/// Output that a checker is to judge may be twice as long as the expected, and this much more.
const SPARE_OUTPUT: usize = 1 << 16;

#[repr(C, align(16))]
struct JumpBuffer([u64; 64]);

/// Takes a function's encoded arguments, and a buffer for its result.
type Answer<'a> = &'a dyn Fn(&mut &[u8], &mut Vec<u8>);

#[derive(Clone, Copy)]
pub struct Case {
    /// A function's arguments, or a program's stdin.
    pub input: &'static [u8],
    pub arguments: &'static [&'static [u8]],
    expected: &'static [u8],
}

pub struct State {
    jump: JumpBuffer,
    /// What counts is the output, and not a result.
    is_printed: bool,
    trims: bool,
    /// The challenge's checker judges anything but the expected result.
    is_checked: bool,
    is_program: bool,
    driver: *mut Driver,
    limits: RunLimits,
    pub case: Case,
    /// How much of the expected output has been printed.
    position: usize,
    /// How many prints and cases have been right in this run.
    merit: usize,
    steps: i64,
    lowest_stack: usize,
    /// The timer's ticks since the last progress, or `None` outside a run.
    ticks: Option<i64>,
    /// What the checker is to judge. It is in the arena.
    result: ManuallyDrop<Vec<u8>>,
    ending: Ending,
    mistake: i64,
}

static mut STATE: State = State {
    jump: JumpBuffer([0; 64]),
    is_printed: false,
    trims: false,
    is_checked: false,
    is_program: false,
    driver: ptr::null_mut(),
    limits: RunLimits {
        steps: 0,
        ends_early: false,
    },
    case: Case {
        input: &[],
        arguments: &[],
        expected: &[],
    },
    position: 0,
    merit: 0,
    steps: 0,
    lowest_stack: 0,
    ticks: None,
    result: ManuallyDrop::new(Vec::new()),
    ending: Ending::Failed,
    mistake: 0,
};

#[inline(always)]
pub fn state() -> &'static mut State {
    // SAFETY: the process has one thread, and no caller keeps this while the sketch runs.
    unsafe { (&raw mut STATE).as_mut().unwrap_unchecked() }
}

/// The value of a site.
#[inline(never)]
pub fn site(number: usize, terms: &[i64]) -> i64 {
    // SAFETY: `run_cases` has lent the driver for this run.
    let driver = unsafe { &mut *state().driver };
    match driver.value(number, terms) {
        Some(FAILED) => exit(),
        Some(value) => value,
        None => end(Ending::NewRow),
    }
}

/// Starts each body of a loop, a closure or a function.
#[inline(always)]
pub fn step() {
    take_steps(1);
}

/// Starts a function, which may recurse.
#[inline(always)]
pub fn enter() {
    let local = 0u8;
    if (&raw const local).addr() < state().lowest_stack {
        give_up();
    }
    step();
}

#[inline(always)]
pub fn take_steps(count: i64) {
    state().steps -= count;
    if state().steps < 0 {
        give_up();
    }
}

pub fn give_up() -> ! {
    end(Ending::Unfinished)
}

fn end(ending: Ending) -> ! {
    state().ending = ending;
    // SAFETY: `run_case` has set the place, and is still running.
    unsafe { _longjmp(&raw mut STATE.jump, 1) }
}

/// How the case ends, if the sketch prints no more.
fn ending_so_far() -> Ending {
    let state = state();
    match state.is_checked || state.position == state.case.expected.len() {
        true => Ending::Passed,
        false => Ending::Short,
    }
}

/// A program may end in a panic or with any status.
pub fn exit() -> ! {
    let has_passed = state().is_program && ending_so_far() == Ending::Passed;
    end(if has_passed {
        Ending::Passed
    } else {
        Ending::Failed
    })
}

#[inline]
pub fn print(bytes: &[u8]) {
    let state = state();
    if !state.is_printed {
        return step();
    }
    let (expected, start) = (state.case.expected, state.position);
    if state.is_checked {
        if state.result.len() + bytes.len() > 2 * expected.len() + SPARE_OUTPUT {
            give_up();
        }
        return state.result.extend_from_slice(bytes);
    }
    for &byte in bytes {
        let next = expected.get(state.position).copied();
        if next == Some(byte) {
            state.position += 1;
        } else if !(state.trims
            && matches!(byte, b' ' | b'\t'..=b'\r')
            && matches!(next, None | Some(b'\n')))
        {
            state.mistake = hash(start, bytes);
            end(Ending::Failed);
        }
    }
    if state.position == start {
        return step();
    }
    if state.limits.ends_early && state.position == expected.len() {
        end(Ending::Passed);
    }
    state.merit += 1;
    state.ticks = Some(0);
    state.steps = state.allowance();
}

impl State {
    /// Few candidates are right for long, so those that have been can be given more steps.
    fn allowance(&self) -> i64 {
        self.limits.steps << (self.merit / 2).min(MAX_DOUBLINGS)
    }
}

/// It is never 0.
fn hash(seed: usize, bytes: &[u8]) -> i64 {
    bytes
        .iter()
        .fold(mix(1, seed as i64), |hash, &byte| mix(hash, byte.into()))
        | 1
}

extern "C" fn on_tick(_: c_int) {
    if let Some(ticks) = &mut state().ticks {
        *ticks += 1;
        if *ticks > 1 + state().allowance() / STEPS_PER_TICK {
            sigrelse(SIGPROF);
            give_up();
        }
    }
}

/// Nothing in this frame may change between the two returns of `_setjmp`.
#[inline(never)]
fn run_case(answer: Answer) {
    // SAFETY: only frames whose memory is the arena's are jumped over.
    if unsafe { _setjmp(&raw mut STATE.jump) } == 0 {
        call(answer);
    }
    // After a tail call, there would be no frame to come back to.
    std::hint::black_box(());
}

#[inline(never)]
fn call(answer: Answer) {
    arena::open();
    let (state, mut result) = (state(), ManuallyDrop::new(Vec::new()));
    (state.position, state.steps, state.mistake) = (0, state.allowance(), 0);
    state.result = ManuallyDrop::new(Vec::new());
    // SAFETY: the timer's handler reads this.
    unsafe { ptr::write_volatile(&raw mut STATE.ticks, Some(0)) };
    answer(&mut { state.case.input }, &mut result);
    let state = self::state();
    state.ending = if state.is_printed {
        ending_so_far()
    } else if state.is_checked || **result == *state.case.expected {
        state.result = result;
        Ending::Passed
    } else {
        state.mistake = hash(0, &result);
        Ending::Failed
    };
}

/// The challenge's verdicts on results other than the expected ones.
#[derive(Default)]
struct Verdicts {
    /// By the hash of a case's number and the result. `None` if it has only been asked for.
    known: BTreeMap<i64, Option<bool>>,
    /// Each hash, case and result to be checked.
    asked: Vec<i64>,
    /// How many unchecked results a run may take to be right, before it is given up.
    patience: usize,
}

impl Verdicts {
    fn of(&mut self, case: usize, result: &[u8]) -> Option<bool> {
        let hash = hash(case, result);
        *self.known.entry(hash).or_insert_with(|| {
            self.asked.extend([hash, case as i64]);
            put_bytes(&mut self.asked, result);
            None
        })
    }
}

fn run_cases(answer: Answer, cases: &[Case], first: usize, verdicts: &mut Verdicts) -> Outcome {
    let mut unchecked = 0;
    state().merit = 0;
    for (number, case) in cases.iter().enumerate().skip(first) {
        state().case = *case;
        run_case(answer);
        // SAFETY: the timer's handler reads this.
        unsafe { ptr::write_volatile(&raw mut STATE.ticks, None) };
        arena::close();
        let state = state();
        if state.is_checked
            && state.ending == Ending::Passed
            && (**state.result != *case.expected || case.expected.is_empty())
        {
            match verdicts.of(number, &state.result) {
                Some(true) => {}
                Some(false) => {
                    (state.ending, state.mistake) = (Ending::Failed, hash(0, &state.result))
                }
                None if unchecked < verdicts.patience => unchecked += 1,
                None => state.ending = Ending::Unfinished,
            }
        }
        state.merit += 1;
        if state.ending != Ending::Passed {
            return Outcome {
                ending: state.ending,
                progress: (number, state.position),
                mistake: state.mistake,
            };
        }
    }
    Outcome {
        ending: Ending::Passed,
        progress: (cases.len(), 0),
        mistake: 0,
    }
}

pub fn serve(answer: Answer) {
    // An error means that golf has gone.
    let _ = try_serve(answer);
}

fn try_serve(answer: Answer) -> io::Result<()> {
    let mut requests = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut replies = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let nothing = File::options().read(true).write(true).open("/dev/null")?;
    (0..3).for_each(|stream| _ = dup2(nothing.as_raw_fd(), stream));
    std::panic::set_hook(Box::new(|_| {}));
    state().lowest_stack = (&raw const nothing).addr() - STACK_BYTES;
    // SAFETY: the timer has the layout of an `itimerval`.
    unsafe {
        signal(SIGPROF, on_tick);
        setitimer(
            ITIMER_PROF,
            &[0, TICK_MICROS, 0, TICK_MICROS],
            ptr::null_mut(),
        );
    }

    let (mut message, mut driver, mut verdicts) =
        (Vec::new(), Driver::default(), Verdicts::default());
    receive(&mut requests, &mut message)?;
    let cases = read_cases(Reader(std::mem::take(&mut message).leak()));
    loop {
        receive(&mut requests, &mut message)?;
        let mut request = Reader(&message);
        let learnt = request.list();
        if learnt.is_empty() && verdicts.known.len() > MAX_VERDICTS {
            verdicts.known.clear();
        }
        for verdict in learnt.chunks(2) {
            verdicts.known.insert(verdict[0], Some(verdict[1] != 0));
        }
        verdicts.patience = request.size();
        let mut answered = Vec::new();
        let mut run = |driver: &mut Driver, limits, first| {
            (state().driver, state().limits) = (driver, limits);
            run_cases(answer, &cases, first, &mut verdicts)
        };
        driver.answer(request.0, &mut run, &mut answered);
        let mut reply = vec![(1 + verdicts.asked.len() + answered.len()) as i64];
        put_list(&mut reply, &std::mem::take(&mut verdicts.asked));
        reply.extend(answered);
        replies.write_all(as_bytes(&reply))?;
    }
}

fn receive(requests: &mut File, message: &mut Vec<i64>) -> io::Result<()> {
    let mut length = [0];
    requests.read_exact(as_bytes_mut(&mut length))?;
    message.resize(length[0] as usize, 0);
    requests.read_exact(as_bytes_mut(message))
}

fn read_cases(mut message: Reader<'static>) -> Vec<Case> {
    let (state, mut cases) = (state(), Vec::new());
    [
        state.is_program,
        state.is_printed,
        state.trims,
        state.is_checked,
    ] = [(); 4].map(|()| message.word() != 0);
    arena::reserve(message.size());
    while !message.0.is_empty() {
        let (input, expected) = (message.bytes(), message.bytes());
        let arguments = Vec::from_iter((0..message.size()).map(|_| message.bytes())).leak();
        cases.push(Case {
            input,
            arguments,
            expected,
        });
    }
    cases
}
