//! Pointers, as the places that they name. WGSL's own pointers can do too little, so most never become values.

use spvlab_ir::grammar::spv::{BuiltIn, Decoration, StorageClass};
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{Id, Type};
use spvlab_ir::reflect::{self, Layout, Shape, matrix_steps};

use super::expression::{Expression, Sum};
use super::regions::{self, Candidates, Choice};
use super::{Outcome, Translator, lacks};

#[derive(Clone, Debug)]
pub enum Place {
    Variable(VariablePlace),
    Region(RegionPlace),
}

/// A part of a WGSL variable or of a built-in.
#[derive(Clone, Debug)]
pub struct VariablePlace {
    pub root: String,
    /// For a function's own variable: how to pass it to another function, and its type.
    pub pointer: Option<(String, String)>,
    pub path: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum Step {
    /// A template for [`Expression::apply`].
    Part(String),
    Index(Expression),
}

#[derive(Clone, Debug)]
pub struct RegionPlace {
    pub candidates: Candidates,
    /// The region's number. Indexing an array of descriptors adds to it.
    pub number: Sum,
    /// In bytes.
    pub offset: Sum,
    pub layout: Layout,
    /// The bytes between the lanes of a row-major matrix's column.
    pub lane_stride: Option<u32>,
    /// The member last selected, to name what is loaded.
    pub member: String,
}

impl VariablePlace {
    fn whole(root: String) -> VariablePlace {
        VariablePlace { root, pointer: None, path: Vec::new() }
    }

    pub fn reference(&self) -> Expression {
        self.path.iter().fold(Expression::reference(&self.root), |base, step| match step {
            Step::Part(template) => base.apply(template),
            Step::Index(index) => Expression::fill("$0[$1]", &[base, index.clone()]),
        })
    }
}

impl RegionPlace {
    pub fn new(choice: Choice, offset: Sum, layout: Layout) -> RegionPlace {
        let number = Sum::of(choice.number, 1);
        RegionPlace { candidates: choice.candidates, number, offset, layout, lane_stride: None, member: String::new() }
    }

    pub fn choice(&self) -> Choice {
        Choice { candidates: self.candidates.clone(), number: self.number.over(1) }
    }

    /// Equal for places that are laid out alike. Structs are shared, so an address tells one from another.
    pub fn layout_key(&self) -> String {
        let (mut key, mut layout) = (format!("{:?}", self.lane_stride), &self.layout);
        while let Shape::Array { element, length, stride } = &layout.shape {
            key += &format!("[{length:?} {stride}]");
            layout = element;
        }
        key + &match &layout.shape {
            Shape::Struct { members, .. } => format!("{members:p}"),
            shape => format!("{shape:?}"),
        }
    }

