//! Chromium, driven through ChromeDriver on loopback.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use super::Driver;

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

pub struct Chromium {
    driver: Child,
    agent: ureq::Agent,
    session: String,
    /// The pages' local storage when one was last left.
    stored: RefCell<Value>,
}

impl Chromium {
    pub fn start(downloads: &Path) -> Self {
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
            stored: RefCell::default(),
        };
        // SAFETY: `geteuid` takes nothing and cannot fail.
        let as_root = unsafe { libc::geteuid() } == 0;
        let options = json!({
            "args": FLAGS.into_iter().chain(as_root.then_some("--no-sandbox")).collect::<Vec<_>>(),
            "prefs": {"download.default_directory": downloads},
        });
        let wanted =
            json!({"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}});
        let session = browser.send("", &json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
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
}

impl Driver for Chromium {
    fn send(&self, path: &str, body: &Value) -> Value {
        if matches!(path, "/url" | "/refresh") {
            self.navigate(path, body)
        } else {
            self.post(path, body)
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        self.agent.delete(&self.session).call().ok();
        self.driver.kill().ok();
        self.driver.wait().ok();
    }
}
