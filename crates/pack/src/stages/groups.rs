//! Several values in a number that takes several bytes.

use golf_source::operator::Op;

use super::integer::{bases, from_digits};
use crate::code::Code;
use crate::lookup::Lookup;
use crate::packer::Packer;
use crate::packing::Stage;

pub(crate) const STAGE: Stage = Stage {
    name: "groups",
    summary: "Makes one large number of several values, so that few bits are left over in its bytes.",
    example: r#"[1953124,48828][x/9]/5u32.pow(x as u32%9)%5"#,
    needs: "keys that are close together, and several values from 0 up that each fit in 31 bits",
};

const DECODER_BYTES: usize = r#"b""[]as u32>>x%2*9&511"#.len();
/// How many sizes of group are tried in each base.
const TRIED: usize = 2;

pub(super) fn codes(packer: &Packer, lookup: &Lookup) -> Vec<Code> {
    let Some(slots) = lookup.slots() else {
        return Vec::new();
    };
    let (index, mut codes) = (lookup.index.shared(2), Vec::new());
    for (base, stage) in bases(lookup) {
        let largest = |size: usize| base.checked_pow(size as u32).map(|limit| limit - 1);
        let is_wide = |&size: &usize| largest(size).is_some_and(|n| n > 255);
        let mut sizes = Vec::from_iter((2..slots.len().min(128)).filter(is_wide));
        sizes.sort_by_key(|&size| {
            let bytes = largest(size).map_or(0, |n| n.ilog(128) + 1) as usize;
            slots.len().div_ceil(size) * bytes
                + bytes.ilog10() as usize * 3
                + size.ilog10() as usize * 2
        });
        let grouped = |size: usize| {
            let groups = (0..).zip(slots.chunks(size));
            let groups = groups.filter(|(_, group)| group.iter().any(Option::is_some));
            let numbers = groups.filter_map(|(key, group)| Some((key, from_digits(group, base)?)));
            let numbers = Lookup::new(index.with(Op::Div, size as i128), numbers, None)?;
            let number = packer.after(stage).pack(&numbers, DECODER_BYTES)?;
            Some(
                number
                    .digit(base, &index.with(Op::Rem, size as i128))
                    .via(stage),
            )
        };
        // Groups as long as the key's last digit spare the decoder a division.
        let natural = index.last_base().map(|size| size as usize).filter(is_wide);
        sizes.truncate(TRIED);
        sizes.extend(natural.filter(|size| !sizes.contains(size)));
        codes.extend(sizes.into_iter().filter_map(grouped));
    }
    codes
}
