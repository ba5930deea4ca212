//! A minified source, and proposed changes to its text.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use golf_source::Source;
use golf_source::bindings::Bindings;
use golf_source::edition::Edition;
use golf_source::entry::Form;
use golf_source::minify::minify;
use golf_source::quoted::Charset;
use golf_source::syntax::{Tree, range};
use golf_source::text::character_start;
use golf_source::tokens::{self, Kind, Token};
use syn::spanned::Spanned;
use syn::visit::Visit;

use super::difference::shared_ends;
use super::nodes::NodeIndex;
use super::outline::Outline;
use super::rule::Rule;
use super::types::Types;
use super::version::Version;
use super::{tidy, type_ends};

pub(super) struct Draft<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) form: Form,
    pub(super) tree: Option<Tree>,
    pub(super) edition: Edition,
    /// What a literal may hold without an escape.
    pub(super) charset: Charset,
    /// None are known, unless they are set.
    pub(super) types: Arc<Types>,
    signature: Option<&'a str>,
    words: HashSet<&'a str>,
    outline: OnceCell<Outline>,
    nodes: OnceCell<NodeIndex>,
    bindings: OnceCell<Bindings>,
}

/// Some bytes of a draft, and what is to replace them.
pub(super) type Replacement = (Range<usize>, String);

#[derive(Clone)]
pub(super) struct Edit {
    pub(super) rule: Rule,
    /// They do not overlap. Spaces keep each from running into its neighbours.
    pub(super) changes: Vec<Replacement>,
    pub(super) key: EditKey,
    /// The same, wherever it stands.
    pub(super) identity: EditKey,
    /// A quick estimate, in bytes.
    pub(super) saved: isize,
    /// How many of the old bytes it does more to than move.
    pub(super) rewritten: usize,
    /// What to call it, where the [`difference`](super::difference) of the texts would not say it.
    pub(super) caption: Option<String>,
    /// If it changes the signature, a source that has the new one.
    pub(super) signed: Option<Box<Source>>,
}

/// Identifies an edit from version to version, until the text round it changes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct EditKey(u64);

/// How many bytes on each side count as the text round an edit.
const CONTEXT: usize = 6;
/// A longer change is known by the bytes that it adds and removes, whatever code it only moves.
const SHORT_CHANGE: usize = 32;

/// The text with these edits, minified and [tidied](tidy). So a rule may put parentheses round
/// whatever it moves. `None` if that no longer parses.
pub(super) fn apply<'e>(
    text: &str,
    edits: impl IntoIterator<Item = &'e Edit>,
    edition: Edition,
) -> Option<String> {
    let changes = edits
        .into_iter()
        .flat_map(|edit| edit.changes.iter().cloned());
    let spliced = spliced(text, changes.collect(), 0..text.len());
    let tidied = match Tree::parse(&spliced) {
        Some(tree) => tidy::without_needless(spliced, &tree),
        None => Tree::parse(text).is_none().then_some(spliced)?,
    };
    minify(&tidied, edition).ok()
}

pub(super) fn spliced(text: &str, mut changes: Vec<Replacement>, within: Range<usize>) -> String {
    changes.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut out, mut copied) = (String::new(), within.start);
    for (range, with) in changes {
        out.extend([&text[copied.min(range.start)..range.start], &with]);
        copied = range.end;
    }
    out + &text[copied..within.end]
}

impl Edit {
    pub(super) fn new(rule: Rule, changes: Vec<Replacement>) -> Self {
        Self {
            rule,
            changes,
            key: EditKey::default(),
            identity: EditKey::default(),
            saved: 0,
            rewritten: 0,
            caption: None,
            signed: None,
        }
    }

