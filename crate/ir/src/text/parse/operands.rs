//! Reads an op's operands: by the grammar for the regular form, or by the pattern of a custom form.

use spvlab_module::text::token::Token;

use super::checks::Expectation;
use super::nodes::{Entry, Node, Value};
use super::{Outcome, Parser, error};
use crate::diagnostic::Span;
use crate::grammar::{Category, Kind, Opcode, Operand, Walker};
use crate::ir::{FloatFormat, Id, Operands, Scalar};
use crate::text::forms::{Derivation, Derived, Form, Piece};
use crate::text::{Mnemonic, mlir22, mnemonic_named};

/// The operands whose types a form may spell one by one.
const SPELLED_OPERANDS: usize = 6;

impl<'t> Parser<'t> {
    /// The value of an enumerant, of a mask, or of a number that stands for either.
    pub(super) fn enumerant_in(&self, kind: Kind, node: &Node<'t>) -> Outcome<u32> {
        let whole = self.lex.slice(node.span);
        let text = match &node.value {
            Value::Word(text) | Value::Number(text) => text,
            Value::String(_) => &whole[1..whole.len() - 1],
            Value::Dialect(items) if items.len() == 1 => return self.enumerant_in(kind, &items[0]),
            _ => return Err(self.not_a(&format!("a {}", kind.name()), node)),
        };
        if let Some(only) = kind.enumerant_named(text) {
            return Ok(only.value);
        } else if text.contains('|') && kind.category() != Category::BitEnum {
            return Err(error(node.span, format!("a {} is one value, not several joined by `|`", kind.name())));
        }
        text.split('|').map(str::trim).try_fold(0, |mask, name| {
            let in_mlir = || mlir22::enumerants(kind).iter().find(|known| known.0 == name).map(|known| known.1);
            let as_number = || super::constants::integer(name).and_then(|number| u32::try_from(number).ok());
            let value = kind.enumerant_named(name).map(|known| known.value).or_else(in_mlir).or_else(as_number);
            value.map(|value| mask | value).ok_or_else(|| {
                let start = node.span.start as usize + whole.find(name).unwrap_or(0);
                let problem = error(Span::new(start, start + name.len()), format!("`{name}` is not a {}", kind.name()));
                Box::new(problem.suggest(name, kind.enumerants().iter().map(|known| known.name())))
            })
        })
    }

    pub(super) fn enumerant(&mut self, kind: Kind) -> Outcome<u32> {
        if let Some(only) = self.lex.quoted_word(|name| kind.enumerant_named(name)) {
            return Ok(only.value);
        } else if !matches!(self.lex.peek(), b'"' | b'<' | b'#') && self.lex.peek_word().is_empty() {
            return Err(self.lex.unexpected(&format!("a {}", kind.name())));
        }
        let node = self.node()?;
        self.enumerant_in(kind, &node)
    }

    /// The id that a node stands for, declaring the type, constant or string if it is one.
    pub(super) fn id_in(&mut self, node: &Node<'t>) -> Outcome<Id> {
        match &node.value {
            Value::Id(id) => Ok(*id),
            Value::Type => self.type_in(node.span),
            &Value::Number(text) if node.ty.is_none() => {
                let id = match self.bare_numbers.get(&Token(text)) {
                    Some(&id) => id,
                    None => self.constant(node, None).inspect(|&id| _ = self.bare_numbers.insert(Token(text), id))?,
                };
                Ok(self.mention(node.span, id))
            }
            _ => self.constant(node, None).map(|id| self.mention(node.span, id)),
        }
    }

    #[inline]
    pub(super) fn id(&mut self) -> Outcome<Id> {
        match self.lex.peek() {
            b'%' if self.lex.is_on_same_line() => self.value(),
            _ => self.unusual_id(),
        }
    }

    fn unusual_id(&mut self) -> Outcome<Id> {
        match self.lex.peek() {
            b'%' if !self.starts_definition() => self.value(),
            b'@' => self.symbol(),
            b'%' | b':' | b',' | b')' | b']' | b'}' | b'{' | 0 => Err(self.lex.unexpected("a value")),
            _ => self.node().and_then(|node| self.id_in(&node)),
        }
    }

