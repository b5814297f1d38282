//! Prints only what MLIR 22 reads, or refuses with the instruction that it cannot express.
//!
//! The printer itself reports where it leaves MLIR's syntax. Here are the limits that are not a matter of syntax: the
//! enumerants, types and decorations that MLIR has, and the shapes that its verifier demands.

use foldhash::{HashMap, HashSet};

use super::Printer;
use super::layout::Layout;
use crate::finding::Finding;
use crate::grammar::spv::{Decoration, ImageOperands};
use crate::grammar::{Enumerant, Kind, Opcode};
use crate::ir::{FloatFormat, Id, Module, Scalar, Type};
use crate::limits;
use crate::text::forms::{Form, Piece};
use crate::text::{Mnemonic, mlir22};

/// The decorations that MLIR's serializer takes as attributes. It refuses the others, or has no form for them.
const ATTRIBUTES: [u32; 28] = [
    Decoration::Aliased,
    Decoration::AliasedPointer,
    Decoration::Binding,
    Decoration::Block,
    Decoration::BuiltIn,
    Decoration::CacheControlLoadINTEL,
    Decoration::CacheControlStoreINTEL,
    Decoration::Coherent,
    Decoration::Constant,
    Decoration::DescriptorSet,
    Decoration::FPFastMathMode,
    Decoration::FPRoundingMode,
    Decoration::Flat,
    Decoration::Index,
    Decoration::Invariant,
    Decoration::LinkageAttributes,
    Decoration::Location,
    Decoration::NoContraction,
    Decoration::NoPerspective,
    Decoration::NoSignedWrap,
    Decoration::NoUnsignedWrap,
    Decoration::NonReadable,
    Decoration::NonWritable,
    Decoration::Patch,
    Decoration::RelaxedPrecision,
    Decoration::Restrict,
    Decoration::RestrictPointer,
    Decoration::SpecId,
];

const LISTED: [u32; 2] = [Decoration::CacheControlLoadINTEL, Decoration::CacheControlStoreINTEL];

const PARAMETER_ATTRIBUTES: [u32; 5] = [
    Decoration::Aliased,
    Decoration::AliasedPointer,
    Decoration::RelaxedPrecision,
    Decoration::Restrict,
    Decoration::RestrictPointer,
];

pub fn print_upstream(module: &Module) -> Result<String, Finding> {
    let module = without_debug_information(module);
    let mut printer = Printer::new(&module, true);
    printer.aliases.recursive = recursive_types(&module);
    printer.run().map(crate::text::Pieces::join)
}

pub(super) fn refusal(module: &Module, id: Id, what: &str) -> Finding {
    let instruction = match module.extended_instruction(id) {
        Some((set, instruction)) => format!("{} {}", set.import(), instruction.name()),
        None => format!("{:?}", module.opcode(id)),
    };
    let with = if what.is_empty() { "" } else { " with " };
    Finding::new(id, format!("MLIR 22 cannot express {instruction}{with}{what}"))
}

/// Leaves lines, and the names that MLIR has a place for.
fn without_debug_information(original: &Module) -> Module {
    let mut module = original.clone();
    let is_kept = |&id: &Id| !original.extended_instruction(id).is_some_and(|(set, _)| set.is_debug_info());
    module.debug.retain(|&id| original.opcode(id) == Opcode::String);
    module.functions.iter_mut().for_each(|function| function.preamble.clear());
    let blocks = module.functions.iter_mut().flat_map(|function| &mut function.blocks);
    blocks.for_each(|block| block.ops.retain(|op| is_kept(op)));
    [&mut module.declarations, &mut module.trailing].into_iter().for_each(|ops| ops.retain(is_kept));
    for id in original.all_ops().filter(|&id| original.is_annotated(id)) {
        let opcode = original.opcode(id);
        let is_nameable = opcode == Opcode::TypeStruct || !opcode.is_internable() && opcode != Opcode::Label;
        let name = super::names::spelled_name(original, id).filter(|_| is_nameable);
        let name = name.filter(|(_, name)| opcode != Opcode::TypeStruct || crate::text::spelling::is_identifier(name));
        let is_name = |annotation| matches!(original.opcode(annotation), Opcode::Name | Opcode::MemberName);
        module.retain_annotations(id, |_, annotation| !is_name(annotation) || Some(annotation) == name.map(|it| it.0));
    }
    // MLIR tells structs apart by their names, so one that shares its name goes without.
    let (mut struct_names, recursive) = (HashSet::default(), recursive_types(original));
    for &id in original.declarations.iter().filter(|&&id| original.opcode(id) == Opcode::TypeStruct) {
        if !struct_names.insert(original.name(id)) {
            module.retain_annotations(id, |module, annotation| module.opcode(annotation) != Opcode::Name);
        }
        if module.name(id).is_none() && recursive.contains(&id) {
            module.set_name(id, format!("recursive.{}", id.0).as_bytes());
        }
        // An empty struct has no place for decorations, and MLIR makes an interface's struct a block by itself.
        if original.words(id).is_empty() {
            module.retain_annotations(id, |module, annotation| module.words(annotation)[1..] != [Decoration::Block]);
        }
    }
    module
}

