//! The code that reports values from inside a traced solution, and the reading of its reports.

/// How many of an expression's first values are reported; one more says that there were others.
pub(super) const SHOWN: usize = 4;
/// Begins a report, which goes on `site bits value`, or `site ?` for a type that cannot be shown.
const MARK: char = '\x1e';

/// The types have no bounds, so the calls cannot change what is inferred. A type is told by its
/// name, and its value read through a pointer.
const CODE: &str = r#"
fn golf_trace<T>(site: usize, value: T) -> T {
    golf_look(site, &value);
    value
}
fn golf_look<T: ?Sized>(site: usize, value: &T) -> &T {
    use std::sync::{atomic::{AtomicUsize, Ordering::Relaxed}, Mutex, Once};
    use std::{any::type_name, collections::BTreeMap, mem::size_of, panic};
    static COUNTS: [AtomicUsize; $SITES] = [const { AtomicUsize::new(0) }; $SITES];
    static LATEST: Mutex<BTreeMap<usize, std::string::String>> = Mutex::new(BTreeMap::new());
    static HOOK: Once = Once::new();
    let count = COUNTS[site].fetch_add(1, Relaxed);
    if count > $SHOWN && !$PANICS {
        return value;
    }
    let mut report = format!("\n\x1e{} ?", site);
    macro_rules! show { ($($ty:ty),*) => { $(
        if type_name::<T>() == type_name::<$ty>() {
            let value = unsafe { &*(value as *const T as *const $ty) };
            report = format!("\n\x1e{} {} {:?}", site, 8 * size_of::<$ty>(), value)
        }
    )* } }
    show!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
    show!(f32, f64, bool, char, &str, std::string::String);
    if count <= $SHOWN {
        eprintln!("{}", report)
    }
    if count >= $SHOWN && $PANICS {
        LATEST.lock().unwrap().insert(site, report);
        HOOK.call_once(|| {
            let hook = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                LATEST.lock().unwrap().values().for_each(|report| eprintln!("{}", report));
                hook(info)
            }))
        })
    }
    value
}"#;

/// If the code `panics`, each site that had more values reports its last as well.
pub(super) fn code(sites: usize, panics: bool) -> String {
    CODE.replace("$SITES", &sites.to_string())
        .replace("$SHOWN", &SHOWN.to_string())
        .replace("$PANICS", &panics.to_string())
}

pub(super) struct Report<'a> {
    pub(super) site: usize,
    /// The bits of its type, and its text; `None` if it cannot be shown.
    pub(super) value: Option<(u32, &'a str)>,
}

pub(super) fn reports(printed: &str) -> impl Iterator<Item = Report<'_>> {
    printed.lines().filter_map(|line| {
        let (site, value) = line.strip_prefix(MARK)?.split_once(' ')?;
        let value = value.split_once(' ');
        Some(Report {
            site: site.parse().ok()?,
            value: value.and_then(|(bits, text)| Some((bits.parse().ok()?, text))),
        })
    })
}
