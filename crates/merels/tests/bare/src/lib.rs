//! The core as a microcontroller uses it. This fails to build if anything brings in `std`, whose
//! panic handler would clash with this one, or `alloc`, which would want an allocator.
#![no_std]

use merels::{Position, Turn};

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// Plays the first legal step until the game ends, and returns the last position's key.
#[unsafe(no_mangle)]
pub extern "C" fn play_a_game() -> u64 {
    let mut turn = Turn::new(Position::new("morabaraba".parse().unwrap_or_default()));
    while turn.legal_steps().next().is_some_and(|step| turn.play(step).is_ok()) {}
    turn.position().key()
}
