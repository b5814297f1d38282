//! Reads one op after another, hands each to its dialect, and gets past those that are wrong.

use spvlab_ir::diagnostic::{Diagnostic, Span};
use spvlab_ir::limits::DIAGNOSTICS;
use spvlab_ir::text::tokens::{Cursor, Outcome, error};

use super::values::{Name, Value};
use super::{Converter, arith, casts, gpu, math};
use crate::attributes::read_u32;
use crate::limits::NESTED_REGIONS;

/// Lowers the op whose name has just been read, and gives its results.
type Lowering = for<'t> fn(&mut Converter<'t>, Name<'t>) -> Outcome<Vec<Value>>;

/// The ops that no dialect's own table covers.
const OPS: &[(&str, Lowering)] = &[
    ("arith.constant", |c, op| c.constant(op)),
    ("index.constant", |c, op| c.constant(op)),
    ("index.bool.constant", |c, op| c.constant(op)),
    ("arith.cmpi", |c, op| c.compare(op)),
    ("arith.cmpf", |c, op| c.compare(op)),
    ("index.cmp", |c, op| c.compare(op)),
    ("arith.select", |c, op| c.select_op(op)),
    ("arith.addui_extended", |c, op| c.extended_result(op)),
    ("arith.mulsi_extended", |c, op| c.extended_result(op)),
    ("arith.mului_extended", |c, op| c.extended_result(op)),
    ("memref.load", |c, op| c.load(op)),
    ("memref.store", |c, op| c.store(op)),
    ("memref.alloc", |c, op| c.allocate(op)),
    ("memref.alloca", |c, op| c.allocate(op)),
    ("memref.dealloc", |c, _| c.deallocate()),
    ("memref.dim", |c, _| c.dimension()),
    ("memref.reinterpret_cast", |c, op| c.reinterpret(op)),
    ("memref.atomic_rmw", |c, op| c.atomic(op)),
    ("vector.load", |c, op| c.load(op)),
    ("vector.store", |c, op| c.store(op)),
    ("vector.broadcast", |c, op| c.broadcast(op)),
    ("vector.splat", |c, op| c.broadcast(op)),
    ("vector.extract", |c, _| c.extract()),
    ("vector.insert", |c, _| c.insert()),
    ("vector.from_elements", |c, op| c.join_elements(op)),
    ("vector.to_elements", |c, _| c.split_elements()),
    ("vector.shuffle", |c, op| c.shuffle(op)),
    ("vector.reduction", |c, _| c.reduction()),
    ("vector.step", |c, op| c.step(op)),
    ("vector.interleave", |c, op| c.interleave(op)),
    ("vector.deinterleave", |c, op| c.deinterleave(op)),
    ("vector.extract_strided_slice", |c, op| c.extract_slice(op)),
    ("vector.insert_strided_slice", |c, op| c.insert_slice(op)),
    ("gpu.rotate", |c, op| c.subgroup_rotate(op)),
    ("gpu.barrier", |c, _| c.barrier()),
    ("gpu.shuffle", |c, op| c.subgroup_shuffle(op)),
    ("gpu.subgroup_reduce", |c, op| c.subgroup_reduce(op)),
    ("scf.for", |c, op| c.for_loop(op)),
    ("scf.if", |c, op| c.conditional(op)),
    ("scf.while", |c, op| c.while_loop(op)),
    ("scf.index_switch", |c, op| c.index_switch(op)),
    ("scf.yield", |c, op| c.yield_op(op)),
    ("scf.condition", |c, op| c.yield_op(op)),
    ("cf.br", |c, op| c.branch(op)),
    ("cf.cond_br", |c, op| c.branch(op)),
    ("cf.switch", |c, op| c.branch(op)),
    ("func.call", |c, _| c.call()),
    ("call", |c, _| c.call()),
    ("func.return", |c, op| c.return_op(op)),
    ("return", |c, op| c.return_op(op)),
    ("gpu.return", |c, op| c.return_op(op)),
];

impl<'t> Converter<'t> {
    #[expect(clippy::boxed_local, reason = "errors are passed boxed")]
    pub(super) fn report(&mut self, error: Box<Diagnostic>) {
        if self.errors.len() < DIAGNOSTICS {
            self.errors.push(*error);
        }
    }

