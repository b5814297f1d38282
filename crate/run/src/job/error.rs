//! Problems with a job, and their place in its text.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde_json::value::RawValue;
use spvlab_ir::diagnostic::{Diagnostic, Place, Span};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct JobError {
    /// The keys and indices that lead from the job to the value at fault.
    pub path: Vec<String>,
    pub message: String,
}

impl JobError {
    #[cold]
    pub fn new(message: impl Into<String>) -> JobError {
        JobError { path: Vec::new(), message: message.into() }
    }

    /// Puts a key or an index in front of the path.
    pub fn within(mut self, step: impl ToString) -> JobError {
        self.path.insert(0, step.to_string());
        self
    }

    /// Points at the value in the job's text, or as near to it as the text goes.
    pub fn diagnose(&self, text: &str) -> Diagnostic {
        let mut value = without_bom(text).trim();
        for step in &self.path {
            let element =
                || serde_json::from_str::<Vec<&RawValue>>(value).ok()?.get(step.parse::<usize>().ok()?).copied();
            let field = || serde_json::from_str::<BTreeMap<String, &RawValue>>(value).ok()?.remove(step);
            let Some(inner) = field().or_else(element) else { break };
            value = inner.get();
        }
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        let length = if value.starts_with(['{', '[']) || value.len() > 80 { 1 } else { value.len() };
        Diagnostic::new(Place::Text(Span::new(start, text.ceil_char_boundary(start + length))), self.to_string())
    }
}

impl fmt::Display for JobError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path.join("/"))?;
        }
        f.write_str(&self.message)
    }
}

pub(super) fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

pub(super) fn diagnose_syntax(text: &str, error: &serde_json::Error) -> Diagnostic {
    let json = without_bom(text);
    let line_start: usize = json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let start = text.floor_char_boundary(text.len() - json.len() + line_start + error.column().saturating_sub(1));
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    let cause = not_in_json(&text[start..]).filter(|_| error.is_syntax()).unwrap_or(cause);
    let cause = if json.trim().is_empty() { "this job is empty: `{}` is one that asks for sample data" } else { cause };
    Diagnostic::new(Place::Text(Span::new(start, text.ceil_char_boundary(start + 1))), cause)
}

/// Explains what people, Python and JavaScript write but JSON lacks, if the text starts with such a thing.
fn not_in_json(text: &str) -> Option<&'static str> {
    const HABITS: [(&[&str], &str); 5] = [
        (&["/", "#", "```"], "JSON has no comments or code fences: remove this"),
        (&["NaN", "Infinity"], "JSON has no such number: write \"NaN\", \"Infinity\" or \"-Infinity\", in quotes"),
        (&["'", "“", "”"], "JSON takes only plain double quotes"),
        (&["\u{a0}", "\u{202f}", "\u{200b}"], "this is a no-break or zero-width space: JSON takes only plain ones"),
        (&["True", "False"], "JSON writes `true` and `false` in lower case"),
    ];
    HABITS.iter().find(|(starts, _)| starts.iter().any(|start| text.starts_with(start))).map(|(_, cause)| *cause)
}

/// The fields of a JSON object as they are written.
pub(super) fn fields_in_order(object: &str) -> Vec<(String, &str)> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(object).unwrap_or_default();
    let mut fields: Vec<_> = fields.into_iter().map(|(name, value)| (name, value.get())).collect();
    fields.sort_by_key(|(_, value)| value.as_ptr());
    fields
}
