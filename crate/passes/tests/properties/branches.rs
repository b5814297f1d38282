//! Random graphs of `cf` branches, with what they compute worked out here.

use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::*;

/// Each block's successors. A block mixes its number into a value, which then chooses among them.
pub type Graph = Vec<Vec<usize>>;

/// After this many blocks a block leaves for the exit instead, so that every loop ends.
const STEPS: u32 = 12;

pub fn graph() -> impl Strategy<Value = Graph> {
    (1..9usize).prop_flat_map(|count| vec(vec(0..=count, 1..4), count))
}

fn mixed(value: u32, block: usize) -> u32 {
    value.wrapping_mul(31).wrapping_add(block as u32)
}

pub fn evaluate(graph: &Graph, mut value: u32) -> u32 {
    let (mut block, mut steps) = (0, 0);
    while let Some(successors) = graph.get(block) {
        (value, steps) = (mixed(value, block), steps + 1);
        block = if steps > STEPS { graph.len() } else { successors[value as usize % successors.len()] };
    }
    value
}

pub fn source(graph: &Graph, capabilities: &str) -> String {
    let mut text = format!(
        "gpu.module @m [#spirv.target_env<#spirv.vce<v1.3, [{capabilities}], []>, #spirv.resource_limits<>>] {{
        gpu.func @main(%data: memref<i32>) kernel attributes {{known_block_size = array<i32: 1, 1, 1>}} {{
        %first = memref.load %data[] : memref<i32>
        %c0 = arith.constant 0 : i32\n%c1 = arith.constant 1 : i32\n%c31 = arith.constant 31 : i32
        %limit = arith.constant {STEPS} : i32
        cf.br ^b0(%first, %c0 : i32, i32)\n"
    );
    let exit = graph.len();
    for (at, successors) in graph.iter().enumerate() {
        let passed = format!("(%mixed{at}, %steps{at} : i32, i32)");
        let cases: String =
            successors.iter().enumerate().skip(1).map(|(case, to)| format!(", {case}: ^b{to}{passed}")).collect();
        let (count, default) = (successors.len(), successors[0]);
        _ = writeln!(
            text,
            "^b{at}(%value{at}: i32, %before{at}: i32):
            %number{at} = arith.constant {at} : i32
            %scaled{at} = arith.muli %value{at}, %c31 : i32
            %mixed{at} = arith.addi %scaled{at}, %number{at} : i32
            %steps{at} = arith.addi %before{at}, %c1 : i32
            %tired{at} = arith.cmpi ugt, %steps{at}, %limit : i32
            cf.cond_br %tired{at}, ^b{exit}{passed}, ^choose{at}
            ^choose{at}:
            %count{at} = arith.constant {count} : i32
            %choice{at} = arith.remui %mixed{at}, %count{at} : i32
            cf.switch %choice{at} : i32, [default: ^b{default}{passed}{cases}]"
        );
    }
    text + &format!("^b{exit}(%last: i32, %steps: i32):\nmemref.store %last, %data[] : memref<i32>\ngpu.return\n}}\n}}")
}
