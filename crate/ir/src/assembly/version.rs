//! Chooses a version for assembly that states none: the latest, unless the module follows rules that it has dropped.
//!
//! A shader compiled for Vulkan 1.0 and pasted without its header has `BufferBlock`, and leaves its buffers out of
//! the entry point's interface. At 1.6 both are errors, though its author made none.

use crate::binary::{ByNumber, Decoded, Decoder, instructions};
use crate::grammar::spv::{Dim, StorageClass};
use crate::grammar::{Availability, Kind, Opcode, Version};
use crate::ir::string_in;

const LAST_WITH_SHORT_INTERFACES: Version = Version::new(1, 3);
const LAST_BEFORE_1_6: Version = Version::new(1, 5);

#[derive(Clone, Copy, Default)]
struct Facts {
    is_listed: bool,
    /// A global variable that only 1.4 and later list in an interface.
    is_resource: bool,
    is_buffer_image: bool,
}

struct Range {
    earliest: Version,
    latest: Version,
    extensions: Vec<Vec<u8>>,
    ids: ByNumber<Facts>,
    has_entry_point: bool,
    is_in_functions: bool,
}

pub fn infer(words: &[u32]) -> Version {
    let mut range = Range {
        earliest: Version::FIRST,
        latest: Version::LATEST,
        extensions: Vec::new(),
        ids: ByNumber::default(),
        has_entry_point: false,
        is_in_functions: false,
    };
    let all = || instructions(words).map_while(Result::ok);
    // Capabilities come before the extensions that allow them.
    let extensions = all().filter(|(_, instruction)| instruction[0] as u16 == Opcode::Extension.0);
    range.extensions = extensions.map(|(_, instruction)| string_in(&instruction[1..]).0.to_vec()).collect();
    let mut decoder = Decoder::new();
    for (offset, instruction) in all() {
        let decoded = decoder.decode(offset, instruction);
        if let Some(kinds) = decoded.kinds {
            range.instruction(&decoded, kinds);
        }
    }
    if range.earliest <= range.latest { range.latest } else { Version::LATEST }
}

impl Range {
    fn facts(&self, id: u32) -> Facts {
        self.ids.of(id)
    }

    fn note(&mut self, id: Option<u32>, change: impl FnOnce(&mut Facts)) {
        if let Some(facts) = id.and_then(|id| self.ids.get_mut(id)) {
            change(facts);
        }
    }

    fn no_later_than(&mut self, version: Version) {
        self.latest = self.latest.min(version);
    }

    fn require(&mut self, availability: &Availability) {
        self.no_later_than(availability.until.unwrap_or(Version::LATEST));
        let is_declared = |name: &&str| self.extensions.iter().any(|declared| declared == name.as_bytes());
        if let Some(since) = availability.since.filter(|&since| since > self.earliest)
            && !availability.extensions.iter().any(is_declared)
            && (availability.capabilities.is_empty() || !availability.extensions.is_empty())
        {
            self.earliest = since;
        }
    }

    fn instruction(&mut self, decoded: &Decoded, kinds: &[Kind]) {
        self.require(decoded.opcode.info().availability());
        self.is_in_functions |= decoded.opcode == Opcode::Function;
        for (&kind, &word) in kinds.iter().zip(decoded.operands) {
            if kind.is_enum() {
                kind.selected(word)
                    .filter_map(|value| kind.enumerant(value))
                    .for_each(|it| self.require(it.availability()));
            } else if kind.is_id() && decoded.opcode == Opcode::EntryPoint {
                self.has_entry_point = true;
                self.note(Some(word), |facts| facts.is_listed = true);
            } else if kind.is_id() && self.is_in_functions && self.has_entry_point {
                let facts = self.facts(word);
                if facts.is_resource && !facts.is_listed {
                    self.no_later_than(LAST_WITH_SHORT_INTERFACES);
                }
            }
        }
        match (decoded.opcode, decoded.operands) {
            (Opcode::Variable | Opcode::UntypedVariableKHR, &[storage, ..])
                if !matches!(storage, StorageClass::Input | StorageClass::Output | StorageClass::Function) =>
            {
                self.note(decoded.result, |facts| facts.is_resource = true);
                if decoded.result.is_some_and(|id| self.facts(id).is_listed) {
                    self.earliest = self.earliest.max(Version::new(1, 4));
                }
            }
            (Opcode::TypeImage, &[_, Dim::Buffer, ..]) => {
                self.note(decoded.result, |facts| facts.is_buffer_image = true)
            }
            (Opcode::TypeSampledImage, &[image]) if self.facts(image).is_buffer_image => {
                self.no_later_than(LAST_BEFORE_1_6)
            }
            (Opcode::BranchConditional, &[_, yes, no, ..]) if yes == no => self.no_later_than(LAST_BEFORE_1_6),
            _ => {}
        }
    }
}
