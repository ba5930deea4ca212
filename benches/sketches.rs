//! How often, and how soon, golf fills a sketch as well as the random filling that its output came from.
//! Run with `cargo bench --bench sketches`. Add `-- SEED` for other sketches, and `reach` for longer fillings.
//! `docs/search-figures.md` has the method and the figures.

#[path = "common/planting.rs"]
mod planting;

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use fastrand::Rng;
use planting::{Expr, RIVAL, geometric_mean, seconds_of_rival, seed};

const SECONDS: f64 = 30.0;
const OF_EACH_KIND: usize = 4;
const MANIFEST: &str =
    "title = 'Planted'\nprogram = true\nno-input = true\nreference = 'planted'\n";

struct Kind {
    name: &'static str,
    sketch: &'static str,
    /// What each `?` can read. With none, the gaps are constants.
    variables: &'static [&'static str],
    /// The planted length of each gap.
    bytes: usize,
    /// What the sketch prints with these fillings, unless it panics.
    output: fn(&[Expr]) -> Option<Vec<i32>>,
}

const KINDS: [Kind; 5] = [
    Kind {
        name: "last-digit",
        sketch: r#"fn main(){let mut a=7;for i in 1..41{a=?;println!("{}",a%10)}}"#,
        variables: &["a", "i"],
        bytes: 9,
        output: |gaps| {
            let mut a = 7;
            (1..41)
                .map(|i| {
                    gaps[0]
                        .value(&[a, i])
                        .inspect(|&next| a = next)
                        .map(|a| a % 10)
                })
                .collect()
        },
    },
    Kind {
        name: "count",
        sketch: r#"fn main(){for n in 2..50{println!("{}",(1..n).filter(|&d|3>?).count())}}"#,
        variables: &["n", "d"],
        bytes: 8,
        output: |gaps| {
            let count = |n| {
                (1..n)
                    .map(|d| Some(i32::from(3 > gaps[0].value(&[n, d])?)))
                    .sum()
            };
            (2..50).map(count).collect()
        },
    },
    Kind {
        name: "fold",
        sketch: r#"fn main(){for n in 30..60{println!("{}",[n%7+2,n,n*n%23+1,99-n].iter().fold(1,|a,&c|?))}}"#,
        variables: &["a", "c"],
        bytes: 9,
        output: |gaps| {
            let items = |n: i32| [n % 7 + 2, n, n * n % 23 + 1, 99 - n].into_iter();
            (30..60)
                .map(|n| items(n).try_fold(1, |a, c| gaps[0].value(&[a, c])))
                .collect()
        },
    },
    Kind {
        name: "two-updates",
        sketch: r#"fn main(){let(mut a,mut b)=(3,5);for i in 1..31{a+=?;b=?;println!("{a}")}}"#,
        variables: &["a", "b", "i"],
        bytes: 5,
        output: |gaps| {
            let (mut a, mut b) = (3i32, 5);
            let next = |i| {
                a = a.checked_add(gaps[0].value(&[a, b, i])?)?;
                b = gaps[1].value(&[a, b, i])?;
                Some(a)
            };
            (1..31).map(next).collect()
        },
    },
    Kind {
        name: "constants",
        sketch: r#"fn main(){let mut a=#;for _ in 0..30{a=(a*#+#)%#;println!("{}",a%9)}}"#,
        variables: &[],
        bytes: 2,
        output: |gaps| {
            let [mut a, factor, offset, modulus] =
                [0, 1, 2, 3].map(|gap| gaps[gap].value(&[]).unwrap_or(1));
            let next = |_| {
                a = (a * factor + offset) % modulus;
                a % 9
            };
            Some((0..30).map(next).collect())
        },
    },
];
/// The first kinds have one `?`.
const WITH_ONE_GAP: usize = 3;

