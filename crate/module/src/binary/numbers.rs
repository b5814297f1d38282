//! The number that each op's result had in its binary, which only a message needs.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::ByNumber;
use crate::ir::Id;

pub struct Numbers {
    ids: ByNumber<Id>,
    inverse: OnceLock<HashMap<Id, u32>>,
}

impl Numbers {
    pub(super) fn new(ids: ByNumber<Id>) -> Numbers {
        Numbers { ids, inverse: OnceLock::new() }
    }

    pub fn of(&self, id: Id) -> Option<u32> {
        let inverse = || self.ids.iter().filter_map(|(number, id)| Some((id.some()?, number))).collect();
        self.inverse.get_or_init(inverse).get(&id).copied()
    }
}
