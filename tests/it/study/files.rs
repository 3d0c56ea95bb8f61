//! Answer files and the command line.

use std::fs;

use stratagem::microrts::study::{Model, Participant};

use super::{STUDY, small_study};
use crate::support::{failure, json, text};

const SURVEY: &str = "participant,programming,rts,T01,T02\n=1+1,4,0,A,B\n<script>\",1,2,C,\n";

fn read(contents: &[&str]) -> Result<Vec<Participant>, String> {
    let folder = tempfile::tempdir().unwrap();
    for (number, content) in contents.iter().enumerate() {
        fs::write(folder.path().join(format!("{number}.csv")), content).unwrap();
    }
    STUDY.read_answers(&[folder.path().to_owned()]).map_err(|error| error.to_string())
}

#[test]
fn surveys_read_as_services_export_them() {
    let clean = read(&[SURVEY]).unwrap();
    assert_eq!(clean.iter().map(|it| it.answers.len()).collect::<Vec<_>>(), [1, 2]);
    for variant in [
        format!("\u{feff}Our survey\n\n{SURVEY},,,,\n").replace('\n', "\r\n").replace(',', ";"),
        SURVEY.to_lowercase().replace(",4,0,", ",Expert,none,"),
        SURVEY.replace(
            "T02\n",
            "T02. Which picture?\nWho,Q,Q,Q,Q\n\"{\"\"ImportId\"\":1}\",x,x,x,x\n",
        ),
    ] {
        assert_eq!(read(&[&variant]).unwrap(), clean, "{variant}");
    }
    assert_eq!(read(&[SURVEY, &SURVEY.replace(",B\n", ",\n")]).unwrap(), clean);
}

#[test]
fn faults_in_answers_are_explained() {
    let saved = r#"{"format": 1, "study": "other", "participant": "p", "answers": {},
        "experience": {"programming": 0, "rts": 0}}"#;
    for (files, words) in [
        ([&SURVEY.replace(",B\n", ",E\n"), ""], "`E` is no choice of T02"),
        ([&SURVEY.replace(",4,", ",5,"), ""], "give 0 to 4"),
        ([&SURVEY.replace('T', "Q"), ""], "no column holds answers"),
        ([&SURVEY.replace(",A,", ",D,"), SURVEY], "has different answers"),
        ([saved, ""], "not for the study"),
        ([&saved.replace(": 1,", ": 2,"), ""], "use a newer stratagem"),
        ([&saved[..40], ""], "0.csv:1:"),
    ] {
        let error = read(&files).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn codes_stay_text_in_the_joined_table() {
    let csv = STUDY.answers_csv(&read(&[SURVEY]).unwrap());
    assert!(
        csv.contains("\n'=1+1,false,T01,A,") && csv.contains("\n\"<script>\"\"\",false"),
        "{csv}"
    );
}

#[test]
fn simulated_answers_keep_their_label_to_the_model() {
    let (folder, _) = small_study();
    let folder = folder.path();
    text(folder, &["study", "simulate", "--factor", "rts", "--effect", "0.7"]);
    let analyse =
        ["study", "analyse", "study", "study/simulated-answers.csv", "--permutations", "9"];
    assert!(text(folder, &analyse).starts_with("SIMULATED"));
    let analysis = json(folder, &analyse);
    assert_eq!(analysis["importances"][0]["factor"], "rts");
    assert_eq!(analysis, json(folder, &[&analyse[..], &["--jobs", "1"]].concat()));
    assert!(Model::read(&folder.join("study/simulated-analysis/model.json")).unwrap().simulated);

    fs::write(folder.join("typed.csv"), SURVEY).unwrap();
    assert!(failure(folder, &[&analyse[..], &["typed.csv"]].concat(), 1).contains("some are not"));
    let again = ["study", "make", "--tasks", "1"];
    assert!(failure(folder, &again, 1).contains("the key of another study"));
}
