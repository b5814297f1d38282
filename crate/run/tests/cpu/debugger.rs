//! Stepping through one invocation.

use spvlab_ir::Document;
use spvlab_ir::finding::Finding;
use spvlab_ir::ir::Id;
use spvlab_run::cpu::{Command, Debugger, InvocationId, Options, Pause};

use crate::{Kernel, SHADER, words};

/// Each pass adds the neighbour's doubled count to `x`.
const BODY: &str = r#"job "workgroups": [2]
    OpStore %x %c0
    OpBranch %header
    %header = OpLabel
    %n = OpPhi %u32 %c0 %entry %next %header
    %own = OpIAdd %u32 %n %g
    %twice = OpFunctionCall %u32 %double %own
    OpStore %my_tile %twice
    OpControlBarrier %Workgroup %Workgroup %AcquireRelease
    %other = OpBitwiseXor %u32 %i %c1
    %p = OpAccessChain %shared_u32 %tile %other
    %read = OpLoad %u32 %p
    %old = OpLoad %u32 %x
    %sum = OpIAdd %u32 %old %read
    OpStore %x %sum
    OpControlBarrier %Workgroup %Workgroup %AcquireRelease
    %next = OpIAdd %u32 %n %c1
    %again = OpULessThan %bool %next %c3
    OpLoopMerge %end %header None
    OpBranchConditional %again %header %end
    %end = OpLabel
    %result = OpAccessChain %buffer_u32 %out %c0 %i
    %before = OpAtomicIAdd %u32 %result %Device %c0 %sum"#;

struct Session {
    kernel: Kernel,
    debugger: Debugger,
}

impl Session {
    /// On the invocation whose global index is 5.
    fn new() -> Session {
        let kernel = Kernel::new(SHADER, BODY);
        let invocation = InvocationId { workgroup: [1, 0, 0], local: [1, 0, 0] };
        let debugger = Debugger::new(&kernel.prepared, Options::default(), invocation).unwrap();
        let mut session = Session { kernel, debugger };
        assert_eq!(session.give(Command::Restart), "%x");
        session
    }

    /// Returns the first word of the line that it stops at.
    fn give(&mut self, command: Command) -> &str {
        self.debugger.command(command);
        while self.debugger.advance(7).unwrap() == Pause::Working {}
        self.debugger
            .current_op()
            .map_or("finished", |op| self.kernel.line_of(Finding::new(op, "")).split(' ').next().unwrap())
    }

    fn op(&self, name: &str) -> Id {
        use spvlab_ir::finding::Names;
        let document = Document::open(self.kernel.text.as_bytes());
        document.module.all_ops().find(|&op| document.names().of(op, op) == name).unwrap()
    }

    fn value(&self, name: &str) -> String {
        self.debugger.value(self.op(name)).unwrap_or("none".into())
    }

    fn across(&self, name: &str) -> Vec<String> {
        self.debugger.across_workgroup(self.op(name)).into_iter().flatten().collect()
    }

    fn break_at(&mut self, name: &str) {
        self.debugger.set_breakpoints(&[self.op(name)]);
    }
}

#[test]
fn steps_go_into_over_and_out_of_calls() {
    let mut session = Session::new();
    session.break_at("%twice");
    assert_eq!(session.give(Command::Continue), "%twice");
    assert_eq!([session.value("%own"), session.value("%twice"), session.value("%ids")], ["5", "none", "(5, 0, 0)"]);
    assert_eq!(session.give(Command::StepIn), "%doubled");
    assert_eq!((session.value("%argument"), session.debugger.calls()), ("5".into(), vec![session.op("%twice")]));
    assert_eq!(session.give(Command::StepOut), "OpStore");
    assert_eq!(session.give(Command::ContinueBack), "%twice");
    assert_eq!(session.give(Command::StepOver), "OpStore");
    assert_eq!(session.value("%twice"), "10");
}

#[test]
fn going_back_gives_each_earlier_state_exactly() {
    let mut session = Session::new();
    let state = |Session { debugger, .. }: &Session| {
        format!(
            "{:?}",
            (debugger.current_op(), debugger.values(), debugger.shared_memory(), debugger.machine().buffer(0))
        )
    };
    let mut states = vec![state(&session)];
    while session.give(Command::StepIn) != "finished" {
        states.push(state(&session));
    }
    assert_eq!(words(session.debugger.machine().buffer(0)), words(&session.kernel.run().buffers[0]));
    assert_eq!(states.len() as u64, session.debugger.position());
    for earlier in states.iter().rev() {
        session.give(Command::StepBack);
        assert_eq!(&state(&session), earlier);
    }
}

#[test]
fn a_breakpoint_on_a_phi_stops_at_each_pass() {
    let mut session = Session::new();
    session.break_at("%n");
    assert_eq!(session.debugger.breakpoint_for(session.op("%n")), Some(session.op("%own")));
    for (n, x) in [("0", "0"), ("1", "8"), ("2", "18")] {
        assert_eq!(session.give(Command::Continue), "%own");
        assert_eq!([session.value("%n"), session.value("%x")], [n, x]);
    }
    assert_eq!(session.give(Command::Continue), "finished");
    assert_eq!(session.value("%x"), "30");
}

#[test]
fn memory_shows_what_is_written_so_far() {
    let mut session = Session::new();
    session.break_at("%own");
    session.give(Command::Continue);
    assert_eq!(
        [session.value("%tile"), session.value("%my_tile"), session.value("%pair")],
        ["[8, ?, ?, ?]", "&tile+4 → ?", "(?, ?)"]
    );
    let shared = &session.debugger.shared_memory()[0];
    assert_eq!((&shared.name[..], shared.undefined.first()), ("tile", Some(&(4..16))));
}

#[test]
fn a_value_is_seen_across_the_workgroup_in_the_same_pass() {
    let mut session = Session::new();
    session.break_at("%sum");
    session.give(Command::Continue);
    session.give(Command::Continue);
    assert_eq!(session.across("%read"), ["12", "10", "16", "14"]);
    assert_eq!(session.across("%n"), ["1"; 4]);
    assert_eq!(session.across("%x"), ["10", "8", "14", "12"]);
}
