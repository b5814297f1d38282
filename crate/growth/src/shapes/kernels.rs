//! Texts in MLIR's other dialects, for the lowering.

use super::{Shape, each, each_back, shape};

pub const SHAPES: &[Shape] = &[
    shape("gpu: one long block", 5_000, |n| kernel(each(n, STEP), "")),
    shape("gpu: loops in a row", 2_000, loops_in_a_row),
    shape("gpu: nested loops", 120, nested_loops),
    shape("gpu: diamonds of branches", 2_000, diamonds),
    shape("gpu: branches to one exit", 120, branches_to_one_exit),
    shape("gpu: switch", 5_000, switch),
    shape("gpu: many functions", 2_000, many_functions),
];

const STEP: &str = "%v# = arith.addi %x, %x : index\nmemref.store %first, %data[%v#] : memref<64xi32>\n";

fn kernel(body: String, functions: &str) -> String {
    format!(
        "gpu.module @kernels {{
        gpu.func @main(%data: memref<64xi32>) kernel attributes {{known_block_size = array<i32: 1, 1, 1>}} {{
        %x = gpu.global_id x
        %first = memref.load %data[%x] : memref<64xi32>
        %test = arith.cmpi eq, %first, %first : i32
        {body}
        gpu.return
        }}
        {functions}
        }}"
    )
}

const OPEN_LOOP: &str = "%sum# = scf.for %i# = %x to %x step %x iter_args(%part# = %first) -> i32 {\n";

fn loops_in_a_row(n: usize) -> String {
    kernel(each(n, &format!("{OPEN_LOOP} {STEP} scf.yield %part# : i32\n}}\n")), "")
}

fn nested_loops(n: usize) -> String {
    let innermost = format!("%sum{n} = arith.addi %first, %first : i32\n");
    kernel(each(n, &format!("{OPEN_LOOP} {STEP}")) + &innermost + &each_back(n, "scf.yield %sum+ : i32\n}\n"), "")
}

fn diamonds(n: usize) -> String {
    let diamond = format!("cf.cond_br %test, ^then#, ^merge#\n^then#:\n{STEP} cf.br ^merge#\n^merge#:\n");
    kernel(each(n, &diamond), "")
}

fn branches_to_one_exit(n: usize) -> String {
    kernel(each(n, &format!("cf.cond_br %test, ^exit, ^next#\n^next#:\n{STEP}")) + "cf.br ^exit\n^exit:", "")
}

fn switch(n: usize) -> String {
    let (targets, cases) = (each(n, ", #: ^case#"), each(n, &format!("^case#:\n{STEP} cf.br ^exit\n")));
    kernel(format!("cf.switch %first : i32, [default: ^exit {targets}]\n{cases} ^exit:"), "")
}

fn many_functions(n: usize) -> String {
    let function = format!("func.func @f#(%data: memref<64xi32>, %x: index, %first: i32) {{\n{STEP} return\n}}\n");
    kernel(each(n, "func.call @f#(%data, %x, %first) : (memref<64xi32>, index, i32) -> ()\n"), &each(n, &function))
}