    /// An operand that is missing must not take the next line's result for itself.
    fn starts_definition(&self) -> bool {
        let mut ahead = self.lex;
        ahead.name().is_ok() && ahead.eat(b'=')
    }

    /// A constant that holds an enumerant may be written as that enumerant.
    pub(super) fn enumerant_id_in(&mut self, kind: Kind, node: &Node<'t>) -> Outcome<Id> {
        if !matches!(node.value, Value::Word(_) | Value::Dialect(_)) {
            return self.id_in(node);
        }
        let constant = self.enumerant_in(kind, node).map(|value| self.module.u32_constant(value))?;
        self.first_seen(constant, node.span.start as usize);
        Ok(self.mention(node.span, constant))
    }

    /// Adds a node to `out` as an operand of this kind, and tells the walker what that implies.
    pub(super) fn push_operand(
        &mut self,
        out: &mut Operands,
        walker: &mut Walker,
        kind: Kind,
        node: &Node<'t>,
    ) -> Outcome<()> {
        let word = match (kind, &node.value) {
            (Kind::IdRef, _) => self.id_in(node)?.0,
            _ if let Some(enumeration) = kind.enumeration_behind_id() => self.enumerant_id_in(enumeration, node)?.0,
            _ if kind.is_enum() => self.enumerant_in(kind, node).inspect(|&word| _ = walker.enumerants(kind, word))?,
            (Kind::LiteralString, Value::String(bytes)) => {
                out.string(bytes);
                return Ok(());
            }
            (Kind::LiteralString, _) => return Err(self.not_a("a string", node)),
            (Kind::LiteralFloat, _) => self.bits_in(Scalar::Float(FloatFormat::Single), node)? as u32,
            (Kind::LiteralSpecConstantOpInteger, _) => {
                let name = self.lex.slice(node.span);
                let wrapped = mnemonic_named(&format!("spirv.{name}")).map(|mnemonic| mnemonic.opcode.0.into());
                wrapped
                    .filter(|&word| walker.wrapped_opcode(word))
                    .ok_or_else(|| self.not_a("an op that computes a value", node))?
            }
            _ => self.literal_in(node)?,
        };
        if kind == Kind::LiteralExtInstInteger
            && !walker.extended_instruction(self.module.imported_set(Id(out.words()[0])), word)
        {
            return Err(error(node.span, format!("the operands of instruction {word} of this set are not known")));
        }
        out.push(kind, word);
        Ok(())
    }

    /// Whether an optional operand follows, and not the rest of the op or the next one.
    pub(super) fn has_operand(&self) -> bool {
        !matches!(self.lex.peek(), b':' | b'{' | b'}' | b')' | b']' | b'>')
            && self.lex.is_on_same_line()
            && !matches!(self.lex.peek_word(), "loc" | "with_forward_refs")
    }

    /// Operands with commas between them, for as long as the walker expects more and the text has them.
    pub(super) fn operand_list(&mut self, out: &mut Operands, walker: &mut Walker, mut is_first: bool) -> Outcome<()> {
        while let Some(operand) = walker.expect() {
            let is_there = if is_first { operand.is_required() || self.has_operand() } else { self.lex.eat(b',') };
            match (is_there, operand.kind) {
                (false, _) if !operand.is_required() => break,
                (false, Kind::LiteralInteger) if operand.name().is_empty() => {
                    return Err(self.lex.unexpected("`,` and the number that goes with this"));
                }
                (false, _) => return Err(self.lex.unexpected(&format!("`,` and the {} operand", operand.title()))),
                (true, Kind::IdRef) => _ = out.id(self.id()?),
                (true, Kind::LiteralInteger) if let Some(number) = self.lex.plain_number() => _ = out.literal(number),
                (true, kind) => self.node().and_then(|node| self.push_operand(out, walker, kind, &node))?,
            }
            is_first = false;
        }
        Ok(())
    }

    /// Runs `read` with the op's operand list and a walker, which are lent out so that it can also use the parser.
    pub(super) fn with_operands<T>(
        &mut self,
        expected: &'static [Operand],
        read: impl FnOnce(&mut Self, &mut Operands, &mut Walker) -> Outcome<T>,
    ) -> Outcome<T> {
        let (mut operands, mut walker) = (std::mem::take(&mut self.operands), std::mem::take(&mut self.walker));
        walker.start(expected);
        let result = read(self, &mut operands, &mut walker);
        (self.operands, self.walker) = (operands, walker);
        result
    }