/// The types that may lead into a cycle. An alias cannot be used before it is defined, so these are spelled out.
fn recursive_types(module: &Module) -> HashSet<Id> {
    let mut recursive = HashSet::default();
    for &id in &module.declarations {
        if module.opcode(id) == Opcode::TypeForwardPointer {
            recursive.insert(module.ids(id)[0]);
        } else if module.opcode(id).is_type() && module.uses(id).any(|part| recursive.contains(&part)) {
            recursive.insert(id);
        }
    }
    recursive
}

/// MLIR's values end with their region, so one that is used later must be yielded by each region that it leaves.
pub(super) fn add_escaping_values(module: &Module, layout: &Layout, results: &mut [Vec<Id>]) {
    let blocks = || layout.regions.blocks().map(|block| (block, &layout.function.blocks[block].ops));
    let mut homes: HashMap<Id, Option<usize>> = HashMap::default();
    for (block, ops) in blocks() {
        homes.extend(ops.iter().map(|&op| (op, layout.regions.region_of[block].get())));
    }
    let mut escape = |value: Id, user: Option<usize>| {
        let Some(home) = homes.get_mut(&value) else { return };
        while let Some(region) = home.filter(|_| !layout.encloses(*home, user)) {
            results[region].push(value);
            *home = layout.regions.regions[region].parent.get();
        }
    };
    for (block, ops) in blocks() {
        let ops = ops[layout.arguments.of(block).len()..].iter().flat_map(|&op| module.uses(op));
        let passed = layout.cfg.successors.of(block).flat_map(|to| layout.passed(block, to));
        ops.chain(passed.copied()).for_each(|value| escape(value, layout.regions.region_of[block].get()));
    }
}

/// MLIR lists all of an op's cache controls under the first.
pub(super) fn is_listed_already(module: &Module, target: Id, annotation: Id) -> bool {
    let decoration_of = |id: Id| module.opcode(id).is_decoration().then(|| module.words(id)[1]);
    decoration_of(annotation).is_some_and(|it| LISTED.contains(&it))
        && module.annotations(target).find(|&id| decoration_of(id) == decoration_of(annotation)) != Some(annotation)
}

