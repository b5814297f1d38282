//! Makes every loop end. WebGPU can't stop a kernel that has started, and one that never ends can keep the browser from
//! painting any page.
//!
//! Each loop counts its own rounds. That count is as uniform as the loop is, so no barrier becomes illegal.

use super::{Function, Names, Statement, any, for_each_mut, with_callers};

/// A round with a barrier costs a software GPU about as much as this many without.
const BARRIER_COST: u32 = 100;

/// A loop that has gone round this often in one call of its function does `report` and ends.
pub fn limit_rounds(functions: &mut [Function], rounds: u32, report: &str, names: &mut Names) {
    let is_barrier = |statement: &Statement| matches!(statement, Statement::Barrier { .. });
    let synchronizing = with_callers(functions, is_barrier);
    let mut synchronizes = |statement: &Statement| {
        is_barrier(statement) || matches!(statement, Statement::Call { callee, .. } if synchronizing[*callee])
    };
    for Function { body, variables, .. } in functions {
        for_each_mut(body, &mut |statement| {
            let Statement::Loop { body, continuing, .. } = statement else { return };
            let has_barrier = any(body, &mut synchronizes) || any(continuing, &mut synchronizes);
            let rounds = if has_barrier { rounds / BARRIER_COST } else { rounds };
            let count = names.fresh("rounds");
            let give_up = vec![Statement::Do(report.into()), Statement::Break];
            let check = Statement::when(format!("{count} == {rounds}u"), give_up);
            body.splice(..0, [check, Statement::assign(&count, format!("{count} + 1u"))]);
            variables.push((count, "u32".into()));
        });
    }
}
