//! Reads what stands around the ops: aliases, MLIR's enclosing `module`, and `spirv.module` with its triple.

use super::cursor::Cursor;
use super::generic::Generic;
use super::nodes::{Entry, Node, Value, take};
use super::statement::old_spelling;
use super::{Outcome, Parser, error};
use crate::diagnostic::Span;
use crate::grammar::{Kind, Opcode, Version, spv};
use crate::ir::{Id, Module, Operands};
use crate::text::source_map::Triple;

/// Where the next module of the same part starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Resume {
    offset: usize,
    /// How many of MLIR's own `module` ops are open there.
    enclosing: usize,
}

impl<'t> Parser<'t> {
    /// Reads the aliases of a part and one of its modules.
    pub(super) fn file(&mut self, from: Resume) -> Option<Resume> {
        let (mut enclosing, mut has_module, mut has_loose_ops) = (0, false, false);
        let holds_module = self.lex.text[self.part_start..].contains("spirv.module");
        while !self.lex.is_at_end() {
            if self.lex.at < from.offset && !matches!(self.lex.peek(), b'!' | b'#') {
                (self.lex, enclosing) = (Cursor::new(self.lex.text, from.offset), from.enclosing);
            }
            let start = self.lex.at;
            self.recovery_point = start;
            let is_op = |name: &str| {
                self.lex.peek_word() == name || self.lex.rest().starts_with(format!("\"{name}\"").as_bytes())
            };
            let outcome = match self.lex.peek() {
                b'!' => self.alias_definition(),
                b'#' => {
                    self.lex.name().and_then(|_| self.lex.expect(b'=')).and_then(|()| self.lex.skip_value()).map(drop)
                }
                b'{' if self.lex.rest().starts_with(b"{-#") => {
                    self.lex.end_of_brackets(start).map(|end| self.lex.finish_token(end))
                }
                b'}' if enclosing > 0 || !self.errors.is_empty() => {
                    enclosing -= usize::from(enclosing > 0);
                    self.enclosing_module_end()
                }
                _ if is_op("module") || is_op("builtin.module") => {
                    self.enclosing_module_start().map(|()| enclosing += 1)
                }
                _ if is_op("spirv.module") && (has_module || has_loose_ops) => {
                    self.supply_models(has_module);
                    return Some(Resume { offset: start, enclosing });
                }
                _ if is_op("spirv.module") => {
                    has_module = true;
                    self.spirv_module()
                }
                _ if enclosing > 0 && (is_op("gpu.module") || is_op("func.func")) && holds_module => {
                    self.skip_host_op();
                    Ok(())
                }
                // Every line of such a text would be the same error.
                _ if let Some(old) =
                    old_spelling(self.lex.peek_word(), Span::new(start, start + self.lex.peek_word().len())) =>
                {
                    self.recovery_point = self.lex.text.len();
                    Err(old)
                }
                _ if has_module && self.errors.is_empty() => {
                    Err(self.lex.unexpected("the end of the file, as the module is closed"))
                }
                _ => {
                    has_loose_ops = true;
                    self.module_statement();
                    Ok(())
                }
            };
            if let Err(error) = outcome {
                self.module_is_damaged = true;
                enclosing += usize::from(self.recover(error));
            }
        }
        if self.errors.is_empty() && (enclosing > 0 || !has_module && !has_loose_ops) {
            self.report(self.lex.unexpected(if enclosing > 0 { "`}`" } else { "`spirv.module`" }));
        }
        self.supply_models(has_module);
        None
    }

    /// Lowering in MLIR leaves the source and the host's code beside the `spirv.module`.
    fn skip_host_op(&mut self) {
        let mut depth = 0;
        loop {
            let end = self.lex.line_end(self.lex.at);
            let code = self.lex.text[self.lex.at..end].split("//").next().unwrap_or_default();
            depth += code.matches('{').count() as isize - code.matches('}').count() as isize;
            self.lex.finish_token(end);
            if depth <= 0 || self.lex.is_at_end() {
                return;
            }
        }
    }

    /// MLIR's tests often have ops with no module around them.
    fn supply_models(&mut self, has_module: bool) {
        if !has_module {
            self.set_models(spv::AddressingModel::Logical, spv::MemoryModel::GLSL450, self.part_start);
        }
    }

    fn enclosing_module_start(&mut self) -> Outcome<()> {
        if self.lex.peek() == b'"' {
            return self.generic_module_start().map(drop);
        }
        self.lex.word("`module`")?;
        (self.lex.peek() == b'@').then(|| self.symbol_name()).transpose()?;
        let entries = self.keyword_attributes()?;
        self.module_attributes(entries)?;
        self.lex.expect(b'{')
    }

