//! Gives a kernel the device addresses of buffers, as a host does with `vkGetBufferDeviceAddress`.

use super::Binding;
use crate::{Job, JobError, cpu};

pub fn write(job: &Job, bindings: &mut [Binding]) -> Result<(), JobError> {
    for holder in 0..bindings.len() {
        let key = bindings[holder].key.clone();
        let data = if key == "push" { job.push.as_ref() } else { job.buffers.get(&key) };
        for (&offset, target) in data.iter().flat_map(|data| &data.addresses) {
            let fault = |message: String| {
                let error = JobError::new(message).within(offset).within("addresses").within(&key);
                if key == "push" { error } else { error.within("buffers") }
            };
            let index = bindings.iter().position(|binding| binding.key == *target);
            let index = index.ok_or_else(|| fault(format!("the job has no buffer {target}")))?;
            let size = bindings[holder].bytes.len();
            let place = bindings[holder].bytes.get_mut(offset as usize..).and_then(<[u8]>::first_chunk_mut);
            *place.ok_or_else(|| fault(format!("an address takes 8 bytes, and {key} ends at {size}")))? =
                cpu::address_of(index).to_le_bytes();
            // Reflection cannot follow an address, so it may be written.
            bindings[index].resource.usage.written = true;
        }
    }
    Ok(())
}
