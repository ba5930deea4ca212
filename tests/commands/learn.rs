//! `golf learn`

use std::fs::{self, File};
use std::io::Write;

use crate::sandbox::{DOUBLE, GOLF, ROOT, Sandbox, assert_holds, eventually};
use crate::watch::KilledOnDrop;

const FIRST: &str = "golf-practice/01-plain-array.rs";
const ANSWER: &str = "|i|[3,1,4,1,5,9,2,6][i]";

/// With a teacher's exercise, which comes first.
fn with_exercise(settings: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let files = [
        ("challenge.toml", &*DOUBLE.replace("plain", "start")),
        ("README.md", "# Double\n\nTwice \x1b[2J`n`."),
        ("start.rs", "|n| n + n"),
        ("answer.rs", "|n|n+n"),
        ("exercise.toml", settings),
    ];
    for (name, content) in files {
        sandbox.write(&format!("exercises/00-double/{name}"), content);
    }
    sandbox
}

#[test]
fn every_start_passes_above_par_and_every_answer_meets_it() {
    let exercises = fs::read_dir(format!("{ROOT}/exercises")).unwrap().count();
    let ran = Sandbox::empty().golf_line("learn verify");
    ran.assert_status(0);
    assert_holds(&ran.stdout, &[&format!("In all {exercises} exercises")]);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn an_unfair_exercise_is_named() {
    let sandbox = with_exercise("par = 9\nhints = []");
    sandbox.write("exercises/00-double/answer.rs", "|n|n*2+1+0");
    let ran = sandbox.golf_line("learn verify");
    ran.assert_status(1);
    assert_holds(
        &ran.stdout,
        &[
            "00-double: wrong-answer",
            "already meets the par of 9",
            "misses the par of 9",
        ],
    );
}

#[test]
fn each_save_is_judged_and_par_opens_the_next() {
    let sandbox = Sandbox::empty();
    let log = File::create(sandbox.path("log")).unwrap();
    let mut command = sandbox.command(&GOLF, &["learn"]);
    command.stderr(log.try_clone().unwrap()).stdout(log);
    let mut golf = KilledOnDrop(command.spawn().unwrap());
    let mut keys = golf.0.stdin.take().unwrap();
    let wait_for = |part| eventually(|| sandbox.read("log").contains(part));
    wait_for("51 bytes, 28 over par");

    sandbox.write(FIRST, "|i|3");
    wait_for("wrong-answer");
    keys.write_all(b"h\n").unwrap();
    wait_for("Hint 1 of 2");
    assert!(!sandbox.read("log").contains("Hint 2") && !sandbox.read("log").contains(ANSWER));

    sandbox.write(FIRST, format!("{ANSWER}\r\n"));
    wait_for("02-byte-string.rs  43 bytes");
    assert_holds(&sandbox.read("log"), &["23 bytes, par", ANSWER]);
    keys.write_all(b"n\nq\n").unwrap();
    assert!(golf.0.wait().unwrap().success());

    assert_eq!(sandbox.read(FIRST), format!("{ANSWER}\r\n"));
    assert_holds(
        &sandbox.golf_line("learn list").stdout,
        &["23  done", "43  next", "1 of "],
    );
    assert_holds(
        &sandbox.pipe(&["learn"], "q\n").stdout,
        &["03-offset: An offset"],
    );
}

#[test]
fn a_teachers_exercise_is_worked_a_command_at_a_time() {
    let sandbox = with_exercise("\u{feff}par = 6\r\nhints = ['first', 'second']");
    let ran = sandbox.golf_line("learn check");
    ran.assert_status(1);
    assert_holds(&ran.stdout, &["Twice ␛[2J", "Par is 6 bytes", "3 over par"]);
    let hints = [(); 3].map(|()| sandbox.golf_line("learn hint").stdout);
    assert_eq!(hints[0], "Hint 1 of 2: first\n");
    assert_eq!(hints[1], "Hint 1 of 2: first\nHint 2 of 2: second\n");
    assert_holds(&hints[2], &["no more hints"]);
    assert_holds(&sandbox.golf_line("learn answer").stdout, &["|n|n+n"]);
    assert_holds(&sandbox.golf_line("learn list").stdout, &["0 of "]);

    sandbox.write("golf-practice/00-double.rs", "|n|n*2");
    let ran = sandbox.shell("cd golf-practice && \"$0\" learn check double");
    ran.assert_status(0);
    assert_holds(&ran.stdout, &["|n|n+n", "01-plain-array"]);
    assert!(sandbox.path(FIRST).exists());
}

#[test]
fn what_cannot_be_read_is_named_and_kept() {
    with_exercise("par = 'six'")
        .golf_line("learn list")
        .assert_refused(&["exercise.toml", "line 1"]);
    let sandbox = Sandbox::empty();
    sandbox
        .golf_line("learn 99")
        .assert_refused(&["no exercise `99`"]);
    assert!(!sandbox.path("golf-practice").exists());
    sandbox.write("golf-practice/progress.json", "{\"mine\": 1}");
    sandbox
        .golf_line("learn hint 1")
        .assert_refused(&["progress.json", "delete it"]);
    assert_eq!(sandbox.read("golf-practice/progress.json"), "{\"mine\": 1}");
}
