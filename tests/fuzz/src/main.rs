//! libFuzzer's entry point. `FUZZ_TARGET` names the parser, and `FUZZ_SEEDS` a folder to seed.

#![no_main]

use std::sync::LazyLock;

use remit_fuzz::Target;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    Target::named(&name).expect("FUZZ_TARGET names a target")
});

libfuzzer_sys::fuzz_target!(
    init: if let Some(folder) = std::env::var_os("FUZZ_SEEDS") {
        TARGET.write_seeds(folder.as_ref());
    },
    |input: &[u8]| TARGET.run(input)
);
