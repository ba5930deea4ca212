//! Builds many versions of one solution into one program, as starting rustc and the linker costs
//! many times more than a solution's own code.
//!
//! Each version is a module. Those that rustc reports errors in are dropped, and the rest are
//! compiled again, since one kind of error can hide another. Nothing here enters the cache.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use golf_source::edition::Edition;
use golf_source::tokens::{self, Token};
use golf_source::{Result, Source};

use super::build::{Executable, compiled_library, refusal};
use super::compile::{Built, Crate, Diagnostic, MEMBER, RustcError, compile};
use super::forms::{self, Form, Module};
use super::launch::{Binary, Image, Installed, MEMBER_VARIABLE};
use super::pace::Pace;
use crate::collection::manifest::Manifest;

/// Words that mean something else in a module than in a crate of its own, or that reach beyond it.
const CRATE_WIDE_WORDS: &[&str] = &[
    "crate",
    "super",
    "extern",
    "file",
    "module_path",
    "macro_export",
    "no_mangle",
    "export_name",
    "link_section",
    "global_allocator",
    "global_asm",
];

/// What became of one version.
pub(crate) enum Batched {
    Built(Member),
    /// It has these errors. With none, it is refused or compiles far more slowly than the others.
    Rejected(Vec<Diagnostic>),
    /// Only a build of its own can tell.
    Unsuited,
}

/// A version in a compiled batch.
pub(crate) struct Member {
    program: Arc<Installed>,
    index: usize,
    form: Arc<dyn Form>,
    source: Source,
}

impl Member {
    /// Each of its processes is killed once it has used `processor_time`. Unlike a wait, that does
    /// not depend on how busy the machine is.
    pub(crate) fn executable(&self, processor_time: Option<Duration>) -> Executable {
        let binary = Binary {
            image: Image::Member {
                program: self.program.clone(),
                index: self.index,
                processor_time,
            },
            source_path: None,
            compile_time: Duration::ZERO,
            is_altered: true,
        };
        Executable::new(binary, self.form.clone(), &self.source)
    }
}

/// One result for each source. Those with another signature than the first are unsuited.
pub(crate) fn build_batch(
    manifest: &Manifest,
    sources: &[&Source],
    flags: &[&'static str],
    pace: &Pace,
) -> Result<Vec<Batched>> {
    let mut results = Vec::from_iter(sources.iter().map(|_| Batched::Unsuited));
    // In edition 2015 every `use` starts from the root of the crate.
    if sources.is_empty() || manifest.edition == Edition::E2015 {
        return Ok(results);
    }
    let form: Arc<dyn Form> = forms::of(manifest, sources[0])?.into();
    let library = match form.library().as_ref().map(compiled_library).transpose()? {
        Some(Err(_)) => return Ok(results),
        library => library.and_then(Result::ok),
    };

    let mut parts = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        if manifest.rules.objection(source).is_some() || refusal(source).is_some() {
            results[index] = Batched::Rejected(Vec::new());
        } else if source.signature_text() == sources[0].signature_text()
            && can_be_a_module(source)
            && let Some(module) = form.module(source, &module_name(index))
        {
            parts.push(Part { index, module });
        }
    }

    let mut groups = vec![parts];
    while let Some(mut parts) = groups.pop() {
        if parts.is_empty() {
            continue;
        }
        let code = Crate {
            files: files(&parts),
            edition: manifest.edition,
            flags: flags.to_vec(),
        };
        let time = pace.time_allowed(parts.len(), manifest.limits.compile_time);
        let start = Instant::now();
        let built = compile(&code, library.as_deref(), time)?;
        if !matches!(built, Built::TimedOut) {
            pace.record(parts.len(), start.elapsed());
        }
        let errors = match built {
            Built::Artifact { bytes, .. } => {
                let program = Arc::new(Installed::new(&bytes)?);
                for Part { index, .. } in parts {
                    results[index] = Batched::Built(Member {
                        program: program.clone(),
                        index,
                        form: form.clone(),
                        source: sources[index].clone(),
                    });
                }
                continue;
            }
            Built::Errors(errors) => errors,
            Built::TimedOut if parts.len() == 1 => {
                results[parts[0].index] = Batched::Rejected(Vec::new());
                continue;
            }
            Built::ReadElsewhere(_) | Built::TimedOut => Vec::new(),
        };
        let blamed = take_blamed(&mut parts, &errors);
        for Part { index, module } in &blamed {
            let (file, _) = &module.files[module.files.len() - 1];
            let own = |error: &RustcError| error.in_file(file, sources[*index]);
            results[*index] = Batched::Rejected(errors.iter().filter_map(own).collect());
        }
        if !blamed.is_empty() {
            groups.push(parts);
        } else if parts.len() > 1 {
            // Few rounds, as the group with the culprit may use all its time in each.
            let size = parts.len().isqrt();
            while !parts.is_empty() {
                groups.push(parts.split_off(parts.len().saturating_sub(size)));
            }
        }
    }
    Ok(results)
}

struct Part {
    index: usize,
    module: Module,
}

fn module_name(index: usize) -> String {
    format!("version{index}")
}

fn can_be_a_module(source: &Source) -> bool {
    let Ok(tokens) = tokens::lex(source.text()) else {
        // Rustc would stop at it, and report on no other module.
        return false;
    };
    let words = Vec::from_iter(tokens.iter().map(Token::name));
    let has_inner_attribute = words.windows(2).any(|pair| pair == ["#", "!"]);
    !has_inner_attribute && !words.iter().any(|word| CRATE_WIDE_WORDS.contains(word))
}

fn files(parts: &[Part]) -> Vec<(String, String)> {
    let (mut modules, mut arms) = (String::new(), String::new());
    for Part { index, module } in parts {
        modules += &format!("mod {};\n", module_name(*index));
        arms += &format!("{index} => {},\n", module.start);
    }
    let root = format!(
        "#![forbid(incomplete_include)]
        mod member;
        {modules}
        fn main() -> std::process::ExitCode {{
            use std::process::Termination;
            match member::select({MEMBER_VARIABLE:?}) {{ {arms} _ => unreachable!() }}
        }}"
    );
    let mut files = vec![
        ("main.rs".into(), root),
        ("member.rs".into(), MEMBER.into()),
    ];
    files.extend(parts.iter().flat_map(|part| part.module.files.clone()));
    files
}

/// Removes the parts in whose files there are errors.
fn take_blamed(parts: &mut Vec<Part>, errors: &[RustcError]) -> Vec<Part> {
    let places = errors.iter().filter_map(|error| error.place.as_ref());
    let faulty: HashSet<_> = places.map(|(file, _)| file).collect();
    let is_blamed = |part: &mut Part| {
        let mut files = part.module.files.iter();
        files.any(|(name, _)| faulty.contains(name))
    };
    parts.extract_if(.., is_blamed).collect()
}
