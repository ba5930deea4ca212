//! The README's part of a printed scoreboard: one challenge in full, and a line for each other.

use macro_rules_attribute::apply;

use crate::harness::TestResult;
use crate::moves::rows;

/// Its table is short, and the README takes its best solution apart.
const IN_FULL: &str = "digit-font";

pub(crate) fn of(scoreboard: &str) -> String {
    let (mut in_full, mut lines) = (String::new(), String::new());
    for table in scoreboard.split("\n\n") {
        let rows = rows(table);
        match rows.first() {
            Some(best) if best.challenge == IN_FULL => {
                in_full = format!("{}\n\n", table.trim_end())
            }
            Some(best) => {
                let longest = rows.iter().map(|row| row.bytes).max().unwrap_or(0);
                let (challenge, count) = (best.challenge, rows.len());
                let (name, bytes) = (best.name, best.bytes);
                lines += &format!(
                    "{challenge:21} {count:2} solutions, from {longest:4} bytes down to {bytes:3} ({name})\n"
                );
            }
            None => {}
        }
    }
    in_full + &lines
}

#[apply(register!)]
fn the_excerpt_has_one_table_and_a_line_for_each_other() -> TestResult {
    let table = |challenge| {
        format!(
            "{challenge}  fn()\n  #  solution  technique  bytes\n  1  short     Trick         12  █  pass  all\n  2  long      Plain        345  █  pass  all\n"
        )
    };
    let excerpt = of(&[table("adding"), table(IN_FULL)].join("\n"));
    let line = "adding                 2 solutions, from  345 bytes down to  12 (short)\n";
    assert_eq!(excerpt, format!("{}\n{line}", table(IN_FULL)));
    Ok(())
}
