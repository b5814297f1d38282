//! Runs an unmodified binary on lavapipe through Vulkan, as a reference that shares nothing with the WGSL path.
//!
//! It leans on lavapipe: all memory is mapped and coherent, any image can be linear, and layouts don't matter.
//! Objects are left for the end of the process to free.

#![allow(unsafe_code, reason = "every Vulkan call is")]

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::CString;

use ash::vk;
use spvlab_ir::grammar::spv::Decoration;
use spvlab_ir::reflect::{ImageType, ResourceKind};
use spvlab_run::job::{Address, Filter, Sampler};
use spvlab_run::texel::{Encoding, Format};
use spvlab_run::{Binding, Image, Prepared, numbers};

type Outcome<T> = Result<T, Box<dyn Error>>;

pub struct Lavapipe {
    device: ash::Device,
    _library: ash::Entry,
}

/// Where a binding's bytes lie: the address and the length of each row.
type Rows = Vec<(*mut u8, usize)>;

impl Lavapipe {
    pub fn open() -> Outcome<Lavapipe> {
        unsafe {
            let library = ash::Entry::load()?;
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance =
                library.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
            let is_lavapipe = |&device: &vk::PhysicalDevice| {
                let properties = instance.get_physical_device_properties(device);
                properties.device_name_as_c_str().is_ok_and(|name| name.to_bytes().starts_with(b"llvmpipe"))
            };
            let physical = instance
                .enumerate_physical_devices()?
                .into_iter()
                .find(is_lavapipe)
                .ok_or("lavapipe is not installed")?;
            let mut features = (
                vk::PhysicalDeviceVulkan11Features::default(),
                vk::PhysicalDeviceVulkan12Features::default(),
                vk::PhysicalDeviceVulkan13Features::default(),
            );
            let mut all = vk::PhysicalDeviceFeatures2::default()
                .push_next(&mut features.0)
                .push_next(&mut features.1)
                .push_next(&mut features.2);
            instance.get_physical_device_features2(physical, &mut all);
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut all);
            Ok(Lavapipe { device: instance.create_device(physical, &info, None)?, _library: library })
        }
    }

    /// Returns each binding's bytes after the run.
    pub fn run(&self, binary: &[u32], prepared: &Prepared) -> Outcome<Vec<Vec<u8>>> {
        let slot = |binding: &Binding| {
            let number = |decoration| prepared.module.decoration_value(binding.resource.id, decoration).unwrap_or(0);
            (number(Decoration::DescriptorSet) as usize, number(Decoration::Binding))
        };
        let mut declared = BTreeMap::new();
        for binding in &prepared.bindings {
            if binding.key.contains('#') {
                return Err("two kinds of descriptor share a binding".into());
            }
            if let Some(ty) = descriptor_type(binding)? {
                declared.insert(slot(binding), (ty, binding.element + 1));
            }
        }
        let (layout, sets) = self.layout(&declared)?;
        let mut places = Vec::new();
        for binding in &prepared.bindings {
            let (set, number) = slot(binding);
            places.push(match descriptor_type(binding)? {
                Some(ty) => {
                    let write = vk::WriteDescriptorSet::default().dst_set(sets[set]).dst_binding(number);
                    self.bind(binding, write.dst_array_element(binding.element).descriptor_type(ty))?
                }
                None => Rows::new(),
            });
        }
        let copy = |bytes: &mut [u8], rows: &Rows, upload: bool| {
            let mut at = 0;
            for &(address, length) in rows {
                let (host, device) =
                    (&mut bytes[at..at + length], unsafe { std::slice::from_raw_parts_mut(address, length) });
                if upload {
                    device.copy_from_slice(host)
                } else {
                    host.copy_from_slice(device)
                }
                at += length;
            }
        };
        let mut all: Vec<Vec<u8>> = prepared.bindings.iter().map(|binding| binding.bytes.clone()).collect();
        all.iter_mut().zip(&places).for_each(|(bytes, rows)| copy(bytes, rows, true));
        self.dispatch(self.pipeline(binary, prepared, layout)?, layout, &sets, prepared)?;
        all.iter_mut().zip(&places).for_each(|(bytes, rows)| copy(bytes, rows, false));
        Ok(all)
    }

    fn layout(
        &self,
        declared: &BTreeMap<(usize, u32), (vk::DescriptorType, u32)>,
    ) -> Outcome<(vk::PipelineLayout, Vec<vk::DescriptorSet>)> {
        let last_set = declared.keys().last().map_or(0, |&(set, _)| set);
        if last_set >= 8 {
            return Err("lavapipe has 8 descriptor sets".into());
        }
        let mut layouts = Vec::new();
        for set in 0..=last_set {
            let describe = |(&(_, number), &(ty, count))| {
                let binding = vk::DescriptorSetLayoutBinding::default().binding(number).descriptor_type(ty);
                binding.descriptor_count(count).stage_flags(vk::ShaderStageFlags::COMPUTE)
            };
            let bindings: Vec<_> = declared.range((set, 0)..(set + 1, 0)).map(describe).collect();
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            layouts.push(unsafe { self.device.create_descriptor_set_layout(&info, None)? });
        }
        let sizes: Vec<_> =
            declared.values().map(|&(ty, descriptor_count)| vk::DescriptorPoolSize { ty, descriptor_count }).collect();
        let push = [vk::PushConstantRange { stage_flags: vk::ShaderStageFlags::COMPUTE, offset: 0, size: 256 }];
        unsafe {
            let pool = self.device.create_descriptor_pool(
                &vk::DescriptorPoolCreateInfo::default().max_sets(8).pool_sizes(&sizes),
                None,
            )?;
            let sets = self.device.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts),
            )?;
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts).push_constant_ranges(&push);
            Ok((self.device.create_pipeline_layout(&info, None)?, sets))
        }
    }

    fn allocate(&self, needs: vk::MemoryRequirements) -> Outcome<(vk::DeviceMemory, *mut u8)> {
        unsafe {
            let memory =
                self.device.allocate_memory(&vk::MemoryAllocateInfo::default().allocation_size(needs.size), None)?;
            Ok((memory, self.device.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast()))
        }
    }

    fn bind(&self, binding: &Binding, write: vk::WriteDescriptorSet) -> Outcome<Rows> {
        let (device, image) = (&self.device, binding.image.zip(binding.resource.image));
        if binding.resource.kind == ResourceKind::Sampler || image.is_some_and(|(_, ty)| ty.dim != "Buffer") {
            let (image_view, rows) = image.map(|(image, ty)| self.image(image, ty)).transpose()?.unwrap_or_default();
            let is_integer = image.is_some_and(|(image, _)| image.format.is_integer());
            let compares = image.is_some_and(|(_, ty)| ty.depth);
            let sampler = self.sampler(binding.sampler.unwrap_or_default(), is_integer, compares)?;
            let info = [vk::DescriptorImageInfo { sampler, image_view, image_layout: vk::ImageLayout::GENERAL }];
            unsafe { device.update_descriptor_sets(&[write.image_info(&info)], &[]) };
            return Ok(rows);
        }
        use vk::BufferUsageFlags as Usage;
        let usage =
            Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::STORAGE_TEXEL_BUFFER | Usage::UNIFORM_TEXEL_BUFFER;
        unsafe {
            let buffer = device.create_buffer(
                &vk::BufferCreateInfo::default().size(binding.bytes.len().max(1) as u64).usage(usage),
                None,
            )?;
            let (memory, address) = self.allocate(device.get_buffer_memory_requirements(buffer))?;
            device.bind_buffer_memory(buffer, memory, 0)?;
            if let Some((image, _)) = image {
                let info = vk::BufferViewCreateInfo::default()
                    .buffer(buffer)
                    .format(format_of(image.format))
                    .range(vk::WHOLE_SIZE);
                device.update_descriptor_sets(
                    &[write.texel_buffer_view(&[device.create_buffer_view(&info, None)?])],
                    &[],
                );
            } else {
                device.update_descriptor_sets(
                    &[write.buffer_info(&[vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }])],
                    &[],
                );
            }
            Ok(vec![(address, binding.bytes.len())])
        }
    }

    fn image(
        &self,
        Image { size: [width, height, slices], format }: Image,
        ty: ImageType,
    ) -> Outcome<(vk::ImageView, Rows)> {
        use vk::{ImageType as Kind, ImageViewType as View};
        let (kind, views) = match ty.dim {
            "1D" => (Kind::TYPE_1D, [View::TYPE_1D, View::TYPE_1D_ARRAY]),
            "3D" => (Kind::TYPE_3D, [View::TYPE_3D; 2]),
            "Cube" => (Kind::TYPE_2D, [View::CUBE, View::CUBE_ARRAY]),
            _ => (Kind::TYPE_2D, [View::TYPE_2D, View::TYPE_2D_ARRAY]),
        };
        let (depth, layers) = if ty.dim == "3D" { (slices, 1) } else { (1, slices) };
        let is_depth = ty.depth && !ty.storage && format.name == "r32f";
        let (vulkan_format, aspect_mask) = if is_depth {
            (vk::Format::D32_SFLOAT, vk::ImageAspectFlags::DEPTH)
        } else {
            (format_of(format), vk::ImageAspectFlags::COLOR)
        };
        let info = vk::ImageCreateInfo {
            flags: if ty.dim == "Cube" { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { Default::default() },
            image_type: kind,
            format: vulkan_format,
            extent: vk::Extent3D { width, height, depth },
            mip_levels: 1,
            array_layers: layers,
            samples: vk::SampleCountFlags::TYPE_1,
            tiling: vk::ImageTiling::LINEAR,
            usage: if ty.storage { vk::ImageUsageFlags::STORAGE } else { vk::ImageUsageFlags::SAMPLED },
            ..Default::default()
        };
        unsafe {
            let image = self.device.create_image(&info, None)?;
            let (memory, address) = self.allocate(self.device.get_image_memory_requirements(image))?;
            self.device.bind_image_memory(image, memory, 0)?;
            let pitches = self
                .device
                .get_image_subresource_layout(image, vk::ImageSubresource { aspect_mask, ..Default::default() });
            let row = |row: u32| {
                let start = u64::from(row / height) * pitches.depth_pitch.max(pitches.array_pitch)
                    + u64::from(row % height) * pitches.row_pitch;
                (address.add(start as usize), (width * format.bytes()) as usize)
            };
            let range =
                vk::ImageSubresourceRange { aspect_mask, level_count: 1, layer_count: layers, ..Default::default() };
            let view = vk::ImageViewCreateInfo::default().image(image).view_type(views[usize::from(ty.arrayed)]);
            Ok((
                self.device.create_image_view(&view.format(vulkan_format).subresource_range(range), None)?,
                (0..height * slices).map(row).collect(),
            ))
        }
    }

    fn sampler(&self, sampler: Sampler, is_integer: bool, compares: bool) -> Outcome<vk::Sampler> {
        let filter =
            if sampler.filter == Filter::Linear && !is_integer { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
        let address = match sampler.address {
            Address::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
            Address::Repeat => vk::SamplerAddressMode::REPEAT,
            Address::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
            Address::Border => vk::SamplerAddressMode::CLAMP_TO_BORDER,
        };
        let info = vk::SamplerCreateInfo {
            mag_filter: filter,
            min_filter: filter,
            address_mode_u: address,
            address_mode_v: address,
            address_mode_w: address,
            compare_op: vk::CompareOp::from_raw(sampler.compare as i32),
            unnormalized_coordinates: sampler.unnormalized.into(),
            ..Default::default()
        };
        Ok(unsafe { self.device.create_sampler(&info.compare_enable(compares), None)? })
    }

    fn pipeline(&self, binary: &[u32], prepared: &Prepared, layout: vk::PipelineLayout) -> Outcome<vk::Pipeline> {
        let (mut entries, mut data) = (Vec::new(), Vec::new());
        for constant in &prepared.spec_constants {
            let bits = numbers::from_json(constant.scalar, &prepared.job.spec[&constant.spec_id.to_string()])?;
            let size = constant.scalar.bytes() as usize;
            entries.push(vk::SpecializationMapEntry { constant_id: constant.spec_id, offset: data.len() as u32, size });
            data.extend(bits.to_le_bytes());
        }
        let (name, values) = (
            CString::new(&prepared.entry.name[..])?,
            vk::SpecializationInfo::default().map_entries(&entries).data(&data),
        );
        unsafe {
            let module = self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(binary), None)?;
            let stage =
                vk::PipelineShaderStageCreateInfo::default().stage(vk::ShaderStageFlags::COMPUTE).module(module);
            let info = vk::ComputePipelineCreateInfo::default()
                .stage(stage.name(&name).specialization_info(&values))
                .layout(layout);
            Ok(self
                .device
                .create_compute_pipelines(vk::PipelineCache::null(), &[info], None)
                .map_err(|(_, error)| error)?[0])
        }
    }

    fn dispatch(
        &self,
        pipeline: vk::Pipeline,
        layout: vk::PipelineLayout,
        sets: &[vk::DescriptorSet],
        prepared: &Prepared,
    ) -> Outcome<()> {
        let (device, [x, y, z]) = (&self.device, prepared.workgroups);
        let mut push = prepared
            .bindings
            .iter()
            .find(|binding| binding.key == "push")
            .map_or(Vec::new(), |push| push.bytes.clone());
        push.resize(256, 0);
        unsafe {
            let pool = device.create_command_pool(&Default::default(), None)?;
            let commands = device.allocate_command_buffers(
                &vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1),
            )?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            device.cmd_bind_pipeline(commands[0], vk::PipelineBindPoint::COMPUTE, pipeline);
            device.cmd_bind_descriptor_sets(commands[0], vk::PipelineBindPoint::COMPUTE, layout, 0, sets, &[]);
            device.cmd_push_constants(commands[0], layout, vk::ShaderStageFlags::COMPUTE, 0, &push);
            device.cmd_dispatch(commands[0], x, y, z);
            device.end_command_buffer(commands[0])?;
            device.queue_submit(
                device.get_device_queue(0, 0),
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?;
            Ok(device.device_wait_idle()?)
        }
    }
}

