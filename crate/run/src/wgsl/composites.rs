//! Making composites and taking them apart.

use spvlab_ir::ir::{Id, Type};

use super::expression::Expression;
use super::pointers::Step;
use super::regions::braces;
use super::{Outcome, Statement, Translator};

impl Translator<'_> {
    /// Selects a part, by literal indices.
    pub fn extract(&mut self, mut value: Expression, mut ty: Id, indices: &[u32]) -> Outcome<Expression> {
        for &index in indices {
            let selector;
            (ty, selector) = self.part(ty, index)?;
            value = value.apply(&selector);
        }
        Ok(value)
    }

    /// Defines `op` as a copy of a composite with one part replaced. `part` selects that from the copy.
    pub fn insert(
        &mut self,
        op: Id,
        composite: Id,
        object: Id,
        part: impl FnOnce(&mut Self, Expression) -> Outcome<Expression>,
    ) -> Outcome<()> {
        let (composite, object, copy) = (self.value(composite)?, self.value(object)?, self.variable_for(op)?);
        let part = part(self, copy.clone())?;
        self.emit(Statement::assign(copy.text, composite.text));
        self.emit(Statement::assign(part.text, object.text));
        Ok(())
    }

    pub fn dynamic_lane(&mut self, vector: Expression, ty: Id, index: Id) -> Outcome<Expression> {
        let index = self.index(index)?;
        Ok(match self.step(ty, index)? {
            Step::Part(selector) => vector.apply(&selector),
            Step::Index(index) => Expression::fill("$0[$1]", &[vector, index]),
        })
    }

    pub fn shuffle(&mut self, op: Id) -> Outcome<Expression> {
        let (module, ids) = (self.module, self.module.ids(op));
        let first_count = module.lanes(module.type_of(ids[0])).1;
        // An undefined lane may be any.
        let lanes = module.words(op)[2..].iter().map(|&lane| if lane == u32::MAX { 0 } else { lane });
        let sources: Vec<(Id, u32)> =
            lanes.map(|lane| if lane < first_count { (ids[0], lane) } else { (ids[1], lane - first_count) }).collect();
        if sources.iter().all(|source| source.0 == sources[0].0) {
            let swizzle: String = sources.iter().map(|source| ['x', 'y', 'z', 'w'][source.1 as usize % 4]).collect();
            return Ok(self.value(sources[0].0)?.apply(&format!("$0.{swizzle}")));
        }
        let vectors = [self.stable_value(ids[0])?, self.stable_value(ids[1])?];
        let parts: Vec<Expression> =
            sources.iter().map(|&(id, lane)| vectors[usize::from(id != ids[0])].lane(lane)).collect();
        self.construct(module.type_of(op), &parts)
    }

    pub fn outer_product(&mut self, op: Id) -> Outcome<Expression> {
        let (ids, ty) = (self.module.ids(op), self.module.type_of(op));
        let (column, column_type, row) =
            (self.value(ids[0])?, self.ty(self.module.type_of(ids[0]))?, self.stable_value(ids[1])?);
        let column = self.bind(column, &column_type, "");
        let columns: Vec<_> = (0..self.part_count(ty)?)
            .map(|lane| Expression::fill("$0 * $1", &[column.clone(), row.lane(lane)]))
            .collect();
        let product = self.construct(ty, &columns)?;
        self.rounded(op, product, ty)
    }

    pub fn select(&mut self, op: Id) -> Outcome<Expression> {
        let (operands, ty) = (self.values(self.module.ids(op))?, self.module.type_of(op));
        if !matches!(self.module.ty(ty), Type::Matrix { .. } | Type::Array { .. } | Type::Struct { .. }) {
            return Ok(Expression::fill("select($2, $1, $0)", &operands));
        }
        let ty = self.ty(ty)?;
        let name = self.helper(format!("choose {ty}"), &format!("choose_{ty}"), |_| {
            Ok(format!("(is_first: bool, a: {ty}, b: {ty}) -> {ty} {}", braces("if is_first { return a; }\nreturn b;")))
        })?;
        Ok(Expression::call(&name, &operands))
    }

    /// Converts between types that differ only in their decorations.
    pub fn copy_logical(&mut self, value: Expression, from: Id, to: Id) -> Outcome<Expression> {
        let (from_text, to_text) = (self.ty(from)?, self.ty(to)?);
        if from_text == to_text {
            return Ok(value);
        }
        let name = self.helper(format!("copy {from_text} to {to_text}"), &format!("to_{to_text}"), |this| {
            let source = Expression::name("value");
            let body = if let Type::Array { .. } = this.module.ty(to) {
                let (from, element) = (this.part(from, 0)?.0, this.part(to, 0)?.0);
                let part = this.copy_logical(source.apply("$0[each]"), from, element)?;
                format!("var total: {to_text};\n{} {{ total[each] = {part}; }}\nreturn total;", this.each_of(to)?)
            } else {
                let mut parts = Vec::new();
                for index in 0..this.part_count(to)? {
                    let ((from, selector), (to, _)) = (this.part(from, index)?, this.part(to, index)?);
                    parts.push(this.copy_logical(source.apply(&selector), from, to)?);
                }
                format!("return {};", this.construct(to, &parts)?)
            };
            Ok(format!("(value: {from_text}) -> {to_text} {}", braces(&body)))
        })?;
        Ok(Expression::call(&name, &[value]))
    }
}
