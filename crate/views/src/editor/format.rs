//! Lays a text out as the printer would. Only white space changes, so comments and names all stay.

use spvlab_ir::diagnostic::Span;

use super::Edit;
use crate::tokens::{Token, TokenKind, tokens};

/// As in the printer, so that the text grows in line with the module.
const DEEPEST_INDENT: usize = 32;

pub fn format(text: &str) -> Vec<Edit> {
    let mut layout = Layout::default();
    let (mut edits, mut gap) = (Vec::new(), String::new());
    let mut all = tokens(text, 0).peekable();
    let mut previous: Option<Token> = None;
    let mut change = |old: Span, new: &str| {
        if text[old.range()] != *new {
            edits.push((old, new.into()));
        }
    };
    while let Some(token) = all.next() {
        let old = Span { start: previous.map_or(0, |it| it.span.end), end: token.span.start };
        let breaks = text[old.range()].bytes().filter(|&byte| byte == b'\n').count();
        gap.clear();
        match previous {
            Some(previous) if breaks == 0 => gap.push_str(layout.space(previous, token, &text[old.range()])),
            _ => {
                gap.push_str(&"\n\n"[..if previous.is_some() { breaks.min(2) } else { 0 }]);
                let indent = layout.start_line(previous, token, all.peek());
                gap.extend(std::iter::repeat_n("  ", indent.min(DEEPEST_INDENT + 2)));
            }
        }
        change(old, &gap);
        layout.pass(token);
        previous = Some(token);
    }
    if let Some(last) = previous {
        change(Span::new(last.span.end as usize, text.len()), "\n");
    }
    edits
}

#[derive(Default)]
struct Layout {
    /// For each open bracket, the indent of the line that opened it, and whether it is a brace.
    open: Vec<(usize, bool)>,
    indent: usize,
    /// How many brackets were open at the start of the line.
    base: usize,
    /// Whether the line is an op whose name has been passed.
    is_in_op: bool,
}

impl Layout {
    fn start_line(&mut self, previous: Option<Token>, first: Token, second: Option<&Token>) -> usize {
        (self.base, self.is_in_op) = (self.open.len(), false);
        let inside = self.open.last().map_or(0, |(outer, _)| outer + 1);
        let is_in_list = self.open.last().is_some_and(|(_, is_brace)| !is_brace);
        let is_generic_op = second.is_some_and(|second| second.text == "(");
        self.indent = match first.kind {
            _ if first.nesting() < 0 || first.sigil() == Some(b'^') => inside.saturating_sub(1),
            // Source text goes on from the line above.
            TokenKind::String if !is_generic_op && !is_in_list && previous.is_some_and(|it| it.nesting() <= 0) => {
                return inside.min(DEEPEST_INDENT) + 2;
            }
            _ => inside,
        };
        self.indent.min(DEEPEST_INDENT)
    }

    fn pass(&mut self, token: Token) {
        self.is_in_op |= token.kind == TokenKind::Word && token.text.starts_with("spirv.");
        match token.nesting() {
            1 => self.open.push((self.indent, token.text == "{")),
            -1 => _ = self.open.pop(),
            _ => {}
        }
    }

    /// Where the syntax has more than one habit, as in `stride=4` and `%a: f32`, the writer's choice stays.
    fn space<'t>(&self, previous: Token, next: Token, old: &'t str) -> &'t str {
        let is_outermost = self.open.len() == self.base;
        let is_spaced = |token: Token| match token.text {
            "->" => true,
            "=" => is_outermost,
            ":" => is_outermost && self.is_in_op,
            _ => false,
        };
        match (previous.text, next.text) {
            _ if next.kind == TokenKind::Comment && !old.is_empty() => old,
            _ if next.kind == TokenKind::Comment => " ",
            (_, "," | ")" | "]") | ("(" | "[", _) => "",
            _ if previous.text == "," || is_spaced(previous) || is_spaced(next) || !old.is_empty() => " ",
            _ => "",
        }
    }
}
