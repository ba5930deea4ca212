//! `golf search` for answers that call `min`, `max`, `pow` or `count_ones`.

use rstest::rstest;

use crate::sandbox::Sandbox;
use crate::search::{pairs, reaches};

fn grid(f: fn(i64, i64) -> i64) -> String {
    let inputs = (1..20)
        .step_by(2)
        .flat_map(|x| (0..20).step_by(3).map(move |y| (x, y)));
    Vec::from_iter(inputs.map(|(x, y)| format!("{x},{y}={}", f(x, y)))).join(" ")
}

#[rstest]
#[case(pairs(0..12, |x| x.pow(5)), "x.pow(5)")]
#[case(pairs(0..14, |x| 3i64.pow(x as u32)), "3i32.pow(x as _)")]
#[case(pairs(0..30, |x| 3i64.pow(x as u32)), "3i64.pow(x as _)")]
#[case(pairs(0..14, |x| 3i64.pow(x as u32)) + " --type u32", "3u32.pow(x)")]
#[case(pairs(0..100, |x| x.count_ones() * 2 + 1), "x.count_ones()*2+1")]
#[case(pairs(0..100, |x| x.count_ones() as i32 - 3), "x.count_ones()as i32-3")]
#[case(pairs(0..200, |x| x.count_ones() > 3), "x.count_ones()>3")]
#[case(grid(i64::min), "x.min(y)")]
#[case(grid(|x, y| x.max(y) % 7), "x.max(y)%7")]
#[case(pairs(0..40, |x| 50.min(x * 3)), "50.min(x*3)")]
#[case(pairs(-9..9, |x| x.max(0)), "x.max(0)")]
fn a_call_is_found_and_counted_exactly(#[case] table: String, #[case] answer: &str) {
    let arguments = format!("--family calls {}", table.replace("-9=", "-- -9="));
    let best = reaches(&Sandbox::empty(), &arguments, answer.len());
    assert_eq!(best["family"], "calls");
    assert_eq!(best["bytes"], answer.len(), "{best}");
}

#[test]
fn it_has_its_turn_among_the_other_families() {
    let best = reaches(&Sandbox::empty(), &pairs(0..12, |x| x.pow(5)), 8);
    assert_eq!(best["expr"], "x.pow(5)");
}
