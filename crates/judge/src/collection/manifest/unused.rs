//! Keys that have no effect on their challenge. Each is a warning and not an error, so that
//! stored manifests keep opening.

use golf_source::edition::Edition;

use super::format::File;
use super::problem::ManifestProblem;
use super::settings::{Kind, Whitespace};
use super::{Inputs, Manifest};
use crate::collection::rules::Rules;
use crate::collection::signature::Type;

pub(super) fn keys(file: &File, manifest: &Manifest) -> Vec<ManifestProblem> {
    let (kind, signature) = (manifest.kind, &manifest.signature);
    let has_check_hook = manifest.has_check_hook;
    let (compare, limits, result) = (&file.compare, &file.limits, &signature.result);
    let mut warnings = Vec::new();
    // Takes keys, each with whether the manifest states it in vain.
    let mut ignore = |keys: &[(&'static str, bool)], why: &str| {
        for &(key, _) in keys.iter().filter(|(_, is_stated)| *is_stated) {
            let message = format!("`{key}` does not apply, as {why}; remove it");
            warnings.push(ManifestProblem::at_key(key, message));
        }
    };
    let tolerance = ("compare.tolerance", compare.tolerance.is_some());
    let decimals = ("compare.decimals", compare.decimals.is_some());
    let digits = ("compare.digits", compare.digits.is_some());
    let whitespace = ("compare.whitespace", compare.whitespace.is_some());
    let order = ("compare.order", compare.order.is_some());
    let delimiter = ("compare.delimiter", compare.delimiter.is_some());
    let case = ("compare.case", compare.case.is_some());
    let exact = (
        "compare.whitespace",
        compare.whitespace == Some(Whitespace::Exact),
    );
    let holds_no = |what| format!("the result of `{signature}` holds no {what}");

    if has_check_hook {
        ignore(
            &[tolerance, decimals, digits, order, delimiter, case],
            "judge/check.rs decides what is right",
        );
    } else if !compare.is_any_order() {
        ignore(&[delimiter], "`compare.order` is not \"any\"");
    } else if *result != Type::Text {
        ignore(&[delimiter], &holds_no("text to divide"));
    }
    if kind == Kind::Program {
        ignore(
            &[decimals, digits],
            "it is for functions, and this is a program",
        );
    }
    if kind == Kind::Function {
        let for_programs = [
            ("no-input", file.no_input),
            ("quine", file.quine),
            ("each-argument", file.each_argument.is_some()),
        ];
        ignore(&for_programs, "it is for programs, and this is a function");
        if !result.contains(&|part| *part == Type::Float) {
            ignore(&[tolerance, decimals, digits], &holds_no("f64"));
        }
        if !result.contains(&|part| *part == Type::Text) {
            ignore(&[whitespace], &holds_no("string"));
        }
        if !result.contains(&|part| matches!(part, Type::Text | Type::Char) || part.is_bytes()) {
            ignore(&[case], &holds_no("letters"));
        }
        if !result.is_sequence() {
            ignore(
                &[order],
                &format!("the result of `{signature}` is no text or list"),
            );
        }
    } else if file.quine {
        let outputs = [
            ("reference", file.reference.is_some()),
            ("examples", !file.examples.is_empty()),
        ];
        ignore(&outputs, "a quine's output is its own source");
    } else if file.each_argument.is_some() {
        ignore(&[exact], "`each-argument` always trims the ends of lines");
    }
    if file.each_argument.is_none() {
        let per_run = ("arguments-per-run", file.arguments_per_run.is_some());
        ignore(&[per_run], "there is no `each-argument`");
    }
    let has_no_input =
        signature.parameters.is_empty() || kind == Kind::Program && (file.no_input || file.quine);
    if has_no_input || file.domain.is_some() || file.generator.is_some() {
        ignore(
            &[("official-cases", file.official_cases)],
            "the cases are not just the examples",
        );
    }
    if file.rules == Rules::CodeGolf {
        let fixed = [
            ("edition", file.edition.is_some_and(|e| e != Edition::E2024)),
            ("optimize", file.optimize == Some(false)),
            ("limits.seconds", limits.seconds.is_some()),
            ("limits.compile-seconds", limits.compile_seconds.is_some()),
            ("limits.output-kb", limits.output_kb.is_some()),
            (exact.0, exact.1 && kind == Kind::Program && !file.quine),
        ];
        ignore(&fixed, "the `rules` fix it");
    }
    if file.reference.is_none() && !has_check_hook {
        // A domain that the examples cover shows that they are all the inputs.
        let is_uncovered = matches!(&manifest.inputs, Inputs::Domain(domain)
            if domain.beyond_examples(manifest).next().is_some());
        let sources = [
            ("domain", is_uncovered),
            ("generator", file.generator.is_some()),
        ];
        for (key, _) in sources.into_iter().filter(|(_, is_stated)| *is_stated) {
            let message = format!(
                "`{key}` adds no cases, as there is no `reference` to give their results; name one"
            );
            warnings.push(ManifestProblem::at_key(key, message));
        }
    }
    warnings
}