    fn generic_module_start(&mut self) -> Outcome<Generic<'t>> {
        let (_, op) = self.generic_start()?;
        self.lex.expect_text("({")?;
        // An empty module shows its block.
        if self.lex.peek() == b'^' {
            self.lex.name()?;
            self.lex.expect(b':')?;
        }
        Ok(op)
    }

    fn enclosing_module_end(&mut self) -> Outcome<()> {
        self.lex.eat(b'}');
        if self.lex.eat(b')') {
            let mut op = Generic::default();
            self.generic_end(&mut op)?;
            self.module_attributes(op.entries)?;
        }
        self.skip_location()
    }

    /// A module cannot be decorated, so only the attributes of dialects are kept.
    fn module_attributes(&mut self, mut entries: Vec<Entry<'t>>) -> Outcome<()> {
        entries.retain(|entry| entry.name.starts_with("spirv.") && entry.is_foreign());
        self.apply_attributes(Module::ITSELF, entries)
    }

    fn module_statement(&mut self) {
        self.recovery_point = self.lex.at;
        if let Err(error) = self.statement() {
            self.module_is_damaged = true;
            // The body of a function whose signature is wrong may have errors of its own.
            if self.recover(error) {
                self.values.is_incomplete = true;
                self.function_body();
            }
            self.close_value_scope();
        }
    }

    fn spirv_module(&mut self) -> Outcome<()> {
        let start = self.lex.at;
        let mut generic = None;
        let header = match self.lex.peek() {
            b'"' => self.generic_module_start().map(|op| generic = Some(op)),
            _ => self.module_header(start),
        };
        let span = self.lex.since(start);
        self.recorder.statement(span);
        if let Err(error) = header {
            self.module_is_damaged = true;
            self.recover(error);
        }
        while !self.lex.eat(b'}') {
            if self.lex.is_at_end() {
                return if self.errors.is_empty() { Err(error(span, "the `{` here is never closed")) } else { Ok(()) };
            }
            self.module_statement();
        }
        self.recovery_point = self.lex.last_end;
        if let Some(mut op) = generic {
            self.lex.expect(b')')?;
            self.generic_end(&mut op)?;
            let addressing = self.enumerant_in(Kind::AddressingModel, &op.property("addressing_model")?)?;
            self.set_models(addressing, self.enumerant_in(Kind::MemoryModel, &op.property("memory_model")?)?, start);
            take(&mut op.entries, "vce_triple").map(|triple| self.triple(&triple)).transpose()?;
            self.module_attributes(op.entries)?;
        }
        self.skip_location()
    }

    /// `spirv.module @name Logical GLSL450 requires #spirv.vce<…> attributes {…} {`
    fn module_header(&mut self, start: usize) -> Outcome<()> {
        self.lex.word("`spirv.module`")?;
        (self.lex.peek() == b'@').then(|| self.symbol_name()).transpose()?;
        if self.lex.peek_word() != "requires" {
            let (addressing, memory) = (self.enumerant(Kind::AddressingModel)?, self.enumerant(Kind::MemoryModel)?);
            self.set_models(addressing, memory, start);
        }
        if self.lex.eat_text("requires") {
            self.node().and_then(|triple| self.triple(&triple))?;
        }
        let entries = self.keyword_attributes()?;
        self.module_attributes(entries)?;
        self.lex.expect(b'{')
    }

    fn set_models(&mut self, addressing: u32, memory: u32, offset: usize) {
        let operands: Operands =
            [(Kind::AddressingModel, addressing), (Kind::MemoryModel, memory)].into_iter().collect();
        let id = self.module.add(Opcode::MemoryModel, Id::NONE, &operands);
        self.module.set_position(id, offset as u32);
        self.module.memory_model.insert(0, id);
    }

    fn triple(&mut self, node: &Node<'t>) -> Outcome<()> {
        let parts = if let Value::Dialect(parts) = &node.value { &parts[..] } else { &[] };
        let [
            version,
            capabilities @ Node { value: Value::List(_), .. },
            extensions @ Node { value: Value::List(_), .. },
        ] = parts
        else {
            return Err(self.not_a("a triple such as `#spirv.vce<v1.3, [Shader], []>`", node));
        };
        let mut versions = (0..).map(|minor| Version::new(1, minor)).take_while(|version| version.is_known());
        let known = versions.find(|known| self.lex.slice(version.span) == format!("v{known}"));
        self.module.version =
            known.ok_or_else(|| self.not_a(&format!("a version from v1.0 to v{}", Version::LATEST), version))?;
        self.recorder.map.triple =
            Some(Triple { version: version.span, capabilities: capabilities.span, extensions: extensions.span });
        for leaf in capabilities.leaves() {
            match self.enumerant_in(Kind::Capability, leaf) {
                Ok(capability) => {
                    self.declare(Opcode::Capability, Operands::new().push(Kind::Capability, capability), leaf)
                }
                Err(error) => self.report(error),
            }
        }
        for leaf in extensions.leaves() {
            match &leaf.value {
                Value::Word(name) => self.declare(Opcode::Extension, Operands::new().string(name.as_bytes()), leaf),
                Value::String(name) => self.declare(Opcode::Extension, Operands::new().string(name), leaf),
                _ => return Err(self.not_a("the name of an extension", leaf)),
            }
        }
        Ok(())
    }

    fn declare(&mut self, opcode: Opcode, operands: &Operands, node: &Node) {
        let id = self.module.add(opcode, Id::NONE, operands);
        self.module.set_position(id, node.span.start);
        self.module.section_for(opcode).push(id);
        self.mention(node.span, id);
    }
}
