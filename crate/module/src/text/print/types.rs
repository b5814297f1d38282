//! Spells types, each once, and gives the long ones an alias.

use foldhash::{HashMap, HashSet};

use super::halves::Novelty;
use super::names::{Role, is_empty_name, simplified, spelled_name};
use super::{CYCLIC, Printer};
use crate::diagnostic::Span;
use crate::grammar::{Kind, Opcode, spv::Decoration};
use crate::ir::{Id, Image, Scalar, Type};
use crate::sort::sort_by_number;
use crate::text::spelling::{IMAGE_WORDS, MATRIX_USES, float_keyword, is_identifier, push_snake_case, snake_case};

const LONGEST_INLINE_TYPE: usize = 48;
/// A pointer reads best with its storage class in sight, so it may be longer.
const LONGEST_INLINE_POINTER: usize = 96;

#[derive(Clone, Default)]
pub(super) struct Aliases {
    /// In order of first mention.
    order: Vec<Id>,
    /// Each alias's name and what it stands for. A struct's is made once every type in the code has its spelling.
    definitions: HashMap<Id, (Span, Option<Span>)>,
    /// Types that are spelled like an earlier one, and must not be taken for it.
    distinct: HashSet<Id>,
    /// Types that share the alias of another.
    twins: HashMap<Id, Id>,
    /// For MLIR: the types that lead into a cycle, and those of them that are being spelled out.
    pub recursive: HashSet<Id>,
    pub unfolding: Vec<Id>,
}

