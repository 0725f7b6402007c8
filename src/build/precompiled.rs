//! What a compiler can prepare once, so that many later builds take less time.

use super::sources::Sources;
use bstr::ByteSlice;
use serde::Serialize;
use std::ffi::OsString;
use std::path::Path;

pub const CLASS_ARCHIVE_NAME: &str = "javac.jsa";

#[derive(Clone, Copy, Serialize)]
pub enum Precompiled<'a> {
    /// The language's `precompile`, such as `bits/stdc++.h`.
    Header(&'a str),
    /// The classes of `javac` itself, in a form that the JVM loads faster.
    ClassArchive,
}

impl<'a> Precompiled<'a> {
    /// What the build of these sources could use.
    pub fn for_sources(sources: &'a Sources) -> Option<Self> {
        let language = &sources.language;
        if language
            .compile
            .words
            .first()
            .is_some_and(|tool| tool == "javac")
        {
            return Some(Self::ClassArchive);
        }
        let header = language.precompile.as_deref()?;
        let is_included = sources.files.values().any(|text| text.contains_str(header));
        is_included.then_some(Self::Header(header))
    }

    /// The compiler's arguments that make it use what lies in `root`.
    pub fn arguments(self, root: &Path) -> Vec<OsString> {
        match self {
            Self::Header(_) => vec!["-I".into(), root.into()],
            Self::ClassArchive => {
                let mut option = OsString::from("-J-XX:SharedArchiveFile=");
                option.push(root.join(CLASS_ARCHIVE_NAME));
                vec![option]
            }
        }
    }
}
