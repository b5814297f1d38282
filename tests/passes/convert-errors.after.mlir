// error at `arith.adf`: `arith.adf` is not an op that can be lowered to SPIR-V; did you mean `arith.addf`?
// error at `%n`: `%n` is i32, but f32 is expected here
// error at `arith.addi`: `arith.addi` takes integers, not f32
// error at `%missing`: `%missing` is not defined here
// error at `affine.for`: `affine.for` is not an op that can be lowered to SPIR-V
// error at `math.erf`: `math.erf` needs a Kernel target: shaders have no such instruction
// error at `arith.extsi`: `arith.extsi` goes to a wider type of the same kind, and not from i32 to i16
// error at `300`: 300 does not fit in 8 bits
// error at `scf.if`: an `scf.if` with results needs an `else`
// error at `%n`: `%n` is i32, but i1 is expected here
// error at `%n`: `%n` is i32, but f32 is expected here
// error at `"arith.addf"`: the generic form cannot be lowered: `mlir-opt` prints the same op in its own syntax
// error at `@slip`: there is no function `@slip` in this module; did you mean `@slips`?
// error at `%n`: `%n` is i32, but f32 is expected here

// -----

// error at `%long = arith.extsi %x : i32 to i64`: this type of 64 bits needs capability Int64, which the `spirv.target_env` does not have
// error at `%short = arith.trunci %long : i64 to i16`: this type of 16 bits needs capability Int16 or capability StorageBuffer16BitAccess, which the `spirv.target_env` does not have

// -----

// error at `?`: expected a number, since only a memref's first size can be dynamic, found `?`
// error at `memref<4xi8>`: a buffer of i8 needs capability StorageBuffer8BitAccess, which the `spirv.target_env` does not have
// error at `@sizeless`: a kernel needs the size of its workgroups: add `attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>}`
// error at `vector<2x2xf32>`: a vector in SPIR-V has one dimension, of 2, 3 or 4 lanes, or of 8 or 16 in OpenCL

// -----

// error at `@tangle`: the branches of `@tangle` cannot be given the structure that a shader needs: a loop can be entered at more than one block

// -----

// error at `%d`: some path gets here without computing `%d`

// -----

// error at `!my.number`: an alias cannot have a `.`, which marks a dialect's name
// error at `!my.number`: expected a type that SPIR-V has: `index`, `i1`, `i8` to `i64`, or a float, found `!my.number`