fn descriptor_type(binding: &Binding) -> Outcome<Option<vk::DescriptorType>> {
    use vk::DescriptorType as Type;
    Ok(Some(match (binding.resource.kind, binding.resource.image) {
        _ if !binding.resource.usage.used => return Ok(None),
        (ResourceKind::PushConstants, _) => return Ok(None),
        (ResourceKind::StorageBuffer, _) => Type::STORAGE_BUFFER,
        (ResourceKind::UniformBuffer, _) => Type::UNIFORM_BUFFER,
        (ResourceKind::Sampler, _) => Type::SAMPLER,
        (_, Some(ImageType { multisampled: true, .. })) => {
            return Err("a multisampled image can't be filled from the host".into());
        }
        (_, Some(ImageType { dim: "Buffer", storage, .. })) => {
            if storage {
                Type::STORAGE_TEXEL_BUFFER
            } else {
                Type::UNIFORM_TEXEL_BUFFER
            }
        }
        (_, Some(ImageType { storage: true, .. })) => Type::STORAGE_IMAGE,
        (_, Some(_)) => {
            if binding.sampler.is_some() {
                Type::COMBINED_IMAGE_SAMPLER
            } else {
                Type::SAMPLED_IMAGE
            }
        }
        (kind, None) => return Err(format!("Vulkan has no descriptor for {kind:?}").into()),
    }))
}

/// Vulkan numbers the formats of one layout in a row, in the order UNORM, SNORM, two scaled ones, UINT, SINT, SFLOAT.
fn format_of(format: Format) -> vk::Format {
    use vk::Format as Vk;
    let first = match format.bits {
        [11, ..] => return Vk::B10G11R11_UFLOAT_PACK32,
        [10, ..] => Vk::A2B10G10R10_UNORM_PACK32.as_raw(),
        [8] => Vk::R8_UNORM.as_raw(),
        [8, 8] => Vk::R8G8_UNORM.as_raw(),
        [8, ..] => Vk::R8G8B8A8_UNORM.as_raw(),
        [16, rest @ ..] => Vk::R16_UNORM.as_raw() + 7 * rest.len() as i32,
        // These have only the last three.
        bits => Vk::R32_UINT.as_raw() + 3 * (bits.len() as i32 - 1) - 4,
    };
    Vk::from_raw(
        first
            + match format.encoding {
                Encoding::Unorm => 0,
                Encoding::Snorm => 1,
                Encoding::Uint => 4,
                Encoding::Sint => 5,
                Encoding::Float => 6,
            },
    )
}
