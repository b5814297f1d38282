//! Functions, their values and their calls.
//!
//! A function is translated once for each way that its pointer parameters are rooted. The callee then knows what
//! each points into, and is passed only the indices and offsets that vary.

use foldhash::HashMap;
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::ir::{Id, Type};

use super::expression::{Expression, Sum};
use super::pointers::{Place, Step};
use super::regions::Candidates;
use super::uses::{Uses, has_effect};
use super::{Outcome, Statement, Translator, flow, tree};

/// A longer expression gets a name, to keep lines readable.
const INLINE_LENGTH: usize = 72;
/// The most versions of functions that a shader may have.
const INSTANCES: usize = 1 << 14;

/// The function being translated.
#[derive(Default)]
pub struct FunctionState {
    pub tree: tree::Function,
    pub uses: Uses,
    pub values: HashMap<Id, Expression>,
    pub places: HashMap<Id, Place>,
    /// The regions that an image may be, where that is known.
    pub images: HashMap<Id, Candidates>,
    /// The initializers of its variables.
    pub prologue: Vec<Statement>,
    /// The statements of the block at hand, so far.
    pub block: Vec<Statement>,
}

/// A version of a function that is called, with its parameters set up.
pub struct Instance {
    pub id: Id,
    state: FunctionState,
}

impl Instance {
    pub fn entry(id: Id, name: String) -> Instance {
        Instance {
            id,
            state: FunctionState { tree: tree::Function { name, ..Default::default() }, ..Default::default() },
        }
    }
}

/// How a call passes its arguments.
#[derive(Default)]
struct Passing {
    /// Equal for calls that can share an instance.
    key: String,
    /// Each argument and its type.
    arguments: Vec<(String, String)>,
}

impl Passing {
    /// Returns the argument's position.
    fn pass(&mut self, argument: String, ty: &str) -> usize {
        // WGSL forbids two pointers to one variable, so those share a parameter.
        let same = self.arguments.iter().position(|(earlier, _)| ty.starts_with("ptr<") && *earlier == argument);
        let position = same.unwrap_or(self.arguments.len());
        self.arguments.extend(same.is_none().then(|| (argument, ty.to_owned())));
        self.key += &format!("{position}: {ty};");
        position
    }
}

