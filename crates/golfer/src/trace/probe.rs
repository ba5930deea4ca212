//! The code that makes a traced solution print its values, and the reading of what it prints.
//!
//! A traced place is a site. A line is a site's number, its keys and its value. Each key or value is
//! `type text`, with a `&` before it for each reference that leads to it, or `?` for any other type.

use std::ops::Range;

use golf_source::entry::Form;

const LINE_START: char = '\x1e';
const SEPARATOR: char = '\x1f';
/// Stands in place of a site's first line that is left out.
pub(super) const MORE: &str = "more";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Recording {
    /// Each value in turn, until too much has been printed.
    Values,
    /// The same, and on a panic the last value of each site. Keeping that slows every evaluation.
    ValuesAndLast,
    /// Each distinct row of keys and value, until a site has too many or a value of another type.
    Rows,
}

/// `T` has no bounds, so that these calls cannot change which types are inferred. The probe
/// therefore recognises a type by its name, and reads the value through a pointer cast.
///
/// `GOLF_COUNTS` has, for each site, its evaluations, its lines, and whether it has printed [`MORE`].
const CODE: &str = r#"
static GOLF_COUNTS: [[std::sync::atomic::AtomicUsize; 3]; $SITES] =
    [const { [const { std::sync::atomic::AtomicUsize::new(0) }; 3] }; $SITES];
