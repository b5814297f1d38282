//! One dispatch: upload, run, and read back.

use spvlab_ir::finding::Finding;
use wgpu::{BufferUsages, ErrorFilter};

use super::{Device, waiting};
use crate::wgsl::{Buffer, OUT_OF_ROUNDS, SUBGROUP_DIRECTIVES, Shader};
use crate::{Error, Prepared};

/// Two timestamps.
const TIMES_BYTES: u64 = 16;

/// Returns each binding's bytes after the run, and the milliseconds that the GPU took.
pub async fn dispatch(
    gpu: &Device,
    prepared: &Prepared,
    shader: &Shader,
) -> Result<(Vec<Vec<u8>>, Option<f64>), Error> {
    let device = &gpu.device;
    let copies = (device.clone(), shader.clone());
    let (layout, pipeline) = waiting::aside(|| async move { compile(&copies.0, &copies.1).await }).await?;
    let submit = || {
        let buffers: Vec<wgpu::Buffer> = shader.buffers.iter().map(|buffer| upload(gpu, prepared, buffer)).collect();
        let mut encoder = device.create_command_encoder(&Default::default());
        let times = encode_pass(device, &mut encoder, &pipeline, &bind(device, &layout, &buffers), prepared.workgroups);
        let written =
            shader.buffers.iter().zip(&buffers).filter(|(buffer, _)| buffer.writable).map(|(_, buffer)| buffer);
        // The times are read even where there are none, so that there is always something to wait for.
        let copies: Vec<_> =
            written.chain([&times]).map(|buffer| copy_for_reading(device, &mut encoder, buffer)).collect();
        gpu.queue.submit([encoder.finish()]);
        let mapped: Vec<_> = copies.iter().map(map).collect();
        (buffers, copies, mapped, waiting::drive(device, &gpu.queue))
    };
    let (buffers, copies, mapped, work) = checked(device, "the GPU refused the run", submit).await?;
    work.await;

    let unreadable =
        || Error::Device("the results could not be read back; the GPU was lost, or is out of memory".into());
    let mut views = Vec::new();
    for (copy, mapped) in copies.iter().zip(mapped) {
        mapped.await.map_err(|_| unreadable())?.map_err(|_| unreadable())?;
        views.push(copy.get_mapped_range(..).map_err(|_| unreadable())?);
    }
    let [start, end]: [u64; 2] = views.pop().map_or([0; 2], |times| bytemuck::pod_read_unaligned(&times));
    let milliseconds =
        (end > 0).then(|| end.saturating_sub(start) as f64 * f64::from(gpu.queue.get_timestamp_period()) / 1e6);
    let mut after: Vec<Vec<u8>> = prepared.bindings.iter().map(|binding| binding.bytes.clone()).collect();
    for (buffer, view) in shader.buffers.iter().filter(|buffer| buffer.writable).zip(views) {
        if buffer.contents.is_empty() && view[0] != 0 {
            let message = match view[0] {
                OUT_OF_ROUNDS => "a loop went round more often than the GPU's time limit allows; does it never end?",
                _ => {
                    "this kernel's loops go round more often than the 65,535 times that lavapipe, the only GPU here, allows"
                }
            };
            return Err(Finding::new(prepared.entry.op, message).into());
        }
        for &(binding, word) in &buffer.contents {
            let bytes = &mut after[binding];
            let length = bytes.len();
            bytes.copy_from_slice(&view[word as usize * 4..][..length]);
        }
    }
    // A browser would keep the memory until its next garbage collection.
    buffers.iter().chain(&copies).for_each(wgpu::Buffer::destroy);
    Ok((after, milliseconds))
}

