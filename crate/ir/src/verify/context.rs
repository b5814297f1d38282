//! One walk over a module: what it has found so far.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Deref;

use super::availability::{Ledger, Need};
use super::inventory::Inventory;
use super::op::Check;
use crate::finding::{Finding, Names};
use crate::ir::{Id, IdMap, Module};
use crate::limits;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Health {
    #[default]
    Sound,
    /// It has had an error, which may lie in its type. Its users are blamed only for their other operands.
    Suspect,
    /// It is an invalid type, or its type is wrong. The types of its users are not judged.
    Broken,
}

pub struct Context<'m> {
    inventory: &'m Inventory<'m>,
    /// The inventory's, one step nearer.
    pub module: &'m Module,
    pub names: &'m dyn Names,
    pub ledger: Ledger,
    /// Whether any type holds numbers of 8 or 16 bits that the module may only load, store and convert.
    pub has_storage_only_types: bool,
    /// Made at the first fault.
    health: OnceCell<IdMap<Cell<Health>>>,
    findings: RefCell<Vec<Finding>>,
    is_full: Cell<bool>,
}

impl<'m> Deref for Context<'m> {
    type Target = Inventory<'m>;

    #[inline]
    fn deref(&self) -> &Inventory<'m> {
        self.inventory
    }
}

impl<'m> Context<'m> {
    /// Notes the needs that the module's own declarations leave unmet.
    pub fn new(inventory: &'m Inventory<'m>, names: &'m dyn Names) -> Context<'m> {
        Context::with_ledger(inventory, names, Ledger::of_unmet(inventory.features.clone()))
    }

    pub fn with_ledger(inventory: &'m Inventory<'m>, names: &'m dyn Names, ledger: Ledger) -> Context<'m> {
        let mut context = Context {
            inventory,
            module: inventory.module,
            names,
            ledger,
            has_storage_only_types: false,
            health: OnceCell::new(),
            findings: RefCell::default(),
            is_full: Cell::new(false),
        };
        context.has_storage_only_types =
            inventory.is_shader && inventory.shapes.iter().any(|shape| context.storage_only(shape).next().is_some());
        context
    }

    #[inline]
    pub fn is_sound(&self, id: Id) -> bool {
        self.health(id) == Health::Sound
    }

    #[inline]
    pub fn is_broken(&self, id: Id) -> bool {
        self.health(id) == Health::Broken
    }

    #[inline]
    pub fn health(&self, id: Id) -> Health {
        self.health.get().map_or(Health::Sound, |health| health[id].get())
    }

    pub fn mark(&self, id: Id, health: Health) {
        if id != Id::NONE {
            self.health.get_or_init(|| IdMap::new(self.module, Cell::default()))[id].set(health);
        }
    }

    pub fn mark_broken(&self, id: Id) {
        self.mark(id, Health::Broken);
    }

    #[cold]
    pub fn report(&self, finding: Finding) {
        let mut findings = self.findings.borrow_mut();
        if findings.len() < limits::DIAGNOSTICS {
            findings.push(finding);
        }
        self.is_full.set(findings.len() == limits::DIAGNOSTICS);
    }

    /// Runs a check and reports what it finds. Returns whether it was run and passed.
    pub fn passes(&self, check: impl FnOnce() -> Check) -> bool {
        !self.is_full() && check().map_err(|finding| self.report(*finding)).is_ok()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.is_full.get()
    }

    pub fn has_found_nothing(&self) -> bool {
        self.findings.borrow().is_empty() && self.ledger.is_empty()
    }

    pub fn finish(self) -> (Vec<Finding>, Vec<Need>) {
        (self.findings.into_inner(), self.ledger.into_needs())
    }
}
