//! Reads one op, in a function or outside, and puts it in its place.

use super::nodes::{Entry, Node, Value, take};
use super::scope::Name;
use super::symbols::Symbol;
use super::{Outcome, Parser, error};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{ExtSet, Kind, Opcode};
use crate::ir::{Id, Operands, Section};
use crate::text::{Mnemonic, mnemonic_named, mnemonics};

/// The ops that are not SPIR-V instructions.
const STRUCTURAL: [&str; 11] = [
    "spirv.func",
    "spirv.module",
    "spirv.GlobalVariable",
    "spirv.SpecConstantOperation",
    "spirv.mlir.addressof",
    "spirv.mlir.referenceof",
    "spirv.mlir.selection",
    "spirv.mlir.loop",
    "spirv.mlir.merge",
    "spirv.mlir.unknown",
    "spirv.ARM.GraphOutputs",
];

/// What a statement starts with.
#[derive(Default)]
pub(super) struct Head<'t> {
    pub start: usize,
    /// The first name before the `=`, and any more, which only a region has.
    pub result: Option<Name>,
    pub more_results: Vec<Name>,
    pub symbol: Option<Symbol<'t>>,
}

impl<'t> Head<'t> {
    pub fn results(&mut self) -> Vec<Name> {
        self.result.take().into_iter().chain(self.more_results.drain(..)).collect()
    }
}

/// What the rest of a statement came to.
pub(super) enum Read<'t> {
    /// An instruction whose operands are in `Parser::operands`.
    Op { opcode: Opcode, ty: Id, entries: Vec<Entry<'t>> },
    /// Only a name for something that exists.
    Handle(Id),
    /// Something that has been dealt with, apart from its location.
    Done,
    /// A function, or the start of a region.
    Region,
}

pub(super) fn old_spelling(name: &str, span: Span) -> Option<Box<Diagnostic>> {
    name.trim_start_matches(['!', '#']).starts_with("spv.").then(|| {
        error(span, format!("`{name}` is the spelling of MLIR 15 and before: replace each `spv.` with `spirv.`"))
    })
}

impl<'t> Parser<'t> {
    pub(super) fn statement(&mut self) -> Outcome<()> {
        let mut head = Head { start: self.lex.at, ..Head::default() };
        let outcome = self.head(&mut head).and_then(|()| self.rest_of_statement(&mut head));
        if outcome.is_err() {
            // The names are defined all the same, so that their uses are not errors too.
            head.results().iter().for_each(|name| _ = self.bind(name, None));
            if let Some(symbol) = head.symbol {
                self.define_symbol(symbol);
            }
        }
        outcome
    }

    fn head(&mut self, head: &mut Head<'t>) -> Outcome<()> {
        match self.lex.peek() {
            b'@' => head.symbol = Some(self.symbol_name()?),
            b'%' => loop {
                let name = self.value_name()?;
                if head.result.is_none() && self.lex.eat(b'=') {
                    head.result = Some(name);
                    return Ok(());
                }
                let count = if self.lex.eat(b':') { self.literal()?.min(0xffff) } else { 1 };
                for name in (0..count).map(|number| name.with_number(number)) {
                    if head.result.is_none() { head.result = Some(name) } else { head.more_results.push(name) }
                }
                if !self.lex.eat(b',') {
                    break;
                }
            },
            _ => return Ok(()),
        }
        self.lex.expect(b'=')
    }

