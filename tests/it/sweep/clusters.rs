//! Submitting to another Slurm cluster, with stand-ins for its commands.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{RUN, folder_with, gauntlet};
use crate::support::stratagem;

const SBATCH: &str = r#"#!/bin/sh
for word; do case $word in --comment=*) echo "${word#*=} 0" >>queue ;; esac; done
echo '7;far'
"#;

/// Only the cluster `far` has a queue.
const SQUEUE: &str = r#"#!/bin/sh
case " $* " in *' --clusters=far '*) echo 'CLUSTER: far'; cat queue ;; esac
"#;

#[test]
fn a_trial_in_another_clusters_queue_is_not_submitted_again() {
    for options in ["'--clusters=far'", "'-M', 'far', '--cluster-constraint=x'", "'-Mfar'"] {
        let scratch = folder_with(&gauntlet(&format!(
            "players = 'WorkerRush'\n[slurm]\noptions = [{options}]"
        )));
        let folder = scratch.path();
        for (name, script) in [("sbatch", SBATCH), ("squeue", SQUEUE), ("queue", "")] {
            fs::write(folder.join(name), script).unwrap();
            fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        for _ in 0..2 {
            let output =
                stratagem(folder, &RUN).arg("--slurm").env("PATH", &path).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        assert_eq!(
            fs::read_to_string(folder.join("queue")).unwrap().lines().count(),
            1,
            "{options}"
        );
    }
}
