//! Problems with an input, each with its place and cause.

use std::fmt;
use std::ops::Range;

use crate::grammar::{Kind, Version};

/// A range of bytes in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// The input as a whole.
    File,
    /// An offset into a binary, counted in words.
    Word(u32),
    Text(Span),
}

impl Place {
    /// Orders the places of one input.
    pub fn rank(self) -> u64 {
        match self {
            Place::File => 0,
            Place::Word(offset) => 1 + u64::from(offset),
            Place::Text(span) => 1 + (u64::from(span.start) << 32 | u64::from(span.end)),
        }
    }
}

/// Something that a module lacks, and that can be added to its `#spirv.vce` triple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Requirement {
    Capability(u32),
    Extension(&'static str),
    Version(Version),
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Requirement::Capability(capability) => write!(f, "capability {}", Kind::Capability.name_of(capability)),
            Requirement::Extension(name) => write!(f, "extension {name}"),
            Requirement::Version(version) => write!(f, "SPIR-V {version}"),
        }
    }
}

/// A change to a text that mends a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// An imperative, fit for a button.
    pub title: String,
    pub span: Span,
    pub replacement: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub place: Place,
    pub message: String,
    /// Another place that bears on the problem, and how.
    pub related: Option<(Place, String)>,
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    #[cold]
    pub fn new(place: Place, message: impl Into<String>) -> Diagnostic {
        Diagnostic { place, message: message.into(), related: None, fixes: Vec::new() }
    }

    pub fn related_to(mut self, place: Place, note: impl Into<String>) -> Diagnostic {
        self.related = Some((place, note.into()));
        self
    }

    /// Offers the candidate closest to the misspelt text at this place, if one is close.
    pub fn suggest<S: AsRef<str>>(self, misspelt: &str, candidates: impl IntoIterator<Item = S>) -> Diagnostic {
        match near_miss(misspelt, candidates) {
            Some(near) => self.offer(near.as_ref()),
            None => self,
        }
    }

    /// Offers `meant` for the text at this place.
    pub fn offer(mut self, meant: &str) -> Diagnostic {
        self.message = format!("{}; did you mean `{meant}`?", self.message);
        if let Place::Text(span) = self.place {
            self.fixes.push(Fix { title: format!("Change to {meant}"), span, replacement: meant.into() });
        }
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Place::Word(offset) => write!(f, "word {offset}: {}", self.message),
            Place::File | Place::Text(_) => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Diagnostic {}

fn near_miss<S: AsRef<str>>(misspelt: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    // The part that all ops share says nothing of how close two are.
    let distinctive = misspelt.trim_start_matches("spirv.").trim_start_matches("!spirv.").len();
    let tolerance = (distinctive / 3).clamp(1, 4);
    let lowercase = misspelt.to_ascii_lowercase();
    let plausible = candidates.into_iter().filter(|candidate| {
        let candidate = candidate.as_ref();
        candidate != misspelt && candidate.len().abs_diff(misspelt.len()) <= tolerance && candidate.len() <= 128
    });
    plausible
        .map(|candidate| (strsim::osa_distance(&lowercase, &candidate.as_ref().to_ascii_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, candidate)| candidate)
}
