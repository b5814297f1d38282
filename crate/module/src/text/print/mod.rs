//! Prints the IR as text.
//!
//! Any module prints, however broken: what has no custom syntax takes the regular form, where an operand may be
//! anything. The text depends on the module's meaning and not on its id numbers, so printing what was parsed from it
//! gives the same text again. Wherever the printer goes beyond MLIR 22's syntax it says so through
//! [`Printer::beyond_mlir`], which is how `--upstream` knows what to refuse.

mod attributes;
mod constants;
mod drafts;
mod function;
mod halves;
mod labels;
mod layout;
mod module;
mod names;
mod op;
mod spellings;
mod types;
mod upstream;

use std::sync::Arc;

use foldhash::HashMap;

pub use upstream::print_upstream;

use super::buffer::{Buffer, Integer};
use super::{Pieces, SpanMap};
use crate::diagnostic::Span;
use crate::finding::Finding;
use crate::grammar::ExtSet;
use crate::ir::{Function, Id, IdMap, Module};
use crate::{limits, parallel};
use layout::Layout;
use names::{Namespace, Role};

/// Deeper regions are not indented further, so that the text grows in line with the module.
const DEEPEST_INDENT: usize = 32;

/// The spelling of a type or a constant until its parts have theirs.
const CYCLIC: Span = Span { start: 0, end: CYCLIC_TEXT.len() as u32 };
const CYCLIC_TEXT: &str = "!cyclic";

pub struct Printed {
    pub text: String,
    /// The offset at which each op's statement starts, in text order.
    pub places: Vec<(Id, u32)>,
}

/// Fails only if the text would pass [`limits::PRINTED_BYTES`].
pub fn print(module: &Module) -> Result<Printed, Finding> {
    let mut printer = Printer { keeps_places: true, ..Printer::new(module, false) };
    Ok(Printed { text: printer.run()?.join(), places: printer.places })
}

/// The text alone, which is quicker.
pub fn print_text(module: &Module) -> Result<String, Finding> {
    print_pieces(module).map(Pieces::join)
}

/// Quicker still, for a text that is only to be written out.
pub fn print_pieces(module: &Module) -> Result<Pieces, Finding> {
    Printer::with_help(module).run()
}

pub fn too_large() -> Finding {
    Finding::new(Id::NONE, format!("as text, this is larger than the limit of {} MiB", limits::PRINTED_BYTES >> 20))
}

/// Spells single types and constants as the text would.
pub struct Speller<'m>(Printer<'m>);

impl<'m> Speller<'m> {
    pub fn new(module: &'m Module) -> Speller<'m> {
        Speller(Printer::new(module, false))
    }

    /// A type, an inline constant or a symbol. Anything that belongs to a function has no spelling of its own.
    pub fn spell(&mut self, id: Id) -> Option<String> {
        (self.0.roles[id] != Role::Local).then(|| {
            self.0.operand(id);
            std::mem::take(&mut self.0.out).into_string()
        })
    }
}

/// A name that holds within one function.
#[derive(Clone, Copy, Default)]
struct LocalName {
    text: Span,
    /// The function that it was given in, counted from 1.
    function: u32,
}

#[derive(Clone)]
struct Printer<'m> {
    module: &'m Module,
    upstream: bool,
    /// The first thing found that MLIR cannot express.
    refusal: Option<Finding>,
    /// The piece being printed, and the text before it.
    out: Buffer,
    earlier: Pieces,
    spare_pieces: Vec<Buffer>,
    /// For spelling what takes a `String`.
    scratch: String,
    places: Vec<(Id, u32)>,
    keeps_places: bool,
    has_passed_limit: bool,
    indent: usize,

    roles: IdMap<Role>,
    is_used: IdMap<bool>,
    copies_logically: bool,
    /// The imports that a set's prefix stands for.
    imports: HashMap<Id, ExtSet>,
    /// Whether `i32` constants read better with a sign, as they do in OpenCL, which has no signed types.
    signless_is_signed: bool,

