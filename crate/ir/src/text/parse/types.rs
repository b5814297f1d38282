//! Reads types and their aliases. Each distinct spelling is parsed once.

use std::borrow::Cow;

use foldhash::HashMap;
use spvlab_module::text::SpanMap;

use super::nodes::Value;
use super::{Meaning, Outcome, Parser, error};
use crate::diagnostic::{Place, Span};
use crate::grammar::{Kind, Opcode, Walker, spv::Decoration};
use crate::ir::{Id, Module, Operands, Scalar};
use crate::sort::sort_by_number;
use crate::text::spelling::{IMAGE_WORDS, MATRIX_USES, scalar_named, snake_case, spells};

#[derive(Default)]
pub(super) struct Known<'t> {
    by_text: SpanMap<Id>,
    /// How some types were last spelled, each in the place that its id picks.
    recent: [(Id, &'t str); 32],
    aliases: SpanMap<Meaning>,
    is_in_alias: bool,
    /// The named structs being read. MLIR lets a member point back to one by its name alone.
    open_structs: Vec<(Cow<'t, [u8]>, Id)>,
    back_references: usize,
    /// Structs that took part in such a cycle, which can be spelled from any of its members.
    recursive_structs: HashMap<Cow<'t, [u8]>, Id>,
    void: Id,
    bools: [Id; 5],
}

/// What a type's syntax came to.
enum Spelled {
    Declared(Id),
    /// An op that is in no list yet, and may take more annotations before it is interned.
    New(Id),
}

impl<'t> Parser<'t> {
    /// Moves past a type without reading it.
    pub(super) fn skip_type(&mut self) -> Outcome<Span> {
        let start = self.lex.at;
        match self.lex.peek() {
            b'(' => {
                self.lex.finish_token(self.lex.end_of_brackets(start)?);
                if self.lex.eat_text("->") {
                    self.nested(Self::skip_type)?;
                }
                return Ok(self.lex.since(start));
            }
            b'!' | b'@' | b'%' | b'^' if self.lex.is_on_same_line() || !self.lex.starts_statement() => {
                self.lex.name()?
            }
            _ if !self.lex.is_on_same_line() && self.lex.starts_statement() => {
                return Err(self.lex.unexpected("a type"));
            }
            _ => self.lex.word("a type")?,
        };
        if self.lex.touches(b'<') {
            self.lex.finish_token(self.lex.end_of_brackets(self.lex.at)?);
        }
        Ok(self.lex.since(start))
    }

    pub(super) fn ty(&mut self) -> Outcome<Id> {
        self.skip_type().and_then(|span| self.type_in(span))
    }

    /// A type that is most likely `guess`. Comparing the text with its spelling saves finding the end and hashing.
    #[inline]
    pub(super) fn likely_type(&mut self, guess: Id) -> Outcome<Id> {
        let (start, (recent, spelling)) = (self.lex.at, self.types.recent[guess.index() % self.types.recent.len()]);
        if recent == guess && guess != Id::NONE && self.depth == 0 && self.lex.eat_exactly(spelling) {
            return Ok(self.mention(self.lex.since(start), guess));
        }
        self.ty()
    }

    pub(super) fn type_in(&mut self, span: Span) -> Outcome<Id> {
        let (text, start) = (self.lex.slice(span), span.start as usize);
        let id = match self.types.by_text.get(text.as_bytes(), self.lex.text.as_bytes()) {
            Some(&(_, id)) => {
                self.types.recent[id.index() % self.types.recent.len()] = (id, text);
                id
            }
            // A broken module may have anything where a type belongs.
            None if text.starts_with(['@', '%', '^', '(']) => return self.revisit(start, |p| p.nested(Self::non_type)),
            None => {
                let id = match self.revisit(start, |p| p.nested(Self::type_syntax))? {
                    Spelled::Declared(id) => id,
                    Spelled::New(id) => self.module.intern_op(id),
                };
                self.types.by_text.entry(span, self.lex.text.as_bytes(), || id).1 = id;
                // An alias has its place already, even if that is offset zero.
                if self.alias(text).is_some() { id } else { self.first_seen(id, start) }
            }
        };
        Ok(if self.depth == 0 { self.mention(span, id) } else { id })
    }

    fn non_type(&mut self) -> Outcome<Id> {
        match self.node()? {
            node @ super::nodes::Node { value: Value::Type, .. } => {
                Err(self.not_a("a type that a value can have", &node))
            }
            node => self.id_in(&node),
        }
    }

    /// A function's or a call's result: a type, which may be in parentheses, or `()` for void.
    pub(super) fn result_type(&mut self) -> Outcome<Id> {
        let start = self.lex.at;
        match self.result_types()?[..] {
            [] => Ok(self.void_type(start)),
            [ty] => Ok(ty),
            _ => Err(error(self.lex.since(start), "expected one result type at most")),
        }
    }

    pub(super) fn result_types(&mut self) -> Outcome<Vec<Id>> {
        if !self.lex.eat(b'(') {
            return self.ty().map(|ty| vec![ty]);
        }
        // SPIR-V has no place for the attributes that MLIR allows on a result.
        self.collect_until(b')', |p| p.ty().and_then(|ty| p.dictionary().map(|_| ty)))
    }

    pub(super) fn void_type(&mut self, offset: usize) -> Id {
        self.types.void = self.types.void.some().unwrap_or_else(|| self.module.void_type());
        self.first_seen(self.types.void, offset)
    }

    pub(super) fn bool_type(&mut self, count: u32) -> Id {
        if let Some(known) = self.types.bools.get(count as usize).and_then(|id| id.some()) {
            return known;
        }
        let scalar = self.module.scalar_type(Scalar::Bool);
        let ty = self.module.vector_type(scalar, count);
        if let Some(known) = self.types.bools.get_mut(count as usize) {
            *known = ty;
        }
        ty
    }

    fn type_syntax(&mut self) -> Outcome<Spelled> {
        let start = self.lex.at;
        let name = if self.lex.peek() == b'!' { self.lex.name()? } else { self.lex.word("a type")? };
        let span = self.lex.since(start);
        if let Some(scalar) = scalar_named(name) {
            return Ok(Spelled::Declared(self.module.scalar_type(scalar)));
        } else if name == "none" {
            return Ok(Spelled::Declared(self.module.void_type()));
        } else if name.starts_with('!') && !name.contains('.') {
            return self.alias_use(name, span).map(Spelled::Declared);
        }
        let (id, mut operands) = (self.module.reserve(), Operands::new());
        self.module.set_position(id, start as u32);
        let read = match name {
            "!spirv.struct" => return self.structure(id),
            "vector" => Self::vector,
            "!spirv.ptr" => Self::pointer,
            "!spirv.array" => Self::array,
            "!spirv.rtarray" => Self::runtime_array,
            "!spirv.matrix" => Self::matrix,
            "!spirv.image" => Self::image,
            "!spirv.coopmatrix" => Self::cooperative_matrix,
            "!spirv.arm.tensor" => Self::tensor,
            _ => {
                let opcode = self.regular_type(name, span, &mut operands)?;
                self.module.define(id, opcode, Id::NONE, &operands);
                return Ok(Spelled::New(id));
            }
        };
        self.lex.expect(b'<')?;
        let opcode = read(self, id, &mut operands)?;
        self.lex.expect(b'>')?;
        self.module.define(id, opcode, Id::NONE, &operands);
        Ok(Spelled::New(id))
    }

    fn regular_type(&mut self, name: &str, span: Span, operands: &mut Operands) -> Outcome<Opcode> {
        let types =
            || Opcode::all().filter(|opcode| opcode.is_type()).map(|opcode| (opcode, &opcode.name()["Type".len()..]));
        let found = name.strip_prefix("!spirv.").and_then(|name| types().find(|(_, known)| spells(name, known)));
        let Some((opcode, _)) = found else {
            let custom =
                ["vector", "i32", "si32", "f32", "!spirv.ptr", "!spirv.rtarray", "!spirv.coopmatrix"].map(String::from);
            let known = types().map(|(_, name)| format!("!spirv.{}", snake_case(name))).chain(custom);
            return Err(super::statement::old_spelling(name, span).unwrap_or_else(|| {
                Box::new(error(span, format!("`{name}` is not a SPIR-V type")).suggest(name, known))
            }));
        };
        let mut walker = Walker::default();
        walker.start(opcode.info().operands());
        if opcode.info().operands().iter().any(|operand| operand.is_required()) || self.lex.touches(b'<') {
            self.lex.expect(b'<')?;
            self.operand_list(operands, &mut walker, true)?;
            self.lex.expect(b'>')?;
        }
        Ok(opcode)
    }

    fn vector(&mut self, _: Id, operands: &mut Operands) -> Outcome<Opcode> {
        let count = self.lex.dimension()?;
        operands.id(self.ty()?).literal(count);
        Ok(Opcode::TypeVector)
    }

    fn matrix(&mut self, id: Id, operands: &mut Operands) -> Outcome<Opcode> {
        self.vector(id, operands).map(|_| Opcode::TypeMatrix)
    }

    fn pointer(&mut self, _: Id, operands: &mut Operands) -> Outcome<Opcode> {
        let pointee = self.ty()?;
        self.lex.expect(b',')?;
        operands.push(Kind::StorageClass, self.enumerant(Kind::StorageClass)?).id(pointee);
        Ok(Opcode::TypePointer)
    }

    /// A number that SPIR-V holds in a constant.
    fn size_constant(&mut self) -> Outcome<Id> {
        let (start, size) = (self.lex.at, self.lex.dimension()?);
        let constant = self.module.u32_constant(size);
        Ok(self.first_seen(constant, start))
    }

    fn array(&mut self, id: Id, operands: &mut Operands) -> Outcome<Opcode> {
        let length = match self.lex.peek() {
            b'0'..=b'9' => self.size_constant()?,
            _ => self.id().and_then(|length| self.lex.expect(b'x').map(|()| length))?,
        };
        self.runtime_array(id, operands)?;
        operands.id(length);
        Ok(Opcode::TypeArray)
    }

    fn runtime_array(&mut self, id: Id, operands: &mut Operands) -> Outcome<Opcode> {
        operands.id(self.ty()?);
        if self.lex.eat(b',') {
            self.lex.expect_text("stride =")?;
            self.numeric_decoration(id, None, Decoration::ArrayStride)?;
        }
        Ok(Opcode::TypeRuntimeArray)
    }

    /// One of a few words that stand for 0, 1 and 2, or any number.
    fn numbered_word(&mut self, words: &[&str]) -> Outcome<u32> {
        self.lex.expect(b',')?;
        match words.iter().position(|word| self.lex.eat_text(word)) {
            Some(value) => Ok(value as u32),
            None if self.lex.peek().is_ascii_digit() => self.literal(),
            None => Err(self.lex.unexpected(&format!("`{}`", words.join("` or `")))),
        }
    }

    fn next_enumerant(&mut self, kind: Kind) -> Outcome<u32> {
        self.lex.expect(b',').and_then(|()| self.enumerant(kind))
    }

    fn image(&mut self, _: Id, operands: &mut Operands) -> Outcome<Opcode> {
        operands.id(self.ty()?).push(Kind::Dim, self.next_enumerant(Kind::Dim)?);
        for words in IMAGE_WORDS {
            operands.literal(self.numbered_word(words)?);
        }
        operands.push(Kind::ImageFormat, self.next_enumerant(Kind::ImageFormat)?);
        if self.lex.peek() == b',' {
            operands.push(Kind::AccessQualifier, self.next_enumerant(Kind::AccessQualifier)?);
        }
        Ok(Opcode::TypeImage)
    }

    fn cooperative_matrix(&mut self, _: Id, operands: &mut Operands) -> Outcome<Opcode> {
        let (rows, columns, element) = (self.size_constant()?, self.size_constant()?, self.ty()?);
        let (scope, usage) = (self.next_enumerant(Kind::Scope)?, self.numbered_word(&MATRIX_USES)?);
        let [scope, usage] = [scope, usage].map(|value| self.module.u32_constant(value));
        operands.id(element).push(Kind::IdScope, scope.0).id(rows).id(columns).id(usage);
        Ok(Opcode::TypeCooperativeMatrixKHR)
    }

    fn tensor(&mut self, _: Id, operands: &mut Operands) -> Outcome<Opcode> {
        let (mut sizes, mut rank) = (Vec::new(), 0);
        let is_ranked = !(self.lex.eat(b'*') && self.lex.eat(b'x'));
        while is_ranked && matches!(self.lex.peek(), b'0'..=b'9' | b'?') {
            if self.lex.eat(b'?') {
                self.lex.expect(b'x')?;
            } else {
                sizes.push(self.lex.dimension()?);
            }
            rank += 1;
        }
        let element = self.ty()?;
        match rank {
            0 => operands.id(element),
            _ if sizes.len() < rank => operands.id(element).id(self.module.u32_constant(rank as u32)),
            _ => operands.append(&self.tensor_operands(element, &sizes)),
        };
        Ok(Opcode::TypeTensorARM)
    }

    pub(super) fn tensor_operands(&mut self, element: Id, sizes: &[u32]) -> Operands {
        let module = &mut self.module;
        let (size_type, rank) = (module.scalar_type(Scalar::U32), module.u32_constant(sizes.len() as u32));
        let shape_type = module.intern(Opcode::TypeArray, Id::NONE, &Operands::of_ids([size_type, rank]));
        let sizes = Operands::of_ids(sizes.iter().map(|&size| module.u32_constant(size)));
        Operands::of_ids([element, rank, module.intern(Opcode::ConstantComposite, shape_type, &sizes)])
    }

    fn structure(&mut self, id: Id) -> Outcome<Spelled> {
        let open = self.lex.at;
        self.lex.expect(b'<')?;
        let start = self.lex.at;
        let name = (self.lex.peek() != b'(').then(|| self.bare_or_quoted("a name or `(`")).transpose()?;
        if let Some(name) = &name {
            let enclosing = || self.types.open_structs.iter().rfind(|open| open.0 == *name).map(|open| open.1);
            let known = self.types.recursive_structs.get(name).copied();
            if let Some(known) = known.or_else(|| enclosing().filter(|_| self.lex.peek() == b'>')) {
                self.types.back_references += 1;
                self.lex.finish_token(self.lex.end_of_brackets(open)?);
                return Ok(Spelled::Declared(known));
            }
            self.name(id, name, self.lex.since(start));
            self.lex.expect(b',')?;
        }
        let (enclosing, back_references) = (self.types.open_structs.len(), self.types.back_references);
        self.types.open_structs.extend(name.clone().map(|name| (name, id)));
        let members = self.members(id);
        self.types.open_structs.truncate(enclosing);
        self.module.define(id, Opcode::TypeStruct, Id::NONE, &members?);
        while self.lex.eat(b',') {
            self.type_decoration(id, None)?;
        }
        self.lex.expect(b'>')?;
        match name.filter(|_| self.types.back_references > back_references) {
            Some(name) => {
                self.types.recursive_structs.insert(name, id);
                self.module.declarations.push(id);
                Ok(Spelled::Declared(id))
            }
            None => Ok(Spelled::New(id)),
        }
    }

    fn members(&mut self, id: Id) -> Outcome<Operands> {
        let mut members = Operands::new();
        self.lex.expect(b'(')?;
        self.until(b')', |p| {
            let (index, before) = (members.len() as u32, p.lex);
            match p.lex.peek() {
                b'!' | b'@' | b'(' => {}
                _ => match p.bare_or_quoted("a member")? {
                    name if p.lex.eat(b':') => {
                        p.annotate(
                            Opcode::MemberName,
                            Operands::of_target(id, Some(index)).string(&name),
                            p.lex.since(before.at),
                        );
                    }
                    _ => p.lex = before,
                },
            }
            members.id(p.ty()?);
            if !p.lex.eat(b'[') {
                return Ok(());
            }
            p.until(b']', |p| match p.lex.peek() {
                b'0'..=b'9' => p.numeric_decoration(id, Some(index), Decoration::Offset),
                _ => p.type_decoration(id, Some(index)),
            })
        })?;
        Ok(members)
    }

    fn alias(&self, name: &str) -> Option<(Span, Meaning)> {
        self.types.aliases.get(name.as_bytes(), self.lex.text.as_bytes()).copied()
    }

    fn set_alias(&mut self, span: Span, meaning: Meaning) {
        *self.types.aliases.entry(span, self.lex.text.as_bytes(), || meaning) = (span, meaning);
    }

    fn alias_use(&mut self, name: &'t str, span: Span) -> Outcome<Id> {
        if let Some((_, alias)) = self.alias(name) {
            return Ok(alias.id);
        } else if !self.types.is_in_alias {
            return Err(self.undefined_alias(name, span));
        }
        let id = self.module.reserve();
        self.set_alias(span, Meaning { id, is_defined: false });
        Ok(id)
    }

    fn undefined_alias(&self, name: &str, span: Span) -> Box<crate::diagnostic::Diagnostic> {
        let defined = self.types.aliases.iter().filter(|(_, alias)| alias.is_defined).map(|it| self.lex.slice(it.0));
        Box::new(error(span, format!("the type `{name}` is not defined")).suggest(name, defined))
    }

    /// MLIR leaves it to its serializer to make a buffer's struct a block. Our own text gives every struct an alias
    /// and says all of its decorations, so this applies to those without one.
    pub(super) fn imply_blocks(&mut self) {
        use crate::grammar::spv::StorageClass::{PushConstant, StorageBuffer, Uniform};
        let aliased: foldhash::HashSet<Id> = self.types.aliases.iter().map(|(_, alias)| alias.id).collect();
        for at in 0..self.module.declarations.len() {
            let (variable, module) = (self.module.declarations[at], &mut self.module);
            let Some((storage, pointee)) = module.pointer(module.type_of(variable)) else { continue };
            let is_block = |module: &Module| {
                module.decorations(pointee).any(|it| matches!(it.0, Decoration::Block | Decoration::BufferBlock))
            };
            if module.opcode(variable) == Opcode::Variable
                && [PushConstant, StorageBuffer, Uniform].contains(&storage)
                && module.opcode(pointee) == Opcode::TypeStruct
                && !aliased.contains(&pointee)
                && !is_block(module)
            {
                let block = module.decorate(pointee, None, Decoration::Block, &[]);
                module.set_position(block, module.position(pointee));
            }
        }
    }

    pub(super) fn report_undefined_aliases(&mut self) {
        let undefined = self.types.aliases.iter().filter(|(_, alias)| !alias.is_defined).map(|it| it.0);
        let mut undefined: Vec<_> = undefined.collect();
        sort_by_number(&mut undefined, |span| span.start.into());
        for span in undefined.into_iter().take(crate::limits::DIAGNOSTICS) {
            self.report(self.undefined_alias(self.lex.slice(span), span));
        }
    }

    /// `!name = [distinct] type [{attributes}]`
    pub(super) fn alias_definition(&mut self) -> Outcome<()> {
        let (start, name) = (self.lex.at, self.lex.name()?);
        let span = self.lex.since(start);
        self.lex.expect(b'=')?;
        if let Some((first, Meaning { is_defined: true, .. })) = self.alias(name) {
            let twice = error(span, format!("the type `{name}` is defined twice"));
            return Err(Box::new(twice.related_to(Place::Text(first), "first defined here")));
        }
        self.types.is_in_alias = true;
        let ty = self.aliased_type(name, span);
        self.types.is_in_alias = false;
        // After an error the alias stands for nothing, so that its uses are not errors too.
        let id = ty.as_ref().copied().unwrap_or_else(|_| self.module.reserve());
        self.set_alias(span, Meaning { id, is_defined: true });
        self.recorder.definition(span, id);
        self.recorder.statement(self.lex.since(start));
        ty.map(|id| _ = self.first_seen(id, start))
    }

    fn aliased_type(&mut self, name: &str, span: Span) -> Outcome<Id> {
        let is_distinct = self.lex.eat_text("distinct");
        let (spelled, entries) = (self.nested(Self::type_syntax)?, self.dictionary()?);
        let used_early = self.alias(name).map(|(_, alias)| alias.id);
        let (Spelled::Declared(id) | Spelled::New(id)) = spelled;
        let opcode = self.module.opcode(id);
        if !opcode.may_repeat_as_type() {
            if used_early.is_some() {
                return Err(error(
                    span,
                    format!("`{name}` is used before this, which only a struct, array or pointer may be"),
                ));
            }
            let id = if let Spelled::New(id) = spelled { self.module.intern_op(id) } else { id };
            return self.apply_attributes(id, entries).map(|()| id);
        }
        let id = match (spelled, used_early) {
            (Spelled::New(id), None) => id,
            (Spelled::Declared(id), None) if entries.is_empty() && !is_distinct => return Ok(id),
            _ => {
                let copy = used_early.unwrap_or_else(|| self.module.reserve());
                self.module.define(copy, opcode, Id::NONE, &self.module.copy_operands(id));
                self.module.copy_annotations(id, copy);
                copy
            }
        };
        self.module.set_position(id, span.start);
        self.apply_attributes(id, entries)?;
        match (!is_distinct).then(|| self.module.intern_op(id)) {
            Some(twin) if twin == id || used_early.is_none() => return Ok(twin),
            _ => self.module.declarations.push(id),
        }
        Ok(id)
    }
}
