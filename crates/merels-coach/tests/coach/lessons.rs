use merels::{Event, Point, PointSet, Prompt, Stored};
use merels_bots::Rng;
use merels_coach::ExerciseStatus::{Playing, Solved, Waiting};
use merels_coach::{Exercise, Lesson};
use serde_json::json;

use crate::{Sprites, mv};

fn open(mut lesson: serde_json::Value) -> Result<Exercise, String> {
    (lesson["id"], lesson["title"]) = (json!("own"), json!("Own"));
    let lesson =
        Lesson::from_json(&lesson.to_string()).map_err(|it| format!("{}: {it}", it.code()))?;
    Exercise::from_lesson(lesson).map_err(|it| format!("{}: {it}", it.code()))
}

fn shipped(id: &str) -> Exercise {
    Exercise::from_lesson(Lesson::course().into_iter().find(|it| it.id == id).unwrap()).unwrap()
}

fn refusal(events: Vec<Event>) -> &'static str {
    let [Event::Ignored { reason, .. }] = &events[..] else { panic!("{events:?}") };
    reason.code()
}

/// Taps lit points at random to the end, and checks that no other point does anything.
fn learn(exercise: &mut Exercise, rng: &mut Rng) -> Vec<Event> {
    let (mut sprites, mut all) = (Sprites::of(&exercise.view()), vec![]);
    while exercise.state().status != Solved {
        let view = exercise.view();
        let lit = view.targets | view.movable | view.capturable;
        for point in view.board.points() - lit {
            refusal(exercise.tap(point));
        }
        assert_eq!(lit.is_empty(), exercise.state().status == Waiting);
        let events = match lit.iter().nth(rng.below(lit.len() as u32) as usize) {
            Some(point) => exercise.tap(point),
            None => exercise.reply(),
        };
        assert!(!matches!(events[0], Event::Ignored { .. }));
        sprites.follow(events.clone());
        assert_eq!(sprites, Sprites::of(&exercise.view()));
        all.extend(events);
    }
    all
}

#[test]
fn each_lesson_of_the_course_does_what_it_teaches() {
    let ids: Vec<_> = Lesson::course().into_iter().map(|lesson| lesson.id).collect();
    let taught = [
        "placing",
        "mill",
        "protection",
        "blocking",
        "moving",
        "double_mill",
        "blockade",
        "flying",
    ];
    assert_eq!(ids, taught);
    let mut rng = Rng::new(1);
    for (lesson, captures) in Lesson::course().into_iter().zip([0, 1, 1, 1, 1, 2, 0, 1]) {
        let mut exercise = shipped(&lesson.id);
        let first = (exercise.view(), exercise.state());
        for _ in 0..20 {
            let events = learn(&mut exercise, &mut rng);
            let taken = events.iter().filter(|it| matches!(it, Event::Captured { .. })).count();
            assert_eq!(taken, captures, "{}", lesson.id);
            let reason = exercise.view().outcome.map(|it| it.reason.name());
            assert_eq!(reason, (lesson.id == "blockade").then_some("blocked"));
            let position = exercise.session().game().position();
            let loses = |mv| position.after(mv).unwrap().is_over();
            assert!(!position.legal_moves().any(loses), "{} leaves a loss in one", lesson.id);
            assert_eq!(exercise.state().text.as_ref(), Some(&lesson.conclusion));
            exercise.restart();
            assert_eq!((exercise.view(), exercise.state()), first);
        }
    }
}

#[test]
fn a_refusal_names_the_rule_or_else_the_lesson() {
    let mut exercise = shipped("protection");
    assert_eq!(refusal(exercise.tap(Point::D6)), "not_allowed");
    assert_eq!(refusal(exercise.drag(None, Point::D6)), "not_allowed");
    assert_eq!(refusal(exercise.tap(Point::A7)), "occupied");
    assert_eq!(exercise.play(mv("d6")).unwrap_err().code(), "not_allowed");
    exercise.tap(Point::G1);
    assert!(exercise.state().text.unwrap().contains("protected"));
    assert_eq!(refusal(exercise.tap(Point::A7)), "protected");
    assert_eq!(exercise.hint(), Some(mv("g1xg4")));

    let mut exercise = shipped("placing");
    exercise.play(mv("d6")).unwrap();
    assert_eq!((exercise.view().prompt, exercise.hint()), (Prompt::Wait, None));
    assert_eq!(exercise.play(mv("f4")).unwrap_err().code(), "locked");
}

#[test]
fn a_host_can_choose_the_capture_and_have_the_learner_play_both_sides() {
    let position = "WW./BB./.../....../.../.../... w 7 7 0";
    let steps = json!([{"text": "One", "moves": ["g7xd6"]}, {"text": "Two", "moves": ["b6-b4"]}]);
    let mut exercise =
        open(json!({"rules": "lasker", "position": position, "steps": steps})).unwrap();
    assert_eq!(exercise.view().prompt, Prompt::Place);
    exercise.tap(Point::G7);
    assert_eq!(exercise.view().capturable, PointSet::from(Point::D6));
    assert_eq!(refusal(exercise.tap(Point::B6)), "not_allowed");
    exercise.tap(Point::D6);
    let state = exercise.state();
    assert_eq!((state.status, state.step, exercise.view().prompt), (Playing, 1, Prompt::PickUp));
    learn(&mut exercise, &mut Rng::new(1));
}

#[test]
fn a_lesson_that_could_get_stuck_is_refused() {
    let any = json!({"text": ""});
    for (lesson, expected) in [
        (json!({"steps": []}), "bad_lesson: the lesson cannot be played: it has no steps"),
        (
            json!({"steps": [{"text": "", "moves": ["d6", "d4"]}]}),
            "in step 1, d4 is illegal: d4 is not on",
        ),
        (
            json!({"steps": [{"text": "", "replies": ["d6"]}]}),
            "no reply is legal after d6: d6 is occupied",
        ),
        (
            json!({"steps": [{"text": "", "moves": ["d6"], "replies": ["a1", "d4"]}]}),
            "the reply d4 is never legal",
        ),
        (
            json!({"steps": [any, {"text": "", "moves": ["d6"]}]}),
            "in step 2, no move is allowed in .../.W./",
        ),
        (json!({"steps": vec![any.clone(); 9]}), "too many ways to go"),
        (json!({"steps": [{"text": "", "move": ["d6"]}]}), "corrupt: unknown field `move`"),
        (json!({"steps": [any], "position": "W"}), "bad_row"),
        (json!({"steps": [any], "version": 2}), "unknown_version"),
        (json!({"steps": [any], "version": 2, "video": ""}), "unknown_version"),
    ] {
        let error = open(lesson).err().unwrap_or_default();
        assert!(error.contains(expected), "{expected}: {error}");
    }
}

#[test]
fn version_1_opens_whole() {
    let stored = include_str!("../../../../testdata/formats/lesson-v1.json");
    let lesson = Lesson::from_json(stored).unwrap();
    assert_eq!(lesson.to_json().unwrap(), stored.trim());
    learn(&mut Exercise::from_lesson(lesson).unwrap(), &mut Rng::new(1));
}
