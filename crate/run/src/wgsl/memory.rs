//! Loads and stores of whole values.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::StorageClass;
use spvlab_ir::ir::{Id, Type};
use spvlab_ir::reflect::{self, Shape};

use super::expression::{Expression, Sum};
use super::pointers::{Place, RegionPlace, Step};
use super::regions::{Accessor, Choice};
use super::{Outcome, Statement, Translator};

impl Translator<'_> {
    /// The place that an op accesses a `ty` at. An untyped pointer takes its layout from that.
    pub fn accessed_place(&mut self, pointer: Id, ty: Id) -> Outcome<Place> {
        let mut place = self.place(pointer)?;
        if let (Place::Region(place), Opcode::TypeUntypedPointerKHR) =
            (&mut place, self.module.opcode(self.module.type_of(pointer)))
        {
            place.layout = self.prepared.layout(ty);
        }
        Ok(place)
    }

    pub fn load(&mut self, op: Id) -> Outcome<()> {
        let ty = self.module.type_of(op);
        let place = self.accessed_place(self.module.ids(op)[0], ty)?;
        let mut value = self.read(&place, ty)?;
        let is_input = self
            .module
            .pointer(self.module.type_of(self.module.ids(op)[0]))
            .is_some_and(|(storage, _)| storage == StorageClass::Input);
        match place {
            Place::Variable(place) if is_input => {
                value.is_stable = place.path.iter().all(|step| matches!(step, Step::Part(_)))
            }
            Place::Region(place) if self.is_handle(ty) => _ = self.function.images.insert(op, place.candidates),
            // The member's name would be lost in an offset.
            Place::Region(place) if place.offset.terms.is_empty() && !place.member.is_empty() => {
                return self.define_named(op, value, &place.member);
            }
            _ => {}
        }
        self.define(op, value)
    }

    pub fn store(&mut self, pointer: Id, value: Id) -> Outcome<()> {
        // A table has its value already.
        if self.variable_regions.get(&pointer).is_some_and(|&region| !self.regions[region].usage.written) {
            return Ok(());
        }
        let ty = self.module.type_of(value);
        let (place, value) = (self.accessed_place(pointer, ty)?, self.value(value)?);
        self.write(&place, ty, value)
    }

    pub fn copy_memory(&mut self, target: Id, source: Id) -> Outcome<()> {
        let ty = reflect::data_type(self.module, source).some().unwrap_or(reflect::data_type(self.module, target));
        let (target, source) = (self.accessed_place(target, ty)?, self.accessed_place(source, ty)?);
        let value = self.read(&source, ty)?;
        self.write(&target, ty, value)
    }

    fn is_handle(&self, ty: Id) -> bool {
        matches!(self.module.ty(ty), Type::Image(_) | Type::Sampler | Type::SampledImage { .. })
    }

    fn read(&mut self, place: &Place, ty: Id) -> Outcome<Expression> {
        match place {
            Place::Variable(place) => Ok(place.reference()),
            Place::Region(place) => self.read_region(place, ty),
        }
    }

    pub fn write(&mut self, place: &Place, ty: Id, value: Expression) -> Outcome<()> {
        let statement = match place {
            Place::Variable(place) => Statement::assign(place.reference().text, value.text),
            Place::Region(place) => Statement::Do(self.write_region(place, ty, value)?.text),
        };
        self.emit(statement);
        Ok(())
    }

    /// The key and the name of the accessor for a `ty` that is laid out like this place.
    fn accessor_for(&mut self, verb: &str, place: &RegionPlace, ty: Id) -> Outcome<(String, String)> {
        let name = match place.layout.shape {
            Shape::Scalar { scalar } => scalar.name().into(),
            Shape::Vector { scalar, count } if scalar.bytes() < 4 => format!("vec{count}_{}", scalar.name()),
            _ => self.ty(ty)?,
        };
        let key = format!("{verb} {ty:?} {}", place.layout_key());
        Ok((key, format!("{verb}_{name}")))
    }

    /// The bytes that the offset of a `ty` is counted in.
    fn unit_of(&self, ty: Id) -> u32 {
        self.lane_width(ty).map_or(self.unit, |width| width / 8)
    }

    fn read_region(&mut self, place: &RegionPlace, ty: Id) -> Outcome<Expression> {
        let (result, unit, choice) = (self.ty(ty)?, self.unit_of(ty), place.choice());
        match self.module.ty(ty) {
            Type::Image(_) | Type::Sampler => return Ok(choice.number),
            Type::SampledImage { .. } => return Ok(Expression::build("vec2u", &[choice.number])),
            Type::Int { signed: false, width: 32 } => return self.load_word(&choice, place.offset.over(4)),
            _ => {}
        }
        let (key, name) = self.accessor_for("load", place, ty)?;
        let accessor = Accessor { key, ..Accessor::reading(&name, "at: u32", &result) };
        self.access(&choice, &accessor, &[place.offset.over(unit)], &|this, region| {
            this.nested(|this| this.reader(&at_parameter(place, region, unit), ty))
        })
    }

    fn reader(&mut self, place: &RegionPlace, ty: Id) -> Outcome<String> {
        let module = self.module;
        let value = match module.ty(ty) {
            Type::Array { element, .. } => {
                let part = self.read_region(&place.part(Expression::name("each"))?, element)?;
                return Ok(format!(
                    "var value: {};\n{} {{ value[each] = {part}; }}\nreturn value;",
                    self.ty(ty)?,
                    self.each_of(ty)?
                ));
            }
            Type::Vector { .. } | Type::Matrix { .. } | Type::Struct { .. } => {
                let mut parts = Vec::new();
                for index in 0..self.part_count(ty)? {
                    let part = self.part(ty, index)?.0;
                    parts.push(self.read_region(&place.part(Expression::u32(index))?, part)?);
                }
                self.construct(ty, &parts)?
            }
            Type::Pointer { .. } => return super::lacks("pointers in buffers"),
            _ => {
                let word = self.load_word(&place.choice(), place.offset.over(4))?;
                match self.lane_width(ty) {
                    Some(width @ ..32) => {
                        self.with_bits(&word.apply(&format!("$0 >> (at % {}u * {width}u)", 32 / width)), ty)
                    }
                    _ => self.with_bits(&word, ty),
                }
            }
        };
        Ok(format!("return {value};"))
    }

    pub fn each_of(&self, array: Id) -> Outcome<String> {
        Ok(format!("for (var each = 0u; each < {}u; each++)", self.part_count(array)?))
    }

    fn write_region(&mut self, place: &RegionPlace, ty: Id, value: Expression) -> Outcome<Expression> {
        let (parameters, unit) = (format!("at: u32, value: {}", self.ty(ty)?), self.unit_of(ty));
        if let Type::Int { signed: false, width: 32 } = self.module.ty(ty) {
            return self.store_word(&place.choice(), place.offset.over(4), value);
        }
        let (key, name) = self.accessor_for("store", place, ty)?;
        let accessor = Accessor { key, ..Accessor::writing(&name, &parameters) };
        self.access(&place.choice(), &accessor, &[place.offset.over(unit), value], &|this, region| {
            this.nested(|this| this.writer(&at_parameter(place, region, unit), ty))
        })
    }

    fn writer(&mut self, place: &RegionPlace, ty: Id) -> Outcome<String> {
        let (module, value) = (self.module, Expression::name("value"));
        let store = match module.ty(ty) {
            Type::Array { element, .. } => {
                let store =
                    self.write_region(&place.part(Expression::name("each"))?, element, value.apply("$0[each]"))?;
                return Ok(format!("{} {{ {store}; }}", self.each_of(ty)?));
            }
            Type::Vector { .. } | Type::Matrix { .. } | Type::Struct { .. } => {
                let mut lines = Vec::new();
                for index in 0..self.part_count(ty)? {
                    let (part, selector) = self.part(ty, index)?;
                    lines.push(format!(
                        "{};",
                        self.write_region(&place.part(Expression::u32(index))?, part, value.apply(&selector))?
                    ));
                }
                return Ok(lines.join("\n"));
            }
            Type::Pointer { .. } => return super::lacks("pointers in buffers"),
            _ => match (self.lane_width(ty), self.bits_of(&value, ty)) {
                (Some(width @ ..32), bits) => {
                    self.store_part(place.candidates[0], width, place.offset.over(width / 8), bits)?
                }
                (_, bits) => self.store_word(&place.choice(), place.offset.over(4), bits)?,
            },
        };
        Ok(format!("{store};"))
    }

    pub fn array_length(&mut self, op: Id) -> Outcome<Expression> {
        let module = self.module;
        let (given_type, operands) =
            module.words(op).split_at(usize::from(module.opcode(op) == Opcode::UntypedArrayLengthKHR));
        let ty = given_type.first().map_or(Id::NONE, |&ty| Id(ty));
        let Place::Region(block) = self.accessed_place(Id(operands[0]), ty)? else {
            return Err("this is not a buffer".into());
        };
        let array = block.part(Expression::u32(operands[1]))?;
        let Shape::Array { stride, .. } = array.layout.shape else { return Err("this member is not an array".into()) };
        let start = array.offset.constant;
        let accessor = Accessor { key: format!("length {start} {stride}"), ..Accessor::reading("length", "", "u32") };
        self.ty(module.type_of(op))?;
        self.access(&array.choice(), &accessor, &[], &|this, region| {
            Ok(format!("return {}u;", this.regions[region].bytes.saturating_sub(start) / stride.max(1)))
        })
    }
}

/// A place like this one, in one region, at the offset that an accessor is given.
fn at_parameter(like: &RegionPlace, region: usize, unit: u32) -> RegionPlace {
    let Choice { candidates, number } = Choice::only(region);
    RegionPlace {
        candidates,
        number: Sum::of(number, 1),
        offset: Sum::of(Expression::name("at"), unit),
        ..like.clone()
    }
}
