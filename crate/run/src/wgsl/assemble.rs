//! Puts the translated functions and all that they need together as one shader.

use spvlab_ir::finding::Finding;
use spvlab_ir::grammar::spv::{BuiltIn, StorageClass};
use spvlab_ir::reflect::Layout;

use super::pointers::{BUILT_INS, Place};
use super::regions::{self, array_of_words};
use super::{Buffer, OUT_OF_ROUNDS, SUBGROUP_DIRECTIVES, Translator, library, too_deep, tree};

/// The most statements that a kernel may have with its calls inlined.
const STATEMENTS: u64 = 1 << 22;
const LOCAL_INDEX: &str = "local_invocation_index";

impl Translator<'_> {
    pub fn workgroup_bytes(&self) -> u64 {
        let regions = self.regions.iter().filter(|region| region.storage == StorageClass::Workgroup);
        let variables = self
            .prepared
            .entry
            .shared
            .iter()
            .filter(|variable| matches!(self.globals.get(&variable.id), Some(Place::Variable(_))));
        // Every number is held in at least 32 bits.
        let held = |layout: &Layout| {
            layout.size.saturating_mul(layout.only_scalar().map_or(1, |scalar| 4 / scalar.bytes().min(4)))
        };
        let sizes = regions.map(|region| region.bytes).chain(variables.map(|variable| held(&variable.layout)));
        sizes.map(|size| u64::from(size).next_multiple_of(16)).sum()
    }

    pub fn assemble(
        mut self,
        mut functions: Vec<tree::Function>,
        buffers: &mut Vec<Buffer>,
    ) -> Result<String, Finding> {
        if tree::inlined_size(&functions) > STATEMENTS {
            let message =
                format!("a driver inlines every call, and this kernel would have over {STATEMENTS} statements");
            return Err(Finding::new(self.prepared.entry.op, message));
        }
        for region in self.regions.iter().filter(|region| region.storage == StorageClass::Workgroup) {
            let (name, word, count) = (&region.name, array_of_words(region.usage.atomic), region.bytes.div_ceil(4));
            self.variables.push((name.clone(), format!("var<workgroup> {name}: array<{word}, {count}>;")));
        }
        functions[0].body.splice(..0, std::mem::take(&mut self.prologue));
        let built_ins = BUILT_INS.iter().filter(|row| !matches!(row.0, BuiltIn::WorkgroupId | BuiltIn::NumWorkgroups));
        let written = buffers.iter().filter(|buffer| buffer.writable).map(|buffer| &buffer.name[..]);
        let surroundings = tree::Surroundings {
            varying: built_ins
                .map(|row| row.1)
                .chain(written)
                .chain(self.variables.iter().map(|(name, _)| &name[..]))
                .collect(),
            helpers: self.helpers.iter().map(|(name, text)| (&name[..], &text[..])).collect(),
        };
        let mut functions = tree::finish(functions, &surroundings, &mut self.names);
        for (_, name, ty) in BUILT_INS {
            tree::pass_down(&mut functions, name, ty);
        }
        let mut texts = Vec::new();
        let has_loops = tree::has_loops(&functions)
            || self.helpers.iter().any(|(_, text)| text.contains("for (") || text.contains("loop {"));
        let rounds = self.features.loop_rounds;
        if has_loops && (self.features.cuts_loops_short || rounds.is_some()) {
            let name = self.names.fresh("loops_were_cut");
            let entry = self.names.fresh("checked_main");
            texts.push(match rounds {
                Some(rounds) => self.limiting_entry(&entry, &mut functions, rounds, &name),
                None => checking_entry(&entry, &functions[0], &name),
            });
            buffers.push(Buffer { writable: true, atomic: rounds.is_some(), words: 1, ..Buffer::empty(name) });
        } else {
            functions[0].parameters.iter_mut().for_each(|(name, _)| *name = built_in_parameter(name));
        }
        for (function, instance) in functions.iter().zip(&self.instances) {
            texts.push(tree::print(function, &functions).ok_or_else(|| too_deep(instance.id))?);
        }
        let [x, y, z] = self.prepared.workgroup_size;
        texts[0].insert_str(0, &format!("@compute @workgroup_size({x}, {y}, {z})\n"));
        Ok(self.write_out(texts, buffers))
    }

    /// Limits each loop. Returns an entry point that skips the kernel once any loop has run out of rounds.
    fn limiting_entry(&mut self, name: &str, functions: &mut [tree::Function], rounds: u32, flag: &str) -> String {
        let report = format!("atomicStore(&{flag}[0], {OUT_OF_ROUNDS}u)");
        tree::limit_rounds(functions, rounds, &report, &mut self.names);
        // Devices' limits are multiples of 16 KiB. A kernel that fills one has no room for this variable and a vote's.
        let taken = self.workgroup_bytes();
        if (taken + 48).div_ceil(16 << 10) > taken.div_ceil(16 << 10).max(1) {
            return wrapping_entry(name, &functions[0], None, "", "");
        }
        let seen = self.names.fresh("is_given_up");
        self.variables.push((seen.clone(), format!("var<workgroup> {seen}: u32;")));
        let before = format!(
            "// WebGPU can't stop a kernel, so each loop has a limit. Once one is reached, the run is given up.\n\
             if {LOCAL_INDEX} == 0u {{ {seen} = atomicLoad(&{flag}[0]); }}\n\
             if workgroupUniformLoad(&{seen}) != 0u {{ return; }}\n"
        );
        wrapping_entry(name, &functions[0], Some(LOCAL_INDEX), &before, "")
    }

    fn write_out(self, functions: Vec<String>, buffers: &[Buffer]) -> String {
        let mut sections = self.declarations.clone();
        sections.push(buffers.iter().enumerate().map(|(index, buffer)| self.declare_buffer(index, buffer)).collect());
        sections.push(self.variables.iter().map(|(_, declaration)| format!("{declaration}\n")).collect());
        sections.extend(functions.into_iter().chain(self.helpers.into_iter().map(|(_, text)| text)));
        sections.extend(library::needed_by(&sections.join("\n")).into_iter().map(str::to_owned));
        let sections: Vec<&str> =
            sections.iter().map(|section| section.trim_end()).filter(|section| !section.is_empty()).collect();
        format!("{}{}\n", if self.uses_subgroups { SUBGROUP_DIRECTIVES } else { "" }, sections.join("\n\n"))
    }

    fn declare_buffer(&self, index: usize, buffer: &Buffer) -> String {
        let (access, word) = (if buffer.writable { "read_write" } else { "read" }, array_of_words(buffer.atomic));
        let comment =
            if buffer.contents.is_empty() { String::new() } else { format!(" // {}", buffer.keys(self.prepared)) };
        format!("@group(0) @binding({index}) var<storage, {access}> {}: array<{word}>;{comment}\n", buffer.name)
    }
}

