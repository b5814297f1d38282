//! The invocations of a dispatch, and what the built-in variables say of each.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use spvlab_ir::grammar::spv::BuiltIn;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InvocationId {
    pub workgroup: [u32; 3],
    pub local: [u32; 3],
}

impl fmt::Display for InvocationId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let InvocationId { workgroup: [i, j, k], local: [x, y, z] } = self;
        write!(f, "invocation ({x}, {y}, {z}) of workgroup ({i}, {j}, {k})")
    }
}

/// Invocations are numbered through the whole dispatch, workgroup after workgroup.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub workgroups: [u32; 3],
    pub size: [u32; 3],
    pub subgroup_size: u32,
}

fn unflatten(index: u32, [x, y, _]: [u32; 3]) -> [u32; 3] {
    [index % x, index / x % y, index / x / y]
}

pub fn flatten([x, y, z]: [u32; 3], [width, height, depth]: [u32; 3]) -> Option<u32> {
    (x < width && y < height && z < depth).then(|| (z * height + y) * width + x)
}

/// The lanes below `end`, as a ballot.
pub fn lanes_below(end: u32) -> u128 {
    1u128.unbounded_shl(end).wrapping_sub(1)
}

impl Grid {
    pub fn workgroup_count(&self) -> u32 {
        self.workgroups.iter().product()
    }

    pub fn invocations_per_workgroup(&self) -> u32 {
        self.size.iter().product()
    }

    pub fn id_of(&self, number: u32) -> InvocationId {
        let count = self.invocations_per_workgroup();
        InvocationId {
            workgroup: unflatten(number / count, self.workgroups),
            local: unflatten(number % count, self.size),
        }
    }

    pub fn number_of(&self, id: InvocationId) -> Option<u32> {
        Some(flatten(id.workgroup, self.workgroups)? * self.invocations_per_workgroup() + flatten(id.local, self.size)?)
    }

    /// The local indices in the same subgroup as this one.
    pub fn subgroup_of(&self, local: u32) -> Range<u32> {
        let first = local & !(self.subgroup_size - 1);
        first..(first + self.subgroup_size).min(self.invocations_per_workgroup())
    }

    /// The lanes of a built-in variable, if it is one that a kernel can have.
    pub fn built_in(&self, built_in: u32, number: u32, is_kernel: bool) -> Option<[u32; 4]> {
        let (id, index) = (self.id_of(number), number % self.invocations_per_workgroup());
        let global = [0, 1, 2].map(|axis| id.workgroup[axis] * self.size[axis] + id.local[axis]);
        let global_size = [0, 1, 2].map(|axis| self.workgroups[axis] * self.size[axis]);
        let lane = index % self.subgroup_size;
        let (vector, scalar) = (|[x, y, z]: [u32; 3]| [x, y, z, 0], |x| [x, 0, 0, 0]);
        let mask = |from, to| bytemuck::cast(lanes_below(to) & !lanes_below(from));
        Some(match built_in {
            BuiltIn::GlobalInvocationId => vector(global),
            BuiltIn::LocalInvocationId => vector(id.local),
            BuiltIn::WorkgroupId => vector(id.workgroup),
            BuiltIn::NumWorkgroups => vector(self.workgroups),
            BuiltIn::WorkgroupSize | BuiltIn::EnqueuedWorkgroupSize => vector(self.size),
            BuiltIn::GlobalSize => vector(global_size),
            BuiltIn::GlobalOffset | BuiltIn::DeviceIndex => [0; 4],
            BuiltIn::LocalInvocationIndex => scalar(index),
            BuiltIn::GlobalLinearId => scalar(flatten(global, global_size)?),
            BuiltIn::WorkDim => scalar(global_size.iter().rposition(|&size| size > 1).unwrap_or(0) as u32 + 1),
            // In OpenCL a workgroup's last subgroup may be smaller than the others.
            BuiltIn::SubgroupSize if is_kernel => scalar(self.subgroup_of(index).len() as u32),
            BuiltIn::SubgroupSize | BuiltIn::SubgroupMaxSize => scalar(self.subgroup_size),
            BuiltIn::NumSubgroups | BuiltIn::NumEnqueuedSubgroups => {
                scalar(self.invocations_per_workgroup().div_ceil(self.subgroup_size))
            }
            BuiltIn::SubgroupId => scalar(index / self.subgroup_size),
            BuiltIn::SubgroupLocalInvocationId => scalar(lane),
            BuiltIn::SubgroupEqMask => mask(lane, lane + 1),
            BuiltIn::SubgroupGeMask => mask(lane, self.subgroup_size),
            BuiltIn::SubgroupGtMask => mask(lane + 1, self.subgroup_size),
            BuiltIn::SubgroupLeMask => mask(0, lane + 1),
            BuiltIn::SubgroupLtMask => mask(0, lane),
            _ => return None,
        })
    }
}
