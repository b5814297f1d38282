//! Works out a module's version, capabilities and extensions from what it uses.
//!
//! The verifier says what is needed. But Vulkan gives some capabilities a meaning that no table of SPIR-V records, such
//! as indexing an array of images. So a declaration is dropped only if the tables show that nothing here can use it.

use foldhash::HashSet;
use spvlab_ir::diagnostic::Requirement;
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::spv::Capability;
use spvlab_ir::grammar::{Availability, Kind, Opcode, Version};
use spvlab_ir::ir::{FloatFormat, Id, Module, Operands, Scalar};
use spvlab_ir::text::op_name;
use spvlab_ir::verify::{self, Features, Need};

use crate::abi::ENTRY_POINT_ABI;
use crate::{Target, interface};

/// How many of the ways to meet a need a message names.
const SHOWN_OPTIONS: usize = 2;

/// Declares the least version, capabilities and extensions that the module needs, from among those of its
/// `spirv.target_env`, or else those that it has. Fails if the target lacks something.
pub fn update_vce(module: &mut Module) -> Result<(), Finding> {
    unmet_after_update(module)?.into_iter().next().map_or(Ok(()), Err)
}

/// Updates the declarations only if some are missing.
pub(crate) fn declare_missing(module: &mut Module) -> Result<(), Finding> {
    let declared = Features::declared(module);
    match Target::of(module)? {
        _ if verify::needs(module).iter().all(|need| declared.meets(need)) => Ok(()),
        Some(_) => update_vce(module),
        None => Ok(_ = update(module, |_| true)),
    }
}

/// Like [`update_vce`], with a finding for each thing that the target lacks.
pub(crate) fn unmet_after_update(module: &mut Module) -> Result<Vec<Finding>, Finding> {
    let (target, declared) = (Target::of(module)?, Features::declared(module));
    let is_library = module.entry_points.is_empty()
        && module.functions.iter().all(|it| module.attribute(it.id, ENTRY_POINT_ABI).is_none());
    let unmet = update(module, |requirement| match &target {
        // MLIR's targets seldom list it, and functions without a kernel are no module without it.
        Some(_) if is_library && requirement == Requirement::Capability(Capability::Linkage) => true,
        Some(target) => target.allows(requirement),
        None => declared.has(requirement) || declared_nothing(&declared),
    });
    let finding = |need: Need| {
        let options: Vec<String> = need.options.iter().take(SHOWN_OPTIONS).map(Requirement::to_string).collect();
        let subject = match module.opcode(need.op) {
            Opcode::MISSING => "a module".into(),
            opcode if opcode.is_type() => "this type".into(),
            _ => format!("`{}`", op_name(module, need.op)),
        };
        let subject = [subject, need.usage].join(" ");
        Finding::new(
            need.op,
            format!(
                "{} needs {}, which the `spirv.target_env` does not have",
                subject.trim_end(),
                options.join(" or ")
            ),
        )
    };
    Ok(unmet.into_iter().map(finding).collect())
}

/// A module that is being built may have anything.
fn declared_nothing(declared: &Features) -> bool {
    ![Capability::Shader, Capability::Kernel, Capability::Linkage].into_iter().any(|it| declared.has_capability(it))
}

fn update(module: &mut Module, is_allowed: impl Fn(Requirement) -> bool) -> Vec<Need> {
    let (capabilities, extensions) = (module.capabilities.clone(), module.extensions.clone());
    if capabilities
        .iter()
        .chain(&extensions)
        .any(|&id| !matches!(module.opcode(id), Opcode::Capability | Opcode::Extension))
    {
        // Declarations that depend on a specialization constant cannot be judged.
        return Vec::new();
    }
    // Listing other variables is a result of the version, and no reason for it.
    let listed = interface::remove(module, |module, variable| !interface::is_stage_io(module, variable));
    let mut needs = verify::needs(module);
    needs.extend(verify::narrow_storage_needs(module).filter(|need| is_allowed(need.options[0])));
    let mut usable = usable(module, &needs);
    let known = cited(Opcode::all().map(|opcode| opcode.info().availability()).chain(all_enumerants()));
    let may_matter = |usable: &HashSet<Requirement>, it: Requirement| {
        is_allowed(it) && (usable.contains(&it) || !known.contains(&it))
    };

    let declared = module.declared_capabilities().map(Requirement::Capability);
    let kept: Vec<Requirement> =
        declared.filter(|&it| may_matter(&usable, it) && !is_plainly_idle(&usable, it)).collect();
    needs.extend(kept.iter().map(|&it| Need { op: Id::NONE, usage: String::new(), options: vec![it] }));
    let has_rays = [Capability::RayTracingKHR, Capability::RayQueryKHR]
        .map(Requirement::Capability)
        .iter()
        .any(|it| kept.contains(it));
    let floor = if has_rays { module.version.min(Version::new(1, 4)) } else { Version::FIRST };
    let unmet = verify::declare_requirements(module, needs, &is_allowed);
    module.version = module.version.max(floor);
    drop_implied_capabilities(module);
    unname_storage_only_values(module);

    let capabilities_now = module.declared_capabilities().filter_map(|it| Kind::Capability.enumerant(it));
    usable.extend(cited(capabilities_now.map(|it| it.availability())));
    let known_names =
        || known.iter().filter_map(|it| if let Requirement::Extension(name) = it { Some(*name) } else { None });
    for &id in &extensions {
        let name = module.string_at(id, 0).0;
        let is_imported = module.imports.iter().any(|&import| module.string_at(import, 0).0 == name);
        let stays = is_imported
            || known_names()
                .find(|it| it.as_bytes() == name)
                .is_none_or(|it| may_matter(&usable, Requirement::Extension(it)));
        if stays && module.declared_extensions().all(|declared| declared != name) {
            module.extensions.push(id);
        }
    }
    module.capabilities = in_former_order(module, &module.capabilities, &capabilities);
    module.extensions = in_former_order(module, &module.extensions, &extensions);
    if module.version >= interface::LISTS_ALL {
        listed.into_iter().for_each(|(entry_point, variables)| interface::set(module, entry_point, variables));
        interface::complete(module);
    }
    unmet
}

