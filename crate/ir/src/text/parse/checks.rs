//! Checks what the text says of a value, such as the type after the colon, against what the value is.

use super::{Parser, error};
use crate::diagnostic::{Diagnostic, Fix, Place, Span};
use crate::grammar::{Kind, Opcode};
use crate::ir::Id;
use crate::text::Speller;

#[derive(Clone, Copy)]
pub(super) enum Expectation {
    Type(Id),
    Storage(u32),
    Pointee(Id),
    /// The type of the block argument that the value is passed to.
    Argument(Id),
}

pub(super) struct Check {
    value: Id,
    expectation: Expectation,
    span: Span,
}

impl Parser<'_> {
    #[inline]
    fn holds(&self, value: Id, expectation: Expectation) -> bool {
        let ty = self.module.type_of(value);
        match expectation {
            Expectation::Type(expected) => ty == expected,
            Expectation::Storage(class) => self.module.pointer(ty).is_some_and(|it| it.0 == class),
            Expectation::Pointee(pointee) => self.module.pointer(ty).is_some_and(|it| it.1 == pointee),
            Expectation::Argument(argument) => ty == self.module.type_of(argument),
        }
    }

    /// The value may not be defined yet, so a check that fails is tried again at the end.
    #[inline]
    pub(super) fn check(&mut self, value: Id, expectation: Expectation, span: Span) {
        if !self.holds(value, expectation) {
            self.pending_checks.push(Check { value, expectation, span });
        }
    }

    pub(super) fn run_pending_checks(&mut self) {
        let is_missing = |id: Id| self.module.opcode(id) == Opcode::MISSING;
        let mut speller = None;
        let mut errors = Vec::new();
        for &Check { value, expectation, span } in &self.pending_checks {
            let value = self.resolved(value);
            // Whatever is missing has an error of its own.
            let follows_from_another = match (expectation, self.module.type_of(value).some()) {
                _ if is_missing(value) => true,
                (Expectation::Type(ty) | Expectation::Pointee(ty), _) if is_missing(ty) => true,
                (_, ty) => ty.is_some_and(is_missing),
            };
            if !follows_from_another && !self.holds(value, expectation) && errors.len() < crate::limits::DIAGNOSTICS {
                errors.push(self.mismatch(
                    Check { value, expectation, span },
                    speller.get_or_insert_with(|| Speller::new(&self.module)),
                ));
            }
        }
        errors.into_iter().for_each(|error| self.report(Box::new(error)));
    }

    fn mismatch(&self, Check { value, expectation, span }: Check, speller: &mut Speller) -> Diagnostic {
        let (module, map) = (&self.module, &self.recorder.map);
        let mention = map.statement_at(span.start).and_then(|statement| map.mention_in(statement, value));
        let name = mention.map_or("this value", |mention| self.lex.slice(mention));
        let mut spell =
            |ty: Id| map.spelling_of(ty).map(|span| self.lex.slice(span).into()).or_else(|| speller.spell(ty));
        let Some(actual) = module.type_of(value).some().and_then(&mut spell) else {
            return *error(mention.unwrap_or(span), format!("{name} is not a value"));
        };
        let (pointer, said) = (module.pointer(module.type_of(value)), self.lex.slice(span));
        let (message, correction) = match (expectation, pointer) {
            (Expectation::Type(_), _) => (format!("{name} has type {actual}, not {said}"), Some(actual)),
            (Expectation::Argument(argument), _) => {
                let expected = spell(module.type_of(argument)).unwrap_or_default();
                let problem = error(span, format!("{name} has type {actual}, but the block takes {expected}"));
                let place = map.span_of(module, argument).map_or(Place::File, Place::Text);
                return problem.related_to(place, "the block's argument");
            }
            (_, None) => (format!("{name} has type {actual}, which is not a pointer"), None),
            (Expectation::Storage(_), Some((class, _))) => {
                let class = format!("\"{}\"", Kind::StorageClass.name_of(class));
                (format!("{name} points into {class}, not {said}"), Some(class))
            }
            (Expectation::Pointee(_), Some((_, pointee))) => {
                (format!("{name} has type {actual}, which does not point to {said}"), spell(pointee))
            }
        };
        let mut problem = *error(span, message);
        problem.fixes.extend(correction.map(|replacement| Fix {
            title: format!("Change to {replacement}"),
            span,
            replacement,
        }));
        match map.definition_before(value, span.start) {
            Some(definition) => problem.related_to(Place::Text(definition), "defined here"),
            None => problem,
        }
    }
}