    fn rest_of_statement(&mut self, head: &mut Head<'t>) -> Outcome<()> {
        self.operands.clear();
        let read = if self.lex.peek() == b'"' { self.generic_op(head)? } else { self.custom_op(head)? };
        let defines = match read {
            Read::Op { opcode, .. } => opcode.info().has_result || opcode == Opcode::RAW,
            Read::Handle(_) => head.symbol.is_none(),
            Read::Done | Read::Region => false,
        };
        let named = head.symbol.as_ref().map(|symbol| symbol.span).or(head.result.map(|name| name.span));
        if let Some(extra) = if defines { head.more_results.first().map(|name| name.span) } else { named } {
            return Err(error(extra, format!("this op has no result to call {}", self.lex.slice(extra))));
        }
        let placed = match read {
            Read::Region => return Ok(()),
            Read::Done => None,
            Read::Handle(id) => {
                self.bind_result(head, id);
                None
            }
            Read::Op { opcode, ty, entries } => Some(self.place(head, opcode, ty, entries)?),
        };
        let line = self.location()?;
        if line != Id::NONE
            && let Some(id) = placed.filter(|&id| self.is_in_function() || self.module.opcode(id).is_variable())
        {
            self.module.set_line(id, if Section::of(self.module.opcode(id)).is_none() { line } else { Id::NONE });
        }
        self.recorder.statement(self.lex.since(head.start));
        match self.lex.peek() {
            b'}' | b'%' | b'^' | b'"' | b's' => Ok(()),
            _ if self.lex.is_on_same_line() => Err(self.lex.unexpected("the end of the op")),
            _ => Ok(()),
        }
    }

    fn bind_result(&mut self, head: &mut Head<'t>, id: Id) {
        if let Some(name) = head.result.take() {
            self.bind(&name, Some(id));
        }
    }

    fn place(&mut self, head: &mut Head<'t>, opcode: Opcode, ty: Id, entries: Vec<Entry<'t>>) -> Outcome<Id> {
        if opcode.is_annotation() {
            let operands = self.operands.clone();
            self.annotate(opcode, &operands, self.lex.since(head.start));
            return Ok(Id::NONE);
        }
        let is_module_level =
            head.symbol.is_some() || !self.is_in_function() || Section::of(opcode).is_some() || opcode == Opcode::Undef;
        let id = if is_module_level && head.symbol.is_none() && entries.is_empty() && opcode.is_internable() {
            let id = self.module.intern(opcode, ty, &self.operands);
            self.bind_result(head, id);
            self.first_seen(id, head.start)
        } else {
            let id = match (head.symbol.take(), &head.result) {
                (Some(symbol), _) => Ok(self.define_symbol(symbol)),
                (None, Some(name)) if !is_module_level => self.define_value(name),
                (None, Some(name)) => Ok(self.bind(name, None)),
                (None, None) => Ok(self.module.reserve()),
            };
            head.result = None;
            let id = id?;
            self.module.define(id, opcode, ty, &self.operands);
            self.module.set_position(id, head.start as u32);
            if is_module_level {
                self.module.section_for(opcode).push(id)
            } else {
                self.append(id)
            }
            self.apply_attributes(id, entries)?;
            id
        };
        if opcode == Opcode::ExtInstImport
            && let Some(set) = self.module.imported_set(id).known
        {
            self.imports.entry(set).or_insert(id);
        }
        Ok(id)
    }

