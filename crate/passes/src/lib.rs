//! Transformations of SPIR-V, and lowering to it from MLIR's `gpu`, `arith` and `scf` dialects.
//!
//! Each pass is a function that takes a [`Module`](spvlab_ir::ir::Module) which the verifier accepts, and leaves one.
//! [`PASSES`] lists them under the names that `mlir-opt` uses; [`stages`] and [`run`] apply a list to an input.
//!
//! # From text
//!
//! ```
//! let source = "func.func @twice(%x: i32) -> i32 {
//!   %two = arith.constant 2 : i32
//!   %product = arith.muli %x, %two : i32
//!   return %product : i32
//! }";
//! let outcome = spvlab_passes::stages(source.as_bytes(), &["convert-to-spirv", "canonicalize"]);
//! assert!(outcome.problems.is_empty());
//! assert!(outcome.stages[2].text.contains("%product = spirv.IMul %x"));
//! ```
//!
//! # Building a kernel
//!
//! This one scales a buffer by a factor that the host gives it.
//!
//! ```
//! use spvlab_ir::grammar::Opcode;
//! use spvlab_ir::grammar::spv::{AddressingModel, BuiltIn, Decoration, MemoryModel, StorageClass};
//! use spvlab_ir::ir::{FloatFormat, Id, Operands, Scalar};
//! use spvlab_passes::{Builder, EntryPointAbi, InterfaceVarAbi, Target};
//!
//! let mut b = Builder::new(AddressingModel::Logical, MemoryModel::GLSL450);
//! let (void, uint) = (b.module.void_type(), b.module.scalar_type(Scalar::U32));
//! let float = b.module.scalar_type(Scalar::Float(FloatFormat::Single));
//! let floats = b.module.intern(Opcode::TypeRuntimeArray, Id::NONE, &Operands::of_ids([float]));
//! let [buffer, element] = [floats, float].map(|ty| b.module.pointer_type(StorageClass::StorageBuffer, ty));
//! let triple = b.module.vector_type(uint, 3);
//! let global_id = b.variable(StorageClass::Input, triple);
//! b.module.decorate(global_id, None, Decoration::BuiltIn, &[BuiltIn::GlobalInvocationId]);
//!
//! let (data, factor) = (b.parameter(buffer), b.parameter(float));
//! let ids = b.load(global_id);
//! let x = b.op_with(Opcode::CompositeExtract, uint, Operands::of_ids([ids]).literal(0));
//! let address = b.op(Opcode::AccessChain, element, &[data, x]);
//! let value = b.load(address);
//! let scaled = b.op(Opcode::FMul, float, &[value, factor]);
//! b.store(address, scaled);
//! b.op(Opcode::Return, Id::NONE, &[]);
//! let main = b.finish_function("main", void);
//!
//! let mut module = b.module;
//! Target::default().attach(&mut module);
//! EntryPointAbi { workgroup_size: Some([64, 1, 1]), ..Default::default() }.attach(&mut module, main);
//! InterfaceVarAbi { set: 0, binding: 0, storage: None }.attach(&mut module, data);
//! InterfaceVarAbi { set: 0, binding: 1, storage: Some(StorageClass::Uniform) }.attach(&mut module, factor);
//! for pass in spvlab_passes::lowering() {
//!     pass.run(&mut module).unwrap();
//! }
//!
//! let bytes: Vec<u8> = spvlab_ir::binary::write(&module).unwrap().into_iter().flat_map(u32::to_le_bytes).collect();
//! let written = spvlab_ir::Document::open(&bytes);
//! assert_eq!(written.verify(), []);
//! assert!(written.to_text().unwrap().contains(r#"spirv.ExecutionMode @main "LocalSize", 64, 1, 1"#));
//! assert!(written.to_text().unwrap().contains("stride=4"));
//! ```

#![warn(missing_docs)]
// Enumerants keep the spelling that the specification gives them, in patterns too.
#![allow(non_upper_case_globals)]

mod abi;
mod attributes;
mod builder;
mod canonicalize;
mod convert;
mod cse;
mod freeze;
mod inline;
mod interface;
mod layout;
pub mod limits;
mod mem2reg;
mod pipeline;
mod rewrite;
mod strip;
mod symbol_dce;
mod target;
mod vce;

pub use abi::{EntryPointAbi, InterfaceVarAbi, lower_abi_attrs};
pub use builder::Builder;
pub use canonicalize::canonicalize;
pub use convert::convert_to_spirv;
pub use cse::cse;
pub use freeze::{freeze_spec_constants, set_spec_default};
pub use inline::inline;
pub use layout::decorate_layout;
pub use mem2reg::mem2reg;
pub use pipeline::{PASSES, Pass, Stage, Stages, lowering, open_for, open_lowered, run, stages};
pub use spvlab_ir::text::needs_lowering;
pub use strip::strip_debuginfo;
pub use symbol_dce::symbol_dce;
pub use target::Target;
pub use vce::update_vce;
