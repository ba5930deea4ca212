//! Shortens a solution under whichever derivable signature suits it best.
//!
//! A signature pays when it makes a conversion in the code needless. So each change of a type is
//! proposed together with the edits that it allows, and the judge decides.

use std::ops::Range;

use golf_judge::parallel::in_parallel;
use golf_judge::{Judge, Screen};
use golf_source::integer::Integer;
use golf_source::minify::minify;
use golf_source::operator::Comparison;
use golf_source::syntax::range;
use golf_source::tokens::lex;
use golf_source::{Error, OwnSignature, Result, Source};
use syn::{Expr, Pat};

use super::golfer::Golfer;
use super::{Golfed, Version};

const RULE: &str = "another signature";

/// A type, another that may stand for it, and the edits that this allows. `T` is any type.
/// An edit is a phrase to remove, or `old => new`.
type Swap = (&'static str, &'static str, &'static [&'static str]);

const COPIES: &[&str] = &[".to_string()", ".to_owned()", ".into()", ".to_vec()"];
const COLLECTS: &[&str] = &[".collect()", "Vec::from_iter", "String::from_iter"];

#[rustfmt::skip]
const PARAMETER_SWAPS: &[Swap] = &[
    ("&str", "std::str::Bytes", &[".bytes()"]),
    ("&str", "std::str::Chars", &[".chars()"]),
    ("&str", "&[u8]", &[".as_bytes()", ".bytes()", ".bytes() => .iter()"]),
    ("&str", "Vec<u8>", &[".bytes()", ".as_bytes()", ".bytes().collect()"]),
    ("&str", "Vec<char>", &[".chars()", ".chars().collect()", ".chars().count() => .len()"]),
    ("&str", "String", COPIES),
    ("String", "&str", &[".as_str()", "&*"]),
    ("String", "std::str::Bytes", &[".bytes()"]),
    ("String", "std::str::Chars", &[".chars()"]),
    ("String", "Vec<u8>", &[".into_bytes()", ".as_bytes()", ".bytes()"]),
    ("&[T]", "std::slice::Iter<T>", &[".iter()"]),
    ("&[T]", "std::vec::IntoIter<T>", &[".iter().copied()", ".iter().cloned()", ".iter()", "&", "*"]),
    ("&[T]", "Vec<T>", &[".to_vec()", ".to_owned()", ".iter()", "&", "*"]),
    ("Vec<T>", "&[T]", &["&"]),
    ("Vec<T>", "std::slice::Iter<T>", &[".iter()"]),
    ("Vec<T>", "std::vec::IntoIter<T>", &[".into_iter()", ".iter()"]),
    ("char", "u8", &["as u8", "as _"]),
    ("u8", "char", &["as char"]),
];

#[rustfmt::skip]
const RESULT_SWAPS: &[Swap] = &[
    ("Vec<T>", "impl Iterator<Item = T>", COLLECTS),
    ("Vec<T>", "&[T]", COPIES),
    ("String", "impl Iterator<Item = char>", COLLECTS),
    ("String", "impl Iterator<Item = u8>", &[".collect()", "as char", ".map(char::from)"]),
    ("String", "&str", COPIES),
    ("String", "()", &["format! => print!", "->()"]),
    ("char", "u8", &["as char", "as _", ".into()"]),
];

/// Takes the result of shortening `source` under its own signature.
pub(super) fn improve(golfer: &Golfer, source: &Source, mut best: Golfed) -> Result<Golfed> {
    let (judge, on_progress) = (golfer.judge, golfer.on_progress);
    let mut steps = vec![SignedVersion {
        source: source.with_text(&best.shortened.result.text),
        version: best.shortened.result.clone(),
    }];

    // Half of the time left goes to changing types, one after another, and half to what that allows.
    let (screen, clock) = (Screen::new(judge, &golfer.made)?, golfer.clock.part(0.5));
    clock.explore(|| {
        while let Some(next) =
            steps[steps.len() - 1].improve(judge, &screen, &|| clock.has_time())?
        {
            on_progress(next.source.bytes());
            steps.push(next);
        }
        Ok(())
    })?;
    let left_some_untried = !clock.has_time();

    for step in steps.into_iter().rev() {
        let is_shorter = step.source.bytes() < best.shortened.result.text.len();
        if !is_shorter && (!golfer.clock.has_time() || !best.shortened.ran_out_of_time) {
            break;
        }
        let mut shortened = match golfer.shorten(&step.source, 1.0) {
            Ok(Some(shortened)) => shortened,
            Ok(None) => break,
            // This change failed on fresh cases, so try the one before it.
            Err(Error::Request(_)) => continue,
            Err(error) => return Err(error),
        };
        if shortened.result.text.len() < best.shortened.result.text.len() {
            shortened.result.savings.splice(..0, step.version.savings);
            let signature = step.source.signature().cloned();
            best = Golfed {
                shortened,
                signature,
                ..best
            };
        }
    }
    best.shortened.ran_out_of_time |= left_some_untried;
    Ok(best)
}

