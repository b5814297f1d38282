//! What a module needs of its version, capabilities and extensions, and what it declares.
//!
//! The grammar says what each opcode and enumerant needs. The rest, such as `Int64Atomics` for an atomic on 64 bits,
//! is noted by the check that meets it. All of it goes into one [`Ledger`].

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use foldhash::HashSet;

use super::op::{Op, alternatives};
use crate::diagnostic::Requirement;
use crate::finding::{Finding, Names};
use crate::grammar::spv::{BuiltIn, Capability, GroupOperation};
use crate::grammar::{Availability, Enumerant, Kind, Opcode, Version};
use crate::ir::{Id, Module};

/// A version, with capabilities and extensions.
#[derive(Clone, Debug)]
pub struct Features {
    version: Version,
    /// Sorted, and with all that they imply.
    capabilities: Vec<u32>,
    extensions: HashSet<Vec<u8>>,
}

impl Features {
    pub fn new(version: Version) -> Features {
        Features { version, capabilities: Vec::new(), extensions: HashSet::default() }
    }

    /// What a module declares. What it declares under a condition counts too.
    pub fn declared(module: &Module) -> Features {
        let mut features = Features::new(module.version);
        for &id in module.capabilities.iter().chain(&module.extensions) {
            match (module.opcode(id), module.words(id)) {
                (opcodes!(Capability | ConditionalCapabilityINTEL), &[.., capability]) => {
                    features.add(Requirement::Capability(capability));
                }
                (opcode @ opcodes!(Extension | ConditionalExtensionINTEL), _) => {
                    features.extensions.insert(module.string_at(id, usize::from(opcode != Opcode::Extension)).0.into());
                }
                _ => {}
            }
        }
        features
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// Adds a requirement; with a capability come those that it implies.
    pub fn add(&mut self, requirement: Requirement) {
        match requirement {
            Requirement::Version(version) => self.version = self.version.max(version),
            Requirement::Extension(name) => _ = self.extensions.insert(name.into()),
            Requirement::Capability(capability) => {
                if let (Err(at), Some(known)) =
                    (self.capabilities.binary_search(&capability), Kind::Capability.enumerant(capability))
                {
                    self.capabilities.insert(at, capability);
                    known
                        .availability()
                        .capabilities
                        .iter()
                        .for_each(|&implied| self.add(Requirement::Capability(implied)));
                }
            }
        }
    }

    #[inline]
    pub fn has_capability(&self, capability: u32) -> bool {
        self.capabilities.binary_search(&capability).is_ok()
    }

    #[inline]
    pub fn has(&self, requirement: Requirement) -> bool {
        match requirement {
            Requirement::Capability(capability) => self.has_capability(capability),
            Requirement::Extension(name) => self.extensions.contains(name.as_bytes()),
            Requirement::Version(version) => self.version >= version,
        }
    }

    pub fn meets(&self, need: &Need) -> bool {
        need.options.iter().any(|&option| self.has(option))
    }
}

/// Something that an op cannot do without.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Need {
    pub op: Id,
    /// How the op is used that it has this need, such as `on 64-bit integers`. Empty if it always has it.
    pub usage: String,
    /// Any one of these will do.
    pub options: Vec<Requirement>,
}

impl Need {
    /// The version or extension that declaring a capability needs, if any.
    pub fn of_capability(capability: u32) -> Option<Need> {
        let options: Vec<_> = version_or_extension(Kind::Capability.enumerant(capability)?.availability()).collect();
        let need = Need { op: Id::NONE, usage: Kind::Capability.name_of(capability).into(), options };
        (!need.options.is_empty() && !Features::new(Version::FIRST).meets(&need)).then_some(need)
    }