    /// Runs `read` one level deeper, so that no input can exhaust the stack.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == NESTED_REGIONS {
            let too_deep =
                error(self.lex.since(self.recovery_point), format!("this is nested more than {NESTED_REGIONS} deep"));
            self.report(too_deep.clone());
            self.give_up();
            return Err(too_deep);
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn give_up(&mut self) {
        self.lex.finish_token(self.lex.text.len());
        self.recovery_point = self.lex.at;
    }

    /// Reads items up to and with the `}` that closes the brace before them.
    pub(super) fn items(&mut self, mut item: impl FnMut(&mut Self) -> Outcome<()>) -> Outcome<()> {
        let opening = Span::new(self.lex.last_end - 1, self.lex.last_end);
        self.nested(|c| {
            while !c.lex.eat(b'}') {
                if c.lex.is_at_end() {
                    return Err(error(opening, "the `{` here is never closed"));
                }
                c.attempt(&mut item);
            }
            c.recovery_point = c.lex.last_end;
            Ok(())
        })
    }

    /// Reads an item, or reports why not and moves to the next.
    pub(super) fn attempt(&mut self, item: impl FnOnce(&mut Self) -> Outcome<()>) {
        self.recovery_point = self.lex.at;
        match item(self) {
            _ if self.errors.len() == DIAGNOSTICS => self.give_up(),
            Err(error) if self.lex.is_at_end() => self.errors.extend(self.errors.is_empty().then_some(*error)),
            Err(error) => {
                self.report(error);
                self.recover();
            }
            Ok(()) => {}
        }
    }

    /// Moves to the next statement. The regions of the one that failed are still read, for their own errors.
    fn recover(&mut self) {
        let (text, start) = (self.lex.text, self.recovery_point);
        self.lex = Cursor::new(text, start);
        while !self.lex.is_at_end() {
            let (at, word) = (self.lex.at, self.lex.peek_word());
            let is_first_on_line = at > start && !self.lex.is_on_same_line();
            let names_op = word.contains('.') || matches!(word, "return" | "call" | "module");
            match self.lex.peek() {
                b'}' if at > start => return,
                b'%' if is_first_on_line && self.defines_results() => return,
                b'^' if is_first_on_line => return,
                _ if is_first_on_line && names_op => return,
                b'{' if self.opens_region() => self.damaged_region(),
                b'{' | b'"' if self.lex.skip_brackets().is_ok() || self.lex.is_at_end() => {}
                _ => self.lex.finish_token(text.ceil_char_boundary(at + word.len().max(1))),
            }
        }
    }

    fn defines_results(&mut self) -> bool {
        let here = self.lex;
        let defines = self.result_names().is_ok();
        self.lex = here;
        defines
    }

    /// Tells a region from a dictionary.
    pub(super) fn opens_region(&self) -> bool {
        let mut ahead = self.lex;
        ahead.eat(b'{') && (ahead.word("").is_err() || !matches!(ahead.peek(), b'=' | b','))
    }

    fn damaged_region(&mut self) {
        self.lex.eat(b'{');
        let was_incomplete = std::mem::replace(&mut self.scope.is_incomplete, true);
        let (mark, ending) = (self.scope.mark(), self.ending.take());
        _ = self.items(|c| match c.lex.peek() {
            b'^' => c.lex.name().and_then(|_| c.block_arguments()).map(drop),
            _ => c.statement().map(|()| c.ending = None),
        });
        self.scope.close(mark);
        (self.scope.is_incomplete, self.ending) = (was_incomplete, ending);
    }

    /// `%a, %b:2 =`, as each name with the number of results that it stands for.
    fn result_names(&mut self) -> Outcome<Vec<(Name<'t>, u32)>> {
        let names = self.separated(|c| Ok((c.name(b'%')?, if c.lex.eat(b':') { read_u32(&mut c.lex)? } else { 1 })))?;
        self.lex.expect(b'=').map(|()| names)
    }

    pub(super) fn statement(&mut self) -> Outcome<()> {
        let start = self.lex.at;
        let names = if self.lex.peek() == b'%' { self.result_names()? } else { Vec::new() };
        let outcome = self.op(start).and_then(|results| {
            let named: u64 = names.iter().map(|&(_, count)| u64::from(count)).sum();
            if named > 0 && named != results.len() as u64 {
                return Err(error(
                    names[0].0.span,
                    format!("this op has {} results, but {named} are named", results.len()),
                ));
            }
            self.skip_location().map(|()| results)
        });
        let mut results = outcome.as_deref().unwrap_or_default();
        for (name, count) in names {
            self.define(name, results.split_off(..count as usize).unwrap_or_default().to_vec());
        }
        outcome.map(drop)
    }

