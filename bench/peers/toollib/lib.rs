//! The odds of ms_toollib as WebAssembly, built for speed. Its npm package wraps the same two calls.

static mut CELLS: [i32; 480] = [0; 480];
static mut ODDS: [f64; 480] = [0.0; 480];

#[unsafe(no_mangle)]
extern "C" fn cells() -> *const i32 {
    (&raw const CELLS).cast()
}

/// Of the expert position in `cells`.
#[unsafe(no_mangle)]
extern "C" fn odds(mines: f64) -> *const f64 {
    // SAFETY: the module has one thread.
    let mut board = Vec::from_iter(unsafe { CELLS }.chunks(30).map(<[i32]>::to_vec));
    ms_toollib::mark_board(&mut board, true).unwrap();
    let (odds, _) = ms_toollib::cal_probability_onboard(&board, mines).unwrap();
    unsafe { ODDS = odds.concat().try_into().unwrap() };
    (&raw const ODDS).cast()
}
