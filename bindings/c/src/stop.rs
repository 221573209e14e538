//! Stopping a bot or an analyst from another thread.

use merels_bots::Stop;

use crate::ffi::guard;
use crate::merels_status;

/// A flag that tells a bot or an analyst on another thread to answer now. Once raised it stays so:
/// use a new one for each move.
pub struct merels_stop(pub(crate) Stop);

/// A stop that has not been raised. The caller owns *out, and frees it with merels_stop_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_stop_new(out: *mut *mut merels_stop) -> merels_status {
    guard(|| out!(out).set_handle(merels_stop(Stop::new())))
}

/// Frees a stop that no thread is using. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_stop_free(stop: *mut merels_stop) {
    free!(stop);
}

/// Raises it, from any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_stop_stop(stop: *const merels_stop) -> merels_status {
    guard(|| {
        shared!(stop).0.stop();
        Ok(())
    })
}
