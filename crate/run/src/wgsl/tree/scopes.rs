//! SPIR-V may use a value wherever its definition dominates, but a WGSL `let` ends with its block. A value that is
//! used after that becomes a variable of the function.

use foldhash::{HashMap, HashSet};

use super::{Function, Statement, identifiers};

pub fn widen(function: &mut Function) {
    let mut scopes = Scopes::default();
    scopes.block(&function.body);
    let escaping = scopes.escaping.into_iter().map(str::to_owned).collect();
    rewrite(&mut function.body, &escaping, &mut function.variables);
}

#[derive(Default)]
struct Scopes<'f> {
    /// Whether each value met so far is still in scope.
    is_visible: HashMap<&'f str, bool>,
    escaping: HashSet<&'f str>,
}

impl<'f> Scopes<'f> {
    fn block(&mut self, block: &'f [Statement]) {
        let defined = |statement: &'f Statement| match statement {
            Statement::Let { name, .. } | Statement::Call { result: Some((name, _)), .. } => Some(&name[..]),
            _ => None,
        };
        for statement in block {
            let used = statement.expressions().into_iter().flat_map(identifiers);
            self.escaping.extend(used.filter(|name| self.is_visible.get(name) == Some(&false)));
            statement.blocks().into_iter().for_each(|inner| self.block(inner));
            self.is_visible.extend(defined(statement).map(|name| (name, true)));
        }
        self.is_visible.extend(block.iter().filter_map(defined).map(|name| (name, false)));
    }
}

fn rewrite(block: &mut [Statement], escaping: &HashSet<String>, variables: &mut Vec<(String, String)>) {
    super::for_each_mut(block, &mut |statement| match statement {
        Statement::Let { name, ty, value } if escaping.contains(name) => {
            variables.push((name.clone(), ty.clone()));
            *statement = Statement::assign(name.clone(), value.clone());
        }
        // The printer assigns to a result that has no type of its own.
        Statement::Call { result: Some((name, ty)), .. } if escaping.contains(name) => {
            variables.push((name.clone(), std::mem::take(ty)));
        }
        _ => {}
    });
}
