//! `golf search` and `golf pack` with `char` as the type of the variables, or of the result.

use std::fmt::Display;

use rstest::rstest;

use crate::sandbox::{Sandbox, assert_holds};
use crate::search::reaches;

fn letters<T: Display>(f: fn(u8) -> T) -> String {
    let pairs = (b'a'..=b'z').map(|x| format!("{}={}", x as char, f(x)));
    format!("--type char {}", Vec::from_iter(pairs).join(" "))
}

#[rstest]
#[case::byte(letters(|x| x % 9), "x as u8%9")]
#[case::wider(letters(|x| i32::from(x) * 7), "x as i32*7")]
#[case::in_the_results_type(letters(|x| x % 9) + " --returns u64", "x as u64%9")]
#[case::threshold(letters(|x| x > b'm'), "x>'m'")]
#[case::range(letters(|x| x > b'f' && x < b'm'), "x>'f'&&x<'m'")]
#[case::two_chars("--type char a,b=true b,a=false c,c=false y,z=true".into(), "x<y")]
#[case::digits("--type char 0=0 1=1 5=5 7=7 9=9".into(), "x as u8-48")]
#[case::to_char(letters(|x| (x - 32) as char) + " --returns char", "(x as u8-32)as _")]
#[case::from_bytes("--type usize --returns char 0=N 1=E 2=S 3=W 4=q".into(), "b\"NESWq\"[x]as _")]
#[case::beyond_a_byte("--type usize --returns char 0=中 1=a".into(), "['中','a'][x]")]
#[case::shape("--type char --shape #%x%# P=1 N=3 B=3 R=5 Q=9".into(), "393%x as i32%12")]
fn every_cast_is_counted(#[case] arguments: String, #[case] answer: &str) {
    let best = reaches(&Sandbox::empty(), &arguments, answer.len());
    assert_eq!(best["bytes"], answer.len(), "{best}");
}

#[rstest]
#[case("--type char 65=1", "`65` is no char")]
#[case("--returns char 1=ab", "choose another --returns")]
#[case("--returns char --nonzero 1=a", "leave out --returns")]
fn what_is_no_char_is_refused(#[case] arguments: &str, #[case] problem: &str) {
    let ran = Sandbox::empty().golf_line(&format!("search {arguments}"));
    ran.assert_refused(&[problem]);
}

#[test]
fn the_packer_reads_and_gives_chars() {
    let pack = "pack --type char --returns char a=q b=w c=e d=r e=t f=y --encoding bytes";
    let ran = Sandbox::empty().golf_line(&format!("{pack} --explain c"));
    ran.assert_status(0);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    assert_holds(
        &ran.stdout,
        &["as char:", "x as usize", "]as _", "result: 'e'"],
    );
}

#[test]
fn a_challenge_may_return_a_char() {
    let manifest = "title = 'T'\nreference = 'plain'\nsignature = 'fn(char) -> char'\n\
        domain = [{ from = 'a', to = 'z' }]";
    let sandbox = Sandbox::with(manifest, "|c|c.to_ascii_uppercase()");
    let best = reaches(&sandbox, "--challenge c", "|x|(x as u8-32)as _".len());
    assert_eq!(best["returns"], "char");
}
