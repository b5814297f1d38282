//! The values that a text names, and where each name holds.

use foldhash::HashMap;
use spvlab_ir::diagnostic::{Place, Span};
use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::ir::Id;
use spvlab_ir::text::Mention;
use spvlab_ir::text::tokens::{Outcome, error, name_behind};

use super::Converter;
use super::types::{Number, Type};

#[derive(Clone, Copy)]
pub struct Name<'t> {
    /// With its sigil.
    pub text: &'t str,
    pub span: Span,
}

#[derive(Clone)]
pub struct Value {
    pub id: Id,
    pub ty: Type,
}

impl Value {
    pub fn new(id: Id, ty: Number) -> Value {
        Value { id, ty: Type::Number(ty) }
    }
}

/// A use of a value. It has no value if that has had its error.
#[derive(Clone)]
pub struct Operand {
    pub value: Option<Value>,
    pub span: Span,
}

struct Definition {
    /// Empty if the op that was to give them has had an error.
    values: Vec<Value>,
    span: Span,
    /// The block of the function that it is in.
    block: usize,
}

#[derive(Default)]
pub struct Scope<'t> {
    definitions: HashMap<&'t str, Definition>,
    /// The names in the order of their definitions.
    names: Vec<&'t str>,
    /// Whether an error has cost definitions, so that an unknown name need not be a fault.
    pub is_incomplete: bool,
}

impl Scope<'_> {
    pub fn mark(&self) -> usize {
        self.names.len()
    }

    /// Forgets the names defined since the mark.
    pub fn close(&mut self, mark: usize) {
        self.names.drain(mark..).for_each(|name| _ = self.definitions.remove(name));
    }
}