    /// The place of one of its parts.
    pub fn part(&self, index: Expression) -> Outcome<RegionPlace> {
        let (mut lane_stride, mut member) = (None, self.member.clone());
        let (layout, offset) = match &self.layout.shape {
            Shape::Struct { members, .. } => {
                let chosen =
                    index.value.and_then(|index| members.get(index as usize)).ok_or("there is no such member")?;
                member.clone_from(&chosen.name);
                (chosen.layout.clone(), self.offset.shifted(chosen.offset))
            }
            Shape::Array { element, stride, .. } => ((**element).clone(), self.offset.clone().plus(index, *stride)),
            &Shape::Matrix { scalar, rows, stride, row_major, .. } => {
                let (across, down) = matrix_steps(scalar, stride, row_major);
                lane_stride = row_major.then_some(down);
                (Layout::vector(scalar, rows), self.offset.clone().plus(index, across))
            }
            &Shape::Vector { scalar, .. } => {
                (Layout::scalar(scalar), self.offset.clone().plus(index, self.lane_stride.unwrap_or(scalar.bytes())))
            }
            _ => return lacks(Layout::limits()),
        };
        let (candidates, number) = (self.candidates.clone(), self.number.clone());
        Ok(RegionPlace { candidates, number, offset, layout, lane_stride, member })
    }
}

impl Place {
    /// The expressions that it is computed from. All are `u32` or `i32`.
    pub fn indices(&mut self) -> Vec<&mut Expression> {
        match self {
            Place::Variable(place) => place
                .path
                .iter_mut()
                .filter_map(|step| if let Step::Index(index) = step { Some(index) } else { None })
                .collect(),
            Place::Region(place) => {
                place.number.terms.iter_mut().chain(&mut place.offset.terms).map(|(term, _)| term).collect()
            }
        }
    }
}

/// The built-in inputs of WGSL: SPIR-V's, WGSL's name and its type.
pub const BUILT_INS: [(u32, &str, &str); 9] = [
    (BuiltIn::GlobalInvocationId, "global_invocation_id", "vec3u"),
    (BuiltIn::LocalInvocationId, "local_invocation_id", "vec3u"),
    (BuiltIn::LocalInvocationIndex, "local_invocation_index", "u32"),
    (BuiltIn::WorkgroupId, "workgroup_id", "vec3u"),
    (BuiltIn::NumWorkgroups, "num_workgroups", "vec3u"),
    (BuiltIn::SubgroupLocalInvocationId, "subgroup_invocation_id", "u32"),
    (BuiltIn::SubgroupSize, "subgroup_size", "u32"),
    (BuiltIn::SubgroupId, "subgroup_id", "u32"),
    (BuiltIn::NumSubgroups, "num_subgroups", "u32"),
];

impl Translator<'_> {
    pub fn place(&mut self, pointer: Id) -> Outcome<Place> {
        if let Some(known) = self.function.places.get(&pointer).or(self.globals.get(&pointer)) {
            return Ok(known.clone());
        }
        let module = self.module;
        let (storage, pointee) = module.pointer(module.type_of(pointer)).ok_or("this operand is not a pointer")?;
        if !module.opcode(pointer).is_variable() {
            let value = self.value(pointer)?;
            return self.place_of_value(value, storage, pointee).map(Place::Region);
        }
        let place = self.declare_variable(pointer, storage)?;
        let places = if storage == StorageClass::Function { &mut self.function.places } else { &mut self.globals };
        places.insert(pointer, place.clone());
        Ok(place)
    }

    pub fn region_place(&mut self, pointer: Id) -> Outcome<RegionPlace> {
        match self.place(pointer)? {
            Place::Region(place) => Ok(place),
            Place::Variable(_) => {
                lacks("way to do this through a pointer to a function's or an invocation's own memory")
            }
        }
    }

    fn place_of_value(&mut self, value: Expression, storage: u32, pointee: Id) -> Outcome<RegionPlace> {
        let candidates = (0..self.regions.len()).filter(|&region| self.regions[region].storage == storage).collect();
        let choice = Choice { candidates, number: value.lane(0) };
        Ok(RegionPlace::new(choice, Sum::of(value.lane(1), self.unit), self.prepared.layout(pointee)))
    }

    pub fn value_of_place(&mut self, pointer: Id) -> Outcome<Expression> {
        let place = self.region_place(pointer)?;
        Ok(Expression::build("vec2u", &[place.number.over(1), place.offset.over(self.unit)]))
    }

