//! What the packer asks of the search: hashes of scattered keys, and formulas for small tables.

use golf_search::{Budget, Found, Question, Request, ResultForm, Variable, family_ids, search};
use golf_source::integer::Integer;
use golf_source::operator::Precedence;

use crate::code::{Code, CodeType, Spelling};
use crate::index::Index;
use crate::lookup::{KeyValue, Lookup};
use crate::packing::Stage;

pub(crate) const HASH: Stage = Stage {
    name: "hash",
    summary: "Has the search find a short expression that brings scattered keys close together.",
    example: r#"b"7c!"[x*5%11%3]"#,
    needs: "scattered keys, and so few that the search finds a hash in the time",
};

/// A larger table has no formula but by design.
const MAX_ENTRIES: usize = 24;
/// What stands for the key in a formula. No keyword or literal has this letter.
const KEY: &str = "j";

#[derive(Clone, PartialEq)]
pub(crate) struct SmallTable {
    entries: Vec<KeyValue>,
    key_type: Integer,
    value_type: Option<Integer>,
}

/// The formulas that have been found so far.
#[derive(Default)]
pub(crate) struct Formulas(Vec<(SmallTable, Found)>);

impl SmallTable {
    pub(crate) fn of(lookup: &Lookup) -> Option<Self> {
        if !(2..=MAX_ENTRIES).contains(&lookup.entries.len()) {
            return None;
        }
        let CodeType::Own(key_type) = lookup.index.shortest_own()?.ty else {
            return None;
        };
        let holds = |ty: &Integer| lookup.values().all(|value| ty.holds(value));
        Some(Self {
            entries: lookup.entries.clone(),
            key_type,
            value_type: lookup.ty.filter(holds),
        })
    }
}

impl Formulas {
    /// Returns whether it found one.
    pub(crate) fn search(&mut self, table: SmallTable, budget: Budget) -> bool {
        let (inputs, values) = table
            .entries
            .iter()
            .map(|&(key, value)| (vec![key], value))
            .unzip();
        let key = Variable::new(KEY, table.key_type);
        let request = Request {
            returns: table.value_type,
            ..Request::new(vec![key], inputs, Question::exact(values))
        };
        let found = arithmetic(&request, budget).into_iter().next();
        found.map(|found| self.0.push((table, found))).is_some()
    }

    pub(crate) fn code(&self, lookup: &Lookup) -> Option<Code> {
        let mut known = self
            .0
            .iter()
            .filter(|(table, _)| table.entries == lookup.entries)
            .peekable();
        known.peek()?;
        let wanted = SmallTable::of(lookup)?;
        let (_, found) = known.find(|(table, _)| *table == wanted)?;
        let mut spelling = spelling(found)?;
        let index = lookup
            .index
            .shared(spelling.text.matches(KEY).count().max(1));
        let key = index.own(wanted.key_type, Precedence::Prefix)?;
        spelling.text = spelling.text.replace(KEY, &key.at(Precedence::Prefix));
        Some(Code::new([spelling], lookup.bounds()).containing(&index))
    }
}

/// An index below `slots` that keeps rows with different `values` apart.
pub(crate) fn hash(base: &Request, values: &[i128], slots: u32, budget: Budget) -> Option<Index> {
    let request = Request {
        question: Question::labelled(values, slots),
        returns: None,
        gives_char: false,
        free_rows: Default::default(),
        form: match base.form {
            ResultForm::Bare => ResultForm::Bare,
            ResultForm::Closure(_) => ResultForm::Closure(String::new()),
        },
        shape: None,
        words: None,
        ..base.clone()
    };
    let index = |found: Found| {
        let mut index = Index::new(spelling(&found)?, found.operand?.values);
        index.code = index.code.via(&HASH);
        Some(index)
    };
    arithmetic(&request, budget).into_iter().find_map(index)
}

/// The results that hold no table, the shortest first.
fn arithmetic(request: &Request, budget: Budget) -> Vec<Found> {
    // A call cannot be made on a key whose type rustc is still to infer, as in a closure.
    let is_arithmetic =
        |name: &str| !["lookup", "shape", "calls"].contains(&name) && !name.starts_with("indexed");
    let names = family_ids().map(|family| family.name);
    let families = Vec::from_iter(names.filter(|name| is_arithmetic(name)).map(String::from));
    let budget = Budget {
        stop_at: None,
        families: &families,
        ..budget
    };
    // A table that the search refuses is packed without it.
    let findings = search(request, budget, &|_| {}).ok().flatten();
    let mut results = findings.map_or(Vec::new(), |findings| findings.results);
    results.retain(|found| is_arithmetic(found.family.name) && !found.text.contains(['"', '{']));
    results.sort_by_key(|found| found.text.len());
    results
}

fn spelling(found: &Found) -> Option<Spelling> {
    let (operand, ty) = (found.operand.as_ref()?, found.returns.parse().ok()?);
    let (text, ty) = match found.text.strip_suffix("as _") {
        Some(value) => (format!("{value}as {ty}"), CodeType::Own(ty)),
        None if operand.has_own_type => (found.text.clone(), CodeType::Own(ty)),
        None => (found.text.clone(), CodeType::Inferred(ty)),
    };
    Some(Spelling::new(text, ty, operand.precedence))
}
