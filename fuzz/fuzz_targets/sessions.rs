//! Two agents and a person at work on a simulated machine, cut at one operation.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Err(violation) = scratch_vault_intercept::simulation::play(input) {
        panic!("{violation}");
    }
});