fn main() {
    let (mut rng, folder) = (Rng::with_seed(seed()), tempfile::tempdir().unwrap());
    // The first sketch also waits for the runtime that all sketches share.
    println!("not counted:");
    race(&KINDS[0], 5, &mut rng, folder.path());
    println!("counted:");
    if env::args().any(|argument| argument == "reach") {
        for bytes in 7..=12 {
            let kinds = KINDS[..WITH_ONE_GAP].iter().flat_map(|kind| [kind; 2]);
            let times =
                Vec::from_iter(kinds.map(|kind| race(kind, bytes, &mut rng, folder.path())));
            println!("{bytes} bytes: {}", summary(&times));
        }
        return;
    }
    let (mut times, mut ratios) = (Vec::new(), Vec::new());
    for (number, kind) in KINDS
        .iter()
        .enumerate()
        .flat_map(|kind| [kind; OF_EACH_KIND])
    {
        let ours = race(kind, kind.bytes, &mut rng, folder.path());
        times.push(ours);
        if let Some(rival) = env::var_os(RIVAL).filter(|_| number < WITH_ONE_GAP) {
            let planted = folder.path().join("solutions/planted/planted.rs");
            let theirs = seconds_of_rival(
                &rival,
                &[
                    kind.name,
                    planted.to_str().unwrap(),
                    &kind.bytes.to_string(),
                ],
            );
            ratios.push(theirs / ours.unwrap_or(SECONDS));
            println!(
                "    the rival {theirs:.2} s, {:.1} x sooner",
                ratios[ratios.len() - 1]
            );
        }
    }
    println!("seed {}: {}", seed(), summary(&times));
    if !ratios.is_empty() {
        println!("geometric mean: {:.1} x sooner", geometric_mean(&ratios));
    }
}

fn summary(times: &[Option<f64>]) -> String {
    let found = Vec::from_iter(times.iter().flatten().copied());
    format!(
        "{} of {} found, in a geometric mean of {:.2} s",
        found.len(),
        times.len(),
        geometric_mean(&found)
    )
}

/// Plants a sketch in the folder, and gives the whole process's seconds to a solution as short.
fn race(kind: &Kind, bytes: usize, rng: &mut Rng, folder: &Path) -> Option<f64> {
    loop {
        let (gaps, challenge) = (plant(kind, bytes, rng), folder.join("solutions/planted"));
        // The comment keeps the compiled sketch out of the cache.
        let sketch = format!("/*{}*/{}", rng.u32(..), kind.sketch);
        let planted = gaps.iter().fold(sketch.clone(), |text, gap| {
            text.replacen(['?', '#'], gap, 1)
        });
        fs::create_dir_all(&challenge).unwrap();
        for (name, text) in [
            ("challenge.toml", MANIFEST),
            ("planted.rs", &planted),
            ("sketch.txt", &sketch),
        ] {
            fs::write(challenge.join(name), text).unwrap();
        }
        let mut golf = Command::new(env!("CARGO_BIN_EXE_golf"));
        golf.current_dir(folder)
            .env("GOLF_CACHE", folder.join("cache"));
        golf.args([
            "search",
            "--json",
            "--challenge",
            "planted",
            "--sketch",
            "solutions/planted/sketch.txt",
        ]);
        golf.args([
            "--time",
            &SECONDS.to_string(),
            "--stop-at",
            &planted.len().to_string(),
        ]);
        let start = Instant::now();
        let output = golf.output().unwrap();
        let seconds = start.elapsed().as_secs_f64();
        let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let found = json["results"][0]["expr"]
            .as_str()
            .map(str::len)
            .filter(|&found| found <= planted.len());
        // Many random fillings hide a much shorter one, and would make the search look good.
        if found.is_none_or(|found| found + 3 > planted.len()) {
            let verdict = found.map_or("not found".into(), |_| format!("{seconds:.2} s"));
            println!("  {:12} {:14} {verdict}", kind.name, gaps.join(" "));
            return found.map(|_| seconds);
        }
    }
}

/// Fillings of this length that use all the variables between them, and give a varied output.
fn plant(kind: &Kind, bytes: usize, rng: &mut Rng) -> Vec<String> {
    loop {
        let gap = |_| loop {
            let leaves = rng.usize(2..=7);
            let expr = match kind.variables {
                [] => Expr::Literal(rng.i32(10..=99)),
                variables => Expr::random(rng, leaves, variables),
            };
            if expr.text().len() == bytes {
                return expr;
            }
        };
        let gaps = Vec::from_iter(kind.sketch.matches(['?', '#']).map(gap));
        let texts = Vec::from_iter(gaps.iter().map(Expr::text));
        let is_varied =
            (kind.output)(&gaps).is_some_and(|output| HashSet::<i32>::from_iter(output).len() >= 6);
        if is_varied
            && kind
                .variables
                .iter()
                .all(|name| texts.concat().contains(name))
        {
            return texts;
        }
    }
}
