//! Collects a program's standard output as it arrives.
//!
//! A long output is compared with the expected file at once, and is not kept while the two are the
//! same. From the first byte that differs, all of it goes into a temporary file.

use super::invocation::Capture;
use crate::files::DataReader;
use crate::model::{Data, DataKind, LongOutput, MAX_SHORT_OUTPUT, Output};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::Write;
use std::sync::Arc;

const CANNOT_KEEP: &str = "cannot keep a long output; set TMPDIR to a folder with more room";

pub struct Collector<'a> {
    capture: Capture<'a>,
    /// What has been read from the pipe, and not yet stored.
    pub unstored: Vec<u8>,
    /// Set once the output is long.
    long: Option<Store<'a>>,
}

struct Store<'a> {
    start: Vec<u8>,
    length: u64,
    place: Place<'a>,
}

/// Where the output so far can be found.
enum Place<'a> {
    /// It is the start of this data. The reader stands just after it.
    Expected(&'a Data, DataReader<'a>),
    Temporary(File),
}

impl<'a> Collector<'a> {
    pub fn new(capture: Capture<'a>) -> Self {
        Self {
            capture,
            unstored: Vec::new(),
            long: None,
        }
    }

    /// To be called whenever more has been read.
    pub fn store_if_long(&mut self) -> Result<()> {
        let Capture::Bounded { expected } = self.capture else {
            return Ok(());
        };
        if self.long.is_none() && self.unstored.len() > MAX_SHORT_OUTPUT {
            self.long = Some(Store {
                start: self.unstored[..MAX_SHORT_OUTPUT].to_vec(),
                length: 0,
                place: match expected {
                    Some(data) => Place::Expected(data, DataReader::open(data)?),
                    None => Place::Temporary(tempfile::tempfile().context(CANNOT_KEEP)?),
                },
            });
        }
        if let Some(store) = &mut self.long {
            store.add(&self.unstored)?;
            self.unstored.clear();
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Output> {
        self.store_if_long()?;
        match self.long {
            Some(store) => store.finish(),
            None => Ok(self.unstored.into()),
        }
    }
}

impl Store<'_> {
    fn add(&mut self, bytes: &[u8]) -> Result<()> {
        if let Place::Expected(data, reader) = &mut self.place
            && !continues_with(reader, bytes)?
        {
            self.place = Place::Temporary(copy_of_start(data, self.length)?);
        }
        if let Place::Temporary(file) = &mut self.place {
            file.write_all(bytes).context(CANNOT_KEEP)?;
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    fn finish(self) -> Result<Output> {
        let temporary = |file| Data::Temporary {
            file: Arc::new(file),
            kind: DataKind::Binary,
        };
        let (data, is_as_expected) = match self.place {
            Place::Expected(data, mut reader) => match reader.chunk()?.is_empty() {
                true => (data.clone(), true),
                false => (temporary(copy_of_start(data, self.length)?), false),
            },
            Place::Temporary(file) => (temporary(file), false),
        };
        Ok(Output {
            bytes: self.start,
            long: Some(LongOutput {
                data,
                length: self.length,
                is_as_expected,
            }),
        })
    }
}

fn continues_with(reader: &mut DataReader<'_>, mut bytes: &[u8]) -> Result<bool> {
    while !bytes.is_empty() {
        let chunk = reader.chunk()?;
        let length = chunk.len().min(bytes.len());
        if length == 0 || chunk[..length] != bytes[..length] {
            return Ok(false);
        }
        reader.consume(length);
        bytes = &bytes[length..];
    }
    Ok(true)
}

fn copy_of_start(data: &Data, length: u64) -> Result<File> {
    let mut file = tempfile::tempfile().context(CANNOT_KEEP)?;
    let copied = DataReader::open(data)?.copy_to(&mut file, length);
    copied.context(CANNOT_KEEP)?;
    Ok(file)
}
