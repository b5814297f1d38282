//! Atomics and barriers.

use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::MemorySemantics;
use spvlab_ir::ir::Id;

use super::expression::Expression;
use super::regions::Accessor;
use super::{Outcome, Statement, Translator, lacks};

enum Update {
    BuiltIn(&'static str),
    /// The new bits, from `old` and `value`. It is tried until no other invocation gets in between.
    Retried(&'static str),
    CompareExchange,
}

fn update_of(opcode: Opcode) -> Option<(&'static str, Update)> {
    use Update::{BuiltIn, CompareExchange, Retried};
    Some(match opcode {
        Opcode::AtomicExchange => ("exchange", BuiltIn("atomicExchange")),
        Opcode::AtomicIAdd | Opcode::AtomicIIncrement => ("add", BuiltIn("atomicAdd")),
        Opcode::AtomicISub | Opcode::AtomicIDecrement => ("sub", BuiltIn("atomicSub")),
        Opcode::AtomicUMin => ("min", BuiltIn("atomicMin")),
        Opcode::AtomicUMax => ("max", BuiltIn("atomicMax")),
        Opcode::AtomicAnd => ("and", BuiltIn("atomicAnd")),
        Opcode::AtomicOr => ("or", BuiltIn("atomicOr")),
        Opcode::AtomicXor => ("xor", BuiltIn("atomicXor")),
        Opcode::AtomicSMin => ("min_i32", Retried("u32(min(i32(old), i32(value)))")),
        Opcode::AtomicSMax => ("max_i32", Retried("u32(max(i32(old), i32(value)))")),
        Opcode::AtomicFAddEXT => ("add_f32", Retried("bitcast<u32>(bitcast<f32>(old) + bitcast<f32>(value))")),
        Opcode::AtomicFMinEXT => {
            ("min_f32", Retried("bitcast<u32>(number_min(bitcast<f32>(old), bitcast<f32>(value)))"))
        }
        Opcode::AtomicFMaxEXT => {
            ("max_f32", Retried("bitcast<u32>(number_max(bitcast<f32>(old), bitcast<f32>(value)))"))
        }
        Opcode::AtomicCompareExchange | Opcode::AtomicCompareExchangeWeak => ("compare_exchange", CompareExchange),
        _ => return None,
    })
}

impl Translator<'_> {
    pub fn atomic(&mut self, op: Id) -> Outcome<()> {
        let (module, opcode, ids) = (self.module, self.module.opcode(op), self.module.ids(op));
        let ty = module.type_of(if opcode == Opcode::AtomicStore { ids[3] } else { op });
        self.ty(ty)?;
        if self.lane_width(ty) != Some(32) {
            return lacks("atomics on fewer than 32 bits");
        }
        let place = self.region_place(ids[0])?;
        let (choice, mut arguments) = (place.choice(), vec![place.offset.over(4)]);
        for &value in ids.iter().skip(if opcode.name().contains("Compare") { 4 } else { 3 }) {
            let value = self.value(value)?;
            arguments.push(self.bits_of(&value, ty));
        }
        if matches!(opcode, Opcode::AtomicIIncrement | Opcode::AtomicIDecrement) {
            arguments.push(Expression::u32(1));
        }
        let call = match (opcode, update_of(opcode)) {
            (Opcode::AtomicLoad, _) => self.load_word(&choice, arguments.remove(0))?,
            (Opcode::AtomicStore, _) => self.store_word(&choice, arguments.remove(0), arguments.remove(0))?,
            (_, Some((name, update))) => {
                let name = format!("atomic_{name}");
                let parameters =
                    if arguments.len() == 3 { "at: u32, value: u32, expected: u32" } else { "at: u32, value: u32" };
                let accessor =
                    Accessor { applies: |usage| usage.atomic, ..Accessor::reading(&name, parameters, "u32") };
                self.access(&choice, &accessor, &arguments, &|this, region| {
                    Ok(updater(&update, this.regions[region].word()))
                })?
            }
            _ => return lacks(super::feature_of(opcode)),
        };
        if self.function.uses.count(op) == 0 {
            self.emit(Statement::Do(call.text));
            return Ok(());
        }
        self.define(op, self.with_bits(&call, ty))
    }

    /// WGSL has only one kind of barrier: it stops the whole workgroup, and orders the memory that it names. That
    /// does all that a fence or a subgroup's barrier must.
    pub fn barrier(&mut self, op: Id) {
        let semantics = self.module.ids(op).last().and_then(|&id| self.module.integer_constant(id)).unwrap_or(u64::MAX);
        let storage = semantics as u32 & (MemorySemantics::UniformMemory | MemorySemantics::ImageMemory) != 0;
        match self.function.block.last_mut() {
            Some(Statement::Barrier { storage: earlier }) => *earlier |= storage,
            _ => self.emit(Statement::Barrier { storage }),
        }
    }
}

fn updater(update: &Update, (word, is_inside): (String, String)) -> String {
    let (start, new, is_done) = match update {
        Update::BuiltIn(function) => {
            return format!("if {is_inside} {{ return {function}(&{word}, value); }}\nreturn 0u;");
        }
        Update::Retried(new) => (format!("atomicLoad(&{word})"), *new, "outcome.exchanged"),
        // WGSL's exchange may fail for no reason, and SPIR-V's may not.
        Update::CompareExchange => ("expected".into(), "value", "outcome.exchanged || outcome.old_value != expected"),
    };
    format!(
        "if !({is_inside}) {{ return 0u; }}\n\
         var old = {start};\n\
         loop {{\n    \
             let outcome = atomicCompareExchangeWeak(&{word}, old, {new});\n    \
             old = outcome.old_value;\n    \
             if {is_done} {{ break; }}\n\
         }}\n\
         return old;"
    )
}