    pub(super) fn captioned(self, caption: impl Into<String>) -> Self {
        Self {
            caption: Some(caption.into()),
            ..self
        }
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let meet =
            |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end || a == b;
        self.changes
            .iter()
            .any(|(a, _)| other.changes.iter().any(|(b, _)| meet(a, b)))
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(text: &'a str, edition: Edition, charset: Charset) -> Option<Self> {
        let tree = Tree::parse(text);
        let tokens = type_ends::split(tokens::lex(text).ok()?, tree.as_ref());
        Some(Self {
            text,
            words: tokens.iter().map(|token| token.text).collect(),
            tokens,
            types: Arc::default(),
            signature: None,
            form: Form::of(text),
            tree,
            edition,
            charset,
            outline: OnceCell::new(),
            nodes: OnceCell::new(),
            bindings: OnceCell::new(),
        })
    }

    /// Under another signature, an edit that has failed may pass.
    pub(super) fn under(self, signature: Option<&'a str>) -> Self {
        Self { signature, ..self }
    }

    pub(super) fn has_token(&self, text: &str) -> bool {
        self.words.contains(text)
    }

    pub(super) fn outline(&self) -> &Outline {
        self.analysis(&self.outline, Outline::of)
    }

    pub(super) fn nodes(&self) -> &NodeIndex {
        self.analysis(&self.nodes, |tree| {
            NodeIndex::of(self.text, &self.tokens, tree)
        })
    }

    pub(super) fn bindings(&self) -> &Bindings {
        self.analysis(&self.bindings, |tree| {
            Bindings::of(self.text, &self.tokens, tree)
        })
    }

    /// What `make` finds in the tree, which is worked out only once.
    fn analysis<'c, T: Default>(&self, cell: &'c OnceCell<T>, make: impl Fn(&Tree) -> T) -> &'c T {
        cell.get_or_init(|| self.tree.as_ref().map(make).unwrap_or_default())
    }

    pub(super) fn walk(&self, visitor: &mut impl for<'ast> Visit<'ast>) {
        self.tree.iter().for_each(|tree| tree.walk(visitor));
    }

    /// The text of a node of the tree.
    pub(super) fn text_of(&self, node: &impl Spanned) -> &'a str {
        &self.text[range(node)]
    }

    /// The names that nothing has yet, the shortest first.
    pub(super) fn unused_names(&self) -> impl Iterator<Item = String> {
        short_names(('a'..='z').chain('A'..='Z')).filter(|name| !self.has_token(name))
    }

    /// The indices of the tokens in these bytes.
    pub(super) fn tokens_in(&self, bytes: &Range<usize>) -> Range<usize> {
        tokens::within(&self.tokens, bytes)
    }

    /// The bytes of the tokens at these indices.
    pub(super) fn bytes_of(&self, tokens: &Range<usize>) -> Range<usize> {
        tokens::bytes(&self.tokens[tokens.clone()])
    }

    pub(super) fn edit(&self, rule: Rule, changes: Vec<Replacement>) -> Edit {
        let (mut hasher, text) = (DefaultHasher::new(), self.text);
        (rule.name, rule.example[0], self.signature).hash(&mut hasher);
        // How many more of each byte the old text has than the new.
        let mut surplus = [0isize; 256];
        for (place, with) in &changes {
            if place.len() <= SHORT_CHANGE {
                (&text[place.clone()], with).hash(&mut hasher);
            }
            text[place.clone()]
                .bytes()
                .for_each(|byte| surplus[usize::from(byte)] += 1);
            with.bytes()
                .for_each(|byte| surplus[usize::from(byte)] -= 1);
        }
        surplus.hash(&mut hasher);
        let identity = EditKey(hasher.finish());
        for (place, _) in &changes {
            let [start, end] = [place.start.saturating_sub(CONTEXT), place.end + CONTEXT]
                .map(|at| character_start(text, at));
            (&text[start..place.start], &text[place.end..end]).hash(&mut hasher);
            text.as_bytes()[place.clone()]
                .first_chunk::<CONTEXT>()
                .hash(&mut hasher);
        }
        // Most of the spaces and parentheses that a rule adds will go again, and so may some old ones.
        let may_lose_some = changes
            .iter()
            .any(|(place, _)| text[place.clone()].contains([' ', '(']));
        b" ()"
            .iter()
            .for_each(|&byte| surplus[usize::from(byte)] = surplus[usize::from(byte)].max(0));
        let saved = surplus.iter().sum::<isize>();
        Edit {
            key: EditKey(hasher.finish()),
            identity,
            saved: if may_lose_some && (-1..=0).contains(&saved) {
                saved + 2
            } else {
                saved
            },
            rewritten: surplus.iter().map(|&count| count.max(0) as usize).sum(),
            ..Edit::new(
                rule,
                changes.iter().map(|change| self.padded(change)).collect(),
            )
        }
    }

    pub(super) fn replace(&self, rule: Rule, range: Range<usize>, with: impl Into<String>) -> Edit {
        self.edit(rule, vec![(range, with.into())])
    }

    pub(super) fn replace_all(
        &self,
        rule: Rule,
        places: impl IntoIterator<Item = Range<usize>>,
        with: &str,
    ) -> Edit {
        self.edit(
            rule,
            places
                .into_iter()
                .map(|place| (place, with.into()))
                .collect(),
        )
    }

    /// The edit that makes `text`, by replacing the tokens between those that the two share.
    pub(super) fn change_to(&self, rule: Rule, text: &str) -> Edit {
        let sides = [self.text, text].map(|text| tokens::lex(text).unwrap_or_default());
        let (start, end) = shared_ends(
            &sides
                .each_ref()
                .map(|side| Vec::from_iter(side.iter().map(|token| token.text))),
        );
        let [old, new] =
            sides.map(|side| tokens::bytes(&side[start.saturating_sub(1)..side.len() - end]));
        self.replace(rule, old, &text[new])
    }

    /// An edit for each of the texts that could stand in `range`.
    pub(super) fn alternatives(
        &self,
        rule: Rule,
        range: Range<usize>,
        texts: impl IntoIterator<Item = String>,
    ) -> Vec<Edit> {
        Vec::from_iter(
            texts
                .into_iter()
                .map(|text| self.replace(rule, range.clone(), text)),
        )
    }

    /// The same for an expression. Each text gets the brackets that its place needs.
    pub(super) fn in_place_of(
        &self,
        rule: Rule,
        expr: &syn::Expr,
        texts: impl IntoIterator<Item = String>,
    ) -> Vec<Edit> {
        let mut edits = self.alternatives(rule, range(expr), texts);
        let follows_else = self.text[..range(expr).start].trim_end().ends_with("else");
        let is_statement = self.nodes().are_statements(&self.tokens_in(&range(expr)));
        let is_ended = self.text[range(expr).end..].starts_with([';', '}']);
        for (_, text) in edits.iter_mut().flat_map(|edit| &mut edit.changes) {
            *text = match () {
                () if follows_else => format!("{{{text}}}"),
                () if is_statement && !is_ended => format!("({text});"),
                () => format!("({text})"),
            };
        }
        edits
    }

    /// What each edit makes of `version`, which has this text.
    pub(super) fn versions(&self, version: &Version, edits: Vec<Edit>) -> Vec<Version> {
        let made = |edit| Some((apply(self.text, [&edit], self.edition)?, edit));
        let made = edits.into_iter().filter_map(made);
        made.map(|(text, edit)| version.then(vec![edit], &text))
            .collect()
    }

    /// In a long text, a large saving is only estimated.
    pub(super) fn saved_by(&self, edit: &Edit) -> usize {
        const LONG_TEXT: usize = 2000;
        let gain = |(range, with): &Replacement| range.len() as isize - with.len() as isize;
        match edit.changes.iter().map(gain).sum::<isize>() {
            least @ 1.. if self.text.len() > LONG_TEXT => least as usize,
            _ => apply(self.text, [edit], self.edition)
                .map_or(0, |text| self.text.len().saturating_sub(text.len())),
        }
    }

    /// The text of `within`, with these changes.
    pub(super) fn splice<'c>(
        &self,
        changes: impl Iterator<Item = &'c Replacement>,
        within: Range<usize>,
    ) -> String {
        spliced(
            self.text,
            changes.map(|change| self.padded(change)).collect(),
            within,
        )
    }

    fn padded(&self, (range, with): &Replacement) -> Replacement {
        let [lead, trail] = match self.tokens[..self.tokens_in(range).start].last() {
            // A space would change a string, and would part a lifetime's name from its quote.
            Some(token) if token.kind == Kind::Literal && range.end < token.end() => ["", ""],
            Some(token) if token.text == "'" => ["", " "],
            _ => [" ", " "],
        };
        (range.clone(), [lead, with, trail].concat())
    }
}

/// These letters, and then names of two characters.
pub(super) fn short_names(
    letters: impl Iterator<Item = char> + Clone,
) -> impl Iterator<Item = String> {
    let pairs = (letters.clone())
        .flat_map(|letter| ('0'..='9').map(move |digit| format!("{letter}{digit}")));
    let names = letters.map(String::from).chain(pairs);
    names.filter(|name| !["i8", "u8"].contains(&name.as_str()))
}
