//! Positions and turns never allocate.

use merels::{Position, Preset, Turn};

#[test]
fn generating_and_playing_moves_allocates_nothing() {
    let house = "tabletop,different_mills=true,no_comeback=true,no_swing=true".parse().unwrap();
    for rules in Preset::ALL.iter().map(|preset| preset.rules()).chain([house]) {
        let allocations = allocation_counter::measure(|| {
            let mut position = Position::new(rules);
            while let Some(mv) =
                position.legal_moves().max_by_key(|&mv| position.after(mv).unwrap().key())
            {
                let mut turn = Turn::new(position);
                position.steps(mv).unwrap().for_each(|step| assert!(turn.play(step).is_ok()));
                position = *turn.position();
            }
        });
        assert_eq!(allocations.count_total, 0, "{rules}");
    }
}