    pub(super) fn into_finding(self, module: &Module, names: &dyn Names) -> Finding {
        let subject = match module.opcode(self.op) {
            Opcode::MISSING => format!("a module {}", self.usage),
            Opcode::Capability => format!("capability {}", Kind::Capability.name_of(module.words(self.op)[0])),
            _ if self.usage.is_empty() => names.mnemonic(self.op),
            _ => format!("{} {}", names.mnemonic(self.op), self.usage),
        };
        let lack = match self.options[..] {
            [Requirement::Version(_)] => format!("but the module is SPIR-V {}", module.version),
            [_] => "which the module does not declare".into(),
            _ => "and the module has none of them".into(),
        };
        Finding::new(self.op, format!("{subject} needs {}, {lack}", alternatives(&self.options)))
            .mended_by(self.options)
    }
}

/// Collects the needs that some features do not meet.
pub(super) struct Ledger {
    granted: Features,
    /// Whether this lists what a module needs, as opposed to what it lacks.
    is_survey: bool,
    needs: RefCell<Vec<Need>>,
    /// A bit for each opcode that has been looked at, and the last word looked at for each kind of enumerant.
    seen_opcodes: [Cell<u64>; 1 << 10],
    seen_words: [Cell<Option<u32>>; Kind::Raw as usize],
}

impl Ledger {
    pub fn of_unmet(granted: Features) -> Ledger {
        let (seen_opcodes, seen_words) = ([const { Cell::new(0) }; _], [const { Cell::new(None) }; _]);
        Ledger { granted, is_survey: false, needs: RefCell::default(), seen_opcodes, seen_words }
    }

    pub fn of_all(granted: Features) -> Ledger {
        Ledger { is_survey: true, ..Ledger::of_unmet(granted) }
    }

    #[inline]
    pub fn grants(&self, requirement: Requirement) -> bool {
        self.granted.has(requirement)
    }

    /// Notes that an op needs one of the options, if there are any.
    #[inline]
    pub fn note(&self, op: Id, usage: impl Display, options: impl Iterator<Item = Requirement> + Clone) {
        if !options.clone().any(|option| self.grants(option)) && options.clone().next().is_some() {
            self.record(op, &usage, options.collect());
        }
    }

