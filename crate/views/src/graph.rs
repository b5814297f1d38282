//! A function's control-flow graph, with its regions, ready to be laid out.

use foldhash::HashMap;
use serde::Serialize;
use spvlab_ir::analysis::{Cfg, Regions};
use spvlab_ir::diagnostic::Span;
use spvlab_ir::grammar::{Kind, Opcode};
use spvlab_ir::ir::{self, Id};

use crate::subject::{Subject, shortened};
use crate::tokens::{Token, TokenKind};

const OPS_SHOWN: usize = 6;
const LONGEST_OP: usize = 38;
const LONGEST_EDGE_LABEL: usize = 16;

#[derive(Debug, Serialize)]
pub struct Function {
    pub name: String,
    pub line: u32,
    pub blocks: usize,
    pub is_entry_point: bool,
}

#[derive(Debug, Serialize)]
pub struct Graph {
    pub blocks: Vec<Block>,
    pub edges: Vec<Edge>,
    /// Each comes after the one that holds it.
    pub regions: Vec<Region>,
}

#[derive(Debug, Serialize)]
pub struct Block {
    pub label: String,
    pub first_line: u32,
    pub last_line: u32,
    /// Its ops without their types. A long block has a count in place of those in its middle.
    pub code: Vec<String>,
    pub region: Option<usize>,
    pub is_reachable: bool,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// `true`, `false`, a switch's cases, or nothing.
    pub label: String,
    /// Whether it closes a cycle.
    pub is_back: bool,
}

#[derive(Debug, Serialize)]
pub struct Region {
    /// `loop`, `selection` or `switch`.
    pub kind: &'static str,
    pub parent: Option<usize>,
    pub merge: Option<usize>,
}

fn with_bodies<'d>(subject: &Subject<'d>) -> impl Iterator<Item = &'d ir::Function> {
    subject.module.functions.iter().filter(|function| !function.blocks.is_empty())
}

/// The functions that have a body.
pub fn functions(subject: &Subject) -> Vec<Function> {
    let module = subject.module;
    let mut is_entry_point = ir::IdMap::new(module, false);
    module.entry_points.iter().flat_map(|&op| module.uses(op)).for_each(|id| is_entry_point[id] = true);
    let describe = |function: &ir::Function| Function {
        name: subject.name_of(function.id).map_or("a function", |span| subject.slice(span)).into(),
        line: subject.line_of(function.id),
        blocks: function.blocks.len(),
        is_entry_point: is_entry_point[function.id],
    };
    with_bodies(subject).map(describe).collect()
}

/// The graph of one of [`functions`].
pub fn graph(subject: &Subject, index: usize) -> Option<Graph> {
    let (module, function) = (subject.module, with_bodies(subject).nth(index)?);
    let cfg = Cfg::new(module, function);
    let nesting = Regions::new(module, function, &cfg);
    let (mut finished, mut count) = (vec![None; function.blocks.len()], 0..);
    cfg.successors.walk(0, |_, _| {}, |block| finished[block] = count.next());

    let mut graph = Graph { blocks: Vec::new(), edges: Vec::new(), regions: Vec::new() };
    for (at, block) in function.blocks.iter().enumerate() {
        let lines = || block.ops.iter().chain([&block.label]).map(|&op| subject.line_of(op));
        let label = subject.name_of(block.label).map(|span| subject.slice(span));
        graph.blocks.push(Block {
            label: shortened(label.unwrap_or(if at == 0 { "entry" } else { "unlabelled" }), LONGEST_OP),
            first_line: subject.line_of(if at == 0 { function.id } else { block.label }),
            last_line: lines().max().unwrap_or(0),
            code: code(subject, block),
            region: nesting.region_of[at].get(),
            is_reachable: finished[at].is_some(),
        });
        let successors: Vec<usize> = cfg.successors.of(at).collect();
        let labels = block.terminator(module).map(|branch| edge_labels(subject, branch, &cfg, &successors));
        graph.edges.extend(successors.iter().zip(labels.unwrap_or_default()).map(|(&to, label)| {
            let is_back = finished[at].map_or(to <= at, |from| finished[to] >= Some(from));
            Edge { from: at, to, label: shortened(&label, LONGEST_EDGE_LABEL), is_back }
        }));
    }
    graph.regions.extend(nesting.regions.iter().map(|region| {
        let kind = match function.blocks[region.header].terminator(module).map(|op| module.opcode(op)) {
            _ if region.is_loop => "loop",
            Some(Opcode::Switch) => "switch",
            _ => "selection",
        };
        Region { kind, parent: region.parent.get(), merge: region.merge.get() }
    }));
    Some(graph)
}

