//! Compiles and runs each pattern's example, before and after the pattern has rewritten it.

use std::fs;
use std::process::{Command, Stdio};

use golf_judge::parallel::in_parallel;
use golf_judge::test_challenge::judge_of;
use golf_source::Source;
use golf_source::minify::minify;
use golf_source::syntax::{encloses, with_deep_stack};
use rstest::rstest;

use super::{PATTERNS, Pattern, load};
use crate::shorten::edit::{Draft, apply};
use crate::shorten::types::Types;

/// An example is the body of a closure between these, so it can read and change these variables.
const BEFORE: &str = "pub fn run(n:u32,m:u32,k:i32,i:usize,s:&str,c:char,b:u8,p:bool,mut v:Vec<i32>){\
    let(mut t,mut o)=(1i32,String::from(\"x\"));let result=(||{";
const AFTER: &str = "})();print!(\"{:?}\",(format!(\"{result:?}\"),v,t,o))}fn main(){}";
const ARGUMENTS: &str = r#"[
    (7, 3, -4, 0, "ab cd", 'a', b'a', true, vec![3, 1, 2]),
    (12, 5, 0, 1, "Hello 42 x", 'Z', b'Z', false, vec![5, 5, 9, 1]),
    (30, 4, 9, 2, "7 xyzzy", 'q', b'q', true, vec![4, 2, 7, 7, 0]),
]"#;
const STDIN: &str = "one line\n";

/// The example after the pattern's first edit inside it, and the programs round the two.
pub(in crate::shorten) fn rewritten_example(
    pattern: &Pattern,
) -> Result<(String, [String; 2]), String> {
    let wrong = |problem: &str| format!("{}: {problem}", pattern.place);
    let example = minify(pattern.rule.example[0], Default::default());
    let before = [
        BEFORE,
        &example.map_err(|_| wrong("the example does not lex"))?,
        AFTER,
    ]
    .concat();
    let mut draft = Draft::new(&before, Default::default(), Default::default()).unwrap();
    if pattern.reads_types() {
        let judge = judge_of("program=true\nexamples=[{output=''}]", "fn main(){}", None);
        draft.types = Types::probe(&judge, &Source::new("a.rs", &before), &draft)
            .unwrap()
            .into();
    }
    let inside = BEFORE.len() - 1..before.len() - AFTER.len() + 1;
    let mut edits = pattern.edits(&draft);
    edits
        .iter_mut()
        .for_each(|edit| edit.changes.retain(|(place, _)| encloses(&inside, place)));
    let after = edits
        .iter()
        .find_map(|edit| apply(&before, [edit], draft.edition).filter(|after| *after != before));
    let after = after.ok_or_else(|| wrong("the pattern does not change its example"))?;
    Ok((
        after[BEFORE.len()..after.len() - AFTER.len()].into(),
        [before, after],
    ))
}