impl Translator<'_> {
    pub fn translate_instance(&mut self, index: usize) -> Result<tree::Function, Finding> {
        let (id, module) = (self.instances[index].id, self.module);
        let body = self.bodies.get(&id).copied().filter(|function| !function.blocks.is_empty());
        let body =
            body.ok_or_else(|| Finding::new(id, "this function has no body: link the module before running it"))?;
        self.function = std::mem::take(&mut self.instances[index].state);
        self.function.uses = Uses::new(module, body);
        let mut statements = flow::translate(self, body)?;
        let FunctionState { tree, mut prologue, .. } = std::mem::take(&mut self.function);
        prologue.append(&mut statements);
        Ok(tree::Function { body: prologue, ..tree })
    }

    pub fn emit(&mut self, statement: Statement) {
        self.function.block.push(statement);
    }

    pub fn value(&mut self, id: Id) -> Outcome<Expression> {
        if let Some(known) = self.function.values.get(&id) {
            return Ok(known.clone());
        }
        match self.module.opcode(id) {
            opcode if opcode.is_variable() || self.function.places.contains_key(&id) => self.value_of_place(id),
            Opcode::Phi => self.variable_for(id),
            opcode if opcode.is_constant() || opcode == Opcode::Undef => self.constant(id),
            _ => Err("this uses a value that is never computed".into()),
        }
    }

    pub fn values(&mut self, ids: &[Id]) -> Outcome<Vec<Expression>> {
        ids.iter().map(|&id| self.value(id)).collect()
    }

    /// A value, with this signedness if it is of integers.
    pub fn value_with_sign(&mut self, id: Id, signed: Option<bool>) -> Outcome<Expression> {
        let (value, ty) = (self.value(id)?, self.module.type_of(id));
        Ok(self.convert_sign(value, ty, self.signedness(ty), signed))
    }

    /// Makes a value a variable, for one that is assigned in steps.
    pub fn variable_for(&mut self, id: Id) -> Outcome<Expression> {
        let (ty, name) = (self.ty(self.module.type_of(id))?, self.fresh_name(id, ""));
        self.function.tree.variables.push((name.clone(), ty));
        self.function.values.insert(id, Expression::name(&name));
        Ok(Expression::name(name))
    }

    /// Computes an expression here and now, so that it can be used later or often.
    pub fn stable(&mut self, value: Expression, ty: &str) -> Expression {
        if value.is_stable { value } else { self.bind(value, ty, "") }
    }

    pub fn stable_value(&mut self, id: Id) -> Outcome<Expression> {
        let (value, ty) = (self.value(id)?, self.ty(self.module.type_of(id))?);
        Ok(self.stable(value, &ty))
    }

    pub fn bind(&mut self, value: Expression, ty: &str, hint: &str) -> Expression {
        let name = self.names.fresh(hint);
        self.emit(Statement::Let { name: name.clone(), ty: ty.into(), value: value.text });
        Expression::name(name)
    }

    pub fn define(&mut self, op: Id, value: Expression) -> Outcome<()> {
        let is_unnamed = self.module.name(op).is_none_or(|name| name.iter().all(u8::is_ascii_digit));
        let can_move = self.function.uses.is_written_at_its_use(op) && !has_effect(self.module, op);
        if is_unnamed && (value.is_stable || can_move && value.text.len() <= INLINE_LENGTH) {
            self.function.values.insert(op, value);
            return Ok(());
        }
        self.define_named(op, value, "")
    }

    pub fn define_named(&mut self, op: Id, value: Expression, fallback: &str) -> Outcome<()> {
        let (ty, hint) = (self.ty(self.module.type_of(op))?, self.hint(op, fallback));
        let name = self.bind(value, &ty, &hint);
        self.function.values.insert(op, name);
        Ok(())
    }

    pub fn define_place(&mut self, op: Id, mut place: Place) {
        if !self.function.uses.is_written_at_its_use(op) {
            place.indices().into_iter().for_each(|index| *index = self.stable(index.clone(), "u32"));
        }
        self.function.places.insert(op, place);
    }

    pub fn call(&mut self, op: Id) -> Outcome<()> {
        let module = self.module;
        let (callee, arguments) = (module.ids(op)[0], &module.ids(op)[1..]);
        let parameters = self.bodies.get(&callee).map_or(&[][..], |function| &function.parameters);
        let mut passing = Passing { key: format!("{callee:?}"), arguments: Vec::new() };
        let mut positions = Vec::new();
        for &argument in arguments {
            positions.push(self.pass(argument, &mut passing)?);
        }
        let result_type = module.type_of(op);
        let result = (module.ty(result_type) != Type::Void).then(|| self.ty(result_type)).transpose()?;
        let index = *self.instance_keys.entry(passing.key.clone()).or_insert(self.instances.len());
        if index == INSTANCES {
            return Err(format!("this call needs more than {INSTANCES} versions of the kernel's functions"));
        }
        if index == self.instances.len() {
            let mut instance = Instance::entry(callee, self.fresh_name(callee, "function"));
            instance.state.tree.result.clone_from(&result);
            for (&parameter, (place, positions)) in parameters.iter().zip(positions) {
                self.receive(&mut instance.state, parameter, place, &positions, &passing);
            }
            self.instances.push(instance);
        }
        let result = result.filter(|_| self.function.uses.count(op) > 0).map(|ty| (self.fresh_name(op, ""), ty));
        self.function.values.extend(result.as_ref().map(|(name, _)| (op, Expression::name(name))));
        self.emit(Statement::Call {
            result,
            callee: index,
            arguments: passing.arguments.into_iter().map(|(text, _)| text).collect(),
        });
        Ok(())
    }

    /// Returns the place of a pointer, and the positions of the arguments that carry it or the value.
    fn pass(&mut self, argument: Id, passing: &mut Passing) -> Outcome<(Option<Place>, Vec<usize>)> {
        let ty = self.module.type_of(argument);
        let ty_text = self.ty(ty)?;
        if self.module.pointer(ty).is_none() {
            return Ok((None, vec![passing.pass(self.value(argument)?.argument(), &ty_text)]));
        }
        let mut place = self.place(argument)?;
        let mut positions = Vec::new();
        match &mut place {
            Place::Variable(place) => {
                match &place.pointer {
                    Some((pointer, ty)) => {
                        positions.push(passing.pass(pointer.clone(), &format!("ptr<function, {ty}>")))
                    }
                    None => passing.key += &place.root,
                }
                for step in &place.path {
                    passing.key += if let Step::Part(part) = step { part } else { "[]" };
                }
            }
            Place::Region(place) => {
                if !place.number.terms.is_empty() {
                    place.number = Sum::of(place.number.over(1), 1);
                }
                if !place.offset.terms.is_empty() || place.offset.constant != 0 {
                    place.offset = Sum { constant: 0, terms: vec![(place.offset.over(self.unit), self.unit)] };
                }
                let shape = (&place.candidates, place.number.constant, place.offset.terms.len(), place.layout_key());
                passing.key += &format!("{shape:?}");
            }
        }
        positions.extend(place.indices().into_iter().map(|index| passing.pass(index.argument(), "u32")));
        passing.key += "|";
        Ok((Some(place), positions))
    }

    /// Sets up a parameter in the callee, from what [`Self::pass`] gave.
    fn receive(
        &mut self,
        callee: &mut FunctionState,
        parameter: Id,
        place: Option<Place>,
        positions: &[usize],
        passing: &Passing,
    ) {
        let mut names = positions.iter().map(|&position| {
            if position == callee.tree.parameters.len() {
                callee.tree.parameters.push((self.fresh_name(parameter, ""), passing.arguments[position].1.clone()));
            }
            callee.tree.parameters[position].0.clone()
        });
        let Some(mut place) = place else {
            return callee.values.extend(names.map(|name| (parameter, Expression::name(name))));
        };
        if let Place::Variable(place) = &mut place
            && let Some((pointer, _)) = &mut place.pointer
        {
            *pointer = names.next().expect("the root was passed");
            place.root = format!("(*{pointer})");
        }
        place.indices().into_iter().zip(names).for_each(|(index, name)| *index = Expression::name(name));
        callee.places.insert(parameter, place);
    }
}
