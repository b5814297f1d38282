//! Random structured programs, compiled as glslang would: every local is a variable.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use spvlab_ir::grammar::Opcode;
use spvlab_ir::grammar::spv::{AddressingModel, Decoration, MemoryModel, StorageClass};
use spvlab_ir::ir::{Id, Module, Operands, Scalar};
use spvlab_passes::{Builder, EntryPointAbi, InterfaceVarAbi};

/// How many words the buffer has, how many scalars a function has, and how many lanes its vector has.
pub const SIZE: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Local(u32),
    Lane(u32),
    Buffer(u32),
    /// The variable that the caller passed.
    Reference,
}

#[derive(Clone, Debug)]
pub enum Expression {
    Constant(u32),
    SpecConstant,
    Read(Place),
    Binary(Opcode, Box<[Expression; 2]>),
    Select(Box<(Test, [Expression; 2])>),
    /// Of an earlier function, with a value and a local by reference.
    Call(usize, Box<Expression>, u32),
}

#[derive(Clone, Debug)]
pub struct Test(Opcode, [Expression; 2]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LoopKind {
    TestInHeader,
    TestInOwnBlock,
    TestAtEnd,
    SingleBlock,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Assign(Place, Expression),
    If(Test, Vec<Statement>, Option<Vec<Statement>>),
    /// At most this many rounds, with an assignment in the continue construct.
    Loop(LoopKind, u32, (Place, Expression), Vec<Statement>),
    /// A case without a break falls through. The last is the default.
    Switch(Expression, Vec<Vec<Statement>>),
    /// A conditional branch with no selection around it.
    BreakIf(Test),
    Break,
    Continue,
    Return(Expression),
}

fn place() -> impl Strategy<Value = Place> + Clone {
    prop_oneof![
        4 => (0..SIZE).prop_map(Place::Local),
        2 => (0..SIZE).prop_map(Place::Lane),
        3 => (0..SIZE).prop_map(Place::Buffer),
        1 => Just(Place::Reference),
    ]
}

const COMPARISONS: &[Opcode] = &[Opcode::IEqual, Opcode::INotEqual, Opcode::ULessThan, Opcode::SGreaterThanEqual];
const OPERATORS: &[Opcode] = &[Opcode::IAdd, Opcode::ISub, Opcode::IMul, Opcode::BitwiseAnd, Opcode::BitwiseXor];
const LOOPS: &[LoopKind] =
    &[LoopKind::TestInHeader, LoopKind::TestInOwnBlock, LoopKind::TestAtEnd, LoopKind::SingleBlock];

fn test(operand: &BoxedStrategy<Expression>) -> impl Strategy<Value = Test> + use<> {
    (select(COMPARISONS), [operand.clone(), operand.clone()]).prop_map(|(opcode, operands)| Test(opcode, operands))
}

fn expression(depth: u32) -> BoxedStrategy<Expression> {
    let constant = select(&[0, 1, 2, 3, u32::MAX][..]).prop_map(Expression::Constant);
    let leaf = prop_oneof![4 => constant, 1 => Just(Expression::SpecConstant), 8 => place().prop_map(Expression::Read)];
    let Some(inner) = depth.checked_sub(1).map(expression) else { return leaf.boxed() };
    let pair = [inner.clone(), inner.clone()];
    let binary = (select(OPERATORS), pair.clone()).prop_map(|(opcode, pair)| Expression::Binary(opcode, pair.into()));
    let choice = (test(&inner), pair).prop_map(|parts| Expression::Select(parts.into()));
    let call = (0..3usize, inner, 0..SIZE).prop_map(|(callee, value, at)| Expression::Call(callee, value.into(), at));
    prop_oneof![10 => leaf, 4 => binary, 1 => choice, 2 => call].boxed()
}

fn statement(depth: u32) -> BoxedStrategy<Statement> {
    let value = expression(2);
    let leaf = prop_oneof![
        10 => (place(), value.clone()).prop_map(|(place, value)| Statement::Assign(place, value)),
        1 => test(&value).prop_map(Statement::BreakIf),
        1 => Just(Statement::Break),
        1 => Just(Statement::Continue),
        2 => value.clone().prop_map(Statement::Return),
    ];
    let Some(block) = depth.checked_sub(1).map(|depth| vec(statement(depth), 0..4)) else { return leaf.boxed() };
    let selection = (test(&value), block.clone(), proptest::option::of(block.clone()));
    let repetition = (select(LOOPS), 0..3u32, (place(), value.clone()), block.clone());
    prop_oneof![
        6 => leaf,
        3 => selection.prop_map(|(test, yes, no)| Statement::If(test, yes, no)),
        2 => repetition.prop_map(|(kind, rounds, step, body)| Statement::Loop(kind, rounds, step, body)),
        1 => (value, vec(block, 1..4)).prop_map(|(selector, cases)| Statement::Switch(selector, cases)),
    ]
    .boxed()
}

/// The bodies of some functions. The last is called by the entry point.
pub fn program() -> impl Strategy<Value = Vec<Vec<Statement>>> {
    vec(vec(statement(3), 1..5), 1..4)
}

struct Compiler {
    b: Builder,
    uint: Id,
    buffer: Id,
    spec_constant: Id,
    functions: Vec<Id>,
    locals: Vec<Id>,
    vector: Id,
    reference: Id,
}

/// Where `break` and `continue` go, if anywhere.
#[derive(Clone, Copy, Default)]
struct Exits {
    merge: Option<Id>,
    next: Option<Id>,
}

pub fn compile(program: &[Vec<Statement>]) -> Module {
    let mut b = Builder::new(AddressingModel::Logical, MemoryModel::GLSL450);
    let (uint, length) = (b.module.scalar_type(Scalar::U32), b.module.u32_constant(SIZE));
    let array = b.module.intern(Opcode::TypeArray, Id::NONE, &Operands::of_ids([uint, length]));
    let spec_constant = b.module.add(Opcode::SpecConstant, uint, Operands::new().number(2, 32));
    b.module.declarations.push(spec_constant);
    b.module.decorate(spec_constant, None, Decoration::SpecId, &[0]);
    let buffer = b.variable(StorageClass::Private, array);
    let mut c = Compiler {
        b,
        uint,
        buffer,
        spec_constant,
        functions: Vec::new(),
        locals: Vec::new(),
        vector: Id::NONE,
        reference: Id::NONE,
    };
    program.iter().for_each(|body| c.function(body));

    // The entry point copies the buffer in and out whole, so that the layout pass has a conversion to make.
    let (mut b, last) = (c.b, c.functions[c.functions.len() - 1]);
    let pointer = b.module.pointer_type(StorageClass::StorageBuffer, array);
    let (data, local) = (b.parameter(pointer), b.variable(StorageClass::Function, uint));
    let before = b.load(data);
    b.store(buffer, before);
    b.store(local, length);
    let result = b.op(Opcode::FunctionCall, uint, &[last, length, local]);
    let (after, passed) = (b.load(buffer), b.load(local));
    let first = b.op_with(Opcode::CompositeExtract, uint, Operands::of_ids([after]).literal(0));
    let sum = [result, passed].into_iter().fold(first, |sum, next| b.op(Opcode::IAdd, uint, &[sum, next]));
    let after = b.op_with(Opcode::CompositeInsert, array, Operands::of_ids([sum, after]).literal(0));
    b.store(data, after);
    b.op(Opcode::Return, Id::NONE, &[]);
    let void = b.module.void_type();
    let main = b.finish_function("main", void);
    EntryPointAbi { workgroup_size: Some([1; 3]), ..Default::default() }.attach(&mut b.module, main);
    InterfaceVarAbi::default().attach(&mut b.module, data);
    spvlab_passes::lower_abi_attrs(&mut b.module).unwrap();
    b.module
}

impl Compiler {
    fn function(&mut self, body: &[Statement]) {
        let (pointer, vector) =
            (self.b.module.pointer_type(StorageClass::Function, self.uint), self.b.module.vector_type(self.uint, SIZE));
        let value = self.b.parameter(self.uint);
        self.reference = self.b.parameter(pointer);
        self.locals = (0..SIZE).map(|_| self.b.variable(StorageClass::Function, self.uint)).collect();
        self.vector = self.b.variable(StorageClass::Function, vector);
        for at in 0..SIZE {
            let initial = if at == 0 { value } else { self.b.module.u32_constant(at) };
            [Place::Local(at), Place::Lane(at)].into_iter().for_each(|place| self.write(place, initial));
        }
        if self.block(body, Exits::default()) {
            let mut sum = value;
            for place in (0..SIZE).flat_map(|at| [Place::Local(at), Place::Lane(at)]) {
                let (three, next) = (self.b.module.u32_constant(3), self.expression(&Expression::Read(place)));
                let scaled = self.b.op(Opcode::IMul, self.uint, &[sum, three]);
                sum = self.b.op(Opcode::IAdd, self.uint, &[scaled, next]);
            }
            self.b.op(Opcode::ReturnValue, Id::NONE, &[sum]);
        }
        self.functions.push(self.b.finish_function(&format!("f{}", self.functions.len()), self.uint));
    }

    fn address(&mut self, place: Place) -> Id {
        let (base, storage, index) = match place {
            Place::Local(at) => return self.locals[at as usize],
            Place::Reference => return self.reference,
            Place::Lane(at) => (self.vector, StorageClass::Function, at),
            Place::Buffer(at) => (self.buffer, StorageClass::Private, at),
        };
        let (pointer, index) = (self.b.module.pointer_type(storage, self.uint), self.b.module.u32_constant(index));
        self.b.op(Opcode::AccessChain, pointer, &[base, index])
    }

    fn write(&mut self, place: Place, value: Id) {
        let address = self.address(place);
        self.b.store(address, value);
    }

    fn assign(&mut self, place: Place, value: &Expression) {
        let value = self.expression(value);
        self.write(place, value);
    }

    fn test(&mut self, Test(opcode, operands): &Test) -> Id {
        let (operands, boolean) =
            (operands.each_ref().map(|it| self.expression(it)), self.b.module.scalar_type(Scalar::Bool));
        self.b.op(*opcode, boolean, &operands)
    }

    fn expression(&mut self, expression: &Expression) -> Id {
        let (opcode, operands) = match expression {
            Expression::Constant(value) => return self.b.module.u32_constant(*value),
            Expression::SpecConstant => return self.spec_constant,
            Expression::Read(place) => (Opcode::Load, vec![self.address(*place)]),
            Expression::Binary(opcode, operands) => (*opcode, operands.iter().map(|it| self.expression(it)).collect()),
            Expression::Select(parts) => {
                (Opcode::Select, vec![self.test(&parts.0), self.expression(&parts.1[0]), self.expression(&parts.1[1])])
            }
            Expression::Call(_, value, _) if self.functions.is_empty() => return self.expression(value),
            Expression::Call(callee, value, local) => (
                Opcode::FunctionCall,
                vec![
                    self.functions[callee % self.functions.len()],
                    self.expression(value),
                    self.locals[*local as usize],
                ],
            ),
        };
        self.b.op(opcode, self.uint, &operands)
    }

    /// Returns whether control goes on behind the statements.
    fn block(&mut self, statements: &[Statement], exits: Exits) -> bool {
        statements.iter().all(|statement| self.statement(statement, exits))
    }

    fn arm(&mut self, label: Id, statements: &[Statement], exits: Exits, then: Id) {
        self.b.start(label);
        if self.block(statements, exits) {
            self.b.branch(then);
        }
    }

    fn statement(&mut self, statement: &Statement, exits: Exits) -> bool {
        let [first, second, merge] = std::array::from_fn(|_| self.b.label());
        match statement {
            Statement::Assign(place, value) => self.assign(*place, value),
            Statement::Break => return exits.merge.map(|target| self.b.branch(target)).is_none(),
            Statement::Continue => return exits.next.map(|target| self.b.branch(target)).is_none(),
            Statement::Return(value) => {
                let value = self.expression(value);
                self.b.op(Opcode::ReturnValue, Id::NONE, &[value]);
                return false;
            }
            Statement::BreakIf(test) => {
                let (Some(target), test) = (exits.merge, self.test(test)) else { return true };
                self.b.op(Opcode::BranchConditional, Id::NONE, &[test, target, first]);
                self.b.start(first);
            }
            Statement::If(test, yes, no) => {
                let test = self.test(test);
                self.b.merge(merge, None);
                self.b.op(
                    Opcode::BranchConditional,
                    Id::NONE,
                    &[test, first, if no.is_some() { second } else { merge }],
                );
                self.arm(first, yes, exits, merge);
                no.iter().for_each(|no| self.arm(second, no, exits, merge));
                self.b.start(merge);
            }
            Statement::Switch(selector, cases) => {
                let labels: Vec<Id> = cases.iter().map(|_| self.b.label()).chain([merge]).collect();
                let mut operands = Operands::of_ids([self.expression(selector), labels[cases.len() - 1]]);
                (0..cases.len() - 1).for_each(|at| _ = operands.number(at as u64, 32).id(labels[at]));
                self.b.merge(merge, None);
                self.b.op_with(Opcode::Switch, Id::NONE, &operands);
                let exits = Exits { merge: Some(merge), ..exits };
                cases.iter().enumerate().for_each(|(at, case)| self.arm(labels[at], case, exits, labels[at + 1]));
                self.b.start(merge);
            }
            Statement::Loop(kind, rounds, step, body) => self.repeat(*kind, *rounds, step, body),
        }
        true
    }

    fn repeat(&mut self, kind: LoopKind, rounds: u32, (place, value): &(Place, Expression), statements: &[Statement]) {
        let [header, test, body, next, merge] = std::array::from_fn(|_| self.b.label());
        let ([zero, one, rounds], counter) = (
            [0, 1, rounds].map(|it| self.b.module.u32_constant(it)),
            self.b.variable(StorageClass::Function, self.uint),
        );
        let count = |c: &mut Self| {
            let (count, boolean) = (c.b.load(counter), c.b.module.scalar_type(Scalar::Bool));
            let stepped = c.b.op(Opcode::IAdd, c.uint, &[count, one]);
            c.b.store(counter, stepped);
            c.b.op(Opcode::ULessThan, boolean, &[count, rounds])
        };
        self.b.store(counter, zero);
        self.b.branch(header);
        self.b.start(header);
        if matches!(kind, LoopKind::TestInHeader | LoopKind::SingleBlock) {
            self.assign(*place, value);
            let (goes_on, is_single) = (count(self), kind == LoopKind::SingleBlock);
            self.b.merge(merge, Some(if is_single { header } else { next }));
            self.b.op(Opcode::BranchConditional, Id::NONE, &[goes_on, if is_single { header } else { body }, merge]);
        } else {
            self.b.merge(merge, Some(next));
            self.b.branch(if kind == LoopKind::TestAtEnd { body } else { test });
        }
        if kind == LoopKind::TestInOwnBlock {
            self.b.start(test);
            let goes_on = count(self);
            self.b.op(Opcode::BranchConditional, Id::NONE, &[goes_on, body, merge]);
        }
        if kind != LoopKind::SingleBlock {
            self.arm(body, statements, Exits { merge: Some(merge), next: Some(next) }, next);
            self.b.start(next);
            self.assign(*place, value);
            match (kind == LoopKind::TestAtEnd).then(|| count(self)) {
                Some(goes_on) => _ = self.b.op(Opcode::BranchConditional, Id::NONE, &[goes_on, header, merge]),
                None => self.b.branch(header),
            }
        }
        self.b.start(merge);
    }
}