impl Printer<'_> {
    #[inline]
    pub(super) fn ty(&mut self, id: Id) -> &mut Self {
        match self.spellings[id] {
            spelling if spelling.end > 0 && self.roles[id] == Role::Type && self.aliases.unfolding.is_empty() => {
                self.copy(spelling)
            }
            _ => self.unspelled_type(id),
        }
    }

    #[inline(never)]
    fn unspelled_type(&mut self, id: Id) -> &mut Self {
        if !self.aliases.unfolding.is_empty() && self.aliases.recursive.contains(&id) {
            self.unfold(id);
            return self;
        } else if self.roles[id] == Role::Type {
            let spelling = self.spelling(id);
            return self.copy(spelling);
        }
        self.beyond_mlir(id, "something used as a type");
        // A bare number would run into the sizes around it.
        let marks = if self.plain_number(id).is_some() { ["(", ")"] } else { ["", ""] };
        self.put(marks[0]).reference(id);
        self.put(marks[1])
    }

    pub(super) fn types_of(&mut self, values: &[Id]) -> &mut Self {
        self.list(values, |p, &value| _ = p.ty(p.module.type_of(value)))
    }

    /// The spelling of a type, or the value of an inline constant.
    #[inline]
    pub(super) fn spelling(&mut self, id: Id) -> Span {
        if self.spellings[id].end == 0 {
            self.spell_with_parts(id);
        }
        self.spellings[id]
    }

    /// Spells the parts first, so that no spelling waits for another and depth costs no stack.
    fn spell_with_parts(&mut self, root: Id) {
        let module = self.module;
        self.note_novelty(Novelty::TypeOrConstant(root));
        let parts_of = |id| {
            // A struct goes by its alias, whatever its members are.
            let count = if module.opcode(id) == Opcode::TypeStruct { 0 } else { usize::MAX };
            let decorating = module.annotations(id).flat_map(|annotation| module.uses(annotation).skip(1));
            module.uses(id).chain([module.type_of(id)]).chain(decorating).take(count)
        };
        self.spellings[root] = CYCLIC;
        let mut stack = vec![(root, parts_of(root))];
        let was_in_body = std::mem::take(&mut self.body.introduces_handles);
        while let Some((id, parts)) = stack.last_mut() {
            let id = *id;
            let is_waiting =
                |part| matches!(self.roles[part], Role::Type | Role::Inline) && self.spellings[part].end == 0;
            if let Some(part) = parts.find(|&part| is_waiting(part)) {
                self.spellings[part] = CYCLIC;
                stack.push((part, parts_of(part)));
                continue;
            }
            stack.pop();
            self.spellings[id] = match self.roles[id] {
                Role::Type => self.spell_type(id),
                _ => self.keep(|p| p.constant_value(id)),
            };
        }
        self.body.introduces_handles = was_in_body;
    }

    fn spell_type(&mut self, id: Id) -> Span {
        let opcode = self.module.opcode(id);
        if opcode == Opcode::TypeStruct {
            return self.add_alias(id, None);
        }
        let mut bare_length = 0;
        let (full, first) = self.keep_once(id, |p| {
            let start = p.out.len();
            let shown = p.type_syntax(id);
            bare_length = p.out.len() - start;
            p.dictionary(id, |annotation| Some(annotation) == shown);
        });
        let bare = Span { end: full.start + bare_length as u32, ..full };
        // `OpCopyLogical` needs its two types to differ. Nothing else can tell twins apart.
        if first != id && opcode == Opcode::TypeArray && self.copies_logically {
            self.aliases.distinct.insert(id);
            return self.add_alias(id, Some(full));
        } else if first != id {
            self.aliases.twins.insert(id, first);
            return self.spellings[first];
        }
        let limit = match opcode {
            Opcode::TypeMatrix | Opcode::TypeImage | Opcode::TypeSampledImage => 0,
            Opcode::TypePointer => LONGEST_INLINE_POINTER,
            _ => LONGEST_INLINE_TYPE,
        };
        if bare == full && bare_length <= limit {
            return bare;
        }
        let alias = self.add_alias(id, Some(full));
        // There is only one such type, so the alias is needed only to carry its name.
        if matches!(opcode, Opcode::TypeBool | Opcode::TypeInt | Opcode::TypeFloat | Opcode::TypeVector)
            && bare_length <= limit
        {
            return bare;
        }
        alias
    }

    fn add_alias(&mut self, id: Id, definition: Option<Span>) -> Span {
        let stem = match self.module.name(id) {
            Some(name) => simplified(name),
            None => simplified(self.alias_stem(id).as_bytes()),
        };
        let name = self.alias_names.invent(&stem);
        let name = self.keep(|p| _ = p.put("!").put(&name));
        self.aliases.order.push(id);
        self.aliases.definitions.insert(id, (name, definition));
        name
    }

    fn alias_stem(&self, id: Id) -> String {
        let spelled = |part: Id| self.arena[self.spellings[part].range()].trim_start_matches("!spirv.");
        let unless_f32 = |scalar: Id| Some(spelled(scalar)).filter(|&name| name != "f32").unwrap_or_default();
        match self.module.ty(id) {
            Type::Matrix { column, count } => {
                let (scalar, rows) = self.module.lanes(column);
                format!("mat{count}x{rows} {}", unless_f32(scalar))
            }
            Type::Image(Image { sampled_type, dim, depth, arrayed, multisampled, .. }) => {
                let traits = [(multisampled, "MS"), (arrayed, "Array"), (depth, "Depth")];
                let traits: String = traits.iter().filter(|(value, _)| *value == 1).map(|(_, word)| *word).collect();
                format!("image{}{traits} {}", Kind::Dim.name_of(dim), unless_f32(sampled_type).replace("void", ""))
            }
            Type::SampledImage { image } => format!("sampled {}", spelled(image)),
            Type::Array { element, .. } | Type::RuntimeArray { element } => {
                let element = spelled(element).replace("vector<", "v").replace("xf", "f").replace("xi", "i");
                format!("{} array", element.split('<').next().unwrap_or_default())
            }
            _ => snake_case(&self.module.opcode(id).name()["Type".len()..]),
        }
    }

    /// Prints anything but a struct. Returns the decoration that the syntax shows, if there is one.
    pub(super) fn type_syntax(&mut self, id: Id) -> Option<Id> {
        let module = self.module;
        self.check_type_for_mlir(id);
        match (module.ty(id), module.scalar(id)) {
            (Type::Bool, _) => _ = self.put("i1"),
            (Type::Int { width: width @ 2.., signed }, _) if module.words(id)[1] <= 1 => {
                self.put(if signed { "si" } else { "i" }).number(width);
            }
            (_, Some(Scalar::Float(format))) => _ = self.put(float_keyword(format)),
            (Type::Vector { element, count }, _) => _ = self.put("vector<").number(count).put("x").ty(element).put(">"),
            (Type::Matrix { column, count }, _) => {
                _ = self.put("!spirv.matrix<").number(count).put(" x ").ty(column).put(">")
            }
            (Type::Array { element, length }, _) => {
                if self.plain_number(length).is_none() {
                    self.beyond_mlir(id, "an array length that is not a plain `i32` constant");
                }
                self.put("!spirv.array<").reference(length);
                return self.put(" x ").element_and_stride(id, element);
            }
            (Type::RuntimeArray { element }, _) => return self.put("!spirv.rtarray<").element_and_stride(id, element),
            (Type::Pointer { storage, pointee }, _) if pointee != Id::NONE => {
                self.put("!spirv.ptr<").ty(pointee).put(", ").enumerant(id, Kind::StorageClass, storage).put(">");
            }
            (Type::Image(image), _) => self.image(id, image),
            (Type::SampledImage { image }, _) => _ = self.put("!spirv.sampled_image<").ty(image).put(">"),
            _ if self.cooperative_matrix(id).or_else(|| self.tensor(id)).is_some() => {}
            _ => self.regular_type(id),
        }
        None
    }

    fn element_and_stride(&mut self, array: Id, element: Id) -> Option<Id> {
        self.ty(element);
        let stride = self.plain_decoration(array, Decoration::ArrayStride);
        if let Some((_, stride)) = stride {
            self.put(", stride=").number(stride);
        }
        self.put(">");
        stride.map(|(annotation, _)| annotation)
    }

    fn image(&mut self, id: Id, image: Image) {
        self.put("!spirv.image<").ty(image.sampled_type).put(", ").enumerant(id, Kind::Dim, image.dim);
        for (words, value) in IMAGE_WORDS.iter().zip([image.depth, image.arrayed, image.multisampled, image.sampled]) {
            match words.get(value as usize) {
                Some(word) => self.put(", ").put(word),
                None => self.put(", ").number(value),
            };
        }
        self.put(", ").enumerant(id, Kind::ImageFormat, image.format);
        if let Some(access) = image.access {
            self.beyond_mlir(id, "an access qualifier");
            self.put(", ").enumerant(id, Kind::AccessQualifier, access);
        }
        self.put(">");
    }

    fn cooperative_matrix(&mut self, id: Id) -> Option<()> {
        let (Opcode::TypeCooperativeMatrixKHR, &[element, scope, rows, columns, usage]) =
            (self.module.opcode(id), self.module.ids(id))
        else {
            return None;
        };
        let [scope, rows, columns, usage] = [scope, rows, columns, usage].map(|operand| self.plain_number(operand));
        let (scope, rows, columns, usage) = (scope?, rows?, columns?, MATRIX_USES.get(usage? as usize)?);
        self.put("!spirv.coopmatrix<").number(rows).put("x").number(columns).put("x").ty(element).put(", ");
        self.enumerant(id, Kind::Scope, scope).put(", ").put(usage).put(">");
        Some(())
    }

    fn tensor(&mut self, id: Id) -> Option<()> {
        let module = self.module;
        let shape = match *(module.opcode(id) == Opcode::TypeTensorARM).then(|| module.ids(id))? {
            [_] => "*x".into(),
            [_, rank] => "?x".repeat(self.plain_number(rank).filter(|rank| (1..=16).contains(rank))? as usize),
            [_, rank, shape]
                if module.opcode(shape) == Opcode::ConstantComposite && self.roles[shape] == Role::Inline =>
            {
                let (rank, sizes, shape_type) = (self.plain_number(rank)?, module.ids(shape), module.type_of(shape));
                let Type::Array { length, .. } = module.ty(shape_type) else { return None };
                if rank == 0
                    || self.plain_number(length)? != rank
                    || sizes.len() != rank as usize
                    || module.is_annotated(shape_type)
                {
                    return None;
                }
                sizes.iter().map(|&size| Some(format!("{}x", self.plain_number(size)?))).collect::<Option<String>>()?
            }
            _ => return None,
        };
        self.put("!spirv.arm.tensor<").put(&shape).ty(module.ids(id)[0]).put(">");
        Some(())
    }

    fn regular_type(&mut self, id: Id) {
        self.beyond_mlir(id, "");
        let name = &self.module.opcode(id).name()["Type".len()..];
        self.put("!spirv.").spelled(|text| push_snake_case(text, name));
        if !self.module.words(id).is_empty() {
            self.put("<").operands(id, 0.., ["", ""]).put(">");
        }
    }

    /// Prints a struct with one member on each line, unless it is short and its members have no names.
    pub(super) fn structure(&mut self, id: Id) {
        let module = self.module;
        self.check_type_for_mlir(id);
        let members = module.ids(id);
        let (mut names, mut decorations) = (vec![None; members.len()], vec![Vec::new(); members.len()]);
        let (mut own, mut shown) = (Vec::new(), HashSet::default());
        for annotation in module.annotations(id).filter(|&annotation| !is_empty_name(module, annotation)) {
            let (opcode, member) = (module.opcode(annotation), module.words(annotation)[1] as usize);
            match opcode {
                _ if opcode.is_decoration() => own.push(annotation),
                _ if member >= members.len() => continue,
                _ if opcode.is_member_decoration() => decorations[member].push(annotation),
                Opcode::MemberName if names[member].is_none() => {
                    names[member] = Some(module.string_at(annotation, 2).0)
                }
                _ => continue,
            }
            shown.insert(annotation);
        }
        self.put("!spirv.struct<");
        if let Some((annotation, name)) = spelled_name(module, id) {
            shown.insert(annotation);
            self.name(name, is_identifier(name));
            self.put(", ");
        }
        self.put("(");
        let is_tall = members.len() > 3 || names.iter().any(Option::is_some);
        for (index, &member) in members.iter().enumerate() {
            self.put(if index > 0 { "," } else { "" });
            if is_tall {
                self.new_line(1);
            } else if index > 0 {
                self.put(" ");
            }
            if let Some(name) = names[index] {
                self.name(name, is_identifier(name));
                self.put(": ");
            }
            self.ty(member).member_decorations(&mut decorations[index]);
        }
        self.put(if is_tall { "\n)" } else { ")" });
        own.into_iter().for_each(|decoration| self.put(", ").type_decoration(decoration));
        self.put(">").dictionary(id, |annotation| shown.contains(&annotation));
    }

    fn member_decorations(&mut self, decorations: &mut [Id]) {
        let module = self.module;
        let is_offset =
            |&id: &Id| module.opcode(id) == Opcode::MemberDecorate && module.words(id)[2] == Decoration::Offset;
        let offset = decorations.iter().position(is_offset);
        if let Some(offset) = offset {
            decorations[..=offset].rotate_right(1);
        }
        if !decorations.is_empty() {
            self.put(" [").list(decorations.iter().enumerate(), |p, (at, &decoration)| match (at, offset) {
                (0, Some(_)) => _ = p.number(module.words(decoration)[3]),
                _ => p.type_decoration(decoration),
            });
            self.put("]");
        }
    }

    /// Spells the members of each struct met so far, which may meet more.
    fn define_structs(&mut self, next: &mut usize) {
        while let Some(&id) = self.aliases.order.get(*next) {
            *next += 1;
            if self.module.opcode(id) == Opcode::TypeStruct {
                let (definition, first) = self
                    .keep_once(id, |p| if p.aliases.recursive.contains(&id) { p.unfold(id) } else { p.structure(id) });
                if first != id && !self.upstream {
                    self.aliases.distinct.insert(id);
                }
                self.aliases.definitions.entry(id).and_modify(|entry| entry.1 = Some(definition));
            }
        }
    }

    /// Prints every alias, each after those that it uses unless they form a cycle.
    pub(super) fn type_aliases(&mut self) {
        let module = self.module;
        let mut next = 0;
        self.define_structs(&mut next);
        for &id in module.declarations.iter().filter(|&&id| module.opcode(id).is_type()) {
            // A type that nothing spells may still have a name to keep, as `i1` or a function's type may.
            let is_kept = module.opcode(id) == Opcode::TypeStruct || self.needs_alias_for_annotations(id);
            if !self.upstream && is_kept {
                self.spelling(id);
                self.define_structs(&mut next);
            }
        }
        let (mut seen, mut order) = (HashSet::default(), Vec::new());
        let parts_of = |id| module.uses(id).chain([module.type_of(id)]);
        for &root in &self.aliases.order {
            let mut stack = Vec::from_iter(seen.insert(root).then(|| (root, parts_of(root))));
            while let Some((_, parts)) = stack.last_mut() {
                let mut parts = parts.map(|part| self.aliases.twins.get(&part).copied().unwrap_or(part));
                match parts.find(|&part| matches!(self.roles[part], Role::Type | Role::Inline) && seen.insert(part)) {
                    Some(part) => stack.push((part, parts_of(part))),
                    None => order.extend(stack.pop().map(|(id, _)| id)),
                }
            }
        }
        // A struct that is spelled out for MLIR uses no other recursive alias, but those may use it.
        sort_by_number(&mut order, |&id| match self.aliases.recursive.contains(&id) {
            true => 1 + u64::from(module.opcode(id) != Opcode::TypeStruct),
            false => 0,
        });
        order.into_iter().for_each(|id| self.type_alias(id));
    }

    /// An array's stride is part of its syntax. Every other annotation of a type is kept by its alias.
    fn needs_alias_for_annotations(&self, id: Id) -> bool {
        let module = self.module;
        let is_array = matches!(module.opcode(id), Opcode::TypeArray | Opcode::TypeRuntimeArray);
        let stride = self.plain_decoration(id, Decoration::ArrayStride).filter(|_| is_array).map(|(op, _)| op);
        module.annotations(id).any(|annotation| !is_empty_name(module, annotation) && Some(annotation) != stride)
    }

    fn type_alias(&mut self, id: Id) {
        let Some(&(name, Some(definition))) = self.aliases.definitions.get(&id) else { return };
        self.end_piece_if_full();
        self.place(id);
        let distinct = if self.aliases.distinct.contains(&id) { "distinct " } else { "" };
        self.copy(name).put(" = ").put(distinct).copy(definition).put("\n");
    }
}