/// Runs calls to the device, and turns what it objects to into an error that starts with `context`.
async fn checked<T>(device: &wgpu::Device, context: &str, calls: impl FnOnce() -> T) -> Result<T, Error> {
    let [validation, internal, memory] = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory]
        .map(|filter| device.push_error_scope(filter));
    let made = calls();
    let (memory, internal, validation) = (memory.pop(), internal.pop(), validation.pop());
    match memory.await.or(internal.await).or(validation.await) {
        None => Ok(made),
        Some(wgpu::Error::OutOfMemory { .. }) => {
            Err(Error::Device("the GPU has too little memory for this run".into()))
        }
        Some(error) => {
            let cause: Vec<String> = error
                .to_string()
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty())
                .take(8)
                .map(str::to_owned)
                .collect();
            Err(Error::Device(format!("{context}: {}", cause.join("\n"))))
        }
    }
}

async fn compile(
    device: &wgpu::Device,
    shader: &Shader,
) -> Result<(wgpu::BindGroupLayout, wgpu::ComputePipeline), Error> {
    let text =
        if cfg!(target_family = "wasm") { &shader.text } else { shader.text.trim_start_matches(SUBGROUP_DIRECTIVES) };
    let entry = |(binding, buffer): (u32, &Buffer)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: !buffer.writable },
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        count: None,
    };
    let entries: Vec<_> = (0..).zip(&shader.buffers).map(entry).collect();
    let create = || {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(text.into()),
        });
        let group =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&group)], ..Default::default() };
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&device.create_pipeline_layout(&layout)),
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        (group, pipeline)
    };
    checked(device, "this GPU's compiler could not build the kernel", create).await
}

fn create_buffer(device: &wgpu::Device, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

fn upload(gpu: &Device, prepared: &Prepared, buffer: &Buffer) -> wgpu::Buffer {
    let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
    let uploaded = create_buffer(&gpu.device, buffer.bytes(), usage);
    if !buffer.constants.is_empty() {
        gpu.queue.write_buffer(&uploaded, 0, bytemuck::cast_slice(&buffer.constants));
    }
    for &(binding, word) in &buffer.contents {
        // WebGPU copies only whole words.
        let (words, rest) = prepared.bindings[binding].bytes.as_chunks::<4>();
        let start = u64::from(word) * 4;
        gpu.queue.write_buffer(&uploaded, start, words.as_flattened());
        if !rest.is_empty() {
            gpu.queue.write_buffer(&uploaded, start + words.len() as u64 * 4, &[rest, &[0; 3]].concat()[..4]);
        }
    }
    uploaded
}

fn bind(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, buffers: &[wgpu::Buffer]) -> wgpu::BindGroup {
    let entries = (0..)
        .zip(buffers)
        .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries.collect::<Vec<_>>() })
}

/// Returns the buffer that gets the pass's start and end times. It stays zero if the device has no timestamps.
fn encode_pass(
    device: &wgpu::Device,
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::ComputePipeline,
    group: &wgpu::BindGroup,
    [x, y, z]: [u32; 3],
) -> wgpu::Buffer {
    let descriptor = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
    let queries =
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| device.create_query_set(&descriptor));
    let timestamp_writes = queries.as_ref().map(|query_set| wgpu::ComputePassTimestampWrites {
        query_set,
        beginning_of_pass_write_index: Some(0),
        end_of_pass_write_index: Some(1),
    });
    let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, group, &[]);
    pass.dispatch_workgroups(x, y, z);
    drop(pass);
    let times = create_buffer(device, TIMES_BYTES, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
    queries.iter().for_each(|queries| encoder.resolve_query_set(queries, 0..2, &times, 0));
    times
}

fn copy_for_reading(device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer) -> wgpu::Buffer {
    let copy = create_buffer(device, buffer.size(), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, buffer.size());
    copy
}

fn map(buffer: &wgpu::Buffer) -> futures_channel::oneshot::Receiver<Result<(), wgpu::BufferAsyncError>> {
    let (sender, receiver) = futures_channel::oneshot::channel();
    buffer.map_async(wgpu::MapMode::Read, .., |outcome| _ = sender.send(outcome));
    receiver
}
