//! What a host binds to an entry point: descriptors, push constants and OpenCL kernel parameters.

use serde::Serialize;

use super::{Layout, Layouts, ScalarType, Shape, Usage, name_of};
use crate::grammar::Kind;
use crate::grammar::spv::{Decoration, StorageClass};
use crate::ir::{Id, Image, Module, Type};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Resource {
    /// The variable or the kernel's parameter.
    #[serde(skip)]
    pub id: Id,
    /// `SET.BINDING`, `argN` or `push`. Aliased variables share one.
    pub key: String,
    /// The variable's name, or else its block's. It may be empty.
    pub name: String,
    pub kind: ResourceKind,
    /// The length of an array of descriptors, with 0 for one that the host decides.
    pub count: Option<u32>,
    /// Of one descriptor's bytes. A pointer parameter is laid out as a runtime array.
    pub layout: Layout,
    pub image: Option<ImageType>,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ResourceKind {
    /// Also a kernel's `global` pointer.
    StorageBuffer,
    /// Also a kernel's `constant` pointer.
    UniformBuffer,
    PushConstants,
    /// A kernel's parameter that is passed by value, or one of OpenGL's loose uniforms.
    Value,
    /// A kernel's `local` pointer: the host gives only its size.
    LocalMemory,
    Image,
    Sampler,
    CombinedImageSampler,
    /// Acceleration structures, tensors, pipes and the like.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ImageType {
    /// SPIR-V's name: `2D`, `Cube`, `Buffer`.
    pub dim: &'static str,
    pub arrayed: bool,
    pub multisampled: bool,
    pub depth: bool,
    /// Whether it is declared for use without a sampler.
    pub storage: bool,
    /// SPIR-V's name: `Rgba8`, `Unknown`.
    pub format: &'static str,
    /// What reading gives. OpenCL's images don't say.
    pub scalar: Option<ScalarType>,
}

impl ImageType {
    pub fn of(module: &Module, image: Image) -> ImageType {
        ImageType {
            dim: Kind::Dim.name_of(image.dim),
            arrayed: image.arrayed == 1,
            multisampled: image.multisampled == 1,
            depth: image.depth == 1,
            storage: image.sampled == 2,
            format: Kind::ImageFormat.name_of(image.format),
            scalar: module.scalar(image.sampled_type).and_then(ScalarType::of),
        }
    }
}

impl Resource {
    /// The resource that a module-level variable is, if it is one.
    pub(super) fn of_variable(module: &Module, layouts: &Layouts, id: Id) -> Option<Resource> {
        let (storage, declared) = (module.pointer(module.type_of(id))?.0, super::data_type(module, id));
        let kind = match storage {
            StorageClass::StorageBuffer | StorageClass::AtomicCounter => ResourceKind::StorageBuffer,
            StorageClass::Uniform => ResourceKind::UniformBuffer,
            StorageClass::PushConstant => ResourceKind::PushConstants,
            // OpenCL keeps its constant tables there.
            StorageClass::UniformConstant if !super::is_opencl(module) => ResourceKind::Value,
            _ => return None,
        };
        let (ty, count) = without_descriptor_arrays(module, declared);
        let mut resource = Resource::new(module, layouts, id, ty, kind);
        if resource.kind == ResourceKind::Value || storage == StorageClass::AtomicCounter {
            resource.layout = layouts.of(module, declared);
        } else {
            resource.count = count;
        }
        if layouts.block_decoration(ty) == Some(Decoration::BufferBlock) {
            resource.kind = ResourceKind::StorageBuffer;
        }
        let number = |decoration| module.decoration_value(id, decoration);
        resource.key = match (number(Decoration::Binding), number(Decoration::Location)) {
            _ if kind == ResourceKind::PushConstants => "push".into(),
            (None, Some(location)) => format!("location{location}"),
            (binding, _) => format!("{}.{}", number(Decoration::DescriptorSet).unwrap_or(0), binding.unwrap_or(0)),
        };
        Some(resource)
    }

    pub(super) fn of_parameter(module: &Module, layouts: &Layouts, id: Id, index: usize) -> Resource {
        let mut resource = match module.pointer(module.type_of(id)) {
            None => Resource::new(module, layouts, id, module.type_of(id), ResourceKind::Value),
            Some((_, pointee)) if super::is_by_value(module, id) => {
                Resource::new(module, layouts, id, pointee, ResourceKind::Value)
            }
            Some((storage, pointee)) => {
                let kind = match storage {
                    StorageClass::Workgroup => ResourceKind::LocalMemory,
                    StorageClass::UniformConstant => ResourceKind::UniformBuffer,
                    _ => ResourceKind::StorageBuffer,
                };
                let element = Some(layouts.of(module, pointee)).filter(|element| element.size > 0);
                let layout = Layout::array(element.unwrap_or(Layout::scalar(ScalarType::U32)), None, None);
                Resource { kind, layout, ..Resource::new(module, layouts, id, Id::NONE, kind) }
            }
        };
        resource.key = format!("arg{index}");
        resource
    }

    /// `kind` holds unless the type is opaque.
    fn new(module: &Module, layouts: &Layouts, id: Id, ty: Id, kind: ResourceKind) -> Resource {
        let mut layout = layouts.of(module, ty);
        let (kind, image) = match module.ty(ty) {
            Type::Image(_) => (ResourceKind::Image, ty),
            Type::SampledImage { image } => (ResourceKind::CombinedImageSampler, image),
            Type::Sampler => (ResourceKind::Sampler, Id::NONE),
            // An untyped variable is a run of words.
            Type::NotAType if kind != ResourceKind::Value => {
                layout = Layout::array(Layout::scalar(ScalarType::U32), None, None);
                (kind, Id::NONE)
            }
            _ if matches!(layout.shape, Shape::Opaque { .. }) => (ResourceKind::Other, Id::NONE),
            _ => (kind, Id::NONE),
        };
        let image = if let Type::Image(image) = module.ty(image) { Some(ImageType::of(module, image)) } else { None };
        let name = match &layout.shape {
            _ if module.name(id).is_some() || image.is_some() => name_of(module, id),
            Shape::Struct { name, .. } => name.clone(),
            _ => name_of(module, ty),
        };
        Resource { id, key: String::new(), name, kind, count: None, layout, image, usage: Usage::default() }
    }
}

/// The type of one descriptor, and how many there are if the variable is an array.
fn without_descriptor_arrays(module: &Module, mut ty: Id) -> (Id, Option<u32>) {
    let mut count = None;
    // The bound is for a broken module's cyclic types.
    for _ in 0..32 {
        let (element, length) = match module.ty(ty) {
            Type::Array { element, length } => (element, module.scalar_value(length).map_or(1, |(_, bits)| bits)),
            Type::RuntimeArray { element } => (element, 0),
            _ => break,
        };
        count = Some(count.unwrap_or(1u32).saturating_mul(length.try_into().unwrap_or(u32::MAX)));
        ty = element;
    }
    (ty, count)
}