fn golf_value<T>(site: usize, value: T) -> T {
    golf_borrowed(site, &value);
    value
}
fn golf_borrowed<T: ?Sized>(site: usize, value: &T) -> &T {
    if golf_is_open(site) {
        golf_print(site, golf_keys(site, &[]), golf_look(value))
    }
    value
}
fn golf_row<T>(site: usize, keys: std::string::String, value: T) -> T {
    if !keys.is_empty() {
        golf_print(site, keys, golf_look(&value))
    }
    value
}
fn golf_call<T>(body: impl FnOnce() -> T) -> T {
    body()
}
fn golf_look<T: ?Sized>(value: &T) -> (&'static str, *const u8) {
    (std::any::type_name::<T>(), value as *const T as *const u8)
}
fn golf_is_open(site: usize) -> bool {
    $KEEPS_LAST || GOLF_COUNTS[site][2].load(std::sync::atomic::Ordering::Relaxed) == 0
}
fn golf_keys(site: usize, keys: &[(&'static str, *const u8)]) -> std::string::String {
    let mut line = std::string::String::new();
    if golf_is_open(site) {
        line = format!("\n\x1e{}", site);
        keys.iter().for_each(|key| golf_field(&mut line, *key));
    }
    line
}
fn golf_field(line: &mut std::string::String, (mut name, mut place): (&str, *const u8)) {
    use std::fmt::Write;
    line.push('\x1f');
    let (start, mut is_shown) = (line.len(), false);
    while $ROWS && name != "&str" && name.as_bytes()[0] == b'&' {
        name = name[1..].trim_start_matches("mut ");
        place = unsafe { *(place as *const *const u8) };
        line.push('&');
    }
    macro_rules! show { ($($ty:ty),*) => { $(
        if name == std::any::type_name::<$ty>() {
            is_shown = write!(line, "{} {:?}", name, unsafe { &*(place as *const $ty) }).is_ok();
        } else
    )* {} } }
    show!(i32, u32, usize, u8, bool, char, &str, std::string::String, u64, i64, u16, i16, i8, isize, u128, i128);
    if !$ROWS {
        show!(f32, f64);
    }
    if !is_shown || $ROWS && line.len() > start + $MAX_FIELD_BYTES {
        line.truncate(start);
        line.push('?');
    }
}
fn golf_print(site: usize, mut line: std::string::String, value: (&str, *const u8)) {
    use std::collections::{BTreeMap, BTreeSet};
    use std::sync::{atomic::{AtomicUsize, Ordering::Relaxed}, Mutex, Once};
    static PRINTED: AtomicUsize = AtomicUsize::new(0);
    static SEEN: Mutex<BTreeSet<std::string::String>> = Mutex::new(BTreeSet::new());
    static LAST: Mutex<BTreeMap<usize, std::string::String>> = Mutex::new(BTreeMap::new());
    static HOOK: Once = Once::new();
    let [evaluations, lines, has_more] = &GOLF_COUNTS[site];
    let earlier = evaluations.fetch_add(1, Relaxed);
    golf_field(&mut line, value);
    let is_left_out = match $ROWS {
        true => earlier >= $MAX_EVALUATIONS || lines.load(Relaxed) > $MAX_ROWS || line.ends_with('?'),
        false => earlier >= $FIRST_VALUES && PRINTED.load(Relaxed) >= $SHARED_BYTES,
    };
    if !is_left_out && (!$ROWS || SEEN.lock().unwrap().insert(line.clone())) {
        lines.fetch_add(1, Relaxed);
        PRINTED.fetch_add(line.len(), Relaxed);
        line.push('\n');
        eprint!("{}", line)
    } else if is_left_out && has_more.swap(1, Relaxed) == 0 {
        eprintln!("\n\x1e{}\x1fmore", site)
    }
    if is_left_out && $KEEPS_LAST {
        LAST.lock().unwrap().insert(site, line);
        HOOK.call_once(|| {
            let hook = std::panic::take_hook();
            std::panic::set_hook(std::boxed::Box::new(move |info| {
                LAST.lock().unwrap().values().for_each(|line| eprintln!("{}", line));
                hook(info)
            }))
        })
    }
}"#;

const LIMITS: [(&str, usize); 5] = [
    // Every site prints this many values, so that a busy loop cannot crowd out the code after it.
    ("$FIRST_VALUES", 16),
    // Later values are printed until all the sites together have printed this many bytes.
    ("$SHARED_BYTES", 256 << 10),
    // These are for the rows of one site, in one process.
    ("$MAX_EVALUATIONS", 200_000),
    ("$MAX_ROWS", 1 << 14),
    ("$MAX_FIELD_BYTES", 100),
];

/// Some bytes of a text, with what is to go before them and after them.
pub(crate) type Enclosure = (Range<usize>, String, String);

/// `text` with the probe, and with the calls of it that `sites` put round each site.
pub(super) fn instrument(text: &str, sites: Vec<Enclosure>, recording: Recording) -> String {
    let keeps_last = recording == Recording::ValuesAndLast;
    let mut probe = (CODE.replace("$SITES", &sites.len().to_string()))
        .replace("$ROWS", &(recording == Recording::Rows).to_string())
        .replace("$KEEPS_LAST", &keeps_last.to_string());
    for (name, limit) in LIMITS {
        probe = probe.replace(name, &limit.to_string());
    }
    let enclosed = enclose(text, sites);
    match Form::of(text) {
        Form::Expression => format!("{{{probe}\n({enclosed}\n)}}"),
        Form::Items(_) | Form::Program => format!("{enclosed}\n{probe}"),
    }
}

/// A statement that prints one line for `site`, the first time that it runs. It needs no probe.
pub(super) fn announcement(site: usize) -> String {
    format!(
        "{{static SEEN: std::sync::Once = std::sync::Once::new();
        SEEN.call_once(|| std::eprintln!(\"\\n{LINE_START}{site}{SEPARATOR}\"));}}"
    )
}

/// An outer enclosure must come before those inside it.
pub(crate) fn enclose(text: &str, enclosures: Vec<Enclosure>) -> String {
    let (mut openings, mut closings) = (Vec::new(), Vec::new());
    for (bytes, opening, closing) in enclosures {
        openings.push((bytes.start, opening));
        closings.push((bytes.end, closing));
    }
    // The sort is stable, so at one offset the inner sites close first and the outer ones open first.
    let mut insertions = Vec::from_iter(closings.into_iter().rev().chain(openings));
    insertions.sort_by_key(|&(at, _)| at);
    let (mut code, mut copied) = (String::new(), 0);
    for (at, insertion) in insertions {
        code.extend([&text[copied..at], &insertion]);
        copied = at;
    }
    code + &text[copied..]
}

/// The site's number and the rest, for each of the probe's lines among what was printed.
pub(super) fn lines(printed: &str) -> impl Iterator<Item = (usize, &str)> {
    printed.lines().filter_map(|line| {
        let (site, rest) = line.strip_prefix(LINE_START)?.split_once(SEPARATOR)?;
        Some((site.parse().ok()?, rest))
    })
}

/// The keys and the value in the rest of a line.
pub(super) fn fields(rest: &str) -> Vec<&str> {
    rest.split(SEPARATOR).collect()
}
