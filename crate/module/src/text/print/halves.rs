//! Prints the two halves of a module's functions side by side.
//!
//! A function's text depends on those before it in one way only: types and files get their aliases in the order in
//! which they are first mentioned. So the second half is printed as if the first mentioned nothing, and is kept if its
//! aliases turn out to be the right ones. If not, it is printed again, now that all of them are settled.

use super::Printer;
use super::drafts::Draft;
use crate::ir::{Function, Id};
use crate::parallel;

/// Something that a printer had to spell, not having met it before.
#[derive(Clone, Copy)]
pub(super) enum Novelty {
    TypeOrConstant(Id),
    File(Id),
}

impl Printer<'_> {
    pub(super) fn note_novelty(&mut self, novelty: Novelty) {
        if let Some(novelties) = &mut self.novelties {
            novelties.push(novelty);
        }
    }

    pub(super) fn functions(&mut self, functions: &[Function]) {
        if !self.halves(functions) {
            return self.in_turn(functions);
        }
        let (first, second) = functions.split_at(middle(functions));
        if !self.side_by_side(first, second) {
            self.functions(second);
        }
    }

    /// Whether these are to be printed on two threads.
    fn halves(&self, functions: &[Function]) -> bool {
        let may_halve = !self.keeps_places && !self.upstream && self.laid_out.is_none();
        may_halve && functions.len() > 1 && parallel::pays(self.module)
    }

    fn in_turn(&mut self, functions: &[Function]) {
        functions.iter().for_each(|function| self.function(function));
    }

    /// Returns whether the second half was kept.
    fn side_by_side(&mut self, first: &[Function], second: &[Function]) -> bool {
        let printed = self.switch_to(Draft::default());
        let mut helper = Printer { novelties: Some(Vec::new()), ..self.clone() };
        self.switch_to(printed);
        helper.reserve_first_piece();
        parallel::both(self.module, || self.in_turn(first), || helper.in_turn(second));

        self.has_passed_limit |= helper.has_passed_limit;
        for &novelty in helper.novelties.iter().flatten() {
            match novelty {
                Novelty::TypeOrConstant(id) => _ = self.spelling(id),
                Novelty::File(id) => _ = self.file_alias(id),
            }
        }
        if !self.has_passed_limit && !self.spells_like(&helper) {
            return false;
        }
        self.next_piece();
        self.earlier.append(helper.take_text());
        true
    }

    fn spells_like(&self, helper: &Printer) -> bool {
        let mut spelled = self.module.module_level_ops().filter(|&id| helper.spellings[id].end > 0);
        let is_same =
            |ours: std::ops::Range<usize>, theirs| self.arena.as_bytes()[ours] == helper.arena.as_bytes()[theirs];
        spelled.all(|id| is_same(self.spellings[id].range(), helper.spellings[id].range()))
            && helper.files.iter().all(|(key, (name, _))| is_same(self.files[key].0.range(), name.range()))
    }
}

/// Where to split two functions or more, so that the halves have about as many ops.
fn middle(functions: &[Function]) -> usize {
    let size = |function: &Function| 1 + function.size();
    let mut left = functions.iter().map(size).sum::<usize>() / 2;
    let fits = |function: &&Function| left.checked_sub(size(function)).inspect(|&rest| left = rest).is_some();
    functions.iter().take_while(fits).count().max(1)
}
