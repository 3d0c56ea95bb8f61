//! Firefox, driven through its own Marionette protocol, since Debian has no geckodriver.

use std::cell::RefCell;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use stratagem::child::Tethered;
use tempfile::TempDir;

use super::Driver;
use crate::bridge::eventually;

pub struct Firefox {
    stream: RefCell<BufReader<TcpStream>>,
    _process: Tethered,
    _profile: TempDir,
}

impl Firefox {
    pub fn start(downloads: &Path) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let preferences = [
            ("marionette.port", json!(0)),
            ("browser.download.folderList", json!(2)),
            ("browser.download.dir", json!(downloads)),
            ("browser.download.alwaysOpenPanel", json!(false)),
            ("network.dns.disabled", json!(true)),
        ];
        let lines = preferences.map(|(name, value)| format!("user_pref(\"{name}\", {value});\n"));
        fs::write(profile.path().join("user.js"), lines.concat()).unwrap();
        let names = ["firefox-esr", "firefox"];
        let program = names.into_iter().find_map(|name| which::which(name).ok());
        let mut command =
            Command::new(program.expect("Firefox is missing; `make test` installs it"));
        command
            .args(["--headless", "--marionette", "--no-remote", "--profile"])
            .arg(profile.path());
        command.env("HOME", profile.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let process = Tethered::spawn(&mut command).unwrap();
        let port: u16 = eventually(|| {
            fs::read_to_string(profile.path().join("MarionetteActivePort"))
                .ok()?
                .trim()
                .parse()
                .ok()
        });
        let stream = BufReader::new(TcpStream::connect(("127.0.0.1", port)).unwrap()).into();
        let firefox = Self { stream, _process: process, _profile: profile };
        assert_eq!(firefox.receive()["marionetteProtocol"], 3);
        firefox.call("NewSession", &json!({}));
        firefox
    }

    /// A message is its length, a colon, and JSON.
    fn receive(&self) -> Value {
        let (mut stream, mut head) = (self.stream.borrow_mut(), Vec::new());
        stream.read_until(b':', &mut head).unwrap();
        let length = String::from_utf8(head).unwrap().trim_end_matches(':').parse().unwrap();
        serde_json::from_reader(stream.by_ref().take(length)).unwrap()
    }

    fn call(&self, name: &str, parameters: &Value) -> Value {
        let message = json!([0, 0, format!("WebDriver:{name}"), parameters]).to_string();
        write!(self.stream.borrow_mut().get_mut(), "{}:{message}", message.len()).unwrap();
        let mut reply = self.receive();
        assert!(reply[2].is_null(), "{name} {parameters}: {}", reply[2]);
        reply[3]["value"].take()
    }
}

impl Driver for Firefox {
    fn send(&self, path: &str, body: &Value) -> Value {
        match path.split('/').skip(1).collect::<Vec<_>>()[..] {
            ["url"] => self.call("Navigate", body),
            ["refresh"] => self.call("Refresh", body),
            ["execute", "sync"] => self.call("ExecuteScript", body),
            ["element"] => self.call("FindElement", body),
            ["element", id, "click"] => self.call("ElementClick", &json!({ "id": id })),
            _ => panic!("only Chromium is sent {path}"),
        }
    }
}
