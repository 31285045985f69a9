use super::*;

/// `SIMULATION_SEEDS=200` runs for longer.
fn scripts(default: u64) -> impl Iterator<Item = Script> {
    let seeds = std::env::var("SIMULATION_SEEDS").map_or(default, |text| text.parse().unwrap());
    (0..seeds).map(|seed| {
        let mut bytes = [0; 21];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        Script::decode(&bytes)
    })
}

fn run(script: &Script, cut: Option<Cut>) -> Vec<bool> {
    Play::run(script, cut).unwrap_or_else(|violation| panic!("{violation}"))
}

#[test]
fn long_sessions_keep_the_promises() {
    for seed in 0..scripts(4).count() as u64 * 50 {
        let mut bytes = [0; 81];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        run(&Script::decode(&bytes), None);
    }
}

fn cut_everywhere(kind: CutKind) {
    let mut cuts = 0;
    for script in scripts(4) {
        // To die at a read is to die at the next write.
        let is_distinct = |changes| changes || matches!(kind, CutKind::Error | CutKind::Save);
        for (at, _) in run(&script, None).into_iter().enumerate().filter(|(_, it)| is_distinct(*it))
        {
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