    #[cold]
    fn record(&self, op: Id, usage: &dyn Display, options: Vec<Requirement>) {
        let mut needs = self.needs.borrow_mut();
        // One addition may mend both of two needs that share an option, so a person is told of just the first.
        let repeats = |earlier: &Need| match self.is_survey {
            true => earlier.options == options,
            false => earlier.options.iter().any(|&option| options.iter().any(|&ours| brings(option, ours))),
        };
        if !needs.iter().any(repeats) {
            needs.push(Need { op, usage: usage.to_string(), options });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.needs.borrow().is_empty()
    }

    pub fn into_needs(self) -> Vec<Need> {
        self.needs.into_inner()
    }
}

/// Whether adding one requirement to a module meets another.
fn brings(added: Requirement, wanted: Requirement) -> bool {
    match (added, wanted) {
        (Requirement::Version(added), Requirement::Version(wanted)) => added >= wanted,
        _ if added == wanted => true,
        (Requirement::Capability(added), Requirement::Capability(_)) => Kind::Capability
            .enumerant(added)
            .is_some_and(|added| capabilities(added.availability()).any(|implied| brings(implied, wanted))),
        _ => false,
    }
}

fn capabilities(availability: &Availability) -> impl Iterator<Item = Requirement> + Clone {
    availability.capabilities.iter().copied().map(Requirement::Capability)
}

fn version_or_extension(availability: &Availability) -> impl Iterator<Item = Requirement> + Clone {
    let extensions = availability.extensions.iter().copied().map(Requirement::Extension);
    availability.since.map(Requirement::Version).into_iter().chain(extensions)
}

/// Notes what the grammar says that an op's opcode and enumerants need.
#[inline(always)]
pub(super) fn note_needs(op: &Op) {
    let (seen, bit) = (&op.ledger.seen_opcodes[usize::from(op.opcode.0 >> 6)], 1 << (op.opcode.0 & 63));
    if seen.replace(seen.get() | bit) & bit == 0 {
        note_opcode(op);
    }
    for (&kind, &word) in op.kinds.iter().zip(op.words) {
        if !kind.is_id() && kind.is_enum() && op.ledger.seen_words[kind as usize].replace(Some(word)) != Some(word) {
            note_word(op, kind, word);
        }
    }
}

#[inline(never)]
fn note_word(op: &Op, kind: Kind, word: u32) {
    for value in kind.selected(word) {
        match kind.enumerant(value) {
            Some(enumerant) => note_enumerant(op, kind, enumerant),
            None => op.report(*op.fault(None, format_args!("has {value}, which is no {}", kind.name()))),
        }
    }
}

const AMD_BALLOT: Requirement = Requirement::Extension("SPV_AMD_shader_ballot");

#[cold]
fn note_opcode(op: &Op) {
    let availability = op.info.availability();
    let by_extension = op.info.name().ends_with("NonUniformAMD").then_some(AMD_BALLOT);
    op.ledger.note(op.id, "", capabilities(availability).chain(by_extension));
    // A capability brings its own version or extension, but for Shader, which is older than this op.
    if availability.capabilities.is_empty() || op.opcode == Opcode::TerminateInvocation {
        op.ledger.note(op.id, "", version_or_extension(availability));
    }
    report_removal(op, "", availability);
}

fn note_enumerant(op: &Op, kind: Kind, enumerant: &Enumerant) {
    let availability = enumerant.availability();
    let usage = format_args!("with {} {}", kind.name(), enumerant.name());
    match (kind, enumerant.value) {
        (Kind::Capability, _) if op.ledger.is_survey => return,
        // A capability's capabilities are those that it implies.
        (Kind::Capability, _) => {}
        // Compilers declare these in gl_PerVertex whether or not a shader uses them.
        (Kind::BuiltIn, BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance) => {}
        (Kind::GroupOperation, ..=GroupOperation::ExclusiveScan) => {
            op.ledger.note(op.id, usage, capabilities(availability).chain([AMD_BALLOT]));
        }
        _ => op.ledger.note(op.id, usage, capabilities(availability)),
    }
    op.ledger.note(op.id, usage, version_or_extension(availability));
    report_removal(op, format_args!("{usage} "), availability);
}

fn report_removal(op: &Op, usage: impl Display, availability: &Availability) {
    if let Some(last) = availability.until.filter(|&last| last < op.module.version) {
        let version = op.module.version;
        op.report(
            *op.fault(None, format_args!("{usage}exists only up to SPIR-V {last}, but the module is SPIR-V {version}")),
        );
    }
}

/// Extensions that are written against a later version than 1.0, with its minor number.
const LATE_EXTENSIONS: [(&str, u8); 6] = [
    ("SPV_KHR_vulkan_memory_model", 3),
    ("SPV_QCOM_cooperative_matrix_conversion", 3),
    ("SPV_KHR_workgroup_memory_explicit_layout", 4),
    ("SPV_EXT_mesh_shader", 4),
    ("SPV_NV_shader_invocation_reorder", 4),
    ("SPV_EXT_shader_invocation_reorder", 4),
];

pub(super) fn note_extension(op: &Op) {
    let declared = op.module.string_at(op.id, 0).0;
    if let Some(&(name, minor)) = LATE_EXTENSIONS.iter().find(|(name, _)| name.as_bytes() == declared) {
        op.needs_version(name, minor);
    }
}

/// The capabilities that allow a scalar type to be declared.
pub(super) mod declaring {
    use super::Capability::*;

    pub const INT8: &[u32] =
        &[Int8, StorageBuffer8BitAccess, StoragePushConstant8, WorkgroupMemoryExplicitLayout8BitAccessKHR];
    pub const SIXTEEN_BITS: [u32; 4] = [
        StorageBuffer16BitAccess,
        StoragePushConstant16,
        StorageInputOutput16,
        WorkgroupMemoryExplicitLayout16BitAccessKHR,
    ];
}
