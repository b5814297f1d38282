//! Checks a run against the device's limits, to say which one it passes in the kernel's own terms.

use spvlab_ir::finding::Finding;

use crate::wgsl::Shader;
use crate::{Error, Prepared};

pub fn check(prepared: &Prepared, shader: &Shader, limits: &wgpu::Limits) -> Result<(), Error> {
    let size = prepared.workgroup_size;
    let sides =
        [limits.max_compute_workgroup_size_x, limits.max_compute_workgroup_size_y, limits.max_compute_workgroup_size_z];
    let invocations = limits.max_compute_invocations_per_workgroup;
    if size.iter().zip(sides).any(|(&side, most)| side > most)
        || size.iter().map(|&side| u64::from(side)).product::<u64>() > u64::from(invocations)
    {
        let message = format!(
            "a workgroup of {size:?} is too large: this GPU allows {invocations} invocations, and sides of {sides:?}"
        );
        return Err(Finding::new(prepared.entry.op, message).into());
    }

    let shared = || prepared.entry.shared.iter().filter(|variable| variable.usage.used);
    let most = limits.max_compute_workgroup_storage_size;
    if let Some(largest) =
        shared().max_by_key(|variable| variable.layout.size).filter(|_| shader.workgroup_bytes > u64::from(most))
    {
        let message =
            format!("the kernel needs {} bytes of workgroup memory, and this GPU has {most}", shader.workgroup_bytes);
        return Err(Finding::new(largest.id, message).into());
    }

    let most = limits.max_compute_workgroups_per_dimension;
    if prepared.workgroups.iter().any(|&count| count > most) {
        let message = format!(
            "a dispatch of {:?} workgroups is too large: this GPU allows {most} along each axis",
            prepared.workgroups
        );
        return Err(Finding::new(prepared.entry.op, message).into());
    }

    let most = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
    let Some(buffer) = shader.buffers.iter().find(|buffer| buffer.bytes() > most) else { return Ok(()) };
    let (keys, bytes) = (buffer.keys(prepared), buffer.bytes());
    let message = format!("the buffer for {keys} takes {bytes} bytes, and this GPU allows {most}");
    Err(Finding::new(prepared.entry.op, message).into())
}
