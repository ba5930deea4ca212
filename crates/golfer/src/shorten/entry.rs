//! A draft whose function has a name of its own, which the judge would not call.

use golf_judge::Judge;
use golf_judge::parallel::in_parallel;
use golf_source::entry::{EntryPoint, MAIN, USUAL_NAME};
use golf_source::tokens::{self, Kind, Token};
use golf_source::{Error, Result, Source};

use super::version::{Saving, Version};

const RULE: &str = "name the function that is called";
/// Each costs a compilation.
const MAX_FUNCTIONS: usize = 32;

/// A draft as the judge takes it.
pub struct Start {
    pub source: Source,
    /// The renaming that this took, if any.
    pub(super) steps: Vec<Saving>,
}

impl Start {
    /// If the draft has no entry, and just one of its functions passes as that, renames that one.
    pub fn of(judge: &Judge, draft: &Source) -> Result<Self> {
        let tokens = tokens::lex(draft.text()).unwrap_or_default();
        let lacks_entry = EntryPoint::find(draft.text()).is_some_and(|entry| entry.item.is_none());
        let is_function = judge.challenge().manifest.function_signature().is_some();
        let pairs = tokens
            .windows(2)
            .filter(|pair| lacks_entry && is_function && pair[0].depth == 0);
        let names = pairs.filter(|pair| {
            pair[0].text == "fn" && pair[1].kind == Kind::Word && pair[1].text != MAIN
        });
        let names = Vec::from_iter(names.map(|pair| pair[1].text).take(MAX_FUNCTIONS));
        let renamed = in_parallel(&names, |name| {
            let source = draft.with_text(&renamed(draft.text(), &tokens, name));
            Ok(judge.check(&source)?.passed().then_some((*name, source)))
        })?;
        match &Vec::from_iter(renamed.into_iter().flatten())[..] {
            [] => Ok(Self {
                source: draft.clone(),
                steps: Vec::new(),
            }),
            [(name, source)] => {
                let version = Version::new(draft.scored_text()).then(
                    RULE,
                    &format!("{name} → {USUAL_NAME}"),
                    source.text().into(),
                );
                Ok(Self {
                    source: source.clone(),
                    steps: version.savings,
                })
            }
            [(first, _), (second, _), ..] => {
                let problem = format!(
                    "both `{first}` and `{second}` pass; name the one to be shortened `{USUAL_NAME}`"
                );
                Err(Error::file(draft.path(), problem))
            }
        }
    }
}

/// A method, a field or a macro may have the same name, and keeps it.
fn renamed(text: &str, tokens: &[Token], name: &str) -> String {
    let (mut renamed, word) = (text.to_owned(), |index: usize| {
        tokens.get(index).map_or("", |token| token.text)
    });
    for (index, token) in tokens
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, token)| token.text == name)
    {
        let is_other = match [index.wrapping_sub(2), index.wrapping_sub(1), index + 1].map(word) {
            [_, ".", _] | [_, _, "!"] => true,
            [module, "::", _] => !matches!(module, "self" | "super"),
            [_, "fn", _] => token.depth > 0,
            _ => false,
        };
        if !is_other {
            renamed.replace_range(token.bytes(), USUAL_NAME);
        }
    }
    renamed
}
