//! Names and decorations. Each is an op whose first operand is its target, kept in a ring that hangs on the target.

use super::{Id, Module, Operands};
use crate::grammar::{Kind, Opcode};

impl Module {
    /// Makes an annotation and hangs it on the target that `operands` start with.
    pub fn annotate(&mut self, opcode: Opcode, operands: &Operands) -> Id {
        let annotation = self.add(opcode, Id::NONE, operands);
        self.attach(annotation);
        annotation
    }

    pub(crate) fn attach(&mut self, annotation: Id) {
        let target = self.ids(annotation)[0];
        self.notes[annotation.index()].link = match self.notes[target.index()].link.some() {
            Some(last) => std::mem::replace(&mut self.notes[last.index()].link, annotation),
            None => annotation,
        };
        self.notes[target.index()].link = annotation;
    }

    #[inline]
    pub fn is_annotated(&self, target: Id) -> bool {
        self.notes[target.index()].link != Id::NONE
    }

    /// The names, decorations and attributes of a target and of its members, oldest first.
    #[inline]
    pub fn annotations(&self, target: Id) -> impl Iterator<Item = Id> {
        let next = |id: Id| self.notes[id.index()].link;
        let last = next(target);
        std::iter::successors(last.some().map(next), move |&id| (id != last).then(|| next(id)))
    }

    pub fn retain_annotations(&mut self, target: Id, mut keep: impl FnMut(&Module, Id) -> bool) {
        let kept: Vec<Id> = self.annotations(target).filter(|&id| keep(self, id)).collect();
        self.notes[target.index()].link = Id::NONE;
        kept.into_iter().for_each(|id| self.attach(id));
    }

    /// Gives `to` a copy of each annotation of `from`.
    pub fn copy_annotations(&mut self, from: Id, to: Id) {
        for annotation in self.annotations(from).collect::<Vec<_>>() {
            let mut operands = self.copy_operands(annotation);
            operands.words_mut()[0] = to.0;
            let copy = self.annotate(self.opcode(annotation), &operands);
            self.set_position(copy, self.position(annotation));
        }
    }

    /// The `OpName` that names a target: its first that is not empty.
    pub fn naming_op(&self, target: Id) -> Option<Id> {
        self.annotations(target).find(|&id| self.opcode(id) == Opcode::Name && self.words(id)[1] & 0xff != 0)
    }

    pub fn name(&self, target: Id) -> Option<&[u8]> {
        self.naming_op(target).map(|id| self.string_at(id, 1).0)
    }

    pub fn set_name(&mut self, target: Id, name: &[u8]) -> Id {
        let start = self.pool.len();
        self.pool.id(target).string(name);
        let annotation = self.add_pooled(Opcode::Name, Id::NONE, start, 0);
        self.attach(annotation);
        annotation
    }

    /// The name of each member of a struct that has one.
    pub fn member_names(&self, target: Id) -> impl Iterator<Item = (u32, &[u8])> {
        let names = self.annotations(target).filter(|&id| self.opcode(id) == Opcode::MemberName);
        names.map(|id| (self.words(id)[1], self.string_at(id, 2).0))
    }

    /// Each decoration of a target, with its parameters.
    pub fn decorations(&self, target: Id) -> impl Iterator<Item = (u32, &[u32])> {
        let decorations = self.annotations(target).filter(|&id| self.opcode(id).is_decoration());
        decorations.map(|id| (self.words(id)[1], &self.words(id)[2..]))
    }

    /// The parameters of a decoration, if the target has it.
    pub fn decoration(&self, target: Id, decoration: u32) -> Option<&[u32]> {
        self.decorations(target).find(|&(found, _)| found == decoration).map(|(_, parameters)| parameters)
    }

    /// The first parameter of a decoration, if the target has it.
    pub fn decoration_value(&self, target: Id, decoration: u32) -> Option<u32> {
        self.decoration(target, decoration)?.first().copied()
    }

    /// Each decoration of a struct's members: the member, the decoration and its parameters.
    pub fn member_decorations(&self, target: Id) -> impl Iterator<Item = (u32, u32, &[u32])> {
        let decorations = self.annotations(target).filter(|&id| self.opcode(id).is_member_decoration());
        decorations.map(|id| (self.words(id)[1], self.words(id)[2], &self.words(id)[3..]))
    }

    /// Adds a decoration whose parameters are one word each and no ids; to a member, if one is given.
    pub fn decorate(&mut self, target: Id, member: Option<u32>, decoration: u32, parameters: &[u32]) -> Id {
        let mut operands = Operands::of_target(target, member);
        operands.push(Kind::Decoration, decoration);
        let expected = Kind::Decoration.enumerant(decoration).map_or(&[][..], |enumerant| enumerant.parameters());
        assert_eq!(expected.len(), parameters.len(), "parameters of {}", Kind::Decoration.name_of(decoration));
        for (operand, &word) in expected.iter().zip(parameters) {
            operands.push(operand.kind, word);
        }
        self.annotate(if member.is_some() { Opcode::MemberDecorate } else { Opcode::Decorate }, &operands)
    }

    /// The text of an attribute that has no SPIR-V encoding, such as `spirv.entry_point_abi`.
    pub fn attribute(&self, target: Id, name: &str) -> Option<&[u8]> {
        self.annotations(target).filter(|&id| self.opcode(id) == Opcode::ATTRIBUTE).find_map(|id| {
            let (found, next) = self.string_at(id, 1);
            (found == name.as_bytes()).then(|| self.string_at(id, next).0)
        })
    }

    pub fn set_attribute(&mut self, target: Id, name: &str, value: &str) -> Id {
        self.annotate(Opcode::ATTRIBUTE, Operands::new().id(target).string(name.as_bytes()).string(value.as_bytes()))
    }
}