    /// Reads a custom form into `self.operands`. Returns the result type, and adds the attributes to `entries`.
    pub(super) fn custom_form(
        &mut self,
        mnemonic: &Mnemonic,
        form: &Form,
        entries: &mut Vec<Entry<'t>>,
    ) -> Outcome<Id> {
        let (base, start) = (mnemonic.first_operand(), self.lex.last_end);
        let (mut result, mut spelled) = (Id::NONE, [Id::NONE; SPELLED_OPERANDS]);
        let mut storage: [Option<(u32, Span)>; 2] = [None; 2];
        let mut pieces = form.pieces.iter();
        while let Some(&piece) = pieces.next() {
            match piece {
                Piece::Space => {}
                Piece::Mark(mark, _) => self.lex.expect(mark)?,
                Piece::Text(text, _) => self.lex.expect_text(text)?,
                Piece::Value(at) => self.id().map(|id| self.operands.set(base + at, Kind::IdRef, id.0))?,
                Piece::Values(at) => self.value_list(base + at)?,
                Piece::TypeOf(at) => spelled[at] = self.type_of(Id(self.operands.words()[base + at]))?,
                Piece::TypesOf(at) => self.types_of(base + at)?,
                Piece::ResultType if self.lex.peek() == b'(' => result = self.result_type()?,
                Piece::ResultType => result = self.likely_type(self.likely_result(base))?,
                Piece::StorageOf(at) if self.lex.peek() == b'"' => {
                    let start = self.lex.at;
                    storage[at] = Some((self.enumerant(Kind::StorageClass)?, self.lex.since(start)));
                }
                Piece::StorageOf(_) => {}
                Piece::PointeeType(at) => {
                    let (start, pointee) = (self.lex.at, self.ty()?);
                    self.check(Id(self.operands.words()[at]), Expectation::Pointee(pointee), self.lex.since(start));
                }
                Piece::ImpliedStorage(at) => {
                    self.storage_class_of(result).map(|it| self.operands.set(at, Kind::StorageClass, it))?
                }
                Piece::Reference(at) => self.id().map(|id| self.operands.set(at, Kind::IdRef, id.0))?,
                Piece::Attributes if mnemonic.opcode == Opcode::Variable => self.variable_attributes(entries)?,
                Piece::Attributes => self.more_entries(entries)?,
                Piece::OptionalComma => _ = self.lex.eat(b','),
                Piece::MemoryOperands(_) if !matches!(self.lex.peek(), b'[' | b',') => {}
                Piece::Optional { operand, length } => {
                    let is_of_types = matches!(pieces.as_slice()[length - 1], Piece::TypeOf(_) | Piece::TypesOf(_));
                    let is_there = if is_of_types { self.operands.len() > base + operand } else { self.has_operand() };
                    if !is_there || matches!(self.lex.peek_word(), "bind" | "built_in") {
                        pieces.nth(length - 1);
                        // MLIR prints this comma after the type of an access chain that has no indices.
                        _ = is_of_types && self.lex.eat(b',');
                    }
                }
                _ => self.literal_piece(mnemonic, piece)?,
            }
        }
        for (at, &(class, span)) in storage.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?))) {
            self.check(Id(self.operands.words()[at]), Expectation::Storage(class), span);
        }
        match form.derivation {
            Derivation::Spelled => Ok(result),
            _ if self.lex.eat_text("->") => self.ty(),
            derivation => self.derived_type(derivation, &spelled, base, start),
        }
    }

    /// What the first operand points to, as for a load, or else its type.
    fn likely_result(&self, base: usize) -> Id {
        let ty = match self.operands.kinds().get(base) {
            Some(Kind::IdRef) => self.module.type_of(Id(self.operands.words()[base])),
            _ => Id::NONE,
        };
        self.module.pointer(ty).map_or(ty, |(_, pointee)| pointee)
    }

    fn derived_type(&mut self, derivation: Derivation, spelled: &[Id], base: usize, start: usize) -> Outcome<Id> {
        let ty = match derivation.apply(&self.module, |at| spelled[at], &self.operands.words()[base..]) {
            Some(Derived::Type(ty)) => return Ok(ty),
            Some(Derived::Bools(count)) => self.bool_type(count),
            Some(Derived::I32) => self.module.scalar_type(Scalar::U32),
            None => {
                let why = match derivation {
                    Derivation::PointeeOf(_) => "expected a pointer type",
                    Derivation::ImageOf(_) => "expected a sampled image type",
                    Derivation::ElementOf(_) => "expected a vector type",
                    _ => "these indices do not reach a part of this type",
                };
                return Err(error(self.lex.since(start + 1), why));
            }
        };
        Ok(self.first_seen(ty, start))
    }

    pub(super) fn storage_class_of(&self, pointer: Id) -> Outcome<u32> {
        let span = || self.recorder.map.uses.last().map_or_else(Span::default, |mention| mention.span);
        self.module.pointer(pointer).map(|it| it.0).ok_or_else(|| error(span(), "expected a pointer type"))
    }

    /// Values with commas between them, as the operands from `first` on.
    pub(super) fn value_list(&mut self, first: usize) -> Outcome<()> {
        let mut at = first;
        while if at == first { !matches!(self.lex.peek(), b']' | b')') } else { self.lex.eat(b',') } {
            self.id().map(|id| self.operands.set(at, Kind::IdRef, id.0))?;
            at += 1;
        }
        Ok(())
    }

    /// A type that the text says a value has.
    #[inline]
    pub(super) fn type_of(&mut self, value: Id) -> Outcome<Id> {
        let (start, ty) = (self.lex.at, self.likely_type(self.module.type_of(value))?);
        self.check(value, Expectation::Type(ty), self.lex.since(start));
        Ok(ty)
    }

    /// The types of the operands from `first` on.
    pub(super) fn types_of(&mut self, first: usize) -> Outcome<()> {
        for at in first..self.operands.len() {
            if at > first && !self.lex.eat(b',') {
                return Err(self.lex.unexpected("`,` and a type for each value"));
            }
            self.type_of(Id(self.operands.words()[at]))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn literal_piece(&mut self, mnemonic: &Mnemonic, piece: Piece) -> Outcome<()> {
        let from = |at: usize| &mnemonic.instruction.operands()[at..];
        let one_with_parameters = |p: &mut Self, at: usize| {
            let kind = from(at)[0].kind;
            let word = p.enumerant(kind)?;
            p.with_operands(&[], |p, out, walker| {
                walker.enumerants(kind, word);
                p.operand_list(out.push(kind, word), walker, false)
            })
        };
        match piece {
            Piece::Enumerant(at) | Piece::MatrixLayout(at) if from(at)[0].kind.is_id() => {
                let (kind, node) = (from(at)[0].kind, self.node()?);
                let id =
                    self.enumerant_id_in(kind.enumeration_behind_id().unwrap_or(Kind::CooperativeMatrixLayout), &node)?;
                self.operands.set(at, kind, id.0);
            }
            Piece::Enumerant(at) | Piece::QuotedEnumerant(at) => one_with_parameters(self, at)?,
            Piece::MemoryOperands(first) => {
                for at in first..mnemonic.instruction.operands().len() {
                    _ = at > first && self.lex.eat(b',');
                    if self.lex.eat(b'[') {
                        one_with_parameters(self, at)?;
                        self.lex.expect(b']')?;
                    }
                }
            }
            Piece::ImageOperands(at) if self.lex.peek() == b'[' || from(at)[0].is_required() => {
                self.lex.expect(b'[')?;
                let mask = self.enumerant(Kind::ImageOperands)?;
                self.lex.expect(b']')?;
                self.with_operands(&[], |p, out, walker| {
                    walker.enumerants(Kind::ImageOperands, mask);
                    p.operand_list(out.push(Kind::ImageOperands, mask), walker, false)
                })?;
            }
            Piece::Indices(first) => {
                let mut at = first;
                while if at == first { self.lex.peek() != b']' } else { self.lex.eat(b',') } {
                    let index = match self.lex.plain_number() {
                        Some(index) => self.lex.eat(b':').then(|| self.skip_type()).transpose().map(|_| index)?,
                        None => self.typed_node().and_then(|node| self.literal_in(&node))?,
                    };
                    self.operands.set(at, Kind::LiteralInteger, index);
                    at += 1;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