    /// Text that is made once and copied wherever it is needed. It starts with [`CYCLIC`], a line break and the
    /// deepest indent.
    arena: Buffer,
    /// Of a type, its spelling; of an inline constant, its value; of a symbol, its name.
    spellings: spellings::Spellings,
    /// The first type or constant to be spelled in each way.
    first_spelled: SpanMap<Id>,
    aliases: types::Aliases,
    /// The alias of each string that a location names. One with a symbol of its own is keyed by its id too.
    files: HashMap<(&'m [u32], Id), (Span, Id)>,
    alias_names: Namespace,
    /// Only the printer of a second half keeps these.
    novelties: Option<Vec<halves::Novelty>>,

    /// A function that another thread has laid out.
    laid_out: Option<Arc<Layout<'m>>>,
    body: function::Body,
    local_names: IdMap<LocalName>,
    numbers: Vec<Span>,
    /// The label of each role that is a word, by the depth of its region.
    role_labels: Vec<[Span; labels::WORDS.len()]>,
    /// Of a constant or a symbol: the first one like it, and the stem of its name in a function.
    handles: HashMap<Id, (Id, Span)>,
}

impl<'m> Printer<'m> {
    fn new(module: &'m Module, upstream: bool) -> Printer<'m> {
        let capabilities = || module.declared_capabilities();
        let mut printer = Printer {
            module,
            upstream,
            refusal: None,
            out: Buffer::default(),
            earlier: Pieces::default(),
            spare_pieces: Vec::new(),
            scratch: String::new(),
            places: Vec::new(),
            keeps_places: false,
            has_passed_limit: false,
            indent: 0,
            roles: IdMap::new(module, Role::Local),
            is_used: IdMap::new(module, false),
            copies_logically: false,
            imports: HashMap::default(),
            signless_is_signed: capabilities().any(|capability| capability == crate::grammar::spv::Capability::Kernel),
            arena: Buffer::from([CYCLIC_TEXT, "\n", &"  ".repeat(DEEPEST_INDENT)].concat().as_str()),
            spellings: spellings::Spellings::new(module),
            first_spelled: SpanMap::default(),
            aliases: types::Aliases::default(),
            files: HashMap::default(),
            alias_names: Namespace::default(),
            novelties: None,
            laid_out: None,
            body: function::Body::default(),
            local_names: IdMap::new(module, LocalName::default()),
            numbers: Vec::new(),
            role_labels: Vec::new(),
            handles: HashMap::default(),
        };
        printer.assign_roles();
        printer.name_symbols();
        printer
    }

    /// A function that is most of a large module cannot be halved, but can be laid out while the printer gets ready.
    fn with_help(module: &'m Module) -> Printer<'m> {
        let is_most = |function: &&Function| parallel::pays(module) && 3 * function.size() > 2 * module.op_count();
        let Some(function) = module.functions.iter().find(is_most) else { return Printer::new(module, false) };
        let ready = || Printer { spare_pieces: drafts::spare_pieces(function.size()), ..Printer::new(module, false) };
        let (layout, printer) = parallel::both(module, || Layout::new(module, function), ready);
        Printer { laid_out: Some(layout.into()), ..printer }
    }

    fn run(&mut self) -> Result<Pieces, Finding> {
        self.reserve_first_piece();
        self.module();
        let text = self.take_text();
        if self.has_passed_limit || text.size() > limits::PRINTED_BYTES {
            return Err(too_large());
        }
        self.refusal.take().map_or(Ok(text), Err)
    }

    /// Whatever can print far more than it reads asks this first, and prints nothing once the text is lost anyway.
    #[inline]
    fn is_full(&mut self) -> bool {
        self.has_passed_limit |= self.offset() > limits::PRINTED_BYTES;
        self.has_passed_limit
    }

    #[inline]
    fn put(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    #[inline]
    fn number(&mut self, number: impl Integer) -> &mut Self {
        self.out.push_number(number);
        self
    }

    fn quoted(&mut self, bytes: &[u8]) -> &mut Self {
        self.spelled(|text| super::spelling::push_quoted(text, bytes))
    }

    fn spelled(&mut self, spell: impl FnOnce(&mut String)) -> &mut Self {
        self.scratch.clear();
        spell(&mut self.scratch);
        self.out.push_str(&self.scratch);
        self
    }

    #[inline]
    fn copy(&mut self, kept: Span) -> &mut Self {
        self.out.push_from(&self.arena, kept.range());
        self
    }

    /// Moves what `print` prints to the arena.
    fn keep(&mut self, print: impl FnOnce(&mut Self)) -> Span {
        let start = self.out.len();
        self.has_passed_limit |= self.arena.len() > 2 * limits::PRINTED_BYTES;
        if self.has_passed_limit {
            return Span::new(0, 1);
        }
        print(self);
        let kept = self.arena.len();
        self.arena.push_from(&self.out, start..self.out.len());
        self.out.truncate(start);
        Span::new(kept, self.arena.len())
    }

    /// Keeps a spelling of `id` unless it was kept before. Returns it with the first type or constant to have it.
    fn keep_once(&mut self, id: Id, print: impl FnOnce(&mut Self)) -> (Span, Id) {
        let spelling = self.keep(print);
        let first = *self.first_spelled.entry(spelling, self.arena.as_bytes(), || id);
        if first.0 != spelling && !self.has_passed_limit {
            self.arena.truncate(spelling.start as usize);
        }
        first
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut each: impl FnMut(&mut Self, T)) -> &mut Self {
        for (at, item) in items.into_iter().enumerate() {
            if self.is_full() {
                break;
            } else if at > 0 {
                self.put(", ");
            }
            each(self, item);
        }
        self
    }

    #[inline]
    fn new_line(&mut self, indent: usize) -> &mut Self {
        let start = CYCLIC_TEXT.len();
        self.out.push_from(&self.arena, start..start + 1 + 2 * indent.min(DEEPEST_INDENT));
        self
    }

    /// Starts the line of an op.
    #[inline]
    fn statement(&mut self, id: Id) -> &mut Self {
        self.statement_at(self.indent, id)
    }

    #[inline]
    fn statement_at(&mut self, indent: usize, id: Id) -> &mut Self {
        self.end_piece_if_full();
        self.new_line(indent).place(id);
        self
    }

    /// Notes that MLIR has no syntax for `what`, which is part of the op `id`.
    #[inline]
    fn beyond_mlir(&mut self, id: Id, what: &str) {
        if self.upstream && self.refusal.is_none() {
            self.refusal = Some(upstream::refusal(self.module, id, what));
        }
    }
}
