//! What stands around the ops: aliases, modules with their targets, functions, and the calls between those.

use foldhash::HashMap;
use spvlab_ir::diagnostic::{Place, Requirement, Span};
use spvlab_ir::grammar::spv::{AddressingModel, Capability, Decoration, LinkageType, MemoryModel, StorageClass};
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Id, Operands};
use spvlab_ir::text::tokens::{Cursor, Outcome, error};

use super::Converter;
use super::cf::Body;
use super::types::Type;
use super::values::{Name, Value};
use crate::abi::{ENTRY_POINT_ABI, INTERFACE_VAR_ABI, read_size};
use crate::layout::holds_blocks;
use crate::target::TARGET_ENV;
use crate::{EntryPointAbi, InterfaceVarAbi, Target};

type Signature = (Vec<Type>, Vec<Type>);

struct Symbol {
    id: Id,
    /// Where it is defined, and its signature unless that has had an error.
    definition: Option<(Span, Option<Signature>)>,
}

#[derive(Default)]
pub struct Symbols<'t> {
    /// Those of the `gpu.module` being read.
    table: HashMap<&'t str, Symbol>,
    calls: Vec<(Name<'t>, Signature)>,
    public: Vec<Id>,
    has_kernel: bool,
}

#[derive(Default)]
struct Attributes {
    abi: Option<EntryPointAbi>,
    known_size: Option<[u32; 3]>,
    is_kernel: bool,
    binding: Option<InterfaceVarAbi>,
}

/// Whether any op of a text is a `gpu.module`.
fn has_gpu_module(text: &str) -> bool {
    let is_op = |at: usize| {
        let line = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        !text[line..at].contains("//") && Cursor::new(text, at + "gpu.module".len()).peek() == b'@'
    };
    text.match_indices("gpu.module").take(spvlab_ir::limits::MODULES).any(|(at, _)| is_op(at))
}

impl<'t> Converter<'t> {
    pub(super) fn file(&mut self) {
        // Beside a `gpu.module`, functions are the host's.
        let is_host = has_gpu_module(self.lex.text);
        while !self.lex.is_at_end() {
            self.attempt(|c| c.top_level(is_host));
        }
        self.check_calls();
        let module = &mut self.b.module;
        if self.errors.is_empty() && module.functions.is_empty() {
            return self.report(error(Span::default(), "there is no function here to lower"));
        }
        module.functions.sort_by_key(|function| !function.blocks.is_empty());
        let imported = module.functions.iter().filter(|function| function.blocks.is_empty());
        let mut linked: Vec<(Id, u32)> = imported.map(|function| (function.id, LinkageType::Import)).collect();
        linked.extend(
            self.symbols.public.iter().filter(|_| !self.symbols.has_kernel).map(|&id| (id, LinkageType::Export)),
        );
        for (id, linkage) in linked {
            let mut operands = Operands::of_ids([id]);
            operands.push(Kind::Decoration, Decoration::LinkageAttributes).string(module.name(id).unwrap_or_default());
            let decoration = module.annotate(Opcode::Decorate, operands.push(Kind::LinkageType, linkage));
            module.set_position(decoration, module.position(id));
        }
    }

    fn top_level(&mut self, is_host: bool) -> Outcome<()> {
        let start = self.lex.at;
        match self.lex.peek_word() {
            _ if matches!(self.lex.peek(), b'!' | b'#') => {
                let name = self.lex.name()?;
                if name.contains('.') {
                    return Err(error(
                        self.lex.since(start),
                        "an alias cannot have a `.`, which marks a dialect's name",
                    ));
                }
                self.lex.expect(b'=')?;
                self.aliases.insert(name, self.lex.at);
                self.lex.skip_value().map(drop)
            }
            "module" | "builtin.module" => self.module(is_host),
            "gpu.module" => self.module(false).map(|()| self.check_calls()),
            "" => Err(self.lex.unexpected("a module or a function")),
            _ if is_host => self.skip_host_op(),
            "func.func" | "gpu.func" => self.function(),
            word => Err(error(
                Span::new(start, start + word.len()),
                format!("`{word}` cannot be lowered: only modules and functions can stand here"),
            )),
        }
    }

