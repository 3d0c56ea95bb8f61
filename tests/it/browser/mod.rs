//! Headless browsers.

mod chromium;
mod firefox;

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use self::chromium::Chromium;
use self::firefox::Firefox;

/// The key under which WebDriver gives an element's id.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

trait Driver {
    /// Makes the WebDriver command that has this path within a session.
    fn send(&self, path: &str, body: &Value) -> Value;

    fn value(&self, expression: &str) -> Value {
        self.send("/execute/sync", &json!({"script": format!("return {expression}"), "args": []}))
    }
}

pub struct Browser {
    driver: Box<dyn Driver>,
    downloads: TempDir,
}

impl Browser {
    pub fn chromium() -> Self {
        let downloads = tempfile::tempdir().unwrap();
        Self { driver: Box::new(Chromium::start(downloads.path())), downloads }
    }

    /// It has no DevTools commands, and so no [`assert_sound`](Self::assert_sound).
    pub fn firefox() -> Self {
        let downloads = tempfile::tempdir().unwrap();
        Self { driver: Box::new(Firefox::start(downloads.path())), downloads }
    }

    /// Where the page's downloads land.
    pub fn downloads(&self) -> &Path {
        self.downloads.path()
    }

    pub fn send(&self, path: &str, body: &Value) -> Value {
        self.driver.send(path, body)
    }

    pub fn open(&self, page: &Path) {
        assert!(page.is_file(), "{} is missing", page.display());
        self.send("/url", &json!({"url": format!("file://{}", page.display())}));
    }

    /// The value of a JavaScript expression.
    pub fn value(&self, expression: &str) -> Value {
        self.driver.value(expression)
    }

    /// The text of each element that `selector` matches.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        serde_json::from_value(self.value(&format!("{all}.map(it => it.textContent)"))).unwrap()
    }

    pub fn click(&self, selector: &str) {
        self.send(&format!("{}/click", self.element(selector)), &json!({}));
    }

    pub fn type_into(&self, selector: &str, keys: &str) {
        self.send(&format!("{}/value", self.element(selector)), &json!({"text": keys}));
    }

    #[track_caller]
    pub fn wait_for(&self, expression: &str) {
        let started = Instant::now();
        while self.value(expression) != true {
            assert!(started.elapsed() < Duration::from_secs(120), "never true: {expression}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Checks that the page has logged no error, and does not scroll sideways on a phone.
    #[track_caller]
    pub fn assert_sound(&self) {
        let phone = json!({"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": false});
        let devtools =
            |name, params| self.send("/goog/cdp/execute", &json!({"cmd": name, "params": params}));
        devtools("Emulation.setDeviceMetricsOverride", phone);
        assert_eq!(self.value("document.documentElement.scrollWidth <= innerWidth"), true);
        devtools("Emulation.clearDeviceMetricsOverride", json!({}));
        assert_eq!(self.send("/se/log", &json!({"type": "browser"})), json!([]));
    }

    fn element(&self, selector: &str) -> String {
        let found = self.send("/element", &json!({"using": "css selector", "value": selector}));
        format!("/element/{}", found[ELEMENT].as_str().unwrap())
    }
}
