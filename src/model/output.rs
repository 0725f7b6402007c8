//! What a program printed, or wrote to a file that is judged.

use super::Data;

/// A solution's output is *long* if it has more bytes than this. It is then not held in memory.
pub const MAX_SHORT_OUTPUT: usize = 256 << 10;

#[derive(Clone, Debug, Default)]
pub struct Output {
    /// All of it, unless it is long. Then this is its start.
    pub bytes: Vec<u8>,
    pub long: Option<LongOutput>,
}

#[derive(Clone, Debug)]
pub struct LongOutput {
    pub data: Data,
    pub length: u64,
    /// True if it was the case's expected file byte for byte. `data` is then that file.
    pub is_as_expected: bool,
}

impl Output {
    /// All of it.
    pub fn data(&self) -> Data {
        match &self.long {
            Some(long) => long.data.clone(),
            None => Data::Bytes(self.bytes[..].into()),
        }
    }

    pub fn length(&self) -> u64 {
        let short_length = self.bytes.len() as u64;
        self.long.as_ref().map_or(short_length, |long| long.length)
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }
}

impl<T: Into<Vec<u8>>> From<T> for Output {
    fn from(bytes: T) -> Self {
        Self {
            bytes: bytes.into(),
            long: None,
        }
    }
}