/// What leads a branch to each of its successors.
fn edge_labels(subject: &Subject, branch: Id, cfg: &Cfg, successors: &[usize]) -> Vec<String> {
    let module = subject.module;
    let mut labels = vec![String::new(); successors.len()];
    let places: HashMap<usize, usize> = successors.iter().copied().zip(0..).collect();
    let mut add = |target: Id, text: &str| {
        if let Some(label) = cfg.block(target).map(|block| &mut labels[places[&block]]) {
            label.extend([if label.is_empty() { "" } else { ", " }, text]);
        }
    };
    match module.opcode(branch) {
        Opcode::BranchConditional => module.targets(branch).zip(["true", "false"]).for_each(|(to, text)| add(to, text)),
        Opcode::Switch => {
            add(module.ids(branch)[1], "default");
            let scalar = module.scalar(module.type_of(module.ids(branch)[0])).unwrap_or(ir::Scalar::U32);
            for (literal, target) in module.switch_cases(branch) {
                let bits = scalar.literal_bits(scalar.bits_in(literal));
                let is_signed = matches!(scalar, ir::Scalar::Int { signed: true, .. });
                add(target, &if is_signed { (bits as i64).to_string() } else { bits.to_string() });
            }
        }
        _ => {}
    }
    labels
}

fn code(subject: &Subject, block: &ir::Block) -> Vec<String> {
    let module = subject.module;
    let is_shown = |&op: &Id| {
        let opcode = module.opcode(op);
        !opcode.is_merge() && !matches!(opcode, Opcode::Phi | Opcode::Branch) && !module.is_descriptive(op)
    };
    let ops: Vec<Id> = block.ops.iter().copied().filter(is_shown).collect();
    let brief = |&op: &Id| subject.statement_of(op).map(|span| brief(subject, span)).unwrap_or_default();
    if ops.len() <= OPS_SHOWN {
        return ops.iter().map(brief).collect();
    }
    let (head, tail) = (&ops[..2], &ops[ops.len() - (OPS_SHOWN - 3)..]);
    let gap = format!("// {} more", ops.len() - head.len() - tail.len());
    head.iter().map(brief).chain([gap]).chain(tail.iter().map(brief)).collect()
}

/// A statement without its dialect, storage classes, memory operands, types, location and targets.
fn brief(subject: &Subject, statement: Span) -> String {
    let (mut text, mut end) = (String::new(), statement.start);
    let is_end = |token: &Token| {
        let opens_flags = subject.text[token.span.start as usize..].starts_with("[\"");
        opens_flags || matches!(token.text, ":" | "loc" | "{") || token.text.starts_with('^')
    };
    for token in subject.tokens(statement).take_while(|token| !is_end(token)).take(LONGEST_OP) {
        if token.kind != TokenKind::String || Kind::StorageClass.enumerant_named(token.text.trim_matches('"')).is_none()
        {
            text.extend([if token.span.start > end { " " } else { "" }, token.text.trim_start_matches("spirv.")]);
        }
        end = token.span.end;
    }
    shortened(text.trim_end_matches(','), LONGEST_OP)
}
