//! The questionnaire on a computer that several people use.

use std::path::PathBuf;

use serde_json::json;
use stratagem::microrts::study::Study;
use tempfile::TempDir;

use super::{click_at, middle_of, use_a_phone};
use crate::bridge::eventually;
use crate::browser::Browser;
use crate::support::json;

const TASK: &str = ".task:not([hidden])";

fn open_study(browser: Browser) -> (TempDir, PathBuf, Browser) {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), &["study", "make", "--tasks", "4"]);
    let page = folder.path().join("study/questionnaire.html");
    browser.open(&page);
    (folder, page, browser)
}

fn start(browser: &Browser) {
    ["[name=programming]", "[name=rts]", "#experience button"]
        .iter()
        .for_each(|it| browser.click(it));
}

fn pick(browser: &Browser) {
    browser.click(&format!("{TASK} label:has([value=B])"));
}

fn answer(browser: &Browser, tasks: usize) {
    for _ in 0..tasks {
        pick(browser);
        browser.click(&format!("{TASK} button"));
    }
}

#[test]
fn a_newcomer_is_asked_first_and_no_earlier_sitting_is_lost_in_chromium() {
    share_a_computer(Browser::chromium());
}

#[test]
fn a_newcomer_is_asked_first_and_no_earlier_sitting_is_lost_in_firefox() {
    share_a_computer(Browser::firefox());
}

fn share_a_computer(browser: Browser) {
    let (folder, page, browser) = open_study(browser);
    let arrive = || {
        browser.send("/url", &json!({"url": "about:blank"}));
        browser.open(&page);
        assert!(browser.texts(TASK).is_empty());
    };
    start(&browser);
    answer(&browser, 1);
    arrive();
    browser.click("#continue");
    assert_eq!(browser.texts(&format!("{TASK} .kicker")), ["Script 2 of 4"]);
    answer(&browser, 1);
    arrive();
    browser.click("#resume .newcomer");
    start(&browser);
    answer(&browser, 4);
    browser.click("#restart");

    browser.send("/refresh", &json!({}));
    browser.click("#earlier summary");
    browser.click("#earlier button:first-child");
    browser.click("#earlier button:last-child");
    let study = Study::read(&folder.path().join("study/key.json")).unwrap();
    let saved =
        || study.read_answers(&[browser.downloads().into()]).ok().filter(|it| it.len() == 2);
    let mut answered: Vec<_> = eventually(saved).iter().map(|it| it.answers.len()).collect();
    answered.sort_unstable();
    assert_eq!(answered, [2, 4]);
}

#[test]
fn a_pick_survives_a_reload_and_a_double_click_makes_none() {
    let (_folder, _, browser) = open_study(Browser::chromium());
    start(&browser);
    pick(&browser);
    browser.send("/refresh", &json!({}));
    assert_eq!(browser.value("document.querySelector('.task :checked').value"), "B");

    // Whatever the scripts' lengths, the next task's picture comes to lie where the button was.
    let spot = "position: fixed; top: 0; left: 0; width: 99px; height: 99px";
    let style =
        format!("<style>.task button {{ {spot}; z-index: 1 }} .task label {{ {spot} }}</style>");
    browser.value(&format!("document.head.insertAdjacentHTML('beforeend', '{style}')"));
    let hide_buttons =
        "for (const it of document.querySelectorAll('.task[hidden] button')) it.hidden = true";
    browser.value(&format!("(() => {{ {hide_buttons} }})()"));
    let point = middle_of(&format!("document.querySelector('{TASK} button')"));
    click_at(&browser, &point, 2);
    assert_eq!(browser.texts(&format!("{TASK} .kicker")), ["Script 2 of 4"]);
    assert!(browser.texts(".task :checked").is_empty());
    click_at(&browser, "[50, 50]", 1);
    assert_eq!(browser.texts(".task :checked").len(), 1);
}

#[test]
fn on_a_phone_no_word_is_broken_and_blocked_storage_is_said_first() {
    let (_folder, page, browser) = open_study(Browser::chromium());
    use_a_phone(&browser);
    let block =
        json!({"source": "Storage.prototype.setItem = () => { throw new Error('blocked') }"});
    let command = json!({"cmd": "Page.addScriptToEvaluateOnNewDocument", "params": block});
    browser.send("/goog/cdp/execute", &command);
    browser.open(&page);
    let top =
        browser.value(&middle_of("document.querySelector('#forgetful')"))[1].as_f64().unwrap();
    assert!((1.0..200.0).contains(&top), "{top}");

    browser.send("/url", &json!({"url": format!("file://{}?overview", page.display())}));
    let lines = "[...document.querySelectorAll('.task code span')].map(it => new Set([...it.getClientRects()].map(box => box.y)).size)";
    assert_eq!(browser.value(&format!("Math.max(...{lines})")), 1);
}
