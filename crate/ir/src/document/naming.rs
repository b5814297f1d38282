//! Calls ids in messages what the input calls them.

use std::cell::{OnceCell, RefCell};

use foldhash::HashMap;

use super::{Document, Origin, Spelling};
use crate::diagnostic::Span;
use crate::finding::Names;
use crate::ir::Id;
use crate::text::{self, SourceMap, Speller};

/// A longer spelling, such as a whole struct's, is cut short.
const LONGEST_NAME: usize = 100;

struct Namer<'d> {
    document: &'d Document<'d>,
    speller: OnceCell<RefCell<Speller<'d>>>,
    /// A piece of the text that stands for each id that it mentions.
    mentions: OnceCell<HashMap<Id, Span>>,
}

impl Document<'_> {
    pub fn names(&self) -> impl Names {
        Namer { document: self, speller: OnceCell::new(), mentions: OnceCell::new() }
    }
}

impl Namer<'_> {
    fn spell(&self, id: Id) -> Option<String> {
        self.speller.get_or_init(|| Speller::new(&self.document.module).into()).borrow_mut().spell(id)
    }

    fn in_text(&self, text: &str, map: &SourceMap, id: Id, user: Id) -> Option<String> {
        let near =
            map.statement_at(self.document.module.position(user)).and_then(|statement| map.mention_in(statement, id));
        let all = || map.uses.iter().chain(&map.definitions).rev().map(|mention| (mention.id, mention.span)).collect();
        let span = near.or_else(|| self.mentions.get_or_init(all).get(&id).copied());
        span.map(|span| text[span.range()].into()).or_else(|| self.spell(id))
    }
}

impl Names for Namer<'_> {
    fn of(&self, id: Id, user: Id) -> String {
        let module = &self.document.module;
        let name = match &self.document.origin {
            _ if let Some((text, map)) = self.document.mapped_text() => self.in_text(text, map, id, user),
            Origin::Words { spelling: Spelling::Assembly(assembled), numbers, .. } => {
                let name = numbers.of(id).and_then(|number| assembled.names.get(number)).filter(|name| name.end > 0);
                name.map(|name| String::from_utf8_lossy(&self.document.input[name.range()]).into())
            }
            _ if module.opcode(id).is_type() => self.spell(id),
            Origin::Words { numbers, .. } => numbers.of(id).map(|number| match module.name(id) {
                Some(name) => format!("%{number} ({})", String::from_utf8_lossy(name).escape_debug()),
                None => format!("%{number}"),
            }),
            Origin::Unreadable(_) | Origin::Text { .. } => None,
        };
        let unnamed =
            if module.opcode(id) == crate::grammar::Opcode::Label { "an unlabelled block" } else { "an unnamed value" };
        match name.unwrap_or_else(|| unnamed.into()) {
            name if name.len() > LONGEST_NAME => format!("{}…", &name[..name.floor_char_boundary(LONGEST_NAME)]),
            name => name,
        }
    }

    fn mnemonic(&self, op: Id) -> String {
        let module = &self.document.module;
        match (&self.document.origin, module.extended_instruction(op)) {
            (Origin::Text { .. }, _) if module.opcode(op).is_type() => self.of(op, op),
            (Origin::Text { .. }, _) => text::op_name(module, op).into(),
            (_, Some((set, instruction))) => format!("{} {}", set.import(), instruction.name()),
            (_, None) => format!("{:?}", module.opcode(op)),
        }
    }
}
