//! Khronos's grammar as static tables: every opcode, enumerant and extended instruction, with its operands and
//! what it needs. `cargo xtask grammar` regenerates `names.rs` and `tables.rs`.

mod entries;
#[rustfmt::skip]
mod names;
#[rustfmt::skip]
mod tables;
mod walker;

use std::fmt;

pub use entries::{Availability, Enumerant, Instruction, Operand, Quantifier};
pub use names::{Class, ExtSet, Kind, spv};
pub use walker::{ImportedSet, Walker};

/// A SPIR-V version, as the header word holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u32);

impl Version {
    pub const FIRST: Version = Version::new(1, 0);
    pub const LATEST: Version = Version::new(1, 6);

    pub const fn new(major: u8, minor: u8) -> Version {
        Version((major as u32) << 16 | (minor as u32) << 8)
    }

    pub fn is_known(self) -> bool {
        (Version::FIRST..=Version::LATEST).contains(&self) && self.0 & 0xff == 0
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0 >> 16 & 0xff, self.0 >> 8 & 0xff)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Id,
    Literal,
    ValueEnum,
    BitEnum,
    Composite,
}

struct KindInfo {
    kind: Kind,
    name: &'static str,
    category: Category,
    /// In order of value.
    enumerants: &'static [Enumerant],
}

impl Kind {
    pub fn all() -> impl Iterator<Item = Kind> {
        tables::KINDS.iter().map(|info| info.kind)
    }

    #[inline]
    pub fn is_id(self) -> bool {
        self as u8 <= Kind::IdRef as u8
    }

    pub fn name(self) -> &'static str {
        tables::KINDS[self as usize].name
    }

    #[inline]
    pub fn category(self) -> Category {
        tables::KINDS[self as usize].category
    }

    pub fn is_enum(self) -> bool {
        matches!(self.category(), Category::ValueEnum | Category::BitEnum)
    }

    #[inline]
    pub fn enumerants(self) -> &'static [Enumerant] {
        tables::KINDS[self as usize].enumerants
    }

    /// The enumerant with exactly this value; of a mask, a single bit or `None`.
    #[inline]
    pub fn enumerant(self, value: u32) -> Option<&'static Enumerant> {
        let enumerants = self.enumerants();
        // Most enumerations count up from zero.
        enumerants.get(value as usize).filter(|enumerant| enumerant.value == value).or_else(|| {
            enumerants.binary_search_by_key(&value, |enumerant| enumerant.value).ok().map(|at| &enumerants[at])
        })
    }

    #[inline]
    pub fn enumerant_named(self, name: &str) -> Option<&'static Enumerant> {
        let all = self.enumerants();
        let by_name = all.iter().find(|known| known.is_named(name));
        by_name.or_else(|| all.iter().find(|known| known.aliases().any(|alias| alias == name)))
    }

    /// The name of a value for a message, or `?` if the grammar has none.
    pub fn name_of(self, value: u32) -> &'static str {
        self.enumerant(value).map_or("?", |enumerant| enumerant.name())
    }

    /// The values that a word selects: itself, or each bit of a mask, lowest first.
    pub fn selected(self, word: u32) -> impl DoubleEndedIterator<Item = u32> {
        let is_mask = self.category() == Category::BitEnum;
        let bits = if is_mask { 0..u32::BITS - word.leading_zeros() } else { 0..0 };
        bits.map(move |bit| word & 1 << bit).filter(|&bit| bit != 0).chain((!is_mask).then_some(word))
    }

    /// The enumeration whose values a constant holds when it is an operand of this kind.
    pub fn enumeration_behind_id(self) -> Option<Kind> {
        match self {
            Kind::IdScope => Some(Kind::Scope),
            Kind::IdMemorySemantics => Some(Kind::MemorySemantics),
            _ => None,
        }
    }
}

/// A core opcode, or one of the few that exist only in the IR.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Opcode(pub u16);

/// One more than each opcode's place in `tables::CORE`, or zero.
static CORE_INDEX: [u16; tables::CORE[tables::CORE.len() - 1].number as usize + 1] = {
    let mut index = [0; _];
    let mut at = 0;
    while at < tables::CORE.len() {
        index[tables::CORE[at].number as usize] = at as u16 + 1;
        at += 1;
    }
    index
};

impl Opcode {
    /// An id that is used but has no definition.
    pub const MISSING: Opcode = Opcode(0xffff);
    /// An instruction that could not be decoded. Its operands are its opcode and its words.
    pub const RAW: Opcode = Opcode(0xfffe);
    /// An MLIR attribute that has no SPIR-V encoding. Its operands are its target, its name and its value's text.
    pub const ATTRIBUTE: Opcode = Opcode(0xfffd);
    /// An `OpDecorate` that reaches its target through a decoration group. Validators allow more of those.
    pub const GROUPED_DECORATE: Opcode = Opcode(0xfffc);
    /// Likewise for `OpMemberDecorate`.
    pub const GROUPED_MEMBER_DECORATE: Opcode = Opcode(0xfffb);

    pub fn all() -> impl Iterator<Item = Opcode> {
        tables::CORE.iter().map(|instruction| Opcode(instruction.number))
    }

