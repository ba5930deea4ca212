//! From the text of `challenge.toml` to a [`Manifest`].

use golf_source::edition::Edition;
use golf_source::error::suggest;
use golf_source::{Result, text};

use super::Manifest;
use super::each_argument::EachArgument;
use super::example::Example;
use super::format::{self, File};
use super::inputs::Inputs;
use super::problem::{ManifestProblem, Place};
use super::settings::{Kind, Whitespace};
use super::unused;
use crate::collection::MANIFEST;
use crate::collection::folder::Folder;
use crate::collection::rules::Rules;
use crate::collection::signature::Signature;

const DEFAULT_ARGUMENTS_PER_RUN: usize = 100;

/// Reads the manifest of the challenge in `folder`.
pub(in crate::collection) fn read(folder: &Folder) -> Result<Manifest> {
    let text = text::normalize(&folder.read(MANIFEST)?);
    let solutions = Vec::from_iter(folder.rust_stems()?);
    let has_check_hook = folder.child("judge").files()?.contains("check.rs");
    parse(&text, folder, &solutions, has_check_hook)
        .map_err(|problem| problem.in_file(&folder.path().join(MANIFEST), &text))
}

fn parse(
    text: &str,
    folder: &Folder,
    solutions: &[String],
    has_check_hook: bool,
) -> Result<Manifest, ManifestProblem> {
    let file: File = toml::from_str(text).map_err(|error| {
        let place = error.span().map_or(Place::Nowhere, Place::Bytes);
        ManifestProblem::new(place, format::explain(&error, text))
    })?;
    let (kind, signature) = kind_and_signature(&file)?;
    let is_quine = kind == Kind::Program && file.quine;
    let reference = file.reference.as_ref().filter(|_| !is_quine);
    let per_run = match &file.arguments_per_run {
        Some(sizes) => sizes.iter().map(|size| size.0).collect(),
        None => vec![DEFAULT_ARGUMENTS_PER_RUN],
    };
    let each_argument = file.each_argument.filter(|_| kind == Kind::Program);
    let is_code_golf = file.rules == Rules::CodeGolf;
    let mut manifest = Manifest {
        path: folder.path().join(MANIFEST),
        text: text.to_owned(),
        title: file.title.clone(),
        link: file.link.clone(),
        kind,
        rules: file.rules,
        is_quine,
        has_official_cases: file.official_cases,
        has_check_hook,
        each_argument: each_argument.map(|unit| EachArgument::new(unit, per_run)),
        reference: reference.map(|name| resolve(name, solutions)).transpose()?,
        edition: file
            .edition
            .filter(|_| !is_code_golf)
            .unwrap_or(Edition::E2024),
        optimize: is_code_golf || file.optimize == Some(true),
        limits: file.limits.limits(file.rules),
        comparison: file.compare.comparison(kind, whitespace(&file, kind)),
        inputs: Inputs::new(&file, kind, &signature)?,
        valid: file.valid.clone(),
        examples: Vec::new(),
        records: file.records.clone(),
        unused_keys: Vec::new(),
        signature,
    };
    if !is_quine {
        manifest.examples = examples(&file, &manifest, folder)?;
    }
    manifest.unused_keys = unused::keys(&file, &manifest);
    Ok(manifest)
}

fn kind_and_signature(file: &File) -> Result<(Kind, Signature), ManifestProblem> {
    let implies_program =
        file.rules == Rules::CodeGolf || file.quine || file.each_argument.is_some();
    match &file.signature {
        Some(_) if file.program => Err(ManifestProblem::at_key(
            "signature",
            "a program has no `signature`; remove one of the two",
        )),
        Some(text) => match Signature::parse(text) {
            Ok(signature) => Ok((Kind::Function, signature)),
            Err(why) => Err(ManifestProblem::at_key("signature", why)),
        },
        None if file.program || implies_program => Ok((Kind::Program, Signature::program())),
        None => Err(ManifestProblem::new(
            Place::Nowhere,
            "add a `signature`, like \"fn(i32) -> i32\", or `program = true`",
        )),
    }
}

fn whitespace(file: &File, kind: Kind) -> Whitespace {
    let stated = file.compare.whitespace;
    match (kind, file.rules) {
        (Kind::Function, _) => stated.unwrap_or(Whitespace::Exact),
        (Kind::Program, Rules::CodeGolf) if file.quine => Whitespace::Exact,
        (Kind::Program, Rules::Own) if file.quine => stated.unwrap_or(Whitespace::Exact),
        (Kind::Program, Rules::Own) if file.each_argument.is_none() => {
            stated.unwrap_or(Whitespace::TrimEnds)
        }
        (Kind::Program, _) => Whitespace::TrimEnds,
    }
}

fn resolve(reference: &str, solutions: &[String]) -> Result<String, ManifestProblem> {
    let name = reference.strip_suffix(".rs").unwrap_or(reference);
    if solutions.iter().any(|solution| solution == name) {
        return Ok(name.to_owned());
    }
    let advice = suggest(name, solutions);
    let message = format!("`reference` must name a solution, and there is no {name}.rs; {advice}");
    Err(ManifestProblem::at_key("reference", message))
}

fn examples(
    file: &File,
    manifest: &Manifest,
    folder: &Folder,
) -> Result<Vec<Example>, ManifestProblem> {
    let mut examples = Vec::new();
    for (number, table) in (1..).zip(&file.examples) {
        let problem = |why: String| {
            ManifestProblem::new(
                Place::Bytes(table.span()),
                format!("example {number}: {why}"),
            )
        };
        let example =
            Example::new(table, manifest.kind, &manifest.signature, folder).map_err(problem)?;
        if example.output.is_none() && !manifest.can_judge_any_input() {
            return Err(problem(
                "add its `output`, or name a `reference` to supply it".into(),
            ));
        }
        match &manifest.each_argument {
            Some(each) => examples.extend(each.split_example(&example).map_err(problem)?),
            None => examples.push(example),
        }
    }
    let has_other_cases =
        manifest.can_judge_any_input() && !matches!(manifest.inputs, Inputs::ExamplesOnly);
    if examples.is_empty() && !has_other_cases {
        let message = "there is nothing to judge on; add an `[[examples]]` table";
        return Err(ManifestProblem::new(Place::Nowhere, message));
    }
    Ok(examples)
}