    fn skip_host_op(&mut self) -> Outcome<()> {
        loop {
            match self.lex.peek() {
                b'(' | b'{' | b'<' | b'[' | b'"' => self.lex.skip_brackets()?,
                _ => self
                    .lex
                    .finish_token(self.lex.text.ceil_char_boundary(self.lex.at + self.lex.peek_word().len().max(1))),
            }
            let is_next_op = self.lex.peek_word().contains('.') || self.lex.peek_word() == "module";
            if self.lex.is_at_end() || self.lex.peek() == b'}' || is_next_op && !self.lex.is_on_same_line() {
                return Ok(());
            }
        }
    }

    fn module(&mut self, is_host: bool) -> Outcome<()> {
        let (start, outer_target) = (self.lex.at, self.named_target.clone());
        self.lex.word("a module")?;
        self.begin_statement(start);
        self.first_seen(self.b.module.memory_model[0]);
        (self.lex.peek() == b'@').then(|| self.lex.name()).transpose()?;
        (self.lex.peek() == b'<').then(|| self.lex.skip_brackets()).transpose()?;
        let header = |c: &mut Self| {
            if c.lex.peek() == b'[' {
                c.enclosed(*b"[]", |c| c.attribute_value(TARGET_ENV, &mut Attributes::default()))?;
            }
            c.lex.eat_text("attributes").then(|| c.attributes()).transpose()
        };
        header(self)?;
        self.lex.expect(b'{')?;
        self.items(|c| c.top_level(is_host))?;
        self.named_target = outer_target;
        self.skip_location()
    }

    /// A dictionary, of which only the entries that bear on lowering are read.
    fn attributes(&mut self) -> Outcome<Attributes> {
        let mut attributes = Attributes::default();
        self.enclosed(*b"{}", |c| {
            let start = c.lex.at;
            if c.lex.peek() == b'"' { c.lex.string().map(drop) } else { c.lex.word("an attribute").map(drop) }?;
            let name = c.lex.slice(c.lex.since(start)).trim_matches('"');
            attributes.is_kernel |= name == "gpu.kernel";
            if c.lex.eat(b'=') { c.attribute_value(name, &mut attributes) } else { Ok(()) }
        })?;
        Ok(attributes)
    }

    /// A value that is wrong costs just itself.
    fn attribute_value(&mut self, name: &str, attributes: &mut Attributes) -> Outcome<()> {
        let mut after = self.lex;
        after.skip_value()?;
        let outcome = match name {
            TARGET_ENV => {
                self.through_alias(|c| Target::read(&mut c.lex)).map(|target| self.named_target = Some(target))
            }
            ENTRY_POINT_ABI => {
                let abi = self.through_alias(|c| EntryPointAbi::read(&mut c.lex));
                attributes.abi = Some(
                    *abi.as_ref().unwrap_or(&EntryPointAbi { workgroup_size: Some([1; 3]), ..Default::default() }),
                );
                abi.map(drop)
            }
            INTERFACE_VAR_ABI => {
                self.through_alias(|c| InterfaceVarAbi::read(&mut c.lex)).map(|abi| attributes.binding = Some(abi))
            }
            "known_block_size" | "gpu.known_block_size" => {
                let size = self.lex.expect_text("array<i32:").and_then(|()| read_size(&mut self.lex, b'>'));
                size.map(|size| attributes.known_size = Some(size))
            }
            _ => Ok(()),
        };
        outcome.unwrap_or_else(|error| self.report(error));
        self.lex = after;
        Ok(())
    }

