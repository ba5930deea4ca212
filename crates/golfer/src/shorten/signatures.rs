//! Other signatures that golf can derive.
//!
//! A signature pays when it makes a conversion in the code needless. So each change of a type is
//! proposed together with the changes to the code that it allows. `patterns/signatures.txt` has most.

use std::sync::LazyLock;

use golf_judge::Judge;
use golf_source::integer::Integer;
use golf_source::operator::Comparison;
use golf_source::syntax::{encloses, range};
use golf_source::{OwnSignature, Source};
use syn::{Expr, Pat};

use super::edit::{Draft, Edit, Replacement};
use super::pattern::{self, Pattern};
use super::rule::Rule;

const RULE: Rule = Rule::step("another signature");
/// Besides all the changes to the code together, this many are tried alone.
const MOST_ALONE: usize = 4;

static SWAPS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    pattern::load("signatures.txt", include_str!("patterns/signatures.txt"))
        .unwrap_or_else(|error| panic!("{error}"))
});

/// A new signature's parameters and then its result, with the changes to the code.
type Change = (Vec<String>, Vec<Replacement>);

/// `draft` has the text of `source`.
pub(super) fn edits(judge: &Judge, source: &Source, draft: &Draft) -> Vec<Edit> {
    let manifest = &judge.challenge().manifest;
    let Some(types) = types_of(
        source
            .signature_text()
            .unwrap_or(&manifest.signature.to_string()),
    ) else {
        return Vec::new();
    };
    let mut changes = Vec::from_iter(SWAPS.iter().flat_map(|swap| swapped(swap, &types, draft)));
    changes.extend(integer_changes(&types, draft));
    changes.extend(closure_changes(&types, draft).unwrap_or_default());
    let edit = |(new, changes): Change| {
        let signature = OwnSignature::new(&signature_of(&new), None);
        let signed = manifest
            .sign(Source::new(source.path(), "").altered(), signature)
            .ok()?;
        let differing = Vec::from_iter(types.iter().zip(&new).filter(|(old, new)| old != new));
        let caption = match differing[..] {
            [(old, own)] if new.len() == types.len() => format!("{old} → {own}"),
            _ => format!("{} → {}", signature_of(&types), signature_of(&new)),
        };
        let edit = draft.edit(RULE, changes).captioned(caption);
        Some(Edit {
            signed: Some(signed.into()),
            ..edit
        })
    };
    changes.into_iter().filter_map(edit).collect()
}

/// The pattern's first line takes `parameter:TYPE` or `result:TYPE`, and its `also` lines change the code.
fn swapped(swap: &Pattern, types: &[String], draft: &Draft) -> Vec<Change> {
    let mut changes = Vec::new();
    for (index, old) in types.iter().enumerate() {
        let text = format!(
            "|{}:{old}|0",
            if index + 1 == types.len() {
                "result"
            } else {
                "parameter"
            }
        );
        let own = Draft::new(&text, draft.edition, draft.charset);
        for ((_, new), _) in own
            .iter()
            .flat_map(|own| swap.head_changes(own))
            .filter(|((place, _), _)| place.end == text.len() - "|0".len())
        {
            let (mut types, mut all) = (types.to_vec(), Vec::new());
            swap.add_other_changes(draft, &mut all);
            let mut named = annotations(draft, old, &new);
            named.retain(|(place, _)| all.iter().all(|(other, _)| !encloses(other, place)));
            types[index] = new;
            let choices = all
                .chunks(1)
                .take(MOST_ALONE)
                .chain((all.len() > 1).then_some(&all[..]));
            changes.extend(choices.map(|choice| (types.clone(), [choice, &named].concat())));
        }
    }
    changes
}

/// Puts `new` wherever the code names the type `old`, as a recursive function must.
fn annotations(draft: &Draft, old: &str, new: &str) -> Vec<Replacement> {
    let runs = (0..draft.tokens.len()).flat_map(|start| {
        draft
            .nodes()
            .types
            .ends(start)
            .into_iter()
            .map(move |end| start..end)
    });
    let places = runs.map(|run| draft.bytes_of(&run));
    let named =
        places.filter(|place| draft.text[place.clone()].replace(' ', "") == old.replace(' ', ""));
    named.map(|place| (place, new.to_owned())).collect()
}

/// Each integer type becomes one that the text names, one with a short name, or `usize`: throughout
/// the signature, or in one of its types. The casts between the two go.
fn integer_changes(types: &[String], draft: &Draft) -> Vec<Change> {
    let is_wanted = |new: &Integer| {
        [Integer::USIZE, Integer::U8, Integer::I8].contains(new) || draft.has_token(new.name())
    };
    let mut changes = Vec::new();
    for old in Integer::ALL.iter().map(|ty| ty.name()) {
        let holders = Vec::from_iter((0..types.len()).filter(|&index| types[index].contains(old)));
        let scopes = holders
            .chunks(1)
            .chain((holders.len() > 1).then_some(&holders[..]));
        for (scope, new) in scopes.flat_map(|scope| {
            Integer::ALL
                .iter()
                .copied()
                .filter(is_wanted)
                .map(move |new| (scope, new.name()))
        }) {
            let mut types = types.to_vec();
            scope
                .iter()
                .for_each(|&index| types[index] = types[index].replace(old, new));
            let casts = draft
                .tokens
                .windows(2)
                .filter(|pair| pair[0].text == "as" && [new, old, "_"].contains(&pair[1].text));
            let casts =
                Vec::from_iter(casts.map(|pair| (pair[0].offset..pair[1].end(), String::new())));
            let mut renamed = annotations(draft, old, new);
            renamed.retain(|(place, _)| casts.iter().all(|(cast, _)| cast.end != place.end));
            let choices = casts
                .chunks(1)
                .take(MOST_ALONE)
                .chain([&casts[..]])
                .map(|casts| [casts, &renamed].concat());
            let saves = |choice: &Vec<Replacement>| {
                choice
                    .iter()
                    .map(|(place, with)| place.len() as isize - with.len() as isize)
                    .sum::<isize>()
                    > 0
            };
            changes.extend(
                choices
                    .filter(|choice| new != old && saves(choice))
                    .map(|choice| (types.clone(), choice)),
            );
        }
    }
    changes
}

