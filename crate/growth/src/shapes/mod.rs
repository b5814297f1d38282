//! Valid modules that are large in one way each.

mod code;
mod data;
pub mod doubling;
mod kernels;

pub struct Shape {
    pub name: &'static str,
    /// The larger of the two sizes to time. Some are as large as the specification allows.
    pub size: usize,
    /// Gives assembly, or a text to lower.
    pub generate: fn(usize) -> String,
}

const fn shape(name: &'static str, size: usize, generate: fn(usize) -> String) -> Shape {
    Shape { name, size, generate }
}

pub fn all() -> impl Iterator<Item = &'static Shape> {
    [code::SHAPES, data::SHAPES, kernels::SHAPES].into_iter().flatten()
}

/// A piece for each number below `count`, with that number for `#` and the next for `+`.
fn each(count: usize, piece: &str) -> String {
    (0..count).map(|at| numbered(at, piece)).collect()
}

/// The same from the last to the first, to close what [`each`] opened.
fn each_back(count: usize, piece: &str) -> String {
    (0..count).rev().map(|at| numbered(at, piece)).collect()
}

fn numbered(at: usize, piece: &str) -> String {
    piece.replace('#', &at.to_string()).replace('+', &(at + 1).to_string()) + " "
}

/// The sections of a compute shader. Its body starts in `%entry`, where `%x` is read through `%out` and `%test` is
/// computed from it.
#[derive(Default)]
struct Shader {
    entry_points: String,
    modes: String,
    debug: String,
    decorations: String,
    declarations: String,
    variables: String,
    body: String,
    functions: String,
}

impl Shader {
    fn of_body(body: String) -> String {
        Shader { body, ..Shader::default() }.assembly()
    }

    fn assembly(self) -> String {
        let Shader { entry_points, modes, debug, decorations, declarations, variables, body, functions } = self;
        format!(
            "; Version: 1.3
            OpCapability Shader
            OpMemoryModel Logical GLSL450
            OpEntryPoint GLCompute %main \"main\" {entry_points}
            OpExecutionMode %main LocalSize 1 1 1 {modes}
            {debug}
            OpDecorate %words ArrayStride 4 OpDecorate %block Block OpMemberDecorate %block 0 Offset 0
            OpDecorate %buffer DescriptorSet 0 OpDecorate %buffer Binding 0 {decorations}
            %void = OpTypeVoid %bool = OpTypeBool %uint = OpTypeInt 32 0
            %zero = OpConstant %uint 0 %one = OpConstant %uint 1
            %procedure = OpTypeFunction %void %unary = OpTypeFunction %uint %uint
            %words = OpTypeRuntimeArray %uint %block = OpTypeStruct %words
            %to_block = OpTypePointer StorageBuffer %block %to_word = OpTypePointer StorageBuffer %uint
            %to_local = OpTypePointer Function %uint %to_private = OpTypePointer Private %uint
            %buffer = OpVariable %to_block StorageBuffer {declarations}
            %main = OpFunction %void None %procedure
            %entry = OpLabel %local = OpVariable %to_local Function %zero {variables}
            %out = OpAccessChain %to_word %buffer %zero %zero
            %x = OpLoad %uint %out %test = OpULessThan %bool %x %one
            {body}
            %last = OpLoad %uint %local OpStore %out %last OpReturn OpFunctionEnd
            {functions}"
        )
    }
}