    /// The first function fixes the target, and with it the module's models.
    fn adopt_target(&mut self, span: Span) {
        let target = self.named_target.clone().unwrap_or_default();
        if self.target.as_ref().is_some_and(|adopted| *adopted != target) {
            return self.report(error(
                span,
                "this function has another `spirv.target_env` than those before it: lower it on its own",
            ));
        }
        self.is_kernel = target.is_kernel();
        let has_addresses = self.is_kernel && target.allows(Requirement::Capability(Capability::Addresses));
        let models = self.b.module.memory_model[0];
        self.b.module.set_word(
            models,
            0,
            if has_addresses { AddressingModel::Physical32 } else { AddressingModel::Logical },
        );
        self.b.module.set_word(models, 1, if self.is_kernel { MemoryModel::OpenCL } else { MemoryModel::GLSL450 });
        self.target = Some(target);
    }

    fn symbol(&mut self, name: Name<'t>) -> &mut Symbol {
        self.symbols.table.entry(name.text).or_insert_with(|| Symbol { id: self.b.module.reserve(), definition: None })
    }

    fn function(&mut self) -> Outcome<()> {
        let start = self.lex.at;
        self.lex.word("a function")?;
        self.begin_statement(start);
        self.first_seen(self.b.module.memory_model[0]);
        let is_private = self.lex.eat_text("private") || self.lex.eat_text("nested");
        self.lex.eat_text("public");
        let name = self.name(b'@')?;
        self.adopt_target(name.span);
        if let Some((earlier, _)) = self.symbol(name).definition.replace((name.span, None)) {
            self.report(Box::new(
                error(name.span, format!("`{}` is already defined", name.text))
                    .related_to(Place::Text(earlier), "it is defined here"),
            ));
        }
        let id = self.symbol(name).id;
        self.b.module.set_name(id, name.text[1..].trim_matches('"').as_bytes());
        self.b.module.set_position(id, start as u32);
        (self.b.function, self.b.variables, self.body, self.scope, self.ending) = Default::default();

        let parameters = self.enclosed(*b"()", Self::parameter)?;
        let results = if self.lex.eat_text("->") { self.types()? } else { Vec::new() };
        let result = match &results[..] {
            [] => self.b.module.void_type(),
            [ty @ Type::Number(_)] => self.lower_type(ty),
            _ => return Err(error(name.span, "a function can return one scalar or vector at most")),
        };
        self.symbol(name).definition =
            Some((name.span, Some((parameters.iter().map(|(it, _)| it.ty.clone()).collect(), results.clone()))));
        self.attributions("workgroup", StorageClass::Workgroup)?;
        self.attributions("private", StorageClass::Function)?;
        let is_kernel = self.lex.eat_text("kernel");
        let attributes = if self.lex.eat_text("attributes") { self.attributes()? } else { Attributes::default() };
        self.body = Body::default();
        self.body.results = results;
        if is_kernel || attributes.is_kernel || attributes.abi.is_some() {
            self.mark_kernel(id, name, &attributes, &parameters);
        }
        if self.lex.peek() == b'{' {
            self.function_body(name)?.then(|| self.restructured.insert(id));
            self.symbols.public.extend((!is_private).then_some(id));
        }
        self.b.define_function(id, result);
        self.skip_location()
    }

    /// `%name: type {attributes}`. A declaration's parameters have no names.
    fn parameter(&mut self) -> Outcome<(Value, Option<InterfaceVarAbi>)> {
        let name = (self.lex.peek() == b'%')
            .then(|| self.name(b'%').and_then(|name| self.lex.expect(b':').map(|()| name)))
            .transpose()?;
        let ty = self.ty()?;
        let lowered = self.lower_type(&ty);
        let value = Value { id: self.b.parameter(lowered), ty };
        name.inspect(|&name| self.define(name, vec![value.clone()]));
        let binding = if self.lex.peek() == b'{' { self.attributes()?.binding } else { None };
        self.skip_location().map(|()| (value, binding))
    }