/// Changes to how a closure takes its arguments, or gives its result.
fn closure_changes(types: &[String], draft: &Draft) -> Option<Vec<Change>> {
    let closure: syn::ExprClosure = syn::parse_str(draft.text).ok()?;
    let (result, parameters) = types.split_last()?;
    let names = Vec::from_iter(closure.inputs.iter().map(|pattern| draft.text_of(pattern)));
    let with_result =
        |parameters: Vec<String>, result: &str| [parameters, vec![result.into()]].concat();
    let mut changes = Vec::new();
    // The methods behind comparisons take references.
    if let Expr::Binary(test) = &*closure.body
        && names == [&test.left, &test.right].map(|side| draft.text_of(side))
        && let Some(comparison) = Comparison::of(test.op)
    {
        let method = ["lt", "gt", "eq", "ne", "le", "ge"][comparison as usize];
        let bare = Vec::from_iter(parameters.iter().map(|ty| ty.trim_start_matches('&')));
        let owner = std::cmp::min_by_key(bare[0], "<_>", |owner| owner.len());
        let borrowed = bare.iter().map(|ty| format!("&{ty}")).collect();
        changes.push((
            with_result(borrowed, result),
            vec![(0..draft.text.len(), format!("{owner}::{method}"))],
        ));
    }
    if let [Pat::Tuple(tuple)] = Vec::from_iter(&closure.inputs)[..]
        && let Ok(fields) = syn::parse_str::<syn::TypeTuple>(&parameters[0])
    {
        let (fields, bytes) = (
            fields
                .elems
                .iter()
                .map(|ty| parameters[0][range(ty)].to_owned()),
            range(tuple),
        );
        changes.push((
            with_result(fields.collect(), result),
            vec![(
                bytes.clone(),
                draft.text[bytes.start + 1..bytes.end - 1].into(),
            )],
        ));
    }
    // An argument that is changed and then returned can be changed in place.
    if let Expr::Block(body) = &*closure.body
        && let Some(last) = body.block.stmts.last()
        && let Some(index) = names
            .iter()
            .position(|name| name.strip_prefix("mut ") == Some(draft.text_of(last)))
    {
        let mut parameters = parameters.to_vec();
        parameters[index].insert_str(0, "&mut ");
        let code = vec![
            (range(&closure.inputs[index]), draft.text_of(last).into()),
            (range(last), String::new()),
        ];
        changes.push((with_result(parameters, "()"), code));
    }
    // Currying costs bytes, and pays where the rules can then drop the inner closure.
    if let [first @ .., last] = parameters
        && let [.., comma, _] = &Vec::from_iter(closure.inputs.pairs())[..]
    {
        let curried = with_result(first.to_vec(), &format!("impl Fn({last}) -> {result}"));
        changes.push((curried, vec![(range(comma.punct()?), "|move|".into())]));
    }
    Some(changes)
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

/// An example is a signature, the arguments of a call as a manifest has them, and a solution, with `; ` between them.
#[cfg(test)]
#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn every_example_passes_under_its_new_signature() {
    let verdicts = golf_judge::parallel::in_parallel(&SWAPS, |swap| {
        let [signature, input, code] = Vec::from_iter(swap.rule.example[0].splitn(3, "; "))[..]
        else {
            panic!("{}: an example has three parts", swap.place);
        };
        let judge = golf_judge::test_challenge::judge_of(
            &format!("signature='{signature}'\nexamples=[{{input={input}}}]"),
            code,
            None,
        );
        let draft = Draft::new(code, Default::default(), Default::default()).unwrap();
        for (types, changes) in swapped(swap, &types_of(signature).unwrap(), &draft) {
            let text =
                super::edit::apply(code, [&draft.edit(RULE, changes)], draft.edition).unwrap();
            let source = Source::new("a.rs", &text)
                .with_signature(OwnSignature::new(&signature_of(&types), None));
            if judge.check(&source)?.passed() {
                return Ok(None);
            }
        }
        Ok(Some(swap.place.clone()))
    });
    assert_eq!(
        Vec::from_iter(verdicts.unwrap().into_iter().flatten()),
        [""; 0]
    );
}

#[cfg(test)]
#[test]
fn the_last_parameter_is_curried() {
    let draft = Draft::new("|a,b|g(a)(b)", Default::default(), Default::default()).unwrap();
    let changes = closure_changes(&types_of("fn(u8,i8)->bool").unwrap(), &draft).unwrap();
    let [(types, changes)] = &changes[..] else {
        panic!("{changes:?}");
    };
    let text = super::edit::apply(
        draft.text,
        [&draft.edit(RULE, changes.clone())],
        draft.edition,
    );
    assert_eq!(types, &["u8", "impl Fn(i8) -> bool"]);
    assert_eq!(text.unwrap(), "|a|move|b|g(a)(b)");
}
