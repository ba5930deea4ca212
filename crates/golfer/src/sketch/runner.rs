//! Golf's end of the conversation with a compiled sketch. `runtime/rerun.rs` is the other.

use golf_judge::run::{Conversation, Hosted};
use golf_judge::{Expectation, Rehearsal, Value};
use golf_search::sketch::Runner;
use golf_search::sketch::portable::SOURCE;
use golf_search::sketch::portable::words::{Reader, as_bytes, as_bytes_mut, put_bytes, put_list};
use golf_source::Result;

/// How much of the expected output is read for the numbers that come next.
const HINT_BYTES: usize = 64;
const HINTS: usize = 3;
const MAX_RUN_MEMORY: usize = 256 << 20;
/// A longer reply is garbled.
const MAX_REPLY_WORDS: i64 = 1 << 26;

/// What ties the runtime's modules to the judge's code, the linker and the sketch.
const RUNTIME_ROOT: &str = r#"
pub use rerun::{enter, serve, site, step};
pub enum Stderr { WithStdout, Apart }
pub fn serve_with(_: Stderr, answer: &dyn Fn(&mut &[u8], &mut Vec<u8>)) { serve(answer) }
pub fn misfit(_: String) -> ! { rerun::exit() }
#[global_allocator]
static ARENA: arena::Arena = arena::Arena;
/* A panic calls this to start unwinding, which would take many times as long as a run. */
#[unsafe(no_mangle)]
extern "C" fn _Unwind_RaiseException() -> ! { rerun::exit() }
#[macro_export]
macro_rules! print { ($($text:tt)*) => { $crate::stand_ins::io::Stdout::print(::std::format_args!($($text)*)) } }
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => { { $crate::print!($($text)*); $crate::print!("\n") } };
}
#[macro_export]
macro_rules! eprint { ($($text:tt)*) => { { let _ = ::std::format_args!($($text)*); } } }
#[macro_export]
macro_rules! eprintln { () => { () }; ($($text:tt)*) => { $crate::eprint!($($text)*) } }
"#;

/// The text of the whole runtime.
pub(super) fn runtime() -> String {
    let modules = [
        ("arena", include_str!("runtime/arena.rs")),
        ("rerun", include_str!("runtime/rerun.rs")),
        (
            "stand_ins",
            concat!(
                include_str!("runtime/stand_ins.rs"),
                "pub use crate::{eprint, eprintln, print, println};"
            ),
        ),
    ];
    let modules = modules.map(|(name, text)| format!("pub mod {name} {{\n{text}}}\n"));
    [RUNTIME_ROOT, SOURCE, &modules.concat()].concat()
}

/// The cases, and the first message that each process gets.
pub(super) struct Cases<'a> {
    pub(super) rehearsal: Rehearsal<'a>,
    message: Vec<i64>,
}

impl<'a> Cases<'a> {
    /// `memory` is what one run may allocate.
    pub(super) fn new(rehearsal: Rehearsal<'a>, is_program: bool, memory: usize) -> Self {
        use Expectation::*;
        let expectation = rehearsal.expectation;
        let flags = [
            is_program,
            matches!(expectation, Output | TrimmedOutput | CheckedOutput),
            expectation == TrimmedOutput,
            matches!(expectation, CheckedResult | CheckedOutput),
        ];
        let mut message = Vec::from(flags.map(i64::from));
        message.push(memory.min(MAX_RUN_MEMORY) as i64);
        for case in &rehearsal.cases {
            let given = &case.program_input;
            put_bytes(
                &mut message,
                if is_program {
                    given.stdin.as_bytes()
                } else {
                    &case.input
                },
            );
            put_bytes(&mut message, &case.expected);
            message.push(given.args.len() as i64);
            given
                .args
                .iter()
                .for_each(|argument| put_bytes(&mut message, argument.as_bytes()));
        }
        Self { rehearsal, message }
    }
}

/// Starts its process when it is first asked, and again after one has died.
pub(super) struct SketchRunner<'a> {
    program: &'a Hosted,
    cases: &'a Cases<'a>,
    conversation: Option<Conversation>,
}

impl<'a> SketchRunner<'a> {
    pub(super) fn new(program: &'a Hosted, cases: &'a Cases<'a>) -> Self {
        Self {
            program,
            cases,
            conversation: None,
        }
    }
}

impl Runner for SketchRunner<'_> {
    fn expected_numbers(&self, (case, position): (usize, usize)) -> Vec<i64> {
        let rehearsal = &self.cases.rehearsal;
        let text = match (rehearsal.expectation, rehearsal.cases.get(case)) {
            (Expectation::Output | Expectation::TrimmedOutput, Some(case)) => {
                let rest = case.expected.get(position..).unwrap_or_default();
                String::from_utf8_lossy(&rest[..rest.len().min(HINT_BYTES)]).into_owned()
            }
            _ => rehearsal
                .expected(case)
                .as_ref()
                .map(Value::to_string)
                .unwrap_or_default(),
        };
        let numbers = text
            .split(|c: char| !c.is_ascii_digit() && c != '-')
            .filter_map(|word| word.parse::<i128>().ok());
        let characters = text.chars().take(2).map(|c| u32::from(c).into());
        numbers
            .take(HINTS)
            .chain(characters)
            .map(|n| n as i64)
            .collect()
    }

    /// Repeats the request until the checker has judged every result that its runs give.
    fn ask(&mut self, request: &[i64], is_over: &dyn Fn() -> bool) -> Result<Option<Vec<i64>>> {
        if is_over() {
            return Ok(None);
        }
        let mut conversation = match self.conversation.take() {
            Some(conversation) => conversation,
            None => {
                let mut started = self.program.start()?;
                // If it has died, so will the request.
                send(&mut started, &[], &self.cases.message);
                started
            }
        };
        let (mut verdicts, mut patience) = (Vec::new(), 0i64);
        loop {
            let mut head = Vec::new();
            put_list(&mut head, &verdicts);
            head.push(patience);
            let Some(reply) = send(&mut conversation, &head, request)
                .and_then(|()| receive(&mut conversation, is_over))
            else {
                return Ok(None);
            };
            let mut reply = Reader(&reply);
            let (mut asked, mut hashes, mut results) =
                (Reader(reply.list()), Vec::new(), Vec::new());
            if asked.0.is_empty() {
                self.conversation = Some(conversation);
                return Ok(Some(reply.0.to_vec()));
            }
            while !asked.0.is_empty() {
                hashes.push(asked.word());
                results.push((asked.size(), asked.bytes()));
            }
            let accepted = hashes
                .into_iter()
                .zip(self.cases.rehearsal.accepts(&results)?);
            verdicts = accepted
                .flat_map(|(hash, is_right)| [hash, is_right.into()])
                .collect();
            patience = patience.saturating_mul(4).saturating_add(1);
        }
    }
}

fn send(conversation: &mut Conversation, head: &[i64], body: &[i64]) -> Option<()> {
    let length = [(head.len() + body.len()) as i64];
    conversation
        .send(as_bytes(&[&length, head, body].concat()))
        .ok()
}

fn receive(conversation: &mut Conversation, is_over: &dyn Fn() -> bool) -> Option<Vec<i64>> {
    let mut length = [0];
    conversation
        .receive(as_bytes_mut(&mut length), is_over)
        .ok()?;
    let mut reply = vec![0; usize::try_from(length[0].min(MAX_REPLY_WORDS)).ok()?];
    conversation
        .receive(as_bytes_mut(&mut reply), is_over)
        .ok()?;
    Some(reply)
}