    /// `workgroup(%tile: memref<…>)` and the like.
    fn attributions(&mut self, keyword: &str, storage: u32) -> Outcome<()> {
        let attribution = |c: &mut Self| {
            let (name, memref) = (c.name(b'%')?, c.lex.expect(b':').and_then(|()| c.static_memref_type())?);
            let memory = c.memory(memref, storage);
            c.define(name, vec![memory]);
            c.skip_hints()
        };
        self.lex.eat_text(keyword).then(|| self.enclosed(*b"()", attribution)).transpose().map(drop)
    }

    /// Gives a kernel its ABI. In a shader, parameter N is bound at 0.N unless it says otherwise.
    fn mark_kernel(
        &mut self,
        id: Id,
        name: Name,
        attributes: &Attributes,
        parameters: &[(Value, Option<InterfaceVarAbi>)],
    ) {
        let mut abi = attributes.abi.unwrap_or_default();
        abi.workgroup_size = abi.workgroup_size.or(attributes.known_size);
        if abi.workgroup_size.is_none() && !self.is_kernel {
            let example = "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>";
            self.report(error(
                name.span,
                format!("a kernel needs the size of its workgroups: add `attributes {{{example}}}`"),
            ));
            abi.workgroup_size = Some([1; 3]);
        }
        abi.attach(&mut self.b.module, id);
        (self.body.workgroup_size, self.symbols.has_kernel) = (abi.workgroup_size, true);
        for ((value, binding), index) in parameters.iter().zip(0..).filter(|_| !self.is_kernel) {
            let storage = matches!(value.ty, Type::Number(_)).then_some(StorageClass::StorageBuffer);
            binding.unwrap_or(InterfaceVarAbi { set: 0, binding: index, storage }).attach(&mut self.b.module, value.id);
        }
        let is_bindable = |(value, _): &(Value, _)| match &value.ty {
            Type::MemRef(memref) => holds_blocks(memref.storage),
            Type::Number(_) => true,
        };
        if !self.is_kernel && !parameters.iter().all(is_bindable) {
            self.report(error(
                name.span,
                "the memrefs that a shader takes must be in StorageBuffer, Uniform or PushConstant storage",
            ));
        }
    }

    pub(super) fn call(&mut self) -> Outcome<Vec<Value>> {
        let (name, operands) = (self.name(b'@')?, self.enclosed(*b"()", Self::operand)?);
        self.skip_hints()?;
        let (taken, given) = self.lex.expect(b':').and_then(|()| self.signature())?;
        let mut ids = vec![self.symbol(name).id];
        for (value, operand) in self.all_typed(&operands, &taken, name.span).into_iter().zip(&operands) {
            if value.id != Id::NONE && self.b.module.type_of(value.id) != self.lower_type(&value.ty) {
                self.report(error(
                    operand.span,
                    "to be passed on, this memref must be no view of another, and must name its memory space, such as \
                     `#gpu.address_space<private>`",
                ));
            }
            ids.push(value.id);
        }
        let result = given.first().map(|ty| self.lower_type(ty)).unwrap_or_else(|| self.b.module.void_type());
        let id = self.b.op(Opcode::FunctionCall, result, &ids);
        self.symbols.calls.push((name, (taken, given.clone())));
        Ok(given.into_iter().map(|ty| Value { id, ty }).collect())
    }

    /// Closes a module's symbols.
    fn check_calls(&mut self) {
        let table = std::mem::take(&mut self.symbols.table);
        let defined = || table.iter().filter(|(_, symbol)| symbol.definition.is_some()).map(|(name, _)| name);
        for (name, signature) in std::mem::take(&mut self.symbols.calls) {
            let problem = match table.get(name.text).and_then(|symbol| symbol.definition.as_ref()) {
                _ if self.errors.len() >= spvlab_ir::limits::DIAGNOSTICS => return,
                None => error(name.span, format!("there is no function `{}` in this module", name.text))
                    .suggest(name.text, defined()),
                Some((span, Some(defined))) if *defined != signature => {
                    error(name.span, format!("`{}` has other types than this call gives it", name.text))
                        .related_to(Place::Text(*span), "it is defined here")
                }
                Some(_) => continue,
            };
            self.report(Box::new(problem));
        }
    }
}
