//! Prints a module: aliases, entry points, symbols, functions, and last what is only debug information.

use foldhash::HashSet;

use super::Printer;
use super::constants::has_literal_form;
use super::drafts::Draft;
use super::names::{Role, has_annotations};
use crate::grammar::{Kind, Opcode, spv::Decoration};
use crate::ir::{Id, Module};
use crate::text::spelling::{entry_name_behind, is_identifier};

/// The function or graph of an entry point, and its name.
pub(super) fn entry_point_parts(module: &Module, id: Id) -> Option<(Id, &[u8])> {
    let at = match module.opcode(id) {
        Opcode::EntryPoint => 1,
        Opcode::GraphEntryPointARM => 0,
        _ => return None,
    };
    Some((module.ids(id)[at], module.string_at(id, at + 1).0))
}

impl Printer<'_> {
    pub(super) fn module(&mut self) {
        let module = self.module;
        self.next_body();
        self.indent = 1;
        let in_header = module.memory_model.iter().copied().find(|&id| module.opcode(id) == Opcode::MemoryModel);
        self.header(in_header);

        let is_listed = |&&id: &&Id| matches!(module.opcode(id), Opcode::Capability | Opcode::Extension);
        let unlisted = module.capabilities.iter().chain(&module.extensions).filter(|id| !is_listed(id));
        let models = module.memory_model.iter().filter(|&&id| Some(id) != in_header);
        let mut imported = HashSet::default();
        let imports = module.imports.iter().filter(|&&id| {
            let is_unusual = |set: &crate::grammar::ExtSet| module.string_at(id, 0).0 != set.import().as_bytes();
            has_annotations(module, id)
                || self.imports.get(&id).is_some_and(|set| is_unusual(set) && imported.insert(*set))
        });
        let preamble: Vec<Id> = unlisted.chain(models).chain(imports).copied().collect();
        let entry_points = [&module.entry_points[..], &module.execution_modes].concat();
        let is_statement = |p: &Self, id: Id| match p.roles[id] {
            Role::Local => module.opcode(id) != Opcode::TypeForwardPointer,
            role => role == Role::Symbol,
        };
        let statements =
            |p: &Self, ops: &[Id]| ops.iter().copied().filter(|&id| is_statement(p, id)).collect::<Vec<_>>();
        let declarations = statements(self, &[&module.declarations[..], &module.trailing].concat());
        let (debug, symbols): (Vec<Id>, Vec<Id>) =
            declarations.into_iter().partition(|&id| self.is_debug_information(id));
        let (strings, sources): (Vec<Id>, Vec<Id>) =
            statements(self, &module.debug).into_iter().partition(|&id| module.opcode(id) == Opcode::String);

        self.paragraph(&preamble);
        // MLIR's serializer must have seen a function before its entry point.
        let (early, late) = if self.upstream { (&[][..], &entry_points[..]) } else { (&entry_points[..], &[][..]) };
        self.paragraph(early);
        self.paragraph(&symbols);
        self.functions(&module.functions);
        self.next_body();
        for ops in [late, &debug, &sources, &strings] {
            self.paragraph(ops);
        }
        self.put("\n}\n");
        self.aliases_on_top();
    }

    fn aliases_on_top(&mut self) {
        let body = self.switch_to(Draft::default());
        self.file_aliases();
        self.type_aliases();
        if self.offset() > 0 {
            self.put("\n");
        }
        let aliases = self.switch_to(body);
        self.insert(0, aliases);
    }

    fn header(&mut self, memory_model: Option<Id>) {
        let module = self.module;
        self.put("spirv.module");
        if let Some((id, (addressing, memory))) = memory_model.zip(module.models()) {
            self.places.extend(self.keeps_places.then_some((id, 0)));
            self.put(" ").enumerant(id, Kind::AddressingModel, addressing).put(" ").enumerant(
                id,
                Kind::MemoryModel,
                memory,
            );
        }
        let of_opcode =
            |ops: &'_ [Id], opcode| ops.iter().copied().filter(|&id| module.opcode(id) == opcode).collect::<Vec<_>>();
        self.put(&format!(" requires #spirv.vce<v{}, [", module.version));
        self.list(of_opcode(&module.capabilities, Opcode::Capability), |p, id| {
            p.enumerant(id, Kind::Capability, module.words(id)[0]);
        });
        self.put("], [").list(of_opcode(&module.extensions, Opcode::Extension), |p, id| {
            let name = module.string_at(id, 0).0;
            p.check_extension_for_mlir(id, name);
            p.name(name, is_identifier(name));
        });
        self.put("]>").keyword_attributes(Module::ITSELF);
        self.put(" {");
    }

    /// Sets what follows apart, unless it is the first thing in the module.
    pub(super) fn blank_line(&mut self) -> &mut Self {
        self.put(if self.out.as_bytes().ends_with(b"{") { "" } else { "\n" })
    }

    fn paragraph(&mut self, ops: &[Id]) {
        if !ops.is_empty() {
            self.blank_line();
        }
        ops.iter().for_each(|&id| self.module_level_op(id));
    }

    fn module_level_op(&mut self, id: Id) {
        let module = self.module;
        let opcode = module.opcode(id);
        if self.is_full() {
            return;
        }
        // A constant that nothing uses matters only as a built-in.
        if self.upstream
            && has_literal_form(opcode)
            && !self.is_used[id]
            && module.decoration(id, Decoration::BuiltIn).is_none()
        {
            return;
        }
        // MLIR has these in the functions that use them.
        if self.upstream
            && matches!(opcode, Opcode::SpecConstantOp | Opcode::GraphConstantARM)
            && !module.is_annotated(id)
        {
            return;
        }
        self.statement(id);
        match opcode {
            Opcode::EntryPoint | Opcode::GraphEntryPointARM
                if self.roles[module.uses(id).next().unwrap_or_default()] == Role::Symbol =>
            {
                self.entry_point(id);
            }
            Opcode::Variable if module.pointer(module.type_of(id)).is_some_and(|it| it.0 == module.words(id)[0]) => {
                self.global_variable(id);
            }
            Opcode::SpecConstant | Opcode::SpecConstantTrue | Opcode::SpecConstantFalse => self.spec_constant(id),
            Opcode::SpecConstantComposite => self.spec_composite(id, "spirv.SpecConstantComposite "),
            Opcode::SpecConstantCompositeReplicateEXT => {
                self.spec_composite(id, "spirv.EXT.SpecConstantCompositeReplicate ")
            }
            Opcode::ExtInstImport if !has_annotations(module, id) => self.op(id),
            _ if has_literal_form(opcode) => {
                let why =
                    if has_annotations(module, id) { "a decoration" } else { "so many parts, or parts nested so deep" };
                self.beyond_mlir(id, why);
                self.reference(id);
                self.put(" = ").constant_op(id);
                self.attributes(id);
            }
            _ => {
                self.result(id);
                self.op(id);
            }
        }
        if opcode.is_variable() {
            self.location(id);
        }
    }

    fn entry_point(&mut self, id: Id) {
        let module = self.module;
        let (function, name) = entry_point_parts(module, id).expect("an entry point");
        let name_at = if module.opcode(id) == Opcode::EntryPoint {
            self.put("spirv.EntryPoint ").operands(id, ..1, ["\"", "\""]).put(" ");
            2
        } else {
            self.put("spirv.ARM.GraphEntryPoint ");
            1
        };
        self.reference(function);
        let symbol = self.arena[self.spellings[function].range()].trim_start_matches('@').trim_matches('"');
        let is_named_so =
            if self.upstream { symbol.as_bytes() == name } else { entry_name_behind(symbol.as_bytes()) == name };
        if !is_named_so || symbol.contains('\\') {
            self.beyond_mlir(id, "entry points that share a name or a function");
            self.put(" as ").quoted(name);
        }
        let interface = &module.ids(id)[module.string_at(id, name_at).1..];
        interface.iter().for_each(|&variable| self.put(", ").reference(variable));
    }

    fn global_variable(&mut self, id: Id) {
        let module = self.module;
        self.put("spirv.GlobalVariable ").reference(id);
        if let Some(&initializer) = module.ids(id).get(1) {
            if self.roles[initializer] != Role::Symbol || module.opcode(initializer) == Opcode::SpecConstantOp {
                self.beyond_mlir(id, "an initializer that is not a specialization constant or a variable");
            }
            self.put(" initializer(").reference(initializer);
            self.put(")");
        }
        let binding =
            self.plain_decoration(id, Decoration::DescriptorSet).zip(self.plain_decoration(id, Decoration::Binding));
        if let Some(((_, set), (_, binding))) = binding {
            self.put(" bind(").number(set).put(", ").number(binding).put(")");
        }
        let built_in = self.plain_decoration(id, Decoration::BuiltIn);
        if let Some((annotation, built_in)) = built_in {
            self.put(" built_in(\"").enumerant(annotation, Kind::BuiltIn, built_in).put("\")");
        }
        let shown = [binding.map(|it| it.0.0), binding.map(|it| it.1.0), built_in.map(|it| it.0)];
        self.attributes_except(id, &shown).put(" : ").ty(module.type_of(id));
    }

    fn spec_constant(&mut self, id: Id) {
        self.put("spirv.SpecConstant ").reference(id);
        let spec_id = self.plain_decoration(id, Decoration::SpecId);
        if let Some((_, spec_id)) = spec_id {
            self.put(" spec_id(").number(spec_id).put(")");
        }
        self.put(" = ").constant_value(id);
        self.constant_type(id);
        self.attributes_except(id, &[spec_id.map(|it| it.0)]);
    }

    fn spec_composite(&mut self, id: Id, mnemonic: &str) {
        let module = self.module;
        if module.uses(id).any(|part| {
            !matches!(module.opcode(part), Opcode::SpecConstant | Opcode::SpecConstantTrue | Opcode::SpecConstantFalse)
        }) {
            self.beyond_mlir(id, "a part that is not a scalar specialization constant");
        }
        self.put(mnemonic).reference(id);
        self.put(" (").values(module.ids(id)).put(") : ").ty(module.type_of(id)).attributes(id);
    }
}
