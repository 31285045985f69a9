use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::Operation::*;
use super::{Fault, Operation, Simulation, Tally, check_ledger};

const fn write(script: u8, content: u8) -> Operation {
    Record { script, session: 0, content }
}

/// Goes down every path that writes: a first record, a reused one, a trim, a purge, repairs.
const TOUR: &[Operation] = &[
    write(1, 1),
    write(1, 1),
    write(1, 2),
    ForeignAppend,
    write(1, 2),
    TearLedger,
    write(2, 4),
    Use(0),
    write(0, 1),
    write(3, 5),
    Wait(100),
    Use(1),
    write(2, 1),
    TearLedger,
    Purge(50),
    TearLedger,
    Repair,
    LoseLedger,
];

/// Batches, pins, a removal by name, and last copies from their notice to their end.
const RETENTION_TOUR: &[Operation] = &[
    RequireNotice,
    RecordBoth([(1, 1), (2, 1)]),
    Pin(0),
    RecordBoth([(1, 2), (1, 2)]),
    RecordBoth([(0, 1), (3, 1)]),
    Wait(100),
    GiveNotice(50),
    CleanUp(50),
    Unpin(0),
    WaitDays(7),
    CleanUp(50),
    Remove(0),
];

#[test]
fn no_fault_at_any_step_loses_a_record() {
    assert!(strike_every_step(TOUR) > 2000, "the tour has too few steps");
}

#[test]
fn no_fault_at_any_step_loses_a_pin_or_cuts_a_notice_short() {
    assert!(strike_every_step(RETENTION_TOUR) > 2000, "the tour has too few steps");
}

/// Returns how many faults struck.
fn strike_every_step(tour: &[Operation]) -> usize {
    let mut total = Tally::default();
    let mut base = Simulation::new(4, 0);
    for &operation in tour {
        for &fault in Fault::ALL {
            'steps: for step in 0.. {
                // What a fault left unsynced may go at once, or after it has been built upon, or,
                // after a kill, once a writer with nothing else to do has tidied up.
                let sequels = [&[][..], &[operation, write(4, 1)], &[Purge(255)]];
                for &sequel in &sequels[..if fault == Fault::Kill { 3 } else { 2 }] {
                    let mut simulation = base.fork(total.faults as u64);
                    if !simulation.apply_with_fault(operation, fault, step) {
                        break 'steps;
                    }
                    sequel.iter().for_each(|&next| simulation.apply(next));
                    let tally = simulation.finish();
                    total.faults += tally.faults;
                    total.acknowledged += tally.acknowledged;
                }
            }
        }
        base.apply(operation);
    }
    println!(
        "{} crash points, {} records acknowledged after them",
        total.faults, total.acknowledged
    );
    total.faults
}

fn operation() -> impl Strategy<Value = Operation> {
    prop_oneof![
        8 => (0..4u8, 0..2u8, 1..6u8)
            .prop_map(|(script, session, content)| Record { script, session, content }),
        2 => [(0..4u8, 1..6u8), (0..4u8, 1..6u8)].prop_map(RecordBoth),
        5 => (select(&[Use, Pin, Unpin, Remove, Hold][..]), any::<u8>()).prop_map(|(it, n)| it(n)),
        4 => (select(&[GiveNotice, CleanUp][..]), any::<u8>()).prop_map(|(it, n)| it(n)),
        3 => select(&[RequireNotice, WaitDays(4), WaitDays(7)][..]),
        2 => any::<u8>().prop_map(Wait),
        2 => any::<u8>().prop_map(Purge),
        3 => select(&[Repair, ForeignAppend, TearLedger, LoseLedger, PowerCut][..]),
    ]
}

fn ledger_piece() -> impl Strategy<Value = Vec<u8>> {
    let ids = ["a", "A", "ab", "../x", "", ".", "/home/x", "..", r"..\\x", r"\u002e\u002e/x"];
    let times = ["2020-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999Z", "yesterday"];
    let rest = ["", r#","stored":false"#, r#","bytes":-1"#, r#","x":{"id":"y"}"#, r#","id":7"#];
    let record = (select(ids.to_vec()), select(times.to_vec()), select(rest.to_vec())).prop_map(
        |(id, ts, rest)| {
            format!(r#"{{"id":"{id}","ts":"{ts}","originalPath":"/project/_probe.py"{rest}}}"#)
        },
    );
    let litter = select(&["\r\n", "\u{feff}", "null", "[]", "{}", r#"{"id":"#, "\0", " "][..]);
    prop_oneof![
        4 => record.prop_map(String::into_bytes),
        4 => Just(b"\n".to_vec()),
        2 => litter.prop_map(|text| text.as_bytes().to_vec()),
        1 => proptest::collection::vec(any::<u8>(), 1..4),
    ]
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_run_with_faults_follows_the_model(
        cap in select(&[3, 5, 10][..]),
        seed: u64,
        steps in proptest::collection::vec(
            (operation(), proptest::option::of((select(Fault::ALL), 0..90usize))),
            1..40,
        ),
    ) {
        let mut simulation = Simulation::new(cap, seed);
        for (operation, fault) in steps {
            match fault {
                Some((fault, step)) => drop(simulation.apply_with_fault(operation, fault, step)),
                None => simulation.apply(operation),
            }
        }
        simulation.finish();
    }

    #[test]
    fn any_ledger_is_survived(pieces in proptest::collection::vec(ledger_piece(), 0..20)) {
        check_ledger(&pieces.concat());
    }
}
