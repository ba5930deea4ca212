//! Turns a sketch into a program that asks for the value of each site, and describes those sites to the search.

use std::ops::Range;

use golf_judge::run::{Host, Hosted};
use golf_search::sketch::portable::driver::MAX_TERMS;
use golf_search::sketch::portable::machine::Operation;
use golf_search::sketch::{Context, Gap, Site, Sketch, Type};
use golf_source::operator::Precedence;
use golf_source::syntax::MAX_BYTES;
use golf_source::{Error, Result, Source};

use super::gaps::{self, Place, error_at};
use super::instrument::{TypedSite, instrument, obstacle};
use super::layout::{Layout, SiteLayout, Surroundings};
use super::splice::Spliced;
use super::terms::{self, TermSource};
use super::types::{Probe, Query, Types, compile_error};

const MAX_PLACES: usize = 16;

pub(super) struct CompiledSketch {
    pub(super) source: Source,
    pub(super) places: Vec<Place>,
    /// For each place, the loosest filling that needs no parentheses.
    pub(super) loosest: Vec<Precedence>,
    /// For each site, its bytes in the source, and the terms that are references.
    pub(super) sites: Vec<(Range<usize>, Vec<String>)>,
    pub(super) sketch: Sketch,
    pub(super) program: Hosted,
}

/// The gaps of a sketch that parses.
pub(super) struct Parsed {
    places: Vec<Place>,
    plain: Spliced,
    layout: Layout,
}

impl Parsed {
    /// Call this with a deep stack.
    pub(super) fn new(host: &Host, source: &Source) -> Result<Self> {
        if source.text().len() > MAX_BYTES / 2 {
            return Err(Error::file(
                source.path(),
                format!("a sketch may have at most {} KiB", MAX_BYTES >> 11),
            ));
        }
        if let Some((offset, advice)) = obstacle(source.text()) {
            let problem = format!("golf runs a sketch many times in one process, where {advice}");
            return Err(error_at(source, offset, problem));
        }
        let mut operators = Vec::new();
        loop {
            let places = gaps::find(source, &operators)?;
            if places.is_empty() {
                return Err(Error::file(
                    source.path(),
                    "this has no gap; write `?` for an expression, or `#` for a constant",
                ));
            }
            if let Some(place) = places.get(MAX_PLACES) {
                return Err(error_at(
                    source,
                    place.bytes.start,
                    format!("a sketch may have at most {MAX_PLACES} gaps"),
                ));
            }
            let plain = gaps::with_placeholders(source.text(), &places);
            let layout = Layout::of(
                &plain.text,
                &Vec::from_iter((0..places.len()).map(|place| plain.bytes_of(place))),
            );
            let is_operator = |&place: &usize| {
                places[place].is_doubtful
                    && layout
                        .as_ref()
                        .is_none_or(|layout| !layout.places[place].is_expression)
            };
            match ((0..places.len()).find(is_operator), layout) {
                (Some(place), Some(_)) => operators.push(places[place].bytes.start),
                (None, Some(layout)) => {
                    return Ok(Self {
                        places,
                        plain,
                        layout,
                    });
                }
                (_, None) => {
                    let errors = host.judge.compile_errors(&source.with_text(&plain.text))?;
                    let error = errors
                        .first()
                        .map(|error| compile_error(source, &plain, error, error.offset()));
                    return Err(error.unwrap_or_else(|| {
                        Error::file(source.path(), "golf cannot parse this, though rustc can")
                    }));
                }
            }
        }
    }

    /// The sketch with its placeholders.
    pub(super) fn plain(&self) -> &str {
        &self.plain.text
    }

    /// The sketch without its gaps, if each is over some code.
    pub(super) fn existing(&self, source: &Source) -> Option<Source> {
        let filling = |(place, surroundings): (&Place, &Surroundings)| {
            let code = place.existing.as_ref()?;
            Some((
                place.bytes.clone(),
                surroundings.loosest,
                source.text()[code.start + 1..code.end - 1].to_owned(),
            ))
        };
        let fillings = self
            .places
            .iter()
            .zip(&self.layout.places)
            .map(filling)
            .collect::<Option<Vec<_>>>()?;
        Some(source.with_text(&gaps::fill(source.text(), &self.places, &fillings)))
    }

    pub(super) fn compile(self, host: &Host, source: &Source) -> Result<CompiledSketch> {
        let Self {
            places,
            plain,
            layout,
        } = &self;
        let types = Probe {
            host,
            sketch: source,
            places,
            plain,
            layout,
        }
        .types()?;
        let gap_types = (0..places.len())
            .map(|place| self.gap_type(source, &types, place))
            .collect::<Result<Vec<_>>>()?;
        let manifest = &host.judge.challenge().manifest;
        let mut errors = Vec::new();
        // Rustc may not yet know the type of a variable whose parts are read.
        for has_parts in [true, false] {
            let sites = self.typed_sites(&types, &gap_types, has_parts);
            let program = match host.build(&source.with_text(&instrument(
                &plain.text,
                layout,
                &sites,
                manifest.kind,
            )))? {
                Ok(program) => program,
                Err(found) => {
                    errors = found;
                    continue;
                }
            };
            let in_source =
                |bytes: &Range<usize>| plain.old_offset(bytes.start)..plain.old_offset(bytes.end);
            let references = |site: &TypedSite| {
                site.terms
                    .iter()
                    .filter(|term| term.is_reference)
                    .map(|term| term.term.text.clone())
                    .collect()
            };
            return Ok(CompiledSketch {
                source: source.clone(),
                loosest: layout.places.iter().map(|place| place.loosest).collect(),
                sites: sites
                    .iter()
                    .map(|site| (in_source(&site.bytes), references(site)))
                    .collect(),
                sketch: self.describe(sites, &gap_types, manifest.optimize),
                places: self.places,
                program,
            });
        }
        let cause = errors
            .iter()
            .flat_map(|error| error.texts())
            .next()
            .unwrap_or_default();
        Err(Error::file(
            source.path(),
            format!(
                "golf cannot run this many times in one process, as rustc then says: {cause}; read with `std::env::args` or `std::io::stdin`, and write with `print!`"
            ),
        ))
    }

