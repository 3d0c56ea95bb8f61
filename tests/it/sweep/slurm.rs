//! Sweeps on a real Slurm cluster of one node. `make test-slurm` runs the ignored test.

use std::fs::{self, File, Permissions};
use std::net::ToSocketAddrs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command};

use serde_json::Value;
use tempfile::TempDir;

use super::{RUN, counts, exported, folder_with, gauntlet, signal, status, wait_until};
use crate::support::{free_port, json, stratagem};

struct Cluster {
    folder: TempDir,
    daemons: Vec<Child>,
}

fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

impl Cluster {
    fn start() -> Self {
        let mut cluster = Self { folder: tempfile::tempdir().unwrap(), daemons: Vec::new() };
        let folder = cluster.folder.path().to_owned();
        configure(&folder);
        let file = |option, name| format!("--{option}={}", folder.join(name).display());
        let files = [
            file("key-file", "munge.key"),
            file("socket", "munge.socket"),
            file("pid-file", "munge.pid"),
            file("seed-file", "munge.seed"),
        ];
        stdout(cluster.command("mungekey").arg(file("keyfile", "munge.key")));
        cluster.daemon(cluster.command("munged").arg("--foreground").args(files));
        wait_until(|| folder.join("munge.socket").exists());
        cluster.daemon(cluster.command("slurmctld").arg("-D"));
        cluster.daemon(cluster.command("slurmd").arg("-D"));
        wait_until(|| {
            let stopped = cluster.daemons.iter_mut().any(|it| it.try_wait().unwrap().is_some());
            assert!(!stopped, "{}", fs::read_to_string(folder.join("log")).unwrap());
            cluster.command("sinfo").args(["-h", "-o%t"]).output().unwrap().stdout == b"idle\n"
        });
        cluster
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
        command.env("SLURM_CONF", self.folder.path().join("slurm.conf"));
        command
    }

    fn daemon(&mut self, command: &mut Command) {
        let log = File::options().create(true).append(true).open(self.folder.path().join("log"));
        let log = log.unwrap();
        self.daemons.push(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    }

    fn slurm(&self, program: &str, arguments: &[&str]) -> String {
        stdout(self.command(program).args(arguments))
    }

    fn submit(&self, folder: &Path) -> Value {
        let mut command = self.command(env!("CARGO_BIN_EXE_stratagem"));
        stdout(command.current_dir(folder).args(RUN).args(["--slurm", "--json"])).parse().unwrap()
    }

    fn drain(&self) {
        wait_until(|| self.slurm("squeue", &["--noheader"]).is_empty());
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.command("scancel").arg("--partition=trials").output().ok();
        for daemon in self.daemons.iter_mut().rev() {
            if let Ok(None) = daemon.try_wait() {
                signal(daemon.id(), libc::SIGTERM);
                daemon.wait().ok();
            }
        }
    }
}

fn configure(folder: &Path) {
    let host = stdout(Command::new("hostname").arg("-s"));
    // The daemons listen on whatever address the machine's own name has.
    let address = (host.as_str(), 0).to_socket_addrs().unwrap().find(|at| at.is_ipv4()).unwrap();
    assert!(address.ip().is_loopback(), "give {host} a loopback address in /etc/hosts");
    let configuration = include_str!("slurm.conf")
        .replace("127.0.0.1", &address.ip().to_string())
        .replace("{host}", &host)
        .replace("{user}", &stdout(Command::new("id").arg("-un")))
        .replace("{folder}", folder.to_str().unwrap())
        .replace("{controller_port}", &free_port().to_string())
        .replace("{node_port}", &free_port().to_string());
    fs::write(folder.join("slurm.conf"), configuration).unwrap();
    // Version 2 needs systemd, even though nothing here uses control groups.
    fs::write(folder.join("cgroup.conf"), "CgroupPlugin=cgroup/v1\n").unwrap();
    fs::set_permissions(folder, Permissions::from_mode(0o755)).unwrap();
}

fn games_saved(folder: &Path) -> u64 {
    let trials = fs::read_dir(folder.join("out/trials")).into_iter().flatten();
    let sizes =
        trials.filter_map(|trial| trial.ok()?.path().join("run/games.jsonl").metadata().ok());
    sizes.map(|file| file.len()).sum()
}

fn assert_same_as_a_local_run(folder: &Path, sweep: &str) {
    let local = folder_with(sweep);
    json(local.path(), &RUN);
    json(folder, &["sweep", "summary", "out"]);
    assert_eq!(exported(folder, "trials.jsonl"), exported(local.path(), "trials.jsonl"));
}

const SLURM: &str = "[slurm]\npartition = 'trials'\ntime = '20m'\ncpus = 2\nmemory = '500M'";

#[test]
#[ignore = "needs Slurm; run `make test-slurm`"]
fn a_cancelled_task_finishes_on_resubmission() {
    let cluster = Cluster::start();
    let grid = "players = 'LightRush'\n[grid]\nrounds = [5000, 1, 2]";
    let sweep = gauntlet(&format!("{grid}\n{SLURM}"));
    let scratch = folder_with(&sweep);
    let folder = scratch.path();
    cluster.slurm("scontrol", &["update", "PartitionName=trials", "State=DOWN"]);
    let first = cluster.submit(folder);
    assert_eq!(first["submitted"], 3);
    let task = format!("{}_0", first["job_ids"][0].as_str().unwrap());
    assert_eq!(cluster.slurm("squeue", &["-h", "-o%P %l %C %m"]), "trials 20:00 2 500M");
    let again = cluster.submit(folder);
    assert_eq!((&again["submitted"], &again["queued"]), (&0.into(), &3.into()));

    cluster.slurm("scontrol", &["update", "PartitionName=trials", "State=UP"]);
    wait_until(|| games_saved(folder) > 0);
    cluster.slurm("scancel", &[&task]);
    cluster.drain();
    assert_eq!(counts(&status(folder)), [3, 2, 0]);

    assert_eq!(cluster.submit(folder)["submitted"], 1);
    cluster.drain();
    assert_eq!(counts(&status(folder)), [3, 3, 0]);
    assert_same_as_a_local_run(folder, &sweep);
}

#[test]
#[ignore = "needs Slurm; run `make test-slurm`"]
fn halving_goes_through_its_rounds_from_one_submission() {
    let cluster = Cluster::start();
    let grid = "[grid]\nplayers = ['PassiveAI', 'WorkerRush', 'harvest(2)']";
    let halving = "[halving]\nbudget = 'rounds'\nmin = 1\nmax = 4";
    let sweep = gauntlet(&format!("{grid}\n{halving}\n{SLURM}\narray-size = 2"));
    let scratch = folder_with(&sweep);
    assert_eq!(cluster.submit(scratch.path())["job_ids"].as_array().unwrap().len(), 2);
    cluster.drain();
    assert_eq!(counts(&status(scratch.path())), [6, 6, 0]);
    assert_same_as_a_local_run(scratch.path(), &sweep);
}

#[test]
fn a_machine_without_slurm_says_so() {
    let scratch = folder_with(&gauntlet("players = 'WorkerRush'"));
    let output = stratagem(scratch.path(), &RUN).arg("--slurm").env("PATH", "").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("login node of a Slurm cluster"));
}
