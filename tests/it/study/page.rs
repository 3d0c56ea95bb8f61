//! The questionnaire in a browser.

use std::time::{Duration, Instant};

use serde_json::json;
use stratagem::microrts::study::{Experience, Letter};
use stratagem::report::questionnaire;

use super::{STUDY, small_study};
use crate::browser::Browser;

const OPEN_TASK: &str = ".task:not([hidden])";

#[test]
fn the_page_does_not_depend_on_the_answers() {
    let mut other = STUDY.clone();
    for task in &mut other.tasks {
        let [a, b, ..] = &mut task.choices;
        std::mem::swap(&mut a.misreadings, &mut b.misreadings);
    }
    other.seed += 1;
    assert_eq!(questionnaire(&other).unwrap(), questionnaire(&STUDY).unwrap());
}

#[test]
fn a_whole_questionnaire_survives_a_reload_and_is_saved() {
    let (folder, study) = small_study();
    let browser = Browser::start();
    browser.open(&folder.path().join("study/questionnaire.html"));
    browser.assert_sound();
    browser.click("[name=programming][value='3']");
    browser.click("[name=rts][value='1']");
    browser.click("#experience button");

    let shown = || browser.value(&format!("document.querySelector('{OPEN_TASK}').outerHTML"));
    for number in 1..=4 {
        let before = shown();
        browser.send("/refresh", &json!({}));
        browser.click(&format!("{OPEN_TASK} button"));
        assert_eq!(shown(), before, "a reload, or no choice, changes nothing");
        assert_eq!(
            browser.texts(&format!("{OPEN_TASK} .kicker")),
            [format!("Script {number} of 4")]
        );
        browser.assert_sound();
        browser.click(&format!("{OPEN_TASK} label:has([value=C])"));
        browser.click(&format!("{OPEN_TASK} button"));
    }
    browser.click("#finish .save");

    let started = Instant::now();
    let person = loop {
        if let Some(person) =
            study.read_answers(&[browser.downloads().into()]).ok().and_then(|mut it| it.pop())
        {
            break person;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "no file was saved");
        std::thread::sleep(Duration::from_millis(50));
    };
    assert_eq!(
        (person.experience, person.answers.len()),
        (Experience { programming: 3, rts: 1 }, 4)
    );
    assert!(person.answers.values().all(|it| it.choice == Letter::C && it.seconds > Some(0.0)));

    let first_plan = browser.value("sitting.plan");
    browser.click("#restart");
    assert_ne!(browser.value("sitting.plan"), first_plan);
    assert_eq!(browser.value("document.querySelector('#welcome').hidden"), false);
}
