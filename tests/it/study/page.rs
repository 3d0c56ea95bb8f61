//! The questionnaire in a browser.

use serde_json::json;
use stratagem::microrts::study::{Experience, Letter};
use stratagem::report::questionnaire;

use super::{STUDY, small_study};
use crate::bridge::eventually;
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
fn a_whole_questionnaire_survives_a_reload_and_is_saved_in_chromium() {
    answer_with_reloads(&Browser::chromium(), Browser::assert_sound);
}

#[test]
fn a_whole_questionnaire_survives_a_reload_and_is_saved_in_firefox() {
    answer_with_reloads(&Browser::firefox(), |_| {});
}

fn answer_with_reloads(browser: &Browser, check_page: impl Fn(&Browser)) {
    let (folder, study) = small_study();
    browser.open(&folder.path().join("study/questionnaire.html"));
    check_page(browser);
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
        check_page(browser);
        browser.click(&format!("{OPEN_TASK} label:has([value=C])"));
        browser.click(&format!("{OPEN_TASK} button"));
    }
    browser.click("#finish .save");

    let person = eventually(|| study.read_answers(&[browser.downloads().into()]).ok()?.pop());
    assert_eq!(
        (person.experience, person.answers.len()),
        (Experience { programming: 3, rts: 1 }, 4)
    );
    assert!(person.answers.values().all(|it| it.choice == Letter::C && it.seconds > Some(0.0)));

    // Firefox hides a page's variables from its driver.
    let stored = "Object.values(localStorage).map(it => JSON.parse(it))";
    let plan = || browser.value(&format!("{stored}.find(it => it.plan).plan"));
    let first_plan = plan();
    browser.click("#restart");
    assert_ne!(plan(), first_plan);
    assert_eq!(browser.value("document.querySelector('#welcome').hidden"), false);
}
