use golf_source::edition::Edition;
use golf_source::escape::visible;
use golf_source::quoted::Charset;
use golf_source::tokens;
use rstest::rstest;

use crate::evidence::EvidenceLevel;
use crate::shorten::edit::{Draft, apply};
use crate::shorten::pattern::PATTERNS;
use crate::shorten::pattern::tests::rewritten_example;
use crate::shorten::rule::Rule;

/// How many ways each example is damaged.
const CUTS: usize = 30;

/// Each text that one use of `rule` can make of `before`.
pub(super) fn rewrites(rule: Rule, before: &str) -> Vec<String> {
    let draft = Draft::new(before, Edition::default(), Charset::from_flag(false)).unwrap();
    let edits = super::edits(&draft);
    let own = edits.iter().filter(|edit| edit.rule == rule);
    Vec::from_iter(own.filter_map(|edit| apply(before, [edit], draft.edition)))
}

fn all() -> impl Iterator<Item = Rule> {
    super::PROPOSERS
        .iter()
        .flat_map(|proposer| proposer.rules)
        .copied()
}

#[test]
fn every_rule_does_what_its_example_shows() {
    let mut wrong = Vec::new();
    for rule in all() {
        let [before, after] = rule.example;
        let made = rewrites(rule, before);
        if !made.iter().any(|text| text == after) {
            wrong.push(format!("{}: wanted {after}, got {made:?}", rule.name));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[rstest]
#[case::escaped_braces(
    "short names",
    r#"|total|format!("{{total}}{total:total$}")"#,
    r#"|a|format!("{{total}}{a:a$}")"#
)]
#[case::a_typed_field(
    "a tuple for a struct",
    "struct S{a:i8,b:i8}fn f(){S{a:0,b:1}.a.abs();}",
    "fn f(){(0i8,1i8).0.abs();}"
)]
#[case::a_single_field(
    "a tuple for a struct",
    "struct S(u8);fn f(s:S)->S{S(s.0+1)}",
    "fn f(s:u8)->u8{s+1}"
)]
#[case::keys_far_apart(
    "an array for `match`",
    "|x|match x{10=>1,20=>2,30=>3,_=>todo!()}",
    "|x|[3,1,2][x%3]"
)]
#[case::an_offset_in_bytes(
    "a byte string for numbers",
    "|i|[1065,1000,1066][i]",
    "|i|b\"A\0B\"[i]as u32+1000"
)]
#[case::expressions_and_format_strings(
    "a loop for similar statements",
    r#"|n|{if n/60>0{print!("{}m!",n/60)}if n%7%2>0{print!("{}s!",n%7%2)}}"#,
    r#"|n|{for(a,b)in[(n/60,"m"),(n%7%2,"s")]{if a>0{print!("{}{b}!",a)}}}"#
)]
#[case::imported_variants(
    "numbers for an enum",
    "enum E{A,B}use E::*;fn f(e:E)->E{match e{A=>B,B=>A}}",
    "fn f(e:u8)->u8{match e{0=>1,_=>0}}"
)]
#[case::an_operator(
    "methods without their trait",
    "impl Add for S{type Output=S;fn add(self,b:S)->Self::Output{b}}fn f(s:S){s+s;}",
    "impl S{fn add(self,b:S)->S{b}}fn f(s:S){S::add(s,s);}"
)]
fn a_rule_also_rewrites(#[case] name: &str, #[case] before: &str, #[case] after: &str) {
    let made = rewrites(all().find(|rule| rule.name == name).unwrap(), before);
    assert!(made.iter().any(|text| text == after), "{made:?}");
}

/// Some cuts still lex or parse, in shapes that no rule expects.
#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn no_rule_panics_on_a_damaged_example() {
    let mut random = fastrand::Rng::with_seed(0);
    for rule in all() {
        for text in rule.example {
            let tokens = tokens::lex(text).unwrap();
            for _ in 0..CUTS {
                let first = random.usize(..tokens.len());
                let last = (first + random.usize(..6)).min(tokens.len() - 1);
                let cut = [
                    &text[..tokens[first].offset],
                    *random.choice(&["", " ", "\"é\"", "()"]).unwrap(),
                    &text[tokens[last].end()..],
                ]
                .concat();
                if let Some(draft) = Draft::new(&cut, Edition::default(), Charset::Any)
                    .filter(|draft| draft.tree.is_some())
                {
                    for edit in super::edits(&draft) {
                        assert!(
                            edit.changes
                                .iter()
                                .all(|(place, _)| cut.get(place.clone()).is_some()),
                            "{}: {cut}",
                            edit.rule.name
                        );
                        draft.splice(edit.changes.iter(), 0..cut.len());
                    }
                }
            }
        }
    }
}

#[test]
fn the_manual_has_a_row_for_each_rule() {
    let code = |text: &str| format!("`{}`", visible(text).replace('|', "\\|"));
    let mut rows = String::new();
    let written = all().map(|rule| (rule, rule.example[1].to_owned()));
    let firsts = PATTERNS
        .chunk_by(|a, b| a.rule.name == b.rule.name)
        .map(|same| &same[0]);
    for (rule, after) in
        written.chain(firsts.map(|pattern| (pattern.rule, rewritten_example(pattern).unwrap().0)))
    {
        let [before, after] = [rule.example[0], &after].map(code);
        let mark = match rule.chance.needs() {
            EvidenceLevel::Examples => "",
            EvidenceLevel::ManyCases => " (a guess)",
            EvidenceLevel::AllInputs => " (a gamble)",
        };
        rows += &format!("| {}{mark} | {before} | {after} |\n", rule.name);
    }
    let manual = include_str!("../../../../../docs/rules.md");
    assert!(
        manual.contains(&format!("|---|\n{rows}\n")),
        "the rows of docs/rules.md should be:\n{rows}"
    );
}