impl<'t> Converter<'t> {
    pub(super) fn name(&mut self, sigil: u8) -> Outcome<Name<'t>> {
        let start = self.lex.at;
        match sigil {
            _ if self.lex.peek() == sigil => Ok(Name { text: self.lex.name()?, span: self.lex.since(start) }),
            b'%' => Err(self.lex.unexpected("a value such as `%x`")),
            b'^' => Err(self.lex.unexpected("a block such as `^next`")),
            _ => Err(self.lex.unexpected("a symbol such as `@main`")),
        }
    }

    pub(super) fn define(&mut self, name: Name<'t>, values: Vec<Value>) {
        if let Some(earlier) = self.scope.definitions.get(name.text) {
            let repeated = error(name.span, format!("`{}` is already defined", name.text));
            return self.report(Box::new(repeated.related_to(Place::Text(earlier.span), "it is defined here")));
        }
        values.iter().for_each(|value| self.give_name(value.id, name));
        if let [only] = &values[..] {
            self.definitions.push(Mention { span: name.span, id: only.id });
        }
        self.scope.names.push(name.text);
        self.scope.definitions.insert(name.text, Definition { values, span: name.span, block: self.body.current });
    }

    /// Constants are shared, so they stay nameless.
    pub(super) fn give_name(&mut self, id: Id, name: Name) {
        let module = &mut self.b.module;
        let is_free = id != Id::NONE && !module.opcode(id).is_constant() && module.name(id).is_none();
        if let Some(name) = name_behind(&name.text.as_bytes()[1..]).filter(|_| is_free) {
            module.set_name(id, name);
        }
    }

    /// `%name` or `%name#1`.
    pub(super) fn operand(&mut self) -> Outcome<Operand> {
        let name = self.name(b'%')?;
        let index = if self.lex.touches(b'#') { self.lex.name()?[1..].parse().unwrap_or(usize::MAX) } else { 0 };
        let span = self.lex.since(name.span.start as usize);
        let problem = match self.scope.definitions.get(name.text) {
            Some(Definition { values, block, .. }) if index < values.len() => {
                self.body.note_use(*block, span);
                return Ok(Operand { value: Some(values[index].clone()), span });
            }
            Some(Definition { values, .. }) => (!values.is_empty())
                .then(|| *error(span, format!("`{}` stands for {} results", name.text, values.len()))),
            None => (!self.scope.is_incomplete).then(|| {
                error(span, format!("`{}` is not defined here", name.text)).suggest(name.text, &self.scope.names)
            }),
        };
        problem.into_iter().for_each(|problem| self.report(Box::new(problem)));
        Ok(Operand { value: None, span })
    }

    /// `N` operands with commas between them.
    pub(super) fn operands<const N: usize>(&mut self) -> Outcome<[Operand; N]> {
        let operands = self.counted_operands(N)?;
        Ok(std::array::from_fn(|at| operands[at].clone()))
    }

    pub(super) fn counted_operands(&mut self, count: usize) -> Outcome<Vec<Operand>> {
        (0..count).map(|at| if at > 0 { self.lex.expect(b',') } else { Ok(()) }.and_then(|()| self.operand())).collect()
    }

    /// The id of an operand that must have this type.
    pub(super) fn typed(&mut self, operand: &Operand, expected: impl Into<Type>) -> Id {
        let expected = expected.into();
        match &operand.value {
            Some(value) if value.ty == expected => return value.id,
            Some(value) => {
                let name = self.lex.slice(operand.span);
                self.report(error(operand.span, format!("`{name}` is {}, but {expected} is expected here", value.ty)));
            }
            None => {}
        }
        Id::NONE
    }

    pub(super) fn typed_operand(&mut self, expected: impl Into<Type>) -> Outcome<Id> {
        self.operand().map(|operand| self.typed(&operand, expected))
    }

    /// The values of operands that must have these types. `span` is to blame if their numbers differ.
    pub(super) fn all_typed(&mut self, operands: &[Operand], types: &[Type], span: Span) -> Vec<Value> {
        if operands.len() != types.len() {
            self.report(error(span, format!("expected {} values here, but there are {}", types.len(), operands.len())));
        }
        operands
            .iter()
            .zip(types)
            .map(|(operand, ty)| Value { id: self.typed(operand, ty.clone()), ty: ty.clone() })
            .collect()
    }

    /// `%a, %b : i32, f32`, or nothing. Each has been checked against the type that is spelled for it.
    pub(super) fn operands_with_types(&mut self) -> Outcome<Vec<Operand>> {
        let (start, is_empty) = (self.lex.at, self.lex.peek() != b'%' || !self.lex.is_on_same_line());
        if is_empty {
            return Ok(Vec::new());
        }
        let mut operands = self.separated(Self::operand)?;
        let types = self.lex.expect(b':').and_then(|()| self.separated(Self::ty))?;
        let values = self.all_typed(&operands, &types, self.lex.since(start));
        operands
            .iter_mut()
            .zip(values)
            .for_each(|(operand, value)| operand.value = Some(value).filter(|it| it.id != Id::NONE));
        Ok(operands)
    }

    /// Variables to carry values of these types between blocks.
    pub(super) fn carriers(&mut self, types: &[Type], span: Span) -> Vec<Value> {
        let carrier = |ty: &Type| {
            if matches!(ty, Type::MemRef(_)) {
                self.report(error(
                    span,
                    "a memref cannot be yielded or passed to a block: SPIR-V cannot choose among such pointers",
                ));
            }
            let pointee = self.lower_type(ty);
            Value { id: self.b.variable(StorageClass::Function, pointee), ty: ty.clone() }
        };
        types.iter().map(carrier).collect()
    }

    pub(super) fn put(&mut self, carriers: &[Value], operands: &[Operand], span: Span) {
        let types: Vec<Type> = carriers.iter().map(|carrier| carrier.ty.clone()).collect();
        for (carrier, value) in carriers.iter().zip(self.all_typed(operands, &types, span)) {
            self.b.store(carrier.id, value.id);
        }
    }

    pub(super) fn take(&mut self, carriers: &[Value]) -> Vec<Value> {
        carriers.iter().map(|carrier| Value { id: self.b.load(carrier.id), ty: carrier.ty.clone() }).collect()
    }
}
