//! Tells whether WGSL's uniformity analysis will accept every barrier.
//!
//! It follows the rules of the WGSL specification, but has one node for a variable where those have one for each
//! assignment, and one for a parameter whoever calls. So it may say no needlessly, and never says yes wrongly.

use foldhash::HashMap;
use spvlab_ir::analysis::Graph;

use super::{Function, Statement, Surroundings, identifiers};

type Node = usize;

/// The node that stands for everything that varies.
const VARYING: Node = 0;

/// The ways out of a statement, as bits.
type Behaviours = u8;
const NEXT: Behaviours = 1;
const BREAK: Behaviours = 2;
const CONTINUE: Behaviours = 4;
const RETURN: Behaviours = 8;

pub fn barriers_are_uniform(functions: &[Function], surroundings: &Surroundings) -> bool {
    let nodes = functions.len() + 1;
    let mut analysis =
        Analysis { functions, names: HashMap::default(), nodes, edges: Vec::new(), barriers: Vec::new() };
    for (index, function) in functions.iter().enumerate() {
        analysis.block(&function.body, entry_of(index), &function.name);
    }
    if analysis.barriers.is_empty() {
        return true;
    }
    for name in &surroundings.varying {
        let node = analysis.named(name);
        analysis.edges.push((VARYING, node));
    }
    for (name, text) in &surroundings.helpers {
        let node = analysis.named(name);
        analysis.depends(node, text, node);
    }
    let mut varies = vec![false; analysis.nodes];
    Graph::from_edges(analysis.nodes, &analysis.edges).walk(VARYING, |node, _| varies[node] = true, |_| {});
    !analysis.barriers.iter().any(|&control| varies[control])
}

/// The control flow in which a function starts.
fn entry_of(function: usize) -> Node {
    function + 1
}

struct Analysis<'f> {
    functions: &'f [Function],
    names: HashMap<&'f str, Node>,
    nodes: usize,
    /// If the first varies, so does the second.
    edges: Vec<(Node, Node)>,
    barriers: Vec<Node>,
}

impl<'f> Analysis<'f> {
    fn node(&mut self) -> Node {
        self.nodes += 1;
        self.nodes - 1
    }

    fn named(&mut self, name: &'f str) -> Node {
        // The result of every subgroup and quad function varies.
        if name.starts_with("subgroup") || name.starts_with("quadSwap") {
            return VARYING;
        }
        *self.names.entry(name).or_insert_with(|| {
            self.nodes += 1;
            self.nodes - 1
        })
    }

    fn depends(&mut self, node: Node, expression: &'f str, control: Node) {
        self.edges.push((control, node));
        for name in identifiers(expression) {
            let source = self.named(name);
            self.edges.push((source, node));
        }
    }

    /// Records that the variable that `target` starts with gets a value.
    fn assigned(&mut self, target: &'f str, value: &'f str, control: Node) {
        let node = self.named(identifiers(target).next().unwrap_or(target));
        self.depends(node, target, control);
        self.depends(node, value, control);
    }

    /// Returns the control flow at the end of the block. A function's name stands for its result.
    fn block(&mut self, block: &'f [Statement], mut control: Node, function: &'f str) -> (Node, Behaviours) {
        let mut behaviours = NEXT;
        for statement in block {
            let own;
            (control, own) = self.statement(statement, control, function);
            behaviours = behaviours & !NEXT | own;
        }
        (control, behaviours)
    }

    fn statement(&mut self, statement: &'f Statement, control: Node, function: &'f str) -> (Node, Behaviours) {
        match statement {
            Statement::Let { name: target, value, .. } | Statement::Assign { target, value } => {
                self.assigned(target, value, control)
            }
            Statement::Call { result, callee, arguments } => {
                self.edges.push((control, entry_of(*callee)));
                let callee = &self.functions[*callee];
                for ((parameter, ty), argument) in callee.parameters.iter().zip(arguments) {
                    self.assigned(parameter, argument, control);
                    if ty.starts_with("ptr<") {
                        self.assigned(argument, parameter, control);
                    }
                }
                result.iter().for_each(|(name, _)| self.assigned(name, &callee.name, control));
            }
            Statement::Barrier { .. } => self.barriers.push(control),
            Statement::If { .. } | Statement::Switch { .. } | Statement::Loop { .. } => {
                return self.construct(statement, control, function);
            }
            Statement::Break => return (control, BREAK),
            Statement::Continue => return (control, CONTINUE),
            Statement::Return(value) => {
                value.iter().for_each(|value| self.assigned(function, value, control));
                return (control, RETURN);
            }
            Statement::Do(_) | Statement::Exit(_) => {}
        }
        (control, NEXT)
    }

    fn construct(&mut self, statement: &'f Statement, control: Node, function: &'f str) -> (Node, Behaviours) {
        let (inside, is_loop) = (self.node(), matches!(statement, Statement::Loop { .. }));
        // What a loop's end depends on, its next start does.
        let after = if is_loop { inside } else { self.node() };
        self.depends(inside, statement.expressions().first().unwrap_or(&""), control);
        let mut behaviours = 0;
        for block in statement.blocks() {
            let (end, own) = self.block(block, inside, function);
            self.edges.push((end, after));
            behaviours |= own;
        }
        let absorbed = match statement {
            Statement::Loop { .. } => BREAK | CONTINUE,
            Statement::Switch { .. } => BREAK,
            _ => 0,
        };
        if behaviours & absorbed != 0 {
            behaviours = behaviours & !absorbed | NEXT;
        }
        // Invocations meet again only after a statement that has no other way out.
        (if behaviours == NEXT { control } else { after }, behaviours)
    }
}