    fn op(&mut self, start: usize) -> Outcome<Vec<Value>> {
        let at = self.lex.at;
        if self.lex.peek() == b'"' {
            self.lex.string()?;
            return Err(error(
                self.lex.since(at),
                "the generic form cannot be lowered: `mlir-opt` prints the same op in its own syntax",
            ));
        }
        let op = Name { text: self.lex.word("an op")?, span: self.lex.since(at) };
        self.begin_statement(start);
        if let Some(ending) = self.ending.take() {
            return Err(Box::new(
                error(op.span, "this op comes after the end of its block")
                    .related_to(ending.place(), "the block ends here"),
            ));
        }
        if let Some((_, lower)) = OPS.iter().find(|(name, _)| *name == op.text) {
            return lower(self, op);
        }
        let lowered =
            self.arithmetic(op).or_else(|| self.cast(op)).or_else(|| self.math(op)).or_else(|| self.built_in(op));
        lowered.map(|result| result.map(|value| vec![value])).unwrap_or_else(|| {
            let known = OPS
                .iter()
                .map(|it| it.0)
                .chain(arith::names())
                .chain(casts::names())
                .chain(math::names())
                .chain(gpu::names());
            Err(Box::new(
                error(op.span, format!("`{}` is not an op that can be lowered to SPIR-V", op.text))
                    .suggest(op.text, known),
            ))
        })
    }

    /// Makes the rest of the line the place of the ops that are made next.
    pub(super) fn begin_statement(&mut self, start: usize) {
        let end = self.lex.text[start..].bytes().take(LONGEST_PLACE).position(|byte| byte == b'\n' || byte == b'\r');
        let end = end.map_or_else(|| self.lex.text.floor_char_boundary(start + LONGEST_PLACE), |length| start + length);
        self.statements.push(Span::new(start, end));
        self.b.position = start as u32;
    }

    pub(super) fn skip_location(&mut self) -> Outcome<()> {
        if self.lex.eat_text("loc") { self.lex.skip_brackets() } else { Ok(()) }
    }

    /// Moves past flags such as `fastmath<fast>` and a dictionary, which promise things but change no result.
    pub(super) fn skip_hints(&mut self) -> Outcome<()> {
        self.lex.eat_text("exact");
        while self.lex.eat_text("fastmath") || self.lex.eat_text("overflow") || self.lex.peek() == b'{' {
            self.lex.skip_brackets()?;
        }
        Ok(())
    }

    /// One item or more, with commas between them.
    pub(super) fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.lex.eat(b',') {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items with commas between them, in the given brackets.
    pub(super) fn enclosed<T>(
        &mut self,
        [open, close]: [u8; 2],
        item: impl FnMut(&mut Self) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        self.lex.expect(open)?;
        let items = if self.lex.peek() == close { Vec::new() } else { self.separated(item)? };
        self.lex.expect(close).map(|()| items)
    }

    /// One of the keywords of a table, as its entry.
    pub(super) fn keyword<T: Copy>(&mut self, what: &str, table: &[(&str, T)]) -> Outcome<T> {
        let found = table.iter().find(|(word, _)| self.lex.eat_text(word));
        let words = || table.iter().map(|(word, _)| format!("`{word}`")).collect::<Vec<_>>().join(", ");
        found.map(|&(_, entry)| entry).ok_or_else(|| self.lex.unexpected(&format!("{what} ({})", words())))
    }

    /// Runs `read` on what an alias stands for if one comes next, and else on the text here.
    pub(super) fn through_alias<T>(&mut self, read: impl Fn(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let mut after = self.lex;
        let alias = matches!(after.peek(), b'!' | b'#').then(|| after.name().ok()).flatten();
        let Some(name) = alias.filter(|name| !name.contains('.')) else { return read(self) };
        let Some(&offset) = self.aliases.get(name) else {
            let unknown = error(after.since(self.lex.at), format!("the alias `{name}` is not defined"));
            return Err(Box::new(unknown.suggest(name, self.aliases.keys())));
        };
        self.lex = Cursor::new(after.text, offset);
        let result = self.nested(|c| read(c));
        self.lex = after;
        result
    }
}

/// A place is cut short here, so that a text of one long line is still read in linear time.
const LONGEST_PLACE: usize = 400;
