//! Shows problems on standard error, with an excerpt where the input is text.

use std::io::Write;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use spvlab_ir::diagnostic::{Diagnostic, Place, Span};
use spvlab_ir::{Document, limits};

/// A failure that the user has been told of.
pub struct Reported(());

impl Reported {
    pub fn after(message: &str) -> Reported {
        Reported::showing(Group::with_title(Level::ERROR.primary_title(message)))
    }

    fn showing(group: Group) -> Reported {
        // With standard error closed there is nowhere left to complain.
        _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
        Reported(())
    }
}

pub fn note(message: &str) {
    Reported::showing(Group::with_title(Level::NOTE.primary_title(message)));
}

pub struct Reporter<'a> {
    pub path: &'a Path,
    pub input: &'a [u8],
}

impl Reporter<'_> {
    /// Succeeds if there is nothing to report.
    pub fn all(&self, problems: &[Diagnostic]) -> Result<(), Reported> {
        let last = problems.iter().map(|problem| self.one(problem)).reduce(|_, last| last);
        if problems.len() >= limits::DIAGNOSTICS {
            Reported::after(&format!("stopped after {} problems", problems.len()));
        }
        last.map_or(Ok(()), Err)
    }

    /// Succeeds if the module is valid, whatever it has to be warned of.
    pub fn verify(&self, document: &Document) -> Result<(), Reported> {
        self.all(&document.verify())?;
        document.warnings().iter().for_each(|warning| self.warn(warning));
        Ok(())
    }

    pub fn one(&self, problem: &Diagnostic) -> Reported {
        self.show(Level::ERROR, problem)
    }

    pub fn warn(&self, problem: &Diagnostic) {
        self.show(Level::WARNING, problem);
    }

    fn show(&self, level: Level, problem: &Diagnostic) -> Reported {
        let path = self.path.display().to_string();
        let Place::Text(span) = problem.place else {
            let related = match &problem.related {
                Some((Place::Word(offset), note)) => format!(" (word {offset}: {note})"),
                _ => String::new(),
            };
            return Reported::showing(Group::with_title(level.primary_title(format!("{path}: {problem}{related}"))));
        };
        let related = match &problem.related {
            Some((Place::Text(span), note)) => Some((self.excerpt(*span), note)),
            _ => None,
        };
        let excerpt = self.excerpt(span);
        let mut group = Group::with_title(level.primary_title(&problem.message));
        group = group
            .element(excerpt.snippet().path(&path).annotation(AnnotationKind::Primary.span(excerpt.marked.clone())));
        if let Some((excerpt, note)) = &related {
            let annotation = AnnotationKind::Context.span(excerpt.marked.clone()).label(*note);
            group = group.element(excerpt.snippet().path(&path).annotation(annotation));
        }
        Reported::showing(group)
    }

    /// The first line of a span. The renderer would otherwise split the whole input into lines for each problem.
    fn excerpt(&self, span: Span) -> Excerpt {
        let (before, rest) = self.input.split_at((span.start as usize).min(self.input.len()));
        let before_on_line = String::from_utf8_lossy(before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default());
        let rest = rest.split(|&byte| byte == b'\n' || byte == b'\r').next().unwrap_or_default();
        let (marked, after) = rest.split_at(span.range().len().min(rest.len()));
        let mut text = before_on_line.trim_start_matches('\u{feff}').to_string();
        let start = text.len();
        text += &String::from_utf8_lossy(marked);
        let marked = start..text.len();
        text += &String::from_utf8_lossy(after);
        Excerpt { text, line: 1 + before.iter().filter(|&&byte| byte == b'\n').count(), marked }
    }
}

struct Excerpt {
    text: String,
    line: usize,
    marked: std::ops::Range<usize>,
}

impl Excerpt {
    fn snippet<T: Clone>(&self) -> Snippet<'_, T> {
        Snippet::source(&self.text).line_start(self.line)
    }
}
