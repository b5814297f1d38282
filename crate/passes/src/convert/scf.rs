//! The `scf` dialect, whose ops map to SPIR-V's selections and loops one to one.

use spvlab_ir::diagnostic::{Place, Span};
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Module, Operands, Scalar};
use spvlab_ir::text::tokens::{Outcome, error};

use super::Converter;
use super::types::{Number, Type};
use super::values::{Name, Operand, Value};

/// The op that has ended a block.
pub struct Ending<'t> {
    pub op: Name<'t>,
    /// That of an `scf.condition`.
    pub condition: Id,
    pub operands: Vec<Operand>,
}

impl Ending<'_> {
    pub fn place(&self) -> Place {
        Place::Text(self.op.span)
    }
}

const YIELD: &str = "scf.yield";
const CONDITION: &str = "scf.condition";

impl<'t> Converter<'t> {
    pub(super) fn yield_op(&mut self, op: Name<'t>) -> Outcome<Vec<Value>> {
        let mut condition = Id::NONE;
        // Should the rest be wrong, the region has still ended.
        self.ending = Some(Ending { op: Name { text: "", ..op }, condition, operands: Vec::new() });
        if op.text == CONDITION {
            condition = self.lex.expect(b'(').and_then(|()| self.typed_operand(Number::BOOL))?;
            self.lex.expect(b')')?;
        }
        self.skip_hints()?;
        self.ending = Some(Ending { op, condition, operands: self.operands_with_types()? });
        Ok(Vec::new())
    }

    /// `(%a: i32, %b: f32):` after a block's label.
    pub(super) fn block_arguments(&mut self) -> Outcome<Vec<(Name<'t>, Type)>> {
        let argument =
            |c: &mut Self| Ok((c.name(b'%')?, c.lex.expect(b':').and_then(|()| c.ty())?, c.skip_location()?));
        let arguments = if self.lex.peek() == b'(' { self.enclosed(*b"()", argument)? } else { Vec::new() };
        self.lex.expect(b':').map(|()| arguments.into_iter().map(|(name, ty, ())| (name, ty)).collect())
    }

    /// Reads a region of one block into the current one. `names` are for its `arguments`, unless it names them itself.
    /// What `terminator` passes on goes into the `carriers`. Returns its condition.
    fn region(
        &mut self,
        mut names: Vec<Name<'t>>,
        arguments: Vec<Value>,
        terminator: &str,
        carriers: &[Value],
    ) -> Outcome<Id> {
        let (opening, position) = (Span::new(self.lex.at, self.lex.at + 1), self.b.position);
        self.lex.expect(b'{')?;
        let mut types: Vec<Type> = arguments.iter().map(|argument| argument.ty.clone()).collect();
        if self.lex.peek() == b'^' {
            (names, types) = self.lex.name().and_then(|_| self.block_arguments())?.into_iter().unzip();
        }
        if names.len() != arguments.len() || arguments.iter().map(|argument| &argument.ty).ne(&types) {
            let types: Vec<String> = arguments.iter().map(|argument| argument.ty.to_string()).collect();
            return Err(error(opening, format!("this region must take ({})", types.join(", "))));
        }
        let (mark, errors) = (self.scope.mark(), self.errors.len());
        names.into_iter().zip(arguments).for_each(|(name, argument)| self.define(name, vec![argument]));
        let outcome = self.items(Self::statement);
        self.scope.close(mark);
        self.b.position = position;
        outcome?;
        match self.ending.take() {
            Some(Ending { op, condition, operands }) if op.text == terminator => {
                self.put(carriers, &operands, op.span);
                return Ok(condition);
            }
            None if terminator == YIELD && carriers.is_empty() => {}
            _ if self.errors.len() > errors => {}
            ending => self.report(error(
                ending.map_or(opening, |it| it.op.span),
                format!("this region must end with `{terminator}`"),
            )),
        }
        Ok(Id::NONE)
    }

    fn labels<const N: usize>(&mut self) -> [Id; N] {
        std::array::from_fn(|_| self.b.label())
    }

    fn result_carriers(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let types = if self.lex.eat_text("->") { self.types()? } else { Vec::new() };
        Ok(self.carriers(&types, op.span))
    }

    /// A region that is one way through a selection.
    fn arm(&mut self, label: Id, merge: Id, results: &[Value]) -> Outcome<()> {
        self.b.start(label);
        self.region(Vec::new(), Vec::new(), YIELD, results)?;
        self.b.branch(merge);
        Ok(())
    }

    /// Goes on in the merge block, with the values that have come out.
    fn leave(&mut self, merge: Id, results: &[Value]) -> Outcome<Vec<Value>> {
        if self.lex.eat_text("attributes") || self.lex.peek() == b'{' {
            self.lex.skip_brackets()?;
        }
        self.b.start(merge);
        Ok(self.take(results))
    }

    pub(super) fn conditional(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (condition, results) = (self.typed_operand(Number::BOOL)?, self.result_carriers(op)?);
        let [then, otherwise, merge] = self.labels();
        self.b.merge(merge, None);
        let branch = self.b.op(Opcode::BranchConditional, Id::NONE, &[condition, then, merge]);
        self.arm(then, merge, &results)?;
        if self.lex.eat_text("else") {
            self.b.module.set_word(branch, 2, otherwise.0);
            self.arm(otherwise, merge, &results)?;
        } else if !results.is_empty() {
            self.report(error(op.span, "an `scf.if` with results needs an `else`"));
        }
        self.leave(merge, &results)
    }

