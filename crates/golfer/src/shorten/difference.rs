//! What a step changed, in a few tokens.

use std::ops::Range;

use golf_source::tokens::{self, Kind, Token};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// Changes with fewer trees than this between them are shown as one.
const NEAR: usize = 2;
/// Comparing takes time in the square of the length, so a longer run is shown whole.
const MAX_TREES: usize = 2000;

/// One token, or a pair of brackets with all that is in it.
type Tree<'s> = &'s [Token<'s>];

/// `old → new` for each change, or only `old` where that was dropped. Each keeps its brackets in pairs.
pub(super) fn difference(before: &str, after: &str) -> String {
    let sides = [before, after].map(|text| tokens::lex(text).unwrap_or_default());
    let mut shown = Vec::<String>::new();
    for [old, new] in changes([&sides[0], &sides[1]]) {
        let change = match (&before[old], &after[new]) {
            (old, "") => old.to_owned(),
            ("", new) => format!("→ {new}"),
            (old, new) => format!("{old} → {new}"),
        };
        shown.extend((!shown.contains(&change)).then_some(change));
    }
    shown.join(", ")
}

/// The bytes of each change, on each side.
fn changes<'s>(sides: [&'s [Token<'s>]; 2]) -> Vec<[Range<usize>; 2]> {
    let trees = sides.map(trees);
    let (mut found, mut last_end) = (Vec::<[Range<usize>; 2]>::new(), None);
    for runs in differing_runs(&trees)
        .into_iter()
        .flat_map(|runs| parted_at_blocks(&trees, runs))
    {
        if let [[old @ [open, _, _, ..]], [new]] =
            [0, 1].map(|side| &trees[side][runs[side].clone()])
            && open.text == new[0].text
        {
            found.extend(changes([old, new].map(|tree| &tree[1..tree.len() - 1])));
            last_end = None;
            continue;
        }
        // What is only added is shown with what it follows.
        let context = usize::from(runs[0].is_empty() && runs.iter().all(|run| run.start > 0));
        let [old, new] =
            [0, 1].map(|side| bytes(&trees[side], runs[side].start - context..runs[side].end));
        match found.last_mut() {
            Some([a, b]) if last_end.is_some_and(|end| runs[0].start < end + NEAR) => {
                (a.end, b.end) = (old.end, new.end.max(b.end))
            }
            _ => found.push([old, new]),
        }
        last_end = Some(runs[0].end);
    }
    found
}

/// Where both sides have as many blocks, each block is compared with its partner.
fn parted_at_blocks(trees: &[Vec<Tree>; 2], runs: [Range<usize>; 2]) -> Vec<[Range<usize>; 2]> {
    let [old, new] = [0, 1].map(|side| {
        let run = runs[side].clone();
        let blocks = run
            .clone()
            .filter(|&at| trees[side][at][0].text == "{")
            .flat_map(|at| [at, at + 1]);
        Vec::from_iter([run.start].into_iter().chain(blocks).chain([run.end]))
    });
    if old.len() != new.len() {
        return vec![runs];
    }
    let parts = old
        .windows(2)
        .zip(new.windows(2))
        .map(|(old, new)| [old[0]..old[1], new[0]..new[1]]);
    Vec::from_iter(parts.filter(|[old, new]| !old.is_empty() || !new.is_empty()))
}

fn trees<'s>(tokens: &'s [Token<'s>]) -> Vec<Tree<'s>> {
    let outer = tokens.first().map_or(0, |token| token.depth);
    Vec::from_iter(tokens.split_inclusive(|token| token.depth == outer && token.kind != Kind::Open))
}

/// For an empty run, the place where it would be.
fn bytes(trees: &[Tree], run: Range<usize>) -> Range<usize> {
    let end = trees[..run.end]
        .last()
        .map_or(trees.first().map_or(0, |tree| tree[0].offset), |tree| {
            tokens::bytes(tree).end
        });
    trees[run].first().map_or(end, |tree| tree[0].offset)..end
}

fn differing_runs(trees: &[Vec<Tree>; 2]) -> Vec<[Range<usize>; 2]> {
    let texts = trees.each_ref().map(|trees| {
        Vec::from_iter(
            trees
                .iter()
                .map(|tree| Vec::from_iter(tree.iter().map(|token| token.text))),
        )
    });
    let (start, end) = shared_ends(&texts);
    let middles = texts.each_ref().map(|texts| start..texts.len() - end);
    if middles[0].len() + middles[1].len() > MAX_TREES {
        return vec![middles];
    }
    let operations = capture_diff_slices(Algorithm::Patience, &texts[0], &texts[1]);
    let differing = operations
        .iter()
        .map(|operation| operation.as_tag_tuple())
        .filter(|(tag, ..)| *tag != DiffTag::Equal);
    // `fn a(){}` before `fn b(){}` could also be cut out as `a(){}fn`.
    let runs = differing.map(|(_, old, new)| {
        let is_keyword = |at: usize| ["fn", "let", "mut", "const"].contains(&texts[0][at][0]);
        let slides = |by: &usize| {
            new.is_empty()
                && is_keyword(old.start - by)
                && texts[0][old.start - by] == texts[0][old.end - by]
        };
        let by = (1..=old.start.min(new.start)).take_while(slides).count();
        [old, new].map(|run| run.start - by..run.end - by)
    });
    runs.collect()
}

/// How many items all the lists share at their starts, and how many more at their ends.
pub(super) fn shared_ends<T: PartialEq>(lists: &[Vec<T>]) -> (usize, usize) {
    let shortest = lists.iter().map(Vec::len).min().unwrap_or(0);
    let agree = |index: &dyn Fn(usize) -> usize| {
        let mut pairs = lists.windows(2);
        pairs.all(|pair| pair[0][index(pair[0].len())] == pair[1][index(pair[1].len())])
    };
    let start = (0..shortest).take_while(|&at| agree(&|_| at)).count();
    let end = (0..shortest - start).take_while(|&at| agree(&|length| length - 1 - at));
    (start, end.count())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("|a|a==0", "|a|a<1", "==0 → <1")]
    #[case("|a|{g(a);}", "|a|{g(a)}", ";")]
    #[case("|a|a.expect(\"b\")+1", "|a|a.unwrap()+1", "expect(\"b\") → unwrap()")]
    #[case("|a|g(a)*2", "|a|g(a,a)*2", "a → a,a")]
    #[case("|a|g(a,1)+h(2)", "|a|g(a,3)+h(4)", "1 → 3, 2 → 4")]
    #[case("|a|a*(a/9)", "|a|a*a/9", "(a/9) → a/9")]
    #[case("|sum|g(sum)*sum", "|a|g(a)*a", "sum → a")]
    #[case("|a|{if a.0{g(a.1)}a.0}", "|a|{if b{g(c)}b}", "a.0 → b, a.1 → c")]
    #[case("fn g(){}fn f(){}", "fn f(){}", "fn g(){}")]
    #[case("|a|a*(a/9)", "|a|a/9*a", "a*(a/9) → a/9*a")]
    #[case("|v|for x in v.iter(){g(*x)}", "|v|for x in v{g(x)}", ".iter(), *")]
    fn it_shows_the_change(#[case] before: &str, #[case] after: &str, #[case] expected: &str) {
        assert_eq!(super::difference(before, after), expected);
    }
}