    fn custom_op(&mut self, head: &mut Head<'t>) -> Outcome<Read<'t>> {
        let (start, name) = (self.lex.at, self.lex.word("an op")?);
        let is_regular = self.lex.touches(b'(');
        match name {
            "spirv.mlir.addressof" | "spirv.mlir.referenceof" => {
                let (symbol, _, ()) = (self.symbol()?, self.dictionary()?, self.lex.expect(b':')?);
                self.type_of(symbol).map(|_| Read::Handle(symbol))
            }
            "spirv.mlir.selection" => self.region_start(Opcode::SelectionMerge, head).map(|()| Read::Region),
            "spirv.mlir.loop" => self.region_start(Opcode::LoopMerge, head).map(|()| Read::Region),
            "spirv.mlir.merge" => {
                self.values_with_types().and_then(|values| self.merge(values, start)).map(|()| Read::Done)
            }
            "spirv.func" | "func.func" => self.function(Opcode::Function, start).map(|()| Read::Region),
            "spirv.ARM.Graph" => self.function(Opcode::GraphARM, start).map(|()| Read::Region),
            "spirv.ARM.GraphOutputs" => {
                self.expect_function(start)?;
                self.values_with_types().map(|values| self.graph_outputs(&values, start)).map(|()| Read::Done)
            }
            "return" | "func.return" => {
                let opcode = if self.values_with_types()?.is_empty() { Opcode::Return } else { Opcode::ReturnValue };
                Ok(Read::Op { opcode, ty: Id::NONE, entries: Vec::new() })
            }
            "spirv.GlobalVariable" => self.global_variable(head),
            "spirv.SpecConstantOperation" => self.lex.expect_text("wraps").and_then(|()| self.wrapped_operation()),
            "spirv.mlir.unknown" => self.undecoded(),
            _ => {
                let mnemonic = self.mnemonic(name, self.lex.since(start))?;
                if is_regular { self.regular_form(mnemonic) } else { self.instruction(head, mnemonic) }
            }
        }
    }

    /// Looks up an instruction, and starts its operands if it is an extended one.
    #[inline]
    pub(super) fn mnemonic(&mut self, name: &str, span: Span) -> Outcome<&'static Mnemonic> {
        let mnemonic = mnemonic_named(name).ok_or_else(|| unknown_op(name, span))?;
        let written_as = match mnemonic.opcode {
            Opcode::Function | Opcode::FunctionEnd => "`spirv.func`",
            Opcode::GraphARM | Opcode::GraphEndARM => "`spirv.ARM.Graph`",
            Opcode::Label => "`^label:`",
            Opcode::Line | Opcode::NoLine => "`loc(…)`",
            Opcode::DecorationGroup | Opcode::GroupDecorate | Opcode::GroupMemberDecorate => "`via Group`",
            _ => {
                if let Some(set) = mnemonic.set {
                    let import = self.import(set, span);
                    self.operands.id(import).push(Kind::LiteralExtInstInteger, mnemonic.instruction.number.into());
                }
                return Ok(mnemonic);
            }
        };
        Err(error(span, format!("`{name}` is written as {written_as}")))
    }

    fn import(&mut self, set: ExtSet, span: Span) -> Id {
        let import = *self.imports.entry(set).or_insert_with(|| self.module.import(set.import().as_bytes()));
        self.first_seen(import, span.start as usize)
    }

