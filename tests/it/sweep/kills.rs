//! Sweeps that are killed or run out of disk, and still end with the undisturbed results.

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::time::Instant;

use rand::RngExt;

use super::{RUN, counts, exported, folder_with, gauntlet, searches, start, status};
use crate::support::{json, stratagem};

/// Kills the sweep at `kills` random moments. A sweep that ends first is compared and begun again,
/// so every kill meets a running one.
fn survives_kills(sweep: &str, kills: usize) {
    let (calm, stormy) = (folder_with(sweep), folder_with(sweep));
    let started = Instant::now();
    json(calm.path(), &RUN);
    let undisturbed = started.elapsed();
    let compare = |folder: &Path| {
        assert_eq!(exported(folder, "trials.jsonl"), exported(calm.path(), "trials.jsonl"));
        fs::remove_dir_all(folder.join("out")).unwrap();
    };
    let mut random = stratagem::seed::stream(1, &[]);
    let mut killed = 0;
    while killed < kills {
        let mut child = start(stormy.path());
        std::thread::sleep(undisturbed.mul_f64(random.random::<f64>().powi(2) / 3.0));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        if output.status.signal() == Some(libc::SIGKILL) {
            killed += 1;
        } else {
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            compare(stormy.path());
        }
    }
    json(stormy.path(), &RUN);
    compare(stormy.path());
}

#[test]
fn searches_killed_fifty_times_give_the_undisturbed_results() {
    let fixed = "games = 2500\nmax-cycles = 1000\ntune = 'turn_panels=2'";
    survives_kills(&searches(&format!("{fixed}\n[grid]\nmethod = ['asp', 'anneal']")), 50);
}

#[test]
fn tournaments_killed_fifty_times_give_the_undisturbed_results() {
    let grid = "rounds = 20\n[grid]\nplayers = ['WorkerRush', 'LightRush']\nutt = [1, 2]";
    survives_kills(&gauntlet(grid), 50);
}

#[test]
fn a_sweep_continues_once_the_disk_has_room_again() {
    let sweep = gauntlet("players = 'WorkerRush'\nrounds = 50");
    let (roomy, cramped) = (folder_with(&sweep), folder_with(&sweep));
    json(roomy.path(), &RUN);
    for bytes in [50, 600, 5000] {
        let limit = libc::rlimit { rlim_cur: bytes, rlim_max: bytes };
        let mut command = stratagem(cramped.path(), &RUN);
        // SAFETY: two system calls, on a value that the closure owns. Past the limit a write is
        // cut short and the next one fails, as on a full disk.
        unsafe {
            command.pre_exec(move || {
                libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
                libc::setrlimit(libc::RLIMIT_FSIZE, &limit);
                Ok(())
            })
        };
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    }
    assert_eq!(counts(&status(cramped.path())), [1, 0, 1]);
    json(cramped.path(), &RUN);
    assert_eq!(exported(cramped.path(), "trials.csv"), exported(roomy.path(), "trials.csv"));
}