    fn gap_type(&self, source: &Source, types: &Types, place: usize) -> Result<Type> {
        let Place {
            bytes, is_constant, ..
        } = &self.places[place];
        let problem = match types.get(&Query::Gap(place)).map(terms::scalar) {
            Some(Some((ty @ Type::Integer(_), references))) if references.is_empty() => {
                return Ok(ty);
            }
            Some(Some((Type::Bool, references))) if references.is_empty() && !is_constant => {
                return Ok(Type::Bool);
            }
            Some(_) => {
                "a `?` is an integer or a bool, and a `#` an integer; put this gap over a part of that type"
            }
            None => "rustc never compiles this gap; remove it",
        };
        Err(error_at(source, bytes.start, problem))
    }

    /// A site with an operand that cannot be searched gives way to one for each of its gaps.
    fn typed_sites(&self, types: &Types, gap_types: &[Type], has_parts: bool) -> Vec<TypedSite> {
        let typed = |layout: &SiteLayout| {
            let place = layout.context.gaps()[0];
            let operand = |bytes: &Range<usize>| {
                let text = &self.plain.text[bytes.clone()];
                let read = self.layout.places[place]
                    .reads
                    .iter()
                    .position(|read| read == text);
                let as_read = || types.get(&Query::Read(place, read?));
                terms::whole(
                    text,
                    types.get(&Query::Operand(bytes.start)).or_else(as_read)?,
                )
            };
            let operands = layout
                .operands
                .iter()
                .map(operand)
                .collect::<Option<Vec<_>>>()?;
            let reads = self.layout.places[place].reads.iter().enumerate();
            let reads = reads.filter_map(|(read, text)| {
                Some(terms::all(text, types.get(&Query::Read(place, read))?))
            });
            let mut terms =
                Vec::from_iter(reads.flatten().filter(|term| has_parts || !term.is_part));
            terms.sort_by_key(|source| {
                (
                    source.term.text.len(),
                    source.term.ty.to_string(),
                    source.term.text.clone(),
                )
            });
            terms.dedup_by(|a, b| a.term.text == b.term.text);
            terms.truncate(MAX_TERMS / 2);
            let (offered, mut context) = (terms.len(), layout.context.clone());
            terms.extend(operands);
            let ty = self.assign_types(&mut context, &terms[offered..], offered, gap_types);
            let site = Site {
                terms: terms.iter().map(|source| source.term.clone()).collect(),
                offered,
                context,
                ty,
            };
            Some(TypedSite {
                bytes: layout.bytes.clone(),
                assigned: layout.assigned.clone(),
                site,
                terms,
            })
        };
        let bare = |place: usize| {
            typed(&SiteLayout::bare(
                place,
                self.layout.places[place].bytes.clone(),
            ))
        };
        let sites = self
            .layout
            .sites
            .iter()
            .flat_map(|layout| match typed(layout) {
                Some(site) => vec![site],
                None => layout.context.gaps().into_iter().filter_map(bare).collect(),
            });
        sites.collect()
    }

    /// Returns its type, and renumbers its places as gaps and its operands as terms.
    fn assign_types(
        &self,
        context: &mut Context,
        operands: &[TermSource],
        offered: usize,
        gap_types: &[Type],
    ) -> Type {
        match context {
            Context::Gap(place) => gap_types[std::mem::replace(place, self.places[*place].gap)],
            Context::Term(operand) => {
                operands[std::mem::replace(operand, offered + *operand)]
                    .term
                    .ty
            }
            Context::Operation(operation, ty, parts) => {
                let types = Vec::from_iter(
                    parts
                        .iter_mut()
                        .map(|part| self.assign_types(part, operands, offered, gap_types)),
                );
                if *operation != Operation::Cast {
                    *ty = types[0];
                }
                match operation {
                    Operation::Greater
                    | Operation::AtLeast
                    | Operation::Equal
                    | Operation::Unequal => Type::Bool,
                    _ => *ty,
                }
            }
        }
    }

    fn describe(&self, sites: Vec<TypedSite>, gap_types: &[Type], wrapping: bool) -> Sketch {
        let sites = Vec::from_iter(sites.into_iter().map(|typed| typed.site));
        let site_of = |gap: usize| {
            sites
                .iter()
                .position(|site| site.context.gaps().contains(&gap))
                .unwrap_or(0)
        };
        let mut gaps = Vec::<Gap>::new();
        for (number, place) in self.places.iter().enumerate() {
            let (ty, precedence) = (gap_types[number], self.layout.places[number].loosest);
            let Some(gap) = gaps.get_mut(place.gap) else {
                gaps.push(Gap {
                    site: site_of(place.gap),
                    ty,
                    is_constant: place.is_constant,
                    places: 1,
                    precedence,
                });
                continue;
            };
            gap.places += 1;
            // One literal must fit the type of each of its places.
            if matches!((ty, gap.ty), (Type::Integer(new), Type::Integer(old)) if new.max < old.max)
            {
                gap.ty = ty;
            }
        }
        let bound = self.layout.bound.map(|place| &gaps[self.places[place].gap]);
        let bound = bound
            .filter(|gap| gap.is_constant && gap.places == 1)
            .map(|gap| gap.site);
        Sketch {
            sites,
            gaps,
            wrapping,
            bound,
        }
    }
}
