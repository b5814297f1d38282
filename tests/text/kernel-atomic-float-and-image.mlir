!image2D = !spirv.image<!spirv.void, Dim2D, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown, ReadOnly>

spirv.module Physical64 OpenCL requires #spirv.vce<v1.6, [Addresses, Kernel, Linkage, Int64, ImageBasic, GenericPointer, AtomicFloat32AddEXT], [SPV_EXT_shader_atomic_float_add]> {
  spirv.EntryPoint "Kernel" @.accumulate

  spirv.func @weigh(%0: !image2D) -> f32 "Pure" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "weigh", linkage_type = <Import>>}

  spirv.func @.accumulate(%total: !spirv.ptr<f32, CrossWorkgroup> {func_param_attr = "NoCapture", func_param_attr = "NoAlias", alignment = 4}, %0: !image2D) "None" {
    %1 = spirv.FunctionCall @weigh(%0) : (!image2D) -> f32
    %2 = spirv.PtrCastToGeneric %total : !spirv.ptr<f32, CrossWorkgroup> to !spirv.ptr<f32, Generic>
    %3 = spirv.GenericCastToPtrExplicit %2 : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, CrossWorkgroup>
    %4 = spirv.EXT.AtomicFAdd <Device> <None> %3, %1 : !spirv.ptr<f32, CrossWorkgroup>
    spirv.Return
  }
}