impl Pattern {
    fn reads_types(&self) -> bool {
        let mut lines = self.uses.iter().chain(&self.others).chain([&self.head]);
        self.holes
            .iter()
            .any(|hole| matches!(hole.kind, super::HoleKind::Expression(Some(_))))
            || lines.any(|line| {
                line.right
                    .parts
                    .iter()
                    .any(|part| matches!(part, super::template::Part::TypeOf(_)))
            })
    }
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn every_example_gives_the_same_results_once_rewritten() {
    let examples = in_parallel(&PATTERNS, |pattern| {
        with_deep_stack(|| rewritten_example(pattern))
    })
    .unwrap();
    let mut wrong = Vec::from_iter(examples.iter().filter_map(|example| example.clone().err()));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));

    // Each program is a module in a file that is named after its pattern, for rustc's errors.
    let folder = tempfile::tempdir().unwrap();
    let (mut modules, mut functions) = (String::new(), String::new());
    for (pattern, example) in PATTERNS.iter().zip(examples.iter().flatten()) {
        for (program, side) in example.1.iter().zip(["before", "after"]) {
            let name = format!("{}_{side}", pattern.place.replace(".txt:", "_"));
            fs::write(folder.path().join(format!("{name}.rs")), program).unwrap();
            modules += &format!("mod {name};");
            functions += &format!("{name}::run,");
        }
    }
    let main = format!(
        "{modules} fn main() {{
            let run = [{functions}][std::env::var(\"MODULE\").unwrap().parse::<usize>().unwrap()];
            let (n, m, k, i, s, c, b, p, v) = {ARGUMENTS}[std::env::var(\"ROW\").unwrap().parse::<usize>().unwrap()].clone();
            run(n, m, k, i, s, c, b, p, v)
        }}"
    );
    fs::write(folder.path().join("main.rs"), main).unwrap();
    fs::write(folder.path().join("stdin"), STDIN).unwrap();
    let rustc = Command::new("rustc")
        .args([
            "main.rs",
            "--edition=2024",
            "-Awarnings",
            "--error-format=short",
        ])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        rustc.status.success(),
        "{}",
        String::from_utf8_lossy(&rustc.stderr)
    );

    let run = |module: usize, row: usize| {
        let stdin = fs::File::open(folder.path().join("stdin")).unwrap();
        let mut command = Command::new(folder.path().join("main"));
        command
            .env("MODULE", module.to_string())
            .env("ROW", row.to_string());
        let output = command.stdin(stdin).stderr(Stdio::null()).output().unwrap();
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    };
    for (index, (pattern, (after, _))) in PATTERNS.iter().zip(examples.iter().flatten()).enumerate()
    {
        let mut results = (0..3).map(|row| [run(2 * index, row), run(2 * index + 1, row)]);
        if let Some([old, new]) = results.find(|[old, new]| old.is_none() || old != new) {
            wrong.push(format!(
                "{}: the example gives {old:?}, and {after} gives {new:?}",
                pattern.place
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_patterns_load() {
    assert!(!PATTERNS.is_empty());
}

#[rstest]
#[case("likely $a+0 ⇒ $b\ne.g. n+0", "a.txt:2: `$b` is not on the left")]
#[case("likely $a:number+0 ⇒ $a\ne.g. n+0", "`number` is no kind")]
#[case("likely $a:name+$a:lit ⇒ $a\ne.g. n+0", "`$a` has two kinds")]
#[case("likely $a+0 ⇒ $a", "a.txt:2: add an example")]
#[case("$a+0 ⇒ $a\ne.g. n+0", "start with sure")]
#[case("likely $a+0 => $a", "with `⇒`")]
#[case("likely $a+0 ⇒ ($a", "does not lex")]
#[case(
    "likely let $a:name=0; ⇒\nand $a ⇒ 0",
    "a.txt:3: the pattern's first line must declare"
)]
#[case("likely $a+0 ⇒ $a\nalso $b+1 ⇒ $a", "`$a` is not on the left")]
fn a_faulty_pattern_is_refused(#[case] lines: &str, #[case] problem: &str) {
    let error = load("a.txt", format!("## a rule\n{lines}").leak())
        .err()
        .unwrap();
    assert!(error.contains(problem), "{error}");
}

#[rstest]
#[case::a_class_of_type("$a:text.len() ⇒ 0", "|s:&str,v:Vec<u8>|s.len()+v.len()", &["|s:&str,v:Vec<u8>|0+v.len()"])]
#[case::a_type("$a.pow(2) ⇒ typeof($a)::pow($a,2)", "|n:u16|n.pow(2)", &["|n:u16|u16::pow(n,2)"])]
#[case::a_part_of_a_sum("$a==0 ⇒ $a<1", "|a:u8,b:u8|a+b==0", &["|a:u8,b:u8|a+b<1"])]
#[case::a_use_with_no_line("let $variable:name=0; ⇒\nand $variable+1 ⇒ 1", "||{let a=0;a+1;a+2}", &[])]
fn a_pattern_changes_only_what_it_names(
    #[case] lines: &str,
    #[case] code: &str,
    #[case] expected: &[&str],
) {
    let patterns = load("a.txt", format!("## a rule\nlikely {lines}\ne.g. 0").leak()).unwrap();
    let program = |code: &str| format!("fn main(){{let _={code};}}");
    let (text, judge) = (
        program(code),
        judge_of("program=true\nexamples=[{output=''}]", "fn main(){}", None),
    );
    let mut draft = Draft::new(&text, Default::default(), Default::default()).unwrap();
    draft.types = Types::probe(&judge, &Source::new("a.rs", &text), &draft)
        .unwrap()
        .into();
    let edits = patterns[0].edits(&draft);
    let made = Vec::from_iter(
        edits
            .iter()
            .filter_map(|edit| apply(&text, [edit], draft.edition)),
    );
    assert_eq!(
        made,
        Vec::from_iter(expected.iter().map(|code| program(code)))
    );
}
