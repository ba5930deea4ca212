//! A message between golf and a compiled sketch is a list of `i64`.

/// Gives zeros once the message has ended, so a garbled one cannot cause a panic.
pub struct Reader<'a>(pub &'a [i64]);

impl<'a> Reader<'a> {
    #[inline]
    pub fn word(&mut self) -> i64 {
        self.take(1).first().copied().unwrap_or(0)
    }

    #[inline]
    pub fn size(&mut self) -> usize {
        self.word() as usize
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> &'a [i64] {
        let (taken, rest) = self.0.split_at(count.min(self.0.len()));
        self.0 = rest;
        taken
    }

    /// What [`put_list`] wrote.
    pub fn list(&mut self) -> &'a [i64] {
        let count = self.size();
        self.take(count)
    }

    /// What [`put_bytes`] wrote.
    pub fn bytes(&mut self) -> &'a [u8] {
        let count = self.size();
        let bytes = as_bytes(self.take(count.div_ceil(8)));
        &bytes[..count.min(bytes.len())]
    }
}

pub fn put_list(message: &mut Vec<i64>, list: &[i64]) {
    message.push(list.len() as i64);
    message.extend_from_slice(list);
}

pub fn put_bytes(message: &mut Vec<i64>, bytes: &[u8]) {
    message.push(bytes.len() as i64);
    put_raw(message, bytes);
}

/// Appends the words that these bytes spell, with zeros to fill the last.
pub fn put_raw(message: &mut Vec<i64>, bytes: &[u8]) {
    let start = message.len();
    message.resize(start + bytes.len().div_ceil(8), 0);
    as_bytes_mut(&mut message[start..])[..bytes.len()].copy_from_slice(bytes);
}

pub fn as_bytes(words: &[i64]) -> &[u8] {
    // SAFETY: an `i64` is eight bytes with no padding.
    unsafe { std::slice::from_raw_parts(words.as_ptr().cast(), size_of_val(words)) }
}

pub fn as_bytes_mut(words: &mut [i64]) -> &mut [u8] {
    // SAFETY: any eight bytes are an `i64`.
    unsafe { std::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), size_of_val(words)) }
}

/// Adds a word to a hash.
#[inline]
pub fn mix(hash: i64, word: i64) -> i64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(0x5851_f42d_4c95_7f2d)
}