impl Printer<'_> {
    pub(super) fn mlir_enumerant(&mut self, id: Id, kind: Kind, enumerant: &Enumerant) {
        match mlir22::enumerants(kind).iter().find(|known| known.1 == enumerant.value) {
            Some(known) => _ = self.put(known.0),
            None => self.beyond_mlir(id, &format!("the {} {}", kind.name(), enumerant.name())),
        }
    }

    pub(super) fn check_extension_for_mlir(&mut self, id: Id, name: &[u8]) {
        if self.upstream && !mlir22::EXTENSIONS.iter().any(|known| known.as_bytes() == name) {
            self.beyond_mlir(id, &String::from_utf8_lossy(name));
        }
    }

    pub(super) fn check_type_for_mlir(&mut self, id: Id) {
        let module = self.module;
        let is_float = |ty| matches!(module.scalar(module.lanes(ty).0), Some(Scalar::Float(_)));
        let problem = match (module.ty(id), module.scalar(id)) {
            _ if !self.upstream => return,
            (Type::Int { width, .. }, _) if !matches!(width, 8 | 16 | 32 | 64) => "this width",
            (_, Some(Scalar::Float(FloatFormat::E4M3 | FloatFormat::E5M2))) => "this encoding",
            (Type::Vector { element, count }, _)
                if module.scalar(element).is_none() || !matches!(count, 2..=4 | 8 | 16) =>
            {
                "this shape"
            }
            (Type::Matrix { column, count }, _) if !is_float(column) || count.max(module.lanes(column).1) > 4 => {
                "this shape"
            }
            (Type::Array { .. } | Type::RuntimeArray { .. }, _)
                if module.decoration_value(id, Decoration::ArrayStride) == Some(0) =>
            {
                "a stride of 0"
            }
            (Type::Struct { members }, _) => {
                let offsets = module.member_decorations(id).filter(|it| it.1 == Decoration::Offset).count();
                match offsets {
                    _ if members.is_empty() && module.decorations(id).next().is_some() => "decorations but no members",
                    0 => return,
                    _ if offsets == members.len() => return,
                    _ => "offsets on only some members",
                }
            }
            (Type::SampledImage { image }, _) if matches!(module.ty(image), Type::Image(it) if it.dim > 4) => {
                "a buffer or subpass image"
            }
            _ => return,
        };
        self.beyond_mlir(id, problem);
    }

    pub(super) fn check_attribute_for_mlir(&mut self, target: Id, annotation: Id) {
        if !self.upstream {
            return;
        }
        let module = self.module;
        let (decoration, on) = (module.words(annotation)[1], module.opcode(target));
        let repeats = || module.decorations(target).filter(|it| it.0 == decoration).nth(1).is_some();
        let fits = module.opcode(annotation).is_decoration()
            && ATTRIBUTES.contains(&decoration)
            && (!repeats() || LISTED.contains(&decoration))
            && match on {
                Opcode::FunctionParameter => {
                    PARAMETER_ATTRIBUTES.contains(&decoration) && module.decorations(target).count() == 1
                }
                Opcode::Phi | Opcode::Label | Opcode::GraphInputARM => false,
                _ => !on.is_type() && !on.is_constant(),
            };
        if !fits {
            self.beyond_mlir(annotation, &format!("{} on {on:?}", Kind::Decoration.name_of(decoration)));
        }
    }

    /// Prints a decoration that MLIR has a form of its own for, and returns whether this is one.
    pub(super) fn mlir_attribute(&mut self, target: Id, annotation: Id) -> bool {
        let module = self.module;
        match module.words(annotation)[1..] {
            [decoration] if module.opcode(target) == Opcode::FunctionParameter => {
                self.put("spirv.decoration = #spirv.decoration<")
                    .enumerant(annotation, Kind::Decoration, decoration)
                    .put(">");
            }
            [decoration, _, _] if LISTED.contains(&decoration) => {
                let access = if decoration == Decoration::CacheControlLoadINTEL { "load" } else { "store" };
                let name = format!("cache_control_{access}_intel");
                self.put(&name).put(" = [").list(
                    module.decorations(target).filter(|it| it.0 == decoration),
                    |p, (_, words)| {
                        p.put(&format!("#spirv.{name}<cache_level = {}, {access}_cache_control = ", words[0]));
                        p.enumerant(annotation, module.kinds(annotation)[3], words[1]).put(">");
                    },
                );
                self.put("]");
            }
            _ => return false,
        }
        true
    }

    /// MLIR takes the type of an operand that a form does not spell from those that it does.
    pub(super) fn check_op_for_mlir(&mut self, id: Id, mnemonic: &Mnemonic, form: &Form) {
        let module = self.module;
        let values = &module.ids(id)[mnemonic.first_operand()..];
        let type_at = |at: usize| values.get(at).map_or(Id::NONE, |&value| module.type_of(value));
        let spelled = |piece: &Piece| match *piece {
            Piece::TypeOf(at) => Some(type_at(at)),
            Piece::StorageOf(at) => Some(type_at(at)),
            _ => None,
        };
        let known: Vec<Id> = form.pieces.iter().filter_map(spelled).chain([module.type_of(id)]).collect();
        let is_known = |ty: Id| known.contains(&ty) || module.ty(ty) == Type::Bool;
        let takes_one_type = matches!(
            mnemonic.opcode,
            Opcode::IAddCarry | Opcode::ISubBorrow | Opcode::SMulExtended | Opcode::UMulExtended
        );
        let is_untyped =
            |piece: &Piece| matches!(*piece, Piece::Value(at) if at < values.len() && !is_known(type_at(at)));
        if !takes_one_type
            && !matches!(mnemonic.opcode, Opcode::Variable | Opcode::VectorInsertDynamic)
            && form.pieces.iter().any(is_untyped)
        {
            self.beyond_mlir(id, "operands of mixed types");
        } else if let Some(problem) = op_beyond_mlir(module, id) {
            self.beyond_mlir(id, problem);
        }
    }

    pub(super) fn check_regions_for_mlir(&mut self, layout: &Layout) {
        let module = self.module;
        for (index, region) in layout.regions.regions.iter().enumerate() {
            let continues = layout.last_block[index].get().filter(|&block| block != region.header);
            let problem = match () {
                _ if module.words(region.op).len() > 2 + usize::from(region.is_loop) => {
                    "a control that has a parameter"
                }
                _ if !region.is_loop => continue,
                _ if region.preheader.is_none() => "a header that is entered other than by one plain branch",
                _ if continues.is_none() => "a header that is its own continue target",
                _ => continue,
            };
            self.beyond_mlir(region.op, problem);
        }
    }

    /// Spells a recursive type within a struct, naming each enclosing struct where the cycle returns to it.
    pub(super) fn unfold(&mut self, id: Id) {
        let module = self.module;
        if self.aliases.unfolding.contains(&id) && module.opcode(id) == Opcode::TypeStruct {
            self.put("!spirv.struct<").name(module.name(id).unwrap_or_default(), true);
            self.put(">");
        } else if self.aliases.unfolding.len() >= limits::TEXT_NESTING as usize
            || self.offset() + self.arena.len() > limits::INPUT_BYTES
        {
            self.beyond_mlir(id, "a cycle of types that is too large to spell out");
        } else if self.refusal.is_none() {
            self.aliases.unfolding.push(id);
            match module.opcode(id) {
                Opcode::TypeStruct => self.structure(id),
                _ => {
                    let shown = self.type_syntax(id);
                    self.dictionary(id, |annotation| Some(annotation) == shown);
                }
            }
            self.aliases.unfolding.pop();
        }
    }

    /// A tensor's elements, in a list for each axis.
    pub(super) fn tensor_elements(&mut self, id: Id) {
        let module = self.module;
        self.put("dense<[").list(module.ids(id), |p, &part| {
            if !matches!(
                module.opcode(part),
                Opcode::Constant | Opcode::ConstantTrue | Opcode::ConstantFalse | Opcode::ConstantComposite
            ) {
                p.beyond_mlir(id, "a part that is not a plain constant");
            }
            let value = p.spellings[part];
            let slices = p.arena[value.range()].strip_prefix("dense<").and_then(|rest| rest.strip_suffix('>'));
            p.out.push_str(slices.unwrap_or(&p.arena[value.range()]));
        });
        self.put("]>");
    }

    /// MLIR writes the null tensor as a splat of zero.
    pub(super) fn null_in_mlir(&mut self, null: Id) {
        let (module, ty) = (self.module, self.module.type_of(null));
        match (module.opcode(ty) == Opcode::TypeTensorARM).then(|| module.scalar(module.ids(ty)[0])).flatten() {
            Some(Scalar::Bool) => _ = self.put("dense<false>"),
            Some(Scalar::Int { .. }) => _ = self.put("dense<0>"),
            Some(Scalar::Float(_)) => _ = self.put("dense<0.0>"),
            None => self.put("null").beyond_mlir(null, ""),
        }
    }

    /// MLIR has a specialization constant's operation in each function that uses it, after its operands.
    pub(super) fn introduce_wrapped_operands(&mut self, id: Id) {
        if self.body.wrapping_depth == limits::TEXT_NESTING {
            return self.beyond_mlir(id, "so long a chain of operations");
        }
        self.body.wrapping_depth += 1;
        self.keep(|p| p.module.uses(id).for_each(|operand| p.operand(operand)));
        self.body.wrapping_depth -= 1;
    }

    pub(super) fn wrapped_operation(&mut self, id: Id) {
        let module = self.module;
        if self.refusal.is_some() {
            return;
        }
        let (opcode, values): (_, Vec<Id>) = (Opcode(module.words(id)[0] as u16), module.uses(id).collect());
        let mnemonic = crate::text::mnemonics::core_mnemonic(opcode).filter(|mnemonic| mnemonic.form.is_some());
        let is_uniform = || values.windows(2).all(|pair| module.type_of(pair[0]) == module.type_of(pair[1]));
        let is_arithmetic =
            matches!(opcode.info().class, crate::grammar::Class::Arithmetic | crate::grammar::Class::Bit);
        let keeps_type =
            || !is_arithmetic || values.first().is_some_and(|&first| module.type_of(first) == module.type_of(id));
        let may_differ = matches!(
            opcode,
            Opcode::Select | Opcode::ShiftLeftLogical | Opcode::ShiftRightLogical | Opcode::ShiftRightArithmetic
        );
        // MLIR's serializer drops the literals of a wrapped op.
        let fits = values.len() + 1 == module.words(id).len() && (may_differ || is_uniform()) && keeps_type();
        let Some(mnemonic) = mnemonic.filter(|_| fits && values.iter().all(|&it| !module.opcode(it).is_variable()))
        else {
            return self.beyond_mlir(id, &format!("this {opcode:?}"));
        };
        self.put("spirv.SpecConstantOperation wraps \"").put(&mnemonic.name).put("\"(").values(&values);
        self.put(") : (").types_of(&values).put(") -> ").ty(module.type_of(id));
    }
}

