// Sampling
!image = !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!image>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%t: !sampled, %uv: vector<2xf32>, %uvw: vector<3xf32>, %f: f32, %i: i32, %offset: vector<2xi32>) "None" {
    %0 = spirv.ImageSampleImplicitLod %t, %uvw : !sampled, vector<3xf32> -> vector<4xf32>
    // expected-error @+1 {{at least 3 components long}}
    %1 = spirv.ImageSampleImplicitLod %t, %uv : !sampled, vector<2xf32> -> vector<4xf32>
    // expected-error @+1 {{made of f32, the image's sampled type}}
    %2 = spirv.ImageSampleImplicitLod %t, %uvw : !sampled, vector<3xf32> -> vector<4xi32>
    // expected-error @+1 {{cannot have the image operand Lod}}
    %3 = spirv.ImageSampleImplicitLod %t, %uvw ["Lod"], %f : !sampled, vector<3xf32>, f32 -> vector<4xf32>
    // expected-error @+1 {{expects its Lod operand to be a 32-bit float scalar}}
    %4 = spirv.ImageSampleExplicitLod %t, %uvw ["Lod"], %i : !sampled, vector<3xf32>, i32 -> vector<4xf32>
    // expected-error @+1 {{expects its ConstOffset operand to be a constant}}
    %5 = spirv.ImageSampleImplicitLod %t, %uvw ["ConstOffset"], %offset : !sampled, vector<3xf32>, vector<2xi32> -> vector<4xf32>
    spirv.Return
  }
}

// -----

// SubpassData
!subpass = !spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, InputAttachment], []> {
  spirv.func @f(%s: !subpass, %at: vector<2xi32>, %texel: vector<4xf32>) "None" {
    %origin = spirv.Constant dense<0> : vector<2xi32>
    %0 = spirv.ImageRead %s, %origin : !subpass, vector<2xi32> -> vector<4xf32>
    // expected-error @+1 {{the constant (0, 0)}}
    %1 = spirv.ImageRead %s, %at : !subpass, vector<2xi32> -> vector<4xf32>
    // expected-error @+1 {{other than SubpassData}}
    spirv.ImageWrite %s, %origin, %texel : !subpass, vector<2xi32>, vector<4xf32>
    spirv.Return
  }
}

// -----

// expected-error @+1 {{must have format Unknown, but has Rgba8}}
!subpass = !spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, InputAttachment], []> {
  spirv.func @f(%s: !subpass) "None" {
    spirv.Return
  }
}
