//! A draft whose function has a name of its own, which the judge would not call.

use golf_judge::Judge;
use golf_judge::parallel::in_parallel;
use golf_source::entry::{EntryPoint, MAIN, USUAL_NAME};
use golf_source::syntax::{Tree, with_deep_stack};
use golf_source::{Error, Result, Source};
use syn::Item;

use super::edit::{Draft, spliced};
use super::version::Version;

const RULE: &str = "name the function that is called";
/// Each costs a compilation.
const MAX_FUNCTIONS: usize = 32;

/// A draft as the judge takes it.
pub struct Start {
    pub(super) version: Version,
}

impl Start {
    /// If the draft has no entry, and just one of its functions passes as that, renames that one.
    pub fn of(judge: &Judge, draft: &Source) -> Result<Self> {
        let version = Version::new(draft.clone());
        let lacks_entry = EntryPoint::find(draft.text()).is_some_and(|entry| entry.item.is_none());
        if !lacks_entry || judge.challenge().manifest.function_signature().is_none() {
            return Ok(Self { version });
        }
        let renamings = with_deep_stack(|| renamings(draft.text()).unwrap_or_default())?;
        let passing = in_parallel(&renamings, |(name, text)| {
            let renamed = version.then_step(RULE, text);
            Ok(judge
                .check(renamed.source())?
                .passed()
                .then_some((name.clone(), renamed)))
        })?;
        match &Vec::from_iter(passing.into_iter().flatten())[..] {
            [] => Ok(Self { version }),
            [(_, renamed)] => Ok(Self {
                version: renamed.clone(),
            }),
            [(first, _), (second, _), ..] => {
                let problem = format!(
                    "both `{first}` and `{second}` pass; name the one to be shortened `{USUAL_NAME}`"
                );
                Err(Error::file(draft.path(), problem))
            }
        }
    }

    pub fn source(&self) -> &Source {
        self.version.source()
    }
}

/// Each function's name, and the text in which it has the usual name.
fn renamings(text: &str) -> Option<Vec<(String, String)>> {
    let draft = Draft::new(text, Default::default(), Default::default())?;
    let Tree::Items(file) = draft.tree.as_ref()? else {
        return None;
    };
    let renamed = file.items.iter().filter_map(|item| {
        let Item::Fn(function) = item else {
            return None;
        };
        let binding = draft
            .bindings()
            .declared_by(&function.sig.ident)
            .filter(|binding| binding.name != MAIN)?;
        let places = binding.places().chain([binding.place.clone()]);
        let changes = places.map(|place| (place, USUAL_NAME.into())).collect();
        Some((binding.name.clone(), spliced(text, changes, 0..text.len())))
    });
    Some(renamed.take(MAX_FUNCTIONS).collect())
}