    fn declare_variable(&mut self, id: Id, storage: u32) -> Outcome<Place> {
        let (module, ty) = (self.module, reflect::data_type(self.module, id));
        let mut candidates: Vec<usize> = self.prepared.bindings_of(id).collect();
        candidates.extend(self.variable_regions.get(&id));
        if let Some(&first) = candidates.first().filter(|_| storage != StorageClass::AtomicCounter) {
            let choice = Choice { candidates: candidates.into(), number: Expression::u32(regions::number(first)) };
            let one = if self.is_descriptor_array(storage, ty) { reflect::without_arrays(module, ty) } else { ty };
            return Ok(Place::Region(RegionPlace::new(choice, Sum::default(), self.prepared.layout(one))));
        }
        let space = match storage {
            StorageClass::Input => return Ok(Place::Variable(VariablePlace::whole(self.built_in(id, ty)?.text))),
            StorageClass::Function => None,
            StorageClass::Private => Some("private"),
            StorageClass::Workgroup => Some("workgroup"),
            _ => return lacks(format!("{} memory in a compute shader", Kind::StorageClass.name_of(storage))),
        };
        let (ty, name) = (self.ty(ty)?, self.fresh_name(id, ""));
        let initializer = module.uses(id).nth(usize::from(module.opcode(id) == Opcode::UntypedVariableKHR));
        // Every WGSL variable starts as zero.
        let initializer = initializer.filter(|&value| module.opcode(value) != Opcode::ConstantNull);
        let start = initializer
            .map(|value| self.value(value))
            .transpose()?
            .map(|value| super::Statement::assign(&name, value.text));
        let Some(space) = space else {
            self.function.prologue.extend(start);
            self.function.tree.variables.push((name.clone(), ty.clone()));
            return Ok(Place::Variable(VariablePlace {
                pointer: Some((format!("&{name}"), ty)),
                ..VariablePlace::whole(name)
            }));
        };
        self.prologue.extend(start);
        self.variables.push((name.clone(), format!("var<{space}> {name}: {ty};")));
        Ok(Place::Variable(VariablePlace::whole(name)))
    }

    fn built_in(&mut self, variable: Id, ty: Id) -> Outcome<Expression> {
        self.ty(ty)?;
        let built_in = self
            .module
            .decoration_value(variable, Decoration::BuiltIn)
            .ok_or("a compute shader has only built-in inputs")?;
        let [x, y, z] = self.prepared.workgroup_size;
        let lane = "subgroup_invocation_id";
        let text = match (BUILT_INS.iter().find(|row| row.0 == built_in), built_in) {
            (Some(row), _) => row.1.into(),
            (_, BuiltIn::WorkgroupSize) => format!("vec3u({x}u, {y}u, {z}u)"),
            (_, BuiltIn::DeviceIndex) => "0u".into(),
            (_, BuiltIn::SubgroupEqMask) => format!("lanes_between({lane}, {lane} + 1u)"),
            (_, BuiltIn::SubgroupGeMask) => format!("lanes_between({lane}, subgroup_size)"),
            (_, BuiltIn::SubgroupGtMask) => format!("lanes_between({lane} + 1u, subgroup_size)"),
            (_, BuiltIn::SubgroupLeMask) => format!("lanes_below({lane} + 1u)"),
            (_, BuiltIn::SubgroupLtMask) => format!("lanes_below({lane})"),
            _ => return lacks(format!("{} built-in", Kind::BuiltIn.name_of(built_in))),
        };
        let mut value = Expression::name(text);
        if value.text.contains("subgroup") {
            self.need_subgroups()?;
        } else if matches!(built_in, BuiltIn::WorkgroupSize | BuiltIn::DeviceIndex) {
            let ty = self.integers_like(ty, false);
            value = self.at_run_time(Expression::constant(value.text), &ty)?;
        }
        Ok(self.convert_sign(value, ty, Some(false), self.signedness(ty)))
    }

    fn is_descriptor_array(&self, storage: u32, ty: Id) -> bool {
        let (module, element) = (self.module, reflect::without_arrays(self.module, ty));
        let is_block = self.prepared.is_block(element);
        let is_descriptor = match storage {
            StorageClass::UniformConstant => matches!(
                module.ty(element),
                Type::Image(_) | Type::Sampler | Type::SampledImage { .. } | Type::Other(_)
            ),
            _ => is_block && matches!(storage, StorageClass::Uniform | StorageClass::StorageBuffer),
        };
        element != ty && is_descriptor
    }

    /// An integer of any signedness as a `u32` that is no constant expression unless its value is known.
    pub fn index(&mut self, id: Id) -> Outcome<Expression> {
        if let Some(value) = self.module.integer_constant(id).filter(|_| self.module.name(id).is_none()) {
            return Ok(Expression::u32(value.try_into().unwrap_or(u32::MAX)));
        }
        let ty = self.module.type_of(id);
        let index = if self.is_narrow_integer(ty) {
            self.value(id)?.apply("u32($0)")
        } else {
            self.value_with_sign(id, Some(false))?
        };
        if index.value.is_some() { Ok(index) } else { self.at_run_time(index, "u32") }
    }