/// A text under a signature, and the steps that led to it from the draft.
struct SignedVersion {
    source: Source,
    version: Version,
}

impl SignedVersion {
    /// The shortest proposal that passes, of those that there is time for.
    fn improve(
        &self,
        judge: &Judge,
        screen: &Screen,
        has_time: &dyn Fn() -> bool,
    ) -> Result<Option<Self>> {
        let mut proposals = self.proposals(judge, has_time);
        proposals.sort_by_key(|proposal| proposal.source.bytes());
        while !proposals.is_empty() && has_time() {
            let size = rayon::current_num_threads().min(proposals.len());
            let mut batch = Vec::from_iter(proposals.drain(..size));
            let verdicts = in_parallel(&batch, |proposal| screen.admits(&proposal.source))?;
            if let Some(index) = verdicts.iter().position(|&passed| passed) {
                return Ok(Some(batch.swap_remove(index)));
            }
        }
        Ok(None)
    }

    /// Shorter texts, each under a signature that golf can derive.
    fn proposals(&self, judge: &Judge, has_time: &dyn Fn() -> bool) -> Vec<Self> {
        let (manifest, text) = (&judge.challenge().manifest, self.source.text());
        let usual = manifest.signature.to_string();
        let Some(types) = types_of(self.source.signature_text().unwrap_or(&usual)) else {
            return Vec::new();
        };
        let mut proposals = Vec::new();
        for change in changes(&types, text) {
            let signature = OwnSignature::new(&signature_of(&change.types), None);
            let mut texts = change.texts();
            texts.sort();
            texts.dedup();
            for edited in texts.iter().take_while(|_| has_time()) {
                let Ok(edited) = minify(edited, manifest.edition) else {
                    continue;
                };
                let source = Source::new(self.source.path(), &edited).altered();
                if source.bytes() < self.source.bytes()
                    && let Ok(source) = manifest.sign(source, signature.clone())
                {
                    let detail = format!("{} → {}", change.old, change.new);
                    let version = self.version.clone().then(RULE, &detail, edited);
                    proposals.push(Self { source, version });
                }
            }
        }
        proposals
    }
}

/// One type in place of another.
struct TypeChange {
    /// The new signature's parameters, then its result.
    types: Vec<String>,
    old: String,
    new: String,
    /// As in a [`Swap`].
    edits: Vec<String>,
    /// The text that the edits start from.
    text: String,
}

impl TypeChange {
    /// `text` with all the edits, with one edit everywhere, and with one edit in one place.
    /// Each comes with and without the new type wherever the text names the old.
    fn texts(&self) -> Vec<String> {
        /// Each single place costs a copy of the text and a compilation.
        const MOST_PLACES: usize = 4;

        let mut starts = vec![
            self.text.clone(),
            replace_all(&self.text, &self.old, &self.new),
        ];
        starts.dedup();
        let mut texts = starts.clone();
        for start in starts {
            let mut with_all = start.clone();
            for edit in &self.edits {
                let (old, new) = edit.split_once(" => ").unwrap_or((edit, ""));
                with_all = replace_all(&with_all, old, new);
                texts.push(replace_all(&start, old, new));
                for place in places(&start, old).into_iter().take(MOST_PLACES) {
                    let mut with_one = start.clone();
                    with_one.replace_range(place, &format!(" {new} "));
                    texts.push(with_one);
                }
            }
            texts.push(with_all);
        }
        texts
    }
}

fn changes(types: &[String], text: &str) -> Vec<TypeChange> {
    let mut changes = integer_changes(types, text);
    changes.extend(closure_change(types, text));
    for (index, old) in types.iter().enumerate() {
        let is_result = index == types.len() - 1;
        let swaps = if is_result {
            RESULT_SWAPS
        } else {
            PARAMETER_SWAPS
        };
        for (pattern, new, edits) in swaps {
            let Some(item) = item_of(old, pattern) else {
                continue;
            };
            let (mut types, new) = (types.to_vec(), new.replace('T', item));
            types[index] = new.clone();
            changes.push(TypeChange {
                types,
                old: old.clone(),
                new,
                edits: edits.iter().map(|&edit| edit.to_owned()).collect(),
                text: text.into(),
            });
        }
    }
    changes
}

