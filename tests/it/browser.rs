//! Headless Chromium, driven through ChromeDriver on loopback.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// The key under which WebDriver gives an element's id.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];

pub struct Browser {
    driver: Child,
    agent: ureq::Agent,
    session: String,
    downloads: TempDir,
    /// The pages' local storage when one was last left.
    stored: RefCell<Value>,
}

impl Browser {
    pub fn start() -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("chromedriver is missing; `make test` installs it");
        let lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
        let port = lines.map(Result::unwrap).find_map(|line| {
            Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let mut browser = Self {
            driver,
            agent: config.build().into(),
            session: format!("http://127.0.0.1:{}/session", port.unwrap()),
            downloads: tempfile::tempdir().unwrap(),
            stored: RefCell::default(),
        };
        // SAFETY: `geteuid` takes nothing and cannot fail.
        let as_root = unsafe { libc::geteuid() } == 0;
        let options = json!({
            "args": FLAGS.into_iter().chain(as_root.then_some("--no-sandbox")).collect::<Vec<_>>(),
            "prefs": {"download.default_directory": browser.downloads()},
        });
        let wanted =
            json!({"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}});
        let session = browser.send("", &json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    /// Where the page's downloads land.
    pub fn downloads(&self) -> &Path {
        self.downloads.path()
    }

    /// Posts a WebDriver command of this session.
    pub fn send(&self, path: &str, body: &Value) -> Value {
        if matches!(path, "/url" | "/refresh") {
            self.navigate(path, body)
        } else {
            self.post(path, body)
        }
    }

    /// A Chromium that has just started on a busy machine now and then drops all local storage. A key
    /// that no page touches shows when, and the step is then made again from what had been stored.
    fn navigate(&self, path: &str, body: &Value) -> Value {
        let with_storage = |code: &str| {
            self.value(&format!("(() => {{ try {{ if (location.protocol === 'file:') {{ {code} }} }} catch {{}} }})()"))
        };
        let now = with_storage("localStorage.witness = 1; return { ...localStorage };");
        if !now.is_null() {
            self.stored.replace(now);
        }
        let (reply, stored) = (self.post(path, body), self.stored.borrow());
        if stored.is_null() || with_storage("return !localStorage.witness;") != true {
            return reply;
        }
        with_storage(&format!(
            "Object.assign(localStorage, {stored}); Storage.prototype.setItem = () => {{}};"
        ));
        if path == "/url" {
            self.post(path, &json!({"url": "about:blank"}));
        }
        self.post(path, body)
    }

    fn post(&self, path: &str, body: &Value) -> Value {
        let mut reply = self.agent.post(format!("{}{path}", self.session)).send(body.to_string());
        let reply = reply.as_mut().unwrap();
        let text = reply.body_mut().read_to_string().unwrap();
        assert!(reply.status().is_success(), "{path} {body}: {text}");
        text.parse::<Value>().unwrap()["value"].take()
    }

    pub fn open(&self, page: &Path) {
        assert!(page.is_file(), "{} is missing", page.display());
        self.send("/url", &json!({"url": format!("file://{}", page.display())}));
    }

    /// The value of a JavaScript expression.
    pub fn value(&self, expression: &str) -> Value {
        self.send("/execute/sync", &json!({"script": format!("return {expression}"), "args": []}))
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

impl Drop for Browser {
    fn drop(&mut self) {
        self.agent.delete(&self.session).call().ok();
        self.driver.kill().ok();
        self.driver.wait().ok();
    }
}
