//! Sequences of operations with crashes, on a simulated disk, compared with a model.
//!
//! The input is a cap and a seed, one byte each, and then four bytes for each step: the operation,
//! its argument, the fault, and the I/O step at which that strikes.
#![no_main]

use scratch_vault_store::simulation::{Fault, Operation, Simulation};

fn operation(kind: u8, argument: u8) -> Operation {
    match kind % 32 {
        0 => Operation::Use(argument),
        1 => Operation::Wait(argument),
        2 => Operation::Purge(argument),
        3 => Operation::Repair,
        4 => Operation::ForeignAppend,
        5 => Operation::TearLedger,
        6 => Operation::LoseLedger,
        7 => Operation::PowerCut,
        16 => Operation::Pin(argument),
        17 => Operation::Unpin(argument),
        18 => Operation::Remove(argument),
        19 => Operation::Hold(argument),
        20 => Operation::RequireNotice,
        21 => Operation::GiveNotice(argument),
        22 => Operation::CleanUp(argument),
        23 => Operation::WaitDays(argument % 16),
        other @ 24..28 => {
            Operation::RecordBoth([(other % 4, argument % 6), (argument >> 6, argument / 6 % 6)])
        }
        other => Operation::Record {
            script: other % 4,
            session: u8::from(other >= 12),
            content: argument % 6,
        },
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [cap, seed, steps @ ..] = input else { return };
    let mut simulation = Simulation::new(usize::from(cap % 16), u64::from(*seed));
    for &[kind, argument, fault, step] in steps.as_chunks().0 {
        let operation = operation(kind, argument);
        match Fault::ALL.get(usize::from(fault % 8)) {
            Some(&fault) => {
                simulation.apply_with_fault(operation, fault, usize::from(step));
            }
            None => simulation.apply(operation),
        }
    }
    simulation.finish();
});
