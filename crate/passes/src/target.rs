//! MLIR's `spirv.target_env` attribute: what the device that is to run a module supports.

use spvlab_ir::diagnostic::Requirement;
use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::spv::Capability;
use spvlab_ir::grammar::{Kind, Version};
use spvlab_ir::ir::Module;
use spvlab_ir::text::tokens::{Cursor, Outcome};
use spvlab_ir::verify::Features;

use crate::attributes::{read_attribute, read_enumerant, read_list, set_attribute};

pub(crate) const TARGET_ENV: &str = "spirv.target_env";

/// The newest version, and the capabilities and extensions, that a module may use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// The newest version.
    pub version: Version,
    /// Values of [`Capability`]. Those that they imply are allowed too.
    pub capabilities: Vec<u32>,
    /// Names such as `SPV_KHR_storage_buffer_storage_class`.
    pub extensions: Vec<String>,
}

impl Default for Target {
    /// What every Vulkan 1.1 device has.
    fn default() -> Target {
        let capabilities = vec![Capability::Shader, Capability::GroupNonUniform];
        Target {
            version: Version::new(1, 3),
            capabilities,
            extensions: vec!["SPV_KHR_storage_buffer_storage_class".into()],
        }
    }
}

impl Target {
    /// The target that a module names, if it names one.
    pub fn of(module: &Module) -> Result<Option<Target>, Finding> {
        read_attribute(module, Module::ITSELF, TARGET_ENV, Target::read)
    }

    /// Makes this the module's `spirv.target_env`.
    pub fn attach(&self, module: &mut Module) {
        let capabilities: Vec<_> = self.capabilities.iter().map(|&it| Kind::Capability.name_of(it)).collect();
        let triple = format!("v{}, [{}], [{}]", self.version, capabilities.join(", "), self.extensions.join(", "));
        set_attribute(
            module,
            Module::ITSELF,
            TARGET_ENV,
            &format!("#spirv.target_env<#spirv.vce<{triple}>, #spirv.resource_limits<>>"),
        );
    }

    /// Reads the attribute up to the end of its triple. The vendor and the limits that follow change nothing here.
    pub(crate) fn read(lex: &mut Cursor) -> Outcome<Target> {
        lex.expect_text("#spirv.target_env<#spirv.vce<")?;
        let mut versions = (0..).map(|minor| Version::new(1, minor)).take_while(|version| version.is_known());
        let version = versions.find(|version| lex.eat_text(&format!("v{version}")));
        let version = version.ok_or_else(|| lex.unexpected(&format!("a version from v1.0 to v{}", Version::LATEST)))?;
        lex.expect_text(", [")?;
        let capabilities = read_list(lex, b']', |lex| read_enumerant(lex, Kind::Capability))?;
        lex.expect_text(", [")?;
        let extensions = read_list(lex, b']', |lex| lex.word("an extension").map(String::from))?;
        Ok(Target { version, capabilities, extensions })
    }

    /// Whether a module for this target may declare something.
    pub fn allows(&self, requirement: Requirement) -> bool {
        if let Requirement::Extension(name) = requirement {
            return self.extensions.iter().any(|extension| extension == name);
        }
        let mut features = Features::new(self.version);
        self.capabilities.iter().for_each(|&capability| features.add(Requirement::Capability(capability)));
        features.has(requirement)
    }

    /// Whether it is an OpenCL target. `Shader` or `Kernel`, whichever is listed first, decides; a capability that
    /// implies one counts only where neither is listed.
    pub fn is_kernel(&self) -> bool {
        match self.capabilities.iter().find(|&&it| it == Capability::Shader || it == Capability::Kernel) {
            Some(&listed) => listed == Capability::Kernel,
            None => self.allows(Requirement::Capability(Capability::Kernel)),
        }
    }
}