/// What MLIR's verifier refuses of an op that its syntax can say.
fn op_beyond_mlir(module: &Module, id: Id) -> Option<&'static str> {
    let (opcode, values, result) = (module.opcode(id), module.ids(id), module.type_of(id));
    let image_operands =
        module.operands(id).find(|operand| operand.0 == Kind::ImageOperands).map_or(0, |operand| operand.1);
    let known =
        if opcode == Opcode::ImageFetch { 0 } else { ImageOperands::Bias | ImageOperands::Lod | ImageOperands::Grad };
    let has_parameter = |bit: u32| Kind::ImageOperands.enumerant(bit).is_none_or(|it| !it.parameters().is_empty());
    let bits = |ty: Id| {
        module.scalar(module.lanes(ty).0).map_or(0, |scalar| u64::from(scalar.width()) * u64::from(module.lanes(ty).1))
    };
    let is_constant = |value: Id| module.opcode(value).is_constant();
    Some(match opcode {
        Opcode::ExecutionModeId => "",
        _ if Kind::ImageOperands.selected(image_operands & !known).any(has_parameter) => "these image operands",
        Opcode::Bitcast if module.type_of(values[0]) == result => "one type for operand and result",
        Opcode::Bitcast if module.pointer(result).is_some() != module.pointer(module.type_of(values[0])).is_some() => {
            "only one pointer"
        }
        Opcode::SDot | Opcode::UDot | Opcode::SUDot | Opcode::SDotAccSat | Opcode::UDotAccSat | Opcode::SUDotAccSat
            if bits(module.type_of(values[0])) > bits(result) =>
        {
            "a result narrower than a whole operand"
        }
        Opcode::AccessChain if values.len() == 1 => "no indices",
        Opcode::CompositeConstruct if values.is_empty() => "no parts",
        Opcode::GroupNonUniformBroadcast if !is_constant(values[2]) => "an id that is not a constant",
        Opcode::Variable
            if values.get(1).is_some_and(|&initializer| module.opcode(initializer) == Opcode::SpecConstantOp) =>
        {
            "this initializer"
        }
        _ => return None,
    })
}
