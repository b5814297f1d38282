//! An input of any form, read into the IR, with what is needed to point back into it.

use crate::binary;
use crate::diagnostic::{Diagnostic, Place};
use crate::finding::{Finding, Names};
use crate::grammar::Version;
use crate::ir::{Id, IdMap, Module};
use crate::{limits, verify};

pub struct Document<'input> {
    /// As much as could be read.
    pub module: Module,
    /// What kept the input from being read whole.
    pub errors: Vec<Diagnostic>,
    misplaced: Vec<Diagnostic>,
    numbers: IdMap<u32>,
    pub input: &'input [u8],
}

impl<'input> Document<'input> {
    /// Reads an input, telling its form by its content.
    pub fn open(input: &'input [u8]) -> Document<'input> {
        match binary::read(&binary::words_of(input)) {
            Ok(binary::Binary { module, numbers, errors, misplaced }) => {
                Document { module, errors, misplaced, numbers, input }
            }
            Err(error) => {
                let (module, numbers) = (Module::new(Version::FIRST), IdMap::default());
                Document { module, errors: vec![error], misplaced: Vec::new(), numbers, input }
            }
        }
    }

    /// Every problem with the input, in order of place. If there is none, the module is valid.
    pub fn verify(&self) -> Vec<Diagnostic> {
        let mut all = [&self.errors[..], &self.misplaced].concat();
        if self.errors.is_empty() {
            let findings = verify::verify(&self.module, self).into_iter().take(limits::DIAGNOSTICS);
            all.extend(findings.map(|finding| self.diagnose(finding)));
        }
        all.sort_by_key(|diagnostic| diagnostic.place);
        all
    }

    /// Gives a finding its place in the input.
    pub fn diagnose(&self, finding: Finding) -> Diagnostic {
        let place = |op: Id| op.some().map_or(Place::File, |op| Place::Word(self.module.position(op)));
        let related = finding.related.map(|(op, note)| (place(op), note));
        Diagnostic { related, ..Diagnostic::new(place(finding.op), finding.message) }
    }

    pub fn to_binary(&self) -> Result<Vec<u32>, Diagnostic> {
        binary::write(&self.module).map_err(|finding| self.diagnose(finding))
    }
}

impl Names for Document<'_> {
    fn of(&self, id: Id, _user: Id) -> String {
        format!("%{}", self.numbers[id])
    }

    fn mnemonic(&self, op: Id) -> String {
        format!("{:?}", self.module.opcode(op))
    }
}