/// The verifier knows every use of these, though the grammar does not list them.
fn is_plainly_idle(usable: &HashSet<Requirement>, requirement: Requirement) -> bool {
    use Capability::*;
    let of_types = [Int8, Int16, Int64, Float16, Float64, Int64Atomics, Vector16].map(Requirement::Capability);
    of_types.contains(&requirement) && !usable.contains(&requirement)
}

fn all_enumerants() -> impl Iterator<Item = &'static Availability> {
    let of_operands = Kind::all().filter(|&kind| kind != Kind::Capability).flat_map(Kind::enumerants);
    of_operands.map(|enumerant| enumerant.availability())
}

fn cited(availabilities: impl Iterator<Item = &'static Availability>) -> HashSet<Requirement> {
    let requirements = |availability: &'static Availability| {
        let capabilities = availability.capabilities.iter().copied().map(Requirement::Capability);
        capabilities.chain(availability.extensions.iter().copied().map(Requirement::Extension))
    };
    availabilities.flat_map(requirements).collect()
}

/// Whatever would meet a need, or is listed for an opcode or an enumerant that the module has.
fn usable(module: &Module, needs: &[Need]) -> HashSet<Requirement> {
    let (mut opcodes, mut enumerants) = (vec![false; 1 << 16], HashSet::default());
    let ops = module.all_ops().filter(|&op| module.opcode(op) != Opcode::Capability);
    for op in ops.flat_map(|op| module.annotations(op).chain([op])) {
        opcodes[usize::from(module.opcode(op).0)] = true;
        enumerants.extend(module.operands(op).filter(|(kind, _)| kind.is_enum()));
    }
    let of_opcodes =
        Opcode::all().filter(|opcode| opcodes[usize::from(opcode.0)]).map(|opcode| opcode.info().availability());
    let enumerants = enumerants
        .into_iter()
        .flat_map(|(kind, word)| kind.selected(word).filter_map(move |value| kind.enumerant(value)));
    let mut usable = cited(of_opcodes.chain(enumerants.map(|enumerant| enumerant.availability())));
    usable.extend(needs.iter().flat_map(|need| &need.options));
    // It also lets a pointer choose between buffers, which takes an analysis of pointers to see.
    if usable.contains(&Requirement::Capability(Capability::VariablePointersStorageBuffer)) {
        usable.insert(Requirement::Capability(Capability::VariablePointers));
    }
    usable
}

/// spirv-val takes a name for a use of a narrow number that the module cannot compute with.
fn unname_storage_only_values(module: &mut Module) {
    let declared = Features::declared(module);
    let is_storage_only = |&op: &Id| {
        let capability = match module.scalar(module.lanes(module.type_of(op)).0) {
            Some(Scalar::Int { width: 8, .. }) => Capability::Int8,
            Some(Scalar::Int { width: 16, .. }) => Capability::Int16,
            Some(Scalar::Float(FloatFormat::Half)) => Capability::Float16,
            _ => return false,
        };
        declared.has_capability(Capability::Shader) && !declared.has_capability(capability)
    };
    for op in module.all_ops().filter(is_storage_only).collect::<Vec<_>>() {
        module.retain_annotations(op, |module, annotation| module.opcode(annotation) != Opcode::Name);
    }
}

/// `Shader` or `Kernel` is listed even where it is implied, and first: it says what kind of module this is.
fn drop_implied_capabilities(module: &mut Module) {
    let (all, mut implied) = (Features::declared(module), Features::new(Version::FIRST));
    let declared = module.declared_capabilities().filter_map(|it| Kind::Capability.enumerant(it));
    declared.flat_map(|it| it.availability().capabilities).for_each(|&it| implied.add(Requirement::Capability(it)));
    let kinds = [Capability::Shader, Capability::Kernel];
    let others = module.declared_capabilities().filter(|it| !kinds.contains(it) && !implied.has_capability(*it));
    let listed: Vec<u32> = kinds.into_iter().filter(|&kind| all.has_capability(kind)).chain(others).collect();
    let declare = |it| module.add(Opcode::Capability, Id::NONE, Operands::new().push(Kind::Capability, it));
    module.capabilities = listed.into_iter().map(declare).collect();
}

/// Keeps what stays in its place, so that a diff shows only what changed.
fn in_former_order(module: &Module, now: &[Id], before: &[Id]) -> Vec<Id> {
    let mut sorted = now.to_vec();
    sorted
        .sort_by_key(|&id| before.iter().position(|&old| module.words(old) == module.words(id)).unwrap_or(usize::MAX));
    sorted
}
