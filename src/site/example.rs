//! The examples that a challenge's pages picture, and that its solutions are traced on.

use golf_judge::collection::manifest::Example;
use golf_judge::collection::{Input, wire};
use golf_judge::{Challenge, Judge, Value};
use golf_source::Result;

use super::Warnings;

/// Unless one is featured, the example is the largest under this size, or else the largest of all.
const SMALL_EXAMPLE_BYTES: usize = 40;
/// Each adds a trace to every solution's page.
const MAX_EXAMPLES: usize = 24;

pub(crate) struct ShownExample<'a> {
    pub(crate) arguments: &'a [Value],
    pub(crate) name: Option<&'a str>,
    pub(crate) input: Input,
    /// A challenge with a checker may have no one right result.
    pub(crate) output: Option<Value>,
    pub(crate) picture: Option<Picture>,
}

pub(crate) enum Picture {
    Svg(String),
    Text(String),
}

impl<'a> ShownExample<'a> {
    /// The featured one first, and then the others in the manifest's order.
    pub(super) fn choose(
        challenge: &'a Challenge,
        judge: &Judge,
        warnings: &mut Warnings,
    ) -> Vec<Self> {
        let examples = &challenge.manifest.examples;
        let featured = examples.iter().find(|example| example.is_featured);
        let first = featured.or(examples.iter().max_by_key(|example| {
            let size = wire::encode(&example.input).len();
            (size < SMALL_EXAMPLE_BYTES, size)
        }));
        let others = examples
            .iter()
            .filter(|example| first.is_none_or(|first| first.input != example.input));
        let chosen = first.into_iter().chain(others).take(MAX_EXAMPLES);
        chosen
            .map(|example| Self::new(example, judge, warnings))
            .collect()
    }

    fn new(example: &'a Example, judge: &Judge, warnings: &mut Warnings) -> Self {
        let manifest = &judge.challenge().manifest;
        let output = warnings.or_default(output(example, judge));
        let illustrate = |output| warnings.or_default(judge.illustrate(&example.input, output));
        let svg = output.as_ref().and_then(illustrate).map(Picture::Svg);
        Self {
            arguments: &example.input,
            name: example.name.as_deref(),
            input: manifest.decode_input(&wire::encode(&example.input)),
            output,
            picture: svg.or_else(|| judge.draw(&example.input).map(Picture::Text)),
        }
    }
}

/// The stated one, or else the reference's.
fn output(example: &Example, judge: &Judge) -> Result<Option<Value>> {
    match (&example.output, judge.challenge().reference()) {
        (None, Some(reference)) => {
            let inputs = std::slice::from_ref(&example.input);
            Ok(judge.evaluate(&reference.source()?, inputs)?.pop())
        }
        (stated, _) => Ok(stated.clone()),
    }
}