    pub fn access_chain(&mut self, op: Id) -> Outcome<Place> {
        let (module, name) = (self.module, self.module.opcode(op).name());
        let (given_type, operands) = module.ids(op).split_at(usize::from(name.starts_with("Untyped")));
        let (base, mut indices) = (operands[0], &operands[1..]);
        let mut place = self.place(base)?;
        let (storage, mut ty) = module.pointer(module.type_of(base)).ok_or("the base is not a pointer")?;
        if let (&[given], Place::Region(place)) = (given_type, &mut place) {
            let one =
                if self.is_descriptor_array(storage, given) { reflect::without_arrays(module, given) } else { given };
            (ty, place.layout) = (given, self.prepared.layout(one));
        }
        if name.contains("PtrAccessChain") {
            let element = self.index(indices[0])?;
            indices = &indices[1..];
            if element.value != Some(0) {
                let Place::Region(place) = &mut place else { return lacks("arithmetic on pointers to variables") };
                match self.prepared.is_block(ty) {
                    true => place.number = place.number.clone().plus(element, 1),
                    false => {
                        place.offset = place.offset.clone().plus(element, self.element_stride(module.type_of(base), ty))
                    }
                }
            }
        }
        for &index in indices {
            let index = self.index(index)?;
            let part = module.part_type(ty, index.value.unwrap_or(0)).ok_or("there is no such part")?;
            match &mut place {
                Place::Variable(place) => place.path.push(self.step(ty, index)?),
                Place::Region(place) if self.is_descriptor_array(storage, ty) => {
                    place.number = place.number.clone().plus(index, self.descriptors_in(part)?);
                }
                Place::Region(place) => *place = place.part(index)?,
            }
            ty = part;
        }
        Ok(place)
    }

    /// The same place, through a pointer of another type.
    pub fn retyped_place(&mut self, pointer: Id, ty: Id) -> Outcome<Place> {
        if ty == self.module.type_of(pointer) {
            return self.place(pointer);
        }
        let pointee = self.module.pointer(ty).map_or(Id::NONE, |(_, pointee)| pointee);
        Ok(Place::Region(RegionPlace { layout: self.prepared.layout(pointee), ..self.region_place(pointer)? }))
    }

    pub fn pointer_difference(&mut self, op: Id) -> Outcome<Expression> {
        let (module, ids, ty) = (self.module, self.module.ids(op), self.module.type_of(op));
        let stride = self.element_stride(module.type_of(ids[0]), reflect::data_type(module, ids[0]));
        let [left, right] =
            [self.region_place(ids[0])?, self.region_place(ids[1])?].map(|place| place.offset.over(self.unit));
        let operands = [self.at_run_time(left, "u32")?, right, Expression::i32((stride / self.unit).max(1) as i32)];
        Ok(self.convert_sign(Expression::fill("i32($0 - $1) / $2", &operands), ty, Some(true), self.signedness(ty)))
    }

    /// The bytes from what a pointer of this type points at to the next such thing.
    fn element_stride(&self, pointer_type: Id, pointee: Id) -> u32 {
        let natural = || Layout::array(self.prepared.layout(pointee), Some(1), None).size;
        self.module.decoration_value(pointer_type, Decoration::ArrayStride).unwrap_or_else(natural)
    }

    fn descriptors_in(&self, mut ty: Id) -> Outcome<u32> {
        let mut count = 1u32;
        while let Type::Array { element, .. } = self.module.ty(ty) {
            (count, ty) = (count.saturating_mul(self.part_count(ty)?), element);
        }
        Ok(count)
    }

    pub fn step(&mut self, composite: Id, index: Expression) -> Outcome<Step> {
        match index.value {
            Some(known) if known < self.part_count(composite)? => Ok(Step::Part(self.part(composite, known)?.1)),
            // A constant index out of bounds would be an error even where it is never reached.
            _ => Ok(Step::Index(self.at_run_time(index, "u32")?)),
        }
    }
}