    pub(super) fn index_switch(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let selector = self.typed_operand(Number::INDEX)?;
        self.skip_hints()?;
        let (results, [default, merge]) = (self.result_carriers(op)?, self.labels());
        self.b.merge(merge, None);
        let (mut operands, mut seen) = (Operands::of_ids([selector, default]), foldhash::HashSet::default());
        let switch = self.b.op_with(Opcode::Switch, Id::NONE, &operands);
        while self.lex.eat_text("case") {
            let (value, label) = (self.case_value(Scalar::U32, &mut seen)?, self.b.label());
            operands.number(value, 32).id(label);
            self.arm(label, merge, &results)?;
        }
        self.lex.expect_text("default")?;
        self.b.module.define(switch, Opcode::Switch, Id::NONE, &operands);
        self.arm(default, merge, &results)?;
        self.leave(merge, &results)
    }

    /// `(%a = %first, …)`
    fn initial_values(&mut self) -> Outcome<(Vec<Name<'t>>, Vec<Operand>)> {
        let pair = |c: &mut Self| Ok((c.name(b'%')?, c.lex.expect(b'=').and_then(|()| c.operand())?));
        Ok(self.enclosed(*b"()", pair)?.into_iter().unzip())
    }

    pub(super) fn for_loop(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (is_unsigned, counter_name) = (self.lex.eat_text("unsigned"), self.name(b'%')?);
        let mut bound = |before| self.lex.expect_text(before).and_then(|()| self.operand());
        let (first, limit, step) = (bound("=")?, bound("to")?, bound("step")?);
        let (mut names, initial) =
            if self.lex.eat_text("iter_args") { self.initial_values()? } else { Default::default() };
        let carried = self.result_carriers(op)?;
        let ty = if self.lex.eat(b':') { self.number_type()?.element() } else { Number::INDEX };
        self.expect_kind(op, ty, false)?;
        let (counter, [limit, step]) =
            (self.carriers(&[ty.into()], op.span), [limit, step].map(|it| self.typed(&it, ty)));
        self.put(&counter, &[first], op.span);
        self.put(&carried, &initial, op.span);

        let [header, body, next, merge] = self.labels();
        self.b.branch(header);
        self.b.start(header);
        let arguments = [self.take(&counter), self.take(&carried)].concat();
        let count = arguments[0].id;
        let goes_on = self.test(if is_unsigned { Opcode::ULessThan } else { Opcode::SLessThan }, ty, &[count, limit]);
        self.b.merge(merge, Some(next));
        self.b.op(Opcode::BranchConditional, Id::NONE, &[goes_on, body, merge]);
        self.b.start(body);
        names.insert(0, counter_name);
        self.region(names, arguments, YIELD, &carried)?;
        self.b.branch(next);
        self.b.start(next);
        let mut stepped = self.emit(Opcode::IAdd, ty, &[count, step]);
        if may_wrap(&self.b.module, ty, is_unsigned, limit, step) {
            let left = self.emit(Opcode::ISub, ty, &[limit, count]);
            let has_room = self.test(Opcode::ULessThan, ty, &[step, left]);
            stepped = self.emit(Opcode::Select, ty, &[has_room, stepped, limit]);
        }
        self.b.store(counter[0].id, stepped);
        self.b.branch(header);
        self.leave(merge, &carried)
    }

    pub(super) fn while_loop(&mut self, op: Name) -> Outcome<Vec<Value>> {
        let (names, initial) = if self.lex.peek() == b'(' { self.initial_values()? } else { Default::default() };
        let (taken, given) = self.lex.expect(b':').and_then(|()| self.signature())?;
        let (before, after) = (self.carriers(&taken, op.span), self.carriers(&given, op.span));
        self.put(&before, &initial, op.span);

        // The test has a block of its own, since it may hold selections and loops.
        let [header, test, body, next, merge] = self.labels();
        self.b.branch(header);
        self.b.start(header);
        self.b.merge(merge, Some(next));
        self.b.branch(test);
        self.b.start(test);
        let arguments = self.take(&before);
        let condition = self.region(names, arguments, CONDITION, &after)?;
        self.b.op(Opcode::BranchConditional, Id::NONE, &[condition, body, merge]);
        self.lex.expect_text("do")?;
        self.b.start(body);
        let arguments = self.take(&after);
        self.region(Vec::new(), arguments, YIELD, &before)?;
        self.b.branch(next);
        self.b.start(next);
        self.b.branch(header);
        self.leave(merge, &after)
    }
}

/// Whether a loop's last step can pass the end of its type. Computed bounds of 32 bits or more are taken not to.
fn may_wrap(module: &Module, ty: Number, is_unsigned: bool, limit: Id, step: Id) -> bool {
    let (width, bits) = (ty.scalar.width(), |id| module.scalar_value(id).map(|(_, bits)| bits));
    let value = |bits: u64| if is_unsigned { i128::from(bits) } else { ty.scalar.sign_extend(bits).into() };
    match (bits(limit), bits(step)) {
        (_, Some(1)) => false,
        (Some(limit), Some(step)) => value(limit) + value(step) > 1 << (width - u32::from(!is_unsigned)),
        _ => width < 32,
    }
}