    #[inline]
    pub fn lookup(self) -> Option<&'static Instruction> {
        let place = *CORE_INDEX.get(self.0 as usize)?;
        tables::CORE.get((place as usize).wrapping_sub(1))
    }

    /// The grammar's entry, or a blank one for an opcode that the grammar lacks.
    #[inline]
    pub fn info(self) -> &'static Instruction {
        self.lookup().unwrap_or(&tables::NOT_IN_GRAMMAR)
    }

    pub fn name(self) -> &'static str {
        match self {
            Opcode::GROUPED_DECORATE => "Decorate",
            Opcode::GROUPED_MEMBER_DECORATE => "MemberDecorate",
            _ => self.info().name(),
        }
    }

    #[inline]
    pub fn is_type(self) -> bool {
        let info = self.info();
        // Vendors' types are listed under their extension, not with the others.
        info.has_result && !info.has_type && (info.class == Class::TypeDeclaration || info.name().starts_with("Type"))
    }

    /// Constants and specialization constants, but not `Undef`.
    #[inline]
    pub fn is_constant(self) -> bool {
        let info = self.info();
        match info.class {
            Class::ConstantCreation => info.has_result,
            Class::Reserved | Class::Pipe => {
                info.has_result && (info.name().starts_with("Constant") || self.is_spec_constant())
            }
            _ => false,
        }
    }

    pub fn is_spec_constant(self) -> bool {
        self.name().starts_with("SpecConstant")
    }

    pub fn is_variable(self) -> bool {
        matches!(self, Opcode::Variable | Opcode::UntypedVariableKHR)
    }

    pub fn is_ext_inst(self) -> bool {
        matches!(self, Opcode::ExtInst | Opcode::ExtInstWithForwardRefsKHR)
    }

    /// The opcode that takes the operands for which one instruction of this has no room.
    pub fn continuation(self) -> Option<Opcode> {
        match self {
            Opcode::TypeStruct => Some(Opcode::TypeStructContinuedINTEL),
            Opcode::ConstantComposite => Some(Opcode::ConstantCompositeContinuedINTEL),
            Opcode::SpecConstantComposite => Some(Opcode::SpecConstantCompositeContinuedINTEL),
            _ => None,
        }
    }

    pub fn is_continuation(self) -> bool {
        matches!(
            self,
            Opcode::TypeStructContinuedINTEL
                | Opcode::ConstantCompositeContinuedINTEL
                | Opcode::SpecConstantCompositeContinuedINTEL
        )
    }

    pub fn is_merge(self) -> bool {
        matches!(self, Opcode::SelectionMerge | Opcode::LoopMerge)
    }

    pub fn is_branch(self) -> bool {
        matches!(self, Opcode::Branch | Opcode::BranchConditional | Opcode::Switch)
    }

    pub fn is_terminator(self) -> bool {
        self.is_branch()
            || matches!(
                self,
                Opcode::Return
                    | Opcode::ReturnValue
                    | Opcode::Kill
                    | Opcode::Unreachable
                    | Opcode::TerminateInvocation
                    | Opcode::IgnoreIntersectionKHR
                    | Opcode::TerminateRayKHR
                    | Opcode::EmitMeshTasksEXT
                    | Opcode::AbortKHR
            )
    }

    /// Names, decorations and attributes: the ops that hang on their first operand.
    pub fn is_annotation(self) -> bool {
        matches!(self, Opcode::Name | Opcode::MemberName | Opcode::ATTRIBUTE)
            || self.is_decoration()
            || self.is_member_decoration()
    }

    pub fn is_decoration(self) -> bool {
        matches!(self, Opcode::Decorate | Opcode::DecorateId | Opcode::DecorateString | Opcode::GROUPED_DECORATE)
    }

    pub fn is_member_decoration(self) -> bool {
        matches!(
            self,
            Opcode::MemberDecorate
                | Opcode::MemberDecorateIdEXT
                | Opcode::MemberDecorateString
                | Opcode::GROUPED_MEMBER_DECORATE
        )
    }
}

impl fmt::Debug for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Op{}", self.name())
    }
}

struct SetInfo {
    set: ExtSet,
    import: &'static str,
    prefix: &'static str,
    /// In order of number.
    instructions: &'static [Instruction],
}

impl ExtSet {
    pub fn all() -> impl Iterator<Item = ExtSet> {
        tables::SETS.iter().map(|info| info.set)
    }

    /// The set that a module imports under this name. A non-semantic set may be of any version.
    pub fn imported_as(name: &[u8]) -> Option<ExtSet> {
        fn unversioned(name: &[u8]) -> &[u8] {
            &name[..name.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)]
        }
        ExtSet::all().find(|set| {
            let known = set.import().as_bytes();
            name == known || is_non_semantic(known) && unversioned(name) == unversioned(known)
        })
    }

    /// The name under which the set is imported unless a module says otherwise.
    pub fn import(self) -> &'static str {
        tables::SETS[self as usize].import
    }

    pub fn prefix(self) -> &'static str {
        tables::SETS[self as usize].prefix
    }

    pub fn instructions(self) -> &'static [Instruction] {
        tables::SETS[self as usize].instructions
    }

    pub fn instruction(self, number: u32) -> Option<&'static Instruction> {
        self.place_of(number).map(|at| &self.instructions()[at])
    }

    /// Where an instruction is among [`instructions`](Self::instructions).
    pub fn place_of(self, number: u32) -> Option<usize> {
        let (instructions, number_of) = (self.instructions(), |entry: &Instruction| u32::from(entry.number));
        // Most sets count up with few gaps.
        let guess = number.wrapping_sub(number_of(instructions.first()?)) as usize;
        let is_right = instructions.get(guess).is_some_and(|entry| number_of(entry) == number);
        is_right.then_some(guess).or_else(|| instructions.binary_search_by_key(&number, number_of).ok())
    }

    pub fn is_debug_info(self) -> bool {
        matches!(self, ExtSet::Debug | ExtSet::CLDebug | ExtSet::DebugInfo)
    }
}

/// Whether an import names a set whose instructions can be dropped, and whose operands are all ids.
pub fn is_non_semantic(import: &[u8]) -> bool {
    import.starts_with(b"NonSemantic.")
}
