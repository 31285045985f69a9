use super::script::Act::*;
use super::script::{Act, PATHS, Step};
use super::*;

/// `SIMULATION_SEEDS=0..200` runs for longer.
fn seeds(default: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("SIMULATION_SEEDS") else { return 0..default };
    let (from, to) = range.split_once("..").unwrap();
    from.parse().unwrap()..to.parse().unwrap()
}

/// `SIMULATION_STRIDE=4` cuts at only every fourth point.
fn stride() -> usize {
    std::env::var("SIMULATION_STRIDE").map_or(1, |stride| stride.parse().unwrap())
}

fn random(seed: u64, steps: usize) -> Script {
    let mut bytes = vec![0; 1 + 2 * steps];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    Script::decode(&bytes)
}

/// Between them, these take a file through every state. Each step is an act, its agent and its path.
fn scripts() -> impl Iterator<Item = Script> {
    let script = |in_place, steps: &[(Act, usize, usize)]| {
        let step = |&(act, agent, path): &(Act, usize, usize)| Step {
            act,
            agent,
            path: PATHS[path],
            is_refused: false,
        };
        Script { in_place, is_upgraded: false, steps: steps.iter().map(step).collect() }
    };
    let written = [
        script(
            [false, true],
            &[
                (Write, 0, 0),
                (RunInBackground, 0, 0),
                (Edit, 0, 0),
                (AddAll, 1, 0),
                (EndTurn, 0, 0),
                (Undo, 0, 0),
            ],
        ),
        script(
            [true, false],
            &[
                (Prompt, 0, 0),
                (WriteByCommand, 0, 2),
                (Run, 0, 2),
                (Write, 0, 1),
                (EndTurn, 0, 0),
                (Edit, 1, 1),
                (Read, 0, 1),
            ],
        ),
        // Another session borrows a redirected script, whose line must have outlasted a cut at the turn's end.
        script([false, true], &[(Write, 0, 1), (EndTurn, 0, 0), (Read, 1, 1)]),
        script(
            [true, true],
            &[(Write, 0, 0), (StartJob, 0, 1), (PersonCommits, 0, 0), (EndTurn, 0, 0)],
        ),
        // Two movers at one file: a rerun, and a turn's end, `undo` and `redo`.
        script(
            [true, true],
            &[
                (Write, 0, 0),
                (EndTurn, 0, 0),
                (Rerun, 0, 0),
                (EndTurn, 1, 0),
                (Undo, 0, 0),
                (Rerun, 0, 0),
                (Redo, 0, 0),
                (Run, 1, 0),
            ],
        ),
        script(
            [true, false],
            &[
                (PersonWrites, 0, 1),
                (Tidy, 0, 1),
                (PersonWrites, 0, 0),
                (ForcePromote, 0, 0),
                (Keep, 0, 1),
            ],
        ),
        Script { is_upgraded: true, ..script([true, true], &[(Run, 0, 1), (Undo, 0, 0)]) },
    ];
    written.into_iter().chain(seeds(1).map(|seed| random(seed, 10)))
}

fn run(script: &Script, cut: Option<Cut>) -> Vec<bool> {
    Play::run(script, cut).unwrap_or_else(|violation| panic!("{violation}"))
}

#[test]
fn long_sessions_keep_the_promises_with_a_cut_or_none() {
    for seed in seeds(60) {
        println!("seed {seed}");
        let script = random(seed, 40);
        let at = fastrand::Rng::with_seed(seed).usize(..run(&script, None).len());
        run(&script, Some(Cut { kind: CutKind::ALL[seed as usize % 4], at }));
    }
}

#[test]
fn an_edit_or_a_deletion_counts_while_another_session_has_the_script_on_loan() {
    use Act::*;
    for acts in [&[Write, EndTurn, Undo, Run][..], &[Delete, Run]] {
        let own = |act| Step { act, agent: 0, path: PATHS[0], is_refused: false };
        let borrowing = Step { agent: 1, is_refused: true, ..own(Run) };
        let steps = [own(Write), borrowing].into_iter().chain(acts.iter().copied().map(own));
        run(&Script { in_place: [false, true], is_upgraded: false, steps: steps.collect() }, None);
    }
}

fn cut_everywhere(kind: CutKind) {
    let mut cuts = 0;
    for script in scripts() {
        // To die at a read is to die at the next write.
        let is_distinct = |changes| changes || matches!(kind, CutKind::Error | CutKind::Save);
        let points = run(&script, None).into_iter().enumerate().filter(|(_, it)| is_distinct(*it));
        for (at, _) in points.step_by(stride()) {
            run(&script, Some(Cut { kind, at }));
            cuts += 1;
        }
    }
    println!("{kind:?}: {cuts} cut points, nothing lost");
    assert!(cuts > 100);
}

#[test]
fn any_operation_may_fail() {
    cut_everywhere(CutKind::Error);
}

#[test]
fn we_may_be_killed_at_any_operation() {
    cut_everywhere(CutKind::Kill);
}

#[test]
fn the_power_may_go_at_any_operation() {
    cut_everywhere(CutKind::PowerCut);
}

#[test]
fn the_person_may_save_a_file_at_any_operation() {
    cut_everywhere(CutKind::Save);
}