fn built_in_parameter(name: &str) -> String {
    format!("@builtin({name}) {name}")
}

/// An entry point that calls the kernel between two pieces of code, which may need a `u32` built-in of their own.
fn wrapping_entry(name: &str, kernel: &tree::Function, built_in: Option<&str>, before: &str, after: &str) -> String {
    let arguments: Vec<&str> = kernel.parameters.iter().map(|(name, _)| &name[..]).collect();
    let own = built_in.filter(|name| !arguments.contains(name)).map(|name| (name, "u32"));
    let parameters = kernel.parameters.iter().map(|(name, ty)| (&name[..], &ty[..])).chain(own);
    let parameters: Vec<String> = parameters.map(|(name, ty)| format!("{}: {ty}", built_in_parameter(name))).collect();
    let body = format!("{before}{}({});{after}", kernel.name, arguments.join(", "));
    format!("fn {name}({}) {}", parameters.join(", "), regions::braces(&body))
}

/// An entry point that runs the kernel and then tells whether loops still work.
fn checking_entry(name: &str, kernel: &tree::Function, flag: &str) -> String {
    let after = format!(
        "\n// This driver ends loops silently after a fixed number of rounds.\n\
         var each = 0u;\n\
         while each <= arrayLength(&{flag}) {{ each = each * 3u + 1u; }}\n\
         if each != 4u {{ {flag}[0] = 1u; }}"
    );
    wrapping_entry(name, kernel, None, "", &after)
}