/// A change to how a closure takes its arguments, or gives its result.
fn closure_change(types: &[String], text: &str) -> Option<TypeChange> {
    let closure: syn::ExprClosure = syn::parse_str(text).ok()?;
    let (result, parameters) = types.split_last()?;
    let names = Vec::from_iter(closure.inputs.iter().map(|pattern| &text[range(pattern)]));
    let (new, text): (Vec<String>, _) = match (&*closure.body, &Vec::from_iter(&closure.inputs)[..])
    {
        // The methods behind comparisons take references.
        (Expr::Binary(e), [_, _])
            if names == [&e.left, &e.right].map(|side| &text[range(side)]) =>
        {
            let method = ["lt", "gt", "eq", "ne", "le", "ge"][Comparison::of(e.op)? as usize];
            let owner = parameters[0].trim_start_matches('&');
            let owner = if owner.len() > "<_>".len() {
                "<_>"
            } else {
                owner
            };
            let borrowed = parameters
                .iter()
                .map(|ty| format!("&{}", ty.trim_start_matches('&')));
            (
                borrowed.chain([result.clone()]).collect(),
                format!("{owner}::{method}"),
            )
        }
        (_, [Pat::Tuple(tuple)]) => {
            let fields: syn::TypeTuple = syn::parse_str(&parameters[0]).ok()?;
            let fields = fields
                .elems
                .iter()
                .map(|ty| parameters[0][range(ty)].to_owned());
            let bytes = range(tuple);
            let text = format!(
                "{}{}{}",
                &text[..bytes.start],
                &text[bytes.start + 1..bytes.end - 1],
                &text[bytes.end..]
            );
            (fields.chain([result.clone()]).collect(), text)
        }
        // An argument that is changed and then returned can be changed in place.
        (Expr::Block(e), _) => {
            let returned = &text[range(e.block.stmts.last()?)];
            let index = names
                .iter()
                .position(|name| name.strip_prefix("mut ") == Some(returned))?;
            let mut new = [parameters, &["()".into()]].concat();
            new[index] = format!("&mut {}", parameters.get(index)?);
            let body = text.strip_suffix(&format!("{returned}}}"))?;
            (new, body.replacen(names[index], returned, 1) + "}")
        }
        _ => return None,
    };
    Some(TypeChange {
        old: signature_of(types),
        new: signature_of(&new),
        types: new,
        edits: Vec::new(),
        text,
    })
}

/// What `T` stands for, if `ty` fits `pattern`.
fn item_of<'a>(ty: &'a str, pattern: &str) -> Option<&'a str> {
    match pattern.split_once('T') {
        Some((before, after)) => ty.strip_prefix(before)?.strip_suffix(after),
        None => (ty == pattern).then_some(""),
    }
}

/// Each integer type becomes one that the text names, one with a short name, or `usize`:
/// throughout the signature, or in one of its types.
fn integer_changes(types: &[String], text: &str) -> Vec<TypeChange> {
    let names = |text: &str, integer: &Integer| !places(text, &integer.to_string()).is_empty();
    let always = [Integer::USIZE, Integer::U8, Integer::I8];
    let is_wanted = |new: &&Integer| always.contains(new) || names(text, new);
    let wanted = Vec::from_iter(Integer::ALL.iter().filter(is_wanted));
    let mut changes = Vec::new();
    for old in Integer::ALL {
        let holders = Vec::from_iter((0..types.len()).filter(|&index| names(&types[index], old)));
        let mut scopes = Vec::from_iter(holders.chunks(1));
        if holders.len() > 1 {
            scopes.insert(0, &holders);
        }
        for scope in scopes {
            for new in wanted.iter().filter(|new| **new != old) {
                let (mut types, old, new) = (types.to_vec(), old.to_string(), new.to_string());
                for &index in scope {
                    types[index] = types[index].replace(&old, &new);
                }
                let casts = [&new, &old, "_"].map(|ty| format!("as {ty}"));
                let edits = casts.into_iter().chain([".into()".to_owned()]).collect();
                changes.push(TypeChange {
                    types,
                    old,
                    new,
                    edits,
                    text: text.into(),
                });
            }
        }
    }
    changes
}

/// The parameters of a signature that is written with `fn`, then its result.
fn types_of(signature: &str) -> Option<Vec<String>> {
    let function: syn::TypeFnPtr = syn::parse_str(signature).ok()?;
    let spell = |ty: &syn::Type| signature[range(ty)].to_owned();
    let mut types = Vec::from_iter(function.inputs.iter().map(|input| spell(&input.ty)));
    types.push(match &function.output {
        syn::ReturnType::Type(_, result) => spell(result),
        syn::ReturnType::Default => "()".to_owned(),
    });
    Some(types)
}

fn signature_of(types: &[String]) -> String {
    let (parameters, result) = types.split_at(types.len() - 1);
    match &*result[0] {
        "()" => format!("fn({})", parameters.join(", ")),
        result => format!("fn({}) -> {result}", parameters.join(", ")),
    }
}

/// Where `text` has the tokens of `phrase`, without overlaps.
fn places(text: &str, phrase: &str) -> Vec<Range<usize>> {
    let (Ok(tokens), Ok(phrase)) = (lex(text), lex(phrase)) else {
        return Vec::new();
    };
    let mut places = Vec::<Range<usize>>::new();
    for window in tokens.windows(phrase.len()) {
        let place = window[0].offset..window[phrase.len() - 1].end();
        if window.iter().zip(&phrase).all(|(a, b)| a.text == b.text)
            && places.last().is_none_or(|last| last.end <= place.start)
        {
            places.push(place);
        }
    }
    places
}

/// The spaces that keep the tokens apart are left for minifying.
fn replace_all(text: &str, old: &str, new: &str) -> String {
    let mut replaced = text.to_owned();
    for place in places(text, old).into_iter().rev() {
        replaced.replace_range(place, &format!(" {new} "));
    }
    replaced
}
