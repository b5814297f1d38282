//! Attribute values and operands, read before it is known what they are for.

use std::borrow::Cow;

use super::cursor::unquote;
use super::{Outcome, Parser, error};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::Opcode;
use crate::ir::Id;
use crate::text::spelling::{ENCODINGS, scalar_named};

#[derive(Clone, Debug)]
pub(super) enum Value<'t> {
    /// A value, a symbol or a label.
    Id(Id),
    Number(&'t str),
    /// A keyword, an enumerant, or enumerants joined by `|`.
    Word(&'t str),
    String(Cow<'t, [u8]>),
    /// A type, to be read from the node's span if it is needed. MLIR's `0 : i64` must not declare one.
    Type,
    List(Vec<Node<'t>>),
    Dense(Box<Node<'t>>),
    Replicate(Box<Node<'t>>),
    /// The parameters of `#spirv.name<…>`, without their keys.
    Dialect(Vec<Node<'t>>),
    Dictionary(Vec<Entry<'t>>),
}

#[derive(Clone, Debug)]
pub(super) struct Node<'t> {
    pub value: Value<'t>,
    pub span: Span,
    /// The type after a colon.
    pub ty: Option<Span>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry<'t> {
    pub name: &'t str,
    pub span: Span,
    pub member: Option<u32>,
    pub value: Option<Node<'t>>,
    /// The opcodes that `via` asks for.
    pub encoding: Option<[Opcode; 2]>,
}

impl Entry<'_> {
    /// Whether it is an attribute of some dialect, which is kept as text.
    pub fn is_foreign(&self) -> bool {
        self.name.bytes().any(|byte| byte == b'.') && self.name != "spirv.decoration"
    }
}

/// Removes an entry by name, and returns its value.
pub(super) fn take<'t>(entries: &mut Vec<Entry<'t>>, name: &str) -> Option<Node<'t>> {
    entries.remove(entries.iter().position(|entry| entry.name == name)?).value
}

impl<'t> Node<'t> {
    /// The nodes inside any lists and dialect attributes, in order.
    pub fn push_leaves<'n>(&'n self, leaves: &mut Vec<&'n Node<'t>>) {
        match &self.value {
            Value::List(items) | Value::Dialect(items) => items.iter().for_each(|item| item.push_leaves(leaves)),
            Value::Dense(inner) => inner.push_leaves(leaves),
            _ => leaves.push(self),
        }
    }

    pub fn leaves(&self) -> Vec<&Node<'t>> {
        let mut leaves = Vec::new();
        self.push_leaves(&mut leaves);
        leaves
    }
}

impl<'t> Parser<'t> {
    #[cold]
    pub(super) fn not_a(&self, what: &str, node: &Node) -> Box<Diagnostic> {
        let found = self.lex.slice(node.span);
        error(node.span, format!("expected {what}, found `{}`", &found[..found.floor_char_boundary(60)]))
    }

    pub(super) fn node(&mut self) -> Outcome<Node<'t>> {
        let start = self.lex.at;
        let value = match self.lex.peek() {
            b'%' => Value::Id(self.value()?),
            b'@' => Value::Id(self.symbol()?),
            b'^' => Value::Id(self.label_use()?),
            b'"' => Value::String(self.lex.string()?),
            b'0'..=b'9' | b'-' | b'+' => Value::Number(self.lex.number()),
            b'<' => {
                self.lex.eat(b'<');
                let (start, flags) = (self.lex.at, self.lex.flags("an enumerant")?);
                let span = self.lex.since(start);
                return self.lex.expect(b'>').map(|()| Node { value: Value::Word(flags), span, ty: None });
            }
            b'[' | b'{' | b'(' | b'#' => return self.nested(Self::bracketed_node),
            b'!' => self.skip_type().map(|_| Value::Type)?,
            _ => self.word_node()?,
        };
        Ok(Node { value, span: self.lex.since(start), ty: None })
    }

    /// A node, and its type if one follows.
    pub(super) fn typed_node(&mut self) -> Outcome<Node<'t>> {
        let mut node = self.node()?;
        while self.lex.eat(b':') {
            // MLIR gives a dense array a tensor type before its own.
            let ty = self.skip_type()?;
            node.ty = Some(ty).filter(|&ty| !self.lex.slice(ty).starts_with("tensor<"));
        }
        Ok(node)
    }

    fn bracketed_node(&mut self) -> Outcome<Node<'t>> {
        let start = self.lex.at;
        let value = match self.lex.peek() {
            b'{' => Value::Dictionary(self.dictionary()?),
            b'#' => match self.lex.name()? {
                _ if self.lex.eat(b'<') => Value::Dialect(self.collect_until(b'>', Self::parameter)?),
                alias => return self.attribute_alias(alias, start, Self::typed_node),
            },
            _ if self.lex.eat(b'[') => Value::List(self.collect_until(b']', Self::typed_node)?),
            _ => {
                let mut after = self.lex;
                after.finish_token(after.end_of_brackets(start)?);
                if after.eat_text("->") {
                    self.skip_type().map(|_| Value::Type)?
                } else {
                    self.lex.eat(b'(');
                    let node = self.typed_node()?;
                    return self.lex.expect(b')').map(|()| Node { span: self.lex.since(start), ..node });
                }
            }
        };
        Ok(Node { value, span: self.lex.since(start), ty: None })
    }

    fn parameter(&mut self) -> Outcome<Node<'t>> {
        let mut ahead = self.lex;
        if !ahead.peek_word().is_empty() && ahead.word("a key").is_ok() && ahead.eat(b'=') {
            self.lex = ahead;
        }
        self.typed_node()
    }

    fn word_node(&mut self) -> Outcome<Value<'t>> {
        let word = self.lex.peek_word();
        if matches!(word, "vector" | "tensor" | "none") || scalar_named(word).is_some() {
            return self.skip_type().map(|_| Value::Type);
        }
        let word = self.lex.flags("an operand")?;
        if !matches!(word, "dense" | "replicate" | "array") || !self.lex.eat(b'<') {
            return Ok(Value::Word(word));
        }
        if word == "array" {
            self.skip_type()?;
            self.lex.eat(b':');
            return self.nested(|p| p.collect_until(b'>', Self::node)).map(Value::List);
        }
        let inner = Box::new(self.nested(Self::typed_node)?);
        self.lex.expect(b'>')?;
        Ok(if word == "dense" { Value::Dense(inner) } else { Value::Replicate(inner) })
    }

    /// `{name = value, …}`, or nothing if no brace comes next.
    #[inline]
    pub(super) fn dictionary(&mut self) -> Outcome<Vec<Entry<'t>>> {
        let mut entries = Vec::new();
        self.more_entries(&mut entries).map(|()| entries)
    }

    /// Adds the entries of a dictionary, if one comes next.
    #[inline]
    pub(super) fn more_entries(&mut self, entries: &mut Vec<Entry<'t>>) -> Outcome<()> {
        if self.lex.eat(b'{') { self.until(b'}', |p| p.entry().map(|entry| entries.push(entry))) } else { Ok(()) }
    }

    fn entry(&mut self) -> Outcome<Entry<'t>> {
        let member = self.lex.eat_call("member").then(|| self.literal_then(b')')).transpose()?;
        let start = self.lex.at;
        let name = match self.lex.peek() {
            b'"' => self.lex.string().map(|_| self.lex.slice(self.lex.since(start)).trim_matches('"'))?,
            _ => self.lex.word("the name of an attribute")?,
        };
        let mut entry = Entry { name, span: self.lex.since(start), member, value: None, encoding: None };
        if self.lex.eat(b'=') {
            entry.value = Some(if entry.is_foreign() { self.foreign_value()? } else { self.typed_node()? });
        }
        entry.encoding = self.encoding()?;
        Ok(entry)
    }

    /// The text of a value, or of the alias that stands for it.
    fn foreign_value(&mut self) -> Outcome<Node<'t>> {
        let start = self.lex.at;
        let text = self.lex.skip_value()?;
        if text.starts_with('#') && !text.contains(['.', '<']) {
            return self.nested(|p| p.attribute_alias(text, start, Self::foreign_value));
        } else if let Some(at) = text.find('\0') {
            return Err(error(Span::new(start + at, start + at + 1), "an attribute cannot hold a zero byte"));
        }
        Ok(Node { value: Value::Word(text), span: self.lex.since(start), ty: None })
    }

    pub(super) fn encoding(&mut self) -> Outcome<Option<[Opcode; 2]>> {
        if !self.lex.eat_text("via") {
            return Ok(None);
        }
        let found = ENCODINGS.iter().find(|(word, _)| self.lex.eat_text(word));
        found
            .map(|it| Some(it.1))
            .ok_or_else(|| self.lex.unexpected("`Decorate`, `DecorateId`, `DecorateString` or `Group`"))
    }

    /// A bare name or a string, as structs, members and extensions have.
    pub(super) fn bare_or_quoted(&mut self, what: &str) -> Outcome<Cow<'t, [u8]>> {
        if self.lex.peek() == b'"' { self.lex.string() } else { self.lex.word(what).map(|word| word.as_bytes().into()) }
    }

    /// What a name spells, without its sigil and quotes.
    pub(super) fn spelling_of(name: &'t str, span: Span) -> Outcome<Cow<'t, [u8]>> {
        match &name[1..] {
            quoted if quoted.starts_with('"') => unquote(quoted, span.start as usize + 1),
            bare => Ok(bare.as_bytes().into()),
        }
    }
}
