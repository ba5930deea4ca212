//! Unless a challenge's cases are all its inputs, the draft says what is right on the others.

use golf_judge::{Judge, MadeCases, MadeInputs};
use golf_source::{Result, Source};

use crate::evidence::{EvidenceLevel, evidence_for};
use crate::trace::branches::{Unreached, unreached};

/// The further cases on which every version must agree with `draft`.
pub(crate) fn made_cases(judge: &Judge, draft: &Source) -> Result<MadeCases> {
    if EvidenceLevel::from(evidence_for(judge, draft)?) == EvidenceLevel::AllInputs {
        return Ok(MadeCases::default());
    }
    // The user has not vouched for these inputs, so the draft is confined as a version is.
    let draft = &draft.clone().altered();
    let MadeInputs { possible, unusual } = MadeInputs::new(judge, draft)?;
    let mut cases = MadeCases::new(judge, draft, &possible)?;
    if unusual.is_empty() {
        return Ok(cases);
    }
    // An unusual input counts if the draft has a branch for it.
    let on_old_branches = match unreached(judge, draft)? {
        Unreached::None => return Ok(cases),
        Unreached::Trapped(trap) => MadeCases::new(judge, &trap, &unusual)?,
        Unreached::Unknown => MadeCases::default(),
    };
    cases.add_difference(MadeCases::new(judge, draft, &unusual)?, &on_old_branches);
    Ok(cases)
}