    fn instruction(&mut self, head: &mut Head<'t>, mnemonic: &'static Mnemonic) -> Outcome<Read<'t>> {
        let (opcode, mut entries) = (mnemonic.opcode, Vec::new());
        let ty = match (opcode, mnemonic.form) {
            (_, Some(form)) => self.custom_form(mnemonic, form, &mut entries)?,
            _ if opcode.is_branch() => {
                self.expect_function(head.start).and_then(|()| self.branch(opcode)).map(|()| Id::NONE)?
            }
            (Opcode::Constant, _) => {
                let value = self.typed_node()?;
                return self.dictionary().and_then(|entries| self.constant_op(&value, None, entries));
            }
            (Opcode::ConstantCompositeReplicateEXT, _) => {
                let (part, (), ()) = (
                    self.lex.expect(b'[').and_then(|()| self.typed_node())?,
                    self.lex.expect(b']')?,
                    self.lex.expect(b':')?,
                );
                let (ty, entries) = (self.ty()?, self.dictionary()?);
                return self.constant_op(&replicated(part), Some(ty), entries);
            }
            (Opcode::SpecConstant, _) => return self.spec_constant(head),
            (Opcode::SpecConstantComposite | Opcode::SpecConstantCompositeReplicateEXT, _) => {
                head.symbol = Some(self.symbol_name()?);
                self.lex.expect(b'(')?;
                self.with_operands(mnemonic.instruction.operands(), |p, out, walker| {
                    p.operand_list(out, walker, true)
                })?;
                self.lex.expect_text(") :")?;
                self.ty()?
            }
            (Opcode::EntryPoint | Opcode::GraphEntryPointARM, _) => self.entry_point(opcode).map(|()| Id::NONE)?,
            (Opcode::GraphConstantARM, _) if self.lex.peek() == b'{' => {
                let (start, mut entries) = (self.lex.at, self.dictionary()?);
                let number = take(&mut entries, "graph_constant_id");
                let number = number.ok_or_else(|| error(self.lex.since(start), "expected a `graph_constant_id`"))?;
                self.operands.literal(self.literal_in(&number)?);
                return self.lex.expect(b':').and_then(|()| self.ty()).map(|ty| Read::Op { opcode, ty, entries });
            }
            _ => return self.regular_form(mnemonic),
        };
        self.more_entries(&mut entries)?;
        Ok(Read::Op { opcode, ty, entries })
    }

    /// `operands {attributes} : type`, where the operands may be in parentheses.
    fn regular_form(&mut self, mnemonic: &'static Mnemonic) -> Outcome<Read<'t>> {
        let (instruction, mut opcode) = (mnemonic.instruction, mnemonic.opcode);
        let is_enclosed = self.lex.touches(b'(') && self.lex.eat(b'(');
        self.with_operands(instruction.operands(), |p, out, walker| {
            if let Some(set) = mnemonic.set {
                let import = crate::grammar::ImportedSet::named(set.import().as_bytes());
                walker.extended_instruction(import, instruction.number.into());
            } else if opcode.is_ext_inst() && p.lex.peek() == b'"' {
                let (start, name) = (p.lex.at, p.lex.string()?);
                let import = p.module.import(&name);
                out.id(p.first_seen(import, start));
                walker.start(&instruction.operands()[1..]);
                return p.operand_list(out, walker, false);
            }
            p.operand_list(out, walker, true)
        })?;
        if self.lex.peek() == b',' {
            return Err(error(
                Span::new(self.lex.at, self.lex.at + 1),
                format!("`{}` takes no more operands", mnemonic.name),
            ));
        }
        is_enclosed.then(|| self.lex.expect(b')')).transpose()?;
        if opcode == Opcode::ExtInst && self.lex.eat_text("with_forward_refs") {
            opcode = Opcode::ExtInstWithForwardRefsKHR;
        }
        let mut entries = self.dictionary()?;
        let ty = match instruction.has_type {
            false => Id::NONE,
            true if self.lex.eat(b':') => self.ty()?,
            true if opcode.is_ext_inst() && mnemonic.set != Some(ExtSet::GL) => self.void_type(self.lex.last_end),
            true => return Err(self.lex.unexpected("`:` and the result type")),
        };
        self.more_entries(&mut entries)?;
        Ok(Read::Op { opcode, ty, entries })
    }

    fn undecoded(&mut self) -> Outcome<Read<'t>> {
        self.operands = self.separated(Self::literal)?.into_iter().map(|word| (Kind::Raw, word)).collect();
        let entries = self.dictionary()?;
        let ty = if self.lex.eat(b':') { self.ty()? } else { Id::NONE };
        Ok(Read::Op { opcode: Opcode::RAW, ty, entries })
    }

    pub(super) fn constant_op(
        &mut self,
        value: &Node<'t>,
        ty: Option<Id>,
        entries: Vec<Entry<'t>>,
    ) -> Outcome<Read<'t>> {
        let ty = ty.map_or_else(|| self.constant_type(value, None), Ok)?;
        let opcode = self.with_operands(&[], |p, out, _| p.constant_parts(out, value, ty))?;
        Ok(Read::Op { opcode, ty, entries })
    }

    /// `@name spec_id(0) = 4 : i32`
    fn spec_constant(&mut self, head: &mut Head<'t>) -> Outcome<Read<'t>> {
        head.symbol = Some(self.symbol_name()?);
        let mut entries = Vec::new();
        if self.lex.eat_call("spec_id") {
            entries.push(self.shorthand("spec_id")?);
            self.lex.expect(b')')?;
        }
        let value = self.lex.expect(b'=').and_then(|()| self.typed_node())?;
        self.more_entries(&mut entries)?;
        self.spec_constant_op(&value, entries)
    }

    pub(super) fn spec_constant_op(&mut self, value: &Node<'t>, entries: Vec<Entry<'t>>) -> Outcome<Read<'t>> {
        let ty = self.constant_type(value, None)?;
        let opcode = match self.with_operands(&[], |p, out, _| p.constant_parts(out, value, ty))? {
            Opcode::Constant => Opcode::SpecConstant,
            Opcode::ConstantTrue => Opcode::SpecConstantTrue,
            Opcode::ConstantFalse => Opcode::SpecConstantFalse,
            _ => return Err(self.not_a("a number, `true` or `false`", value)),
        };
        Ok(Read::Op { opcode, ty, entries })
    }

    /// The op in generic form that a `spirv.SpecConstantOperation` wraps.
    pub(super) fn wrapped_operation(&mut self) -> Outcome<Read<'t>> {
        let start = self.lex.at;
        match self.nested(|p| p.generic_op(&mut Head { start, ..Head::default() }))? {
            Read::Op { opcode, ty, entries } if opcode.info().has_type && opcode != Opcode::SpecConstantOp => {
                let wrapped = std::mem::take(&mut self.operands);
                self.operands.push(Kind::LiteralSpecConstantOpInteger, opcode.0.into()).append(&wrapped);
                Ok(Read::Op { opcode: Opcode::SpecConstantOp, ty, entries })
            }
            _ => Err(error(self.lex.since(start), "expected an op that computes a value")),
        }
    }

    /// `@name initializer(@other) bind(0, 1) {attributes} : type`
    fn global_variable(&mut self, head: &mut Head<'t>) -> Outcome<Read<'t>> {
        head.symbol = Some(self.symbol_name()?);
        let (mut initializer, mut entries) = (None, Vec::new());
        if self.lex.eat_call("initializer") {
            initializer = Some(self.id()?);
            self.lex.expect(b')')?;
        }
        self.variable_attributes(&mut entries)?;
        let ty = self.lex.expect(b':').and_then(|()| self.ty())?;
        self.variable_op(ty, initializer, entries)
    }

    pub(super) fn variable_op(
        &mut self,
        ty: Id,
        initializer: Option<Id>,
        entries: Vec<Entry<'t>>,
    ) -> Outcome<Read<'t>> {
        let storage = self.storage_class_of(ty)?;
        self.operands.clear().push(Kind::StorageClass, storage).append(&Operands::of_ids(initializer));
        Ok(Read::Op { opcode: Opcode::Variable, ty, entries })
    }

    /// `"Fragment" @main as "name", @input, @output`
    fn entry_point(&mut self, opcode: Opcode) -> Outcome<()> {
        if opcode == Opcode::EntryPoint {
            self.enumerant(Kind::ExecutionModel).map(|model| _ = self.operands.push(Kind::ExecutionModel, model))?;
        }
        let function = self.node()?;
        let name = self.lex.eat_text("as").then(|| self.lex.string()).transpose()?;
        self.push_entry_function(function, name.as_deref())?;
        while self.lex.eat(b',') {
            self.id().map(|variable| _ = self.operands.id(variable))?;
        }
        Ok(())
    }

    pub(super) fn push_entry_function(&mut self, function: Node<'t>, name: Option<&[u8]>) -> Outcome<()> {
        let id = self.id_in(&function)?;
        let symbol = self.symbol_in(function)?;
        self.operands.id(id).string(name.unwrap_or_else(|| crate::text::spelling::entry_name_behind(&symbol.spelling)));
        Ok(())
    }
}

pub(super) fn replicated(part: Node) -> Node {
    Node { span: part.span, value: Value::Replicate(Box::new(part)), ty: None }
}

#[cold]
fn unknown_op(name: &str, span: Span) -> Box<Diagnostic> {
    let message = match name.split_once('.') {
        _ if let Some(old) = old_spelling(name, span) => return old,
        _ if name == "spirv.module" => "a module cannot start inside another: is a `}` missing above?".into(),
        Some(("spirv", _)) | None => format!("`{name}` is not an op"),
        Some((dialect, _)) => format!("`{name}` is an op of the `{dialect}` dialect, not of SPIR-V"),
    };
    // A name that lacks only its prefix is the likeliest to be meant.
    let last_part = |name: &str| name.rsplit('.').next().unwrap_or_default().trim_start_matches("Op").to_string();
    let known = || mnemonics().iter().map(|mnemonic| mnemonic.name.as_str()).chain(STRUCTURAL);
    let problem = error(span, message);
    match known().find(|known| *known != name && last_part(known) == last_part(name)) {
        Some(meant) => Box::new(problem.offer(meant)),
        None => Box::new(problem.suggest(name, known())),
    }
}
