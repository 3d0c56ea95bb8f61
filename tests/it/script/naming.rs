use std::fs::{self, File};
use std::path::Path;

use stratagem::microrts::arena::{Entrant, Player};
use stratagem::microrts::bridge::{Home, JavaBot};
use stratagem::microrts::script::Script;
use stratagem::source::Source;

use super::{INDENTED, LINE, script};
use crate::support::{failure, json, stratagem, text};

const LOOP: &str = "for(Unit u){u.harvest(1) u.attack(Closest)}";

fn put(folder: &Path, name: &str, content: &str) -> String {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path.display().to_string()
}

fn names(entrants: &[Entrant]) -> Vec<&str> {
    entrants.iter().map(|entrant| entrant.name.as_str()).collect()
}

#[test]
fn lines_are_one_script_or_many_as_they_were_meant() {
    let commands: String = (1..=40).map(|count| format!("harvest({count})\n")).collect();
    let cases = [
        (INDENTED.to_owned(), 1),
        ("harvest(1)\nfor(u) (moveaway(Light,u))\n\ntrain(Worker,2,Up)\n".to_owned(), 1),
        ("harvest(1) harvest(2)\n  harvest(3) harvest(4)".to_owned(), 1),
        ("for(u) (harvest(1,u)\nharvest(2,u) harvest(3,u))".to_owned(), 1),
        ("for(Unit u){\nu.idle()\nu.harvest(1)\nu.moveAway()\n}".to_owned(), 1),
        ("harvest(1)\n".repeat(40), 1),
        (commands, 40),
        (format!("\u{feff}# two\r\n{LINE}\r\n\r\nharvest(1)\r\n"), 2),
        (format!("{LOOP}\nfor(Unit u){{u.idle()}}"), 2),
        (format!("S;Empty\nS;For_S;S;C;Idle\n{LINE}"), 3),
        (format!("{LINE}\n").repeat(200), 200),
        (format!("{{\"script\": \"{LINE}\"}}\n\n{{\"program\": \"S;Empty\"}}\n"), 2),
        (format!("# best\n```json\n{{\n  \"script\": \"{LOOP}\"\n}}\n```"), 1),
        (format!("[\"{LOOP}\", \"{LINE}\"]"), 2),
    ];
    for (text, count) in cases {
        assert_eq!(Script::parse_all(&Source::new("t", &text)).unwrap().len(), count, "{text}");
    }
}

#[test]
fn a_fault_among_many_scripts_is_reported_at_its_line() {
    let cases = [
        (format!("{LINE}\n").repeat(300) + "harvest(1) attack(Wor", 301),
        (format!("{LOOP}\n\nfor(Unit u){{\n{LOOP}\n{LOOP}"), 3),
        ("{\"script\": \"e\"}\n{\"script\": \"harvest(\"}".to_owned(), 2),
        ("{\"script\": \"e\"}\n\n{\"rule\": \"e\"}".to_owned(), 3),
        ("{\"script\": \"e\"}\n{\"scr".to_owned(), 2),
    ];
    for (text, line) in cases {
        assert_eq!(Script::parse_all(&Source::new("t", &text)).unwrap_err().line(), line, "{text}");
    }
}

#[test]
fn what_generate_prints_is_never_one_script() {
    let scratch = tempfile::tempdir().unwrap();
    for json_flag in [&[][..], &["--json"]] {
        let printed =
            text(scratch.path(), &[&["microrts", "generate", "-n", "12"], json_flag].concat());
        let many = put(scratch.path(), "many.txt", &printed);
        let error = failure(scratch.path(), &["microrts", "convert", &many, "--to", "line"], 1);
        assert!(error.contains("holds 12 scripts"), "{error}");
        assert!(Entrant::find(&many).unwrap_err().to_string().contains("holds 12 scripts"));
        assert_eq!(Entrant::find_all(&many).unwrap()[11].name, "many:12");
    }
}

#[test]
fn a_path_that_exists_is_that_path() {
    let scratch = tempfile::tempdir().unwrap();
    let odd = ["a,b/s.txt", "lr=0.1/t.txt", "c(1,/u:v.txt", "harvest(1)"];
    odd.iter().for_each(|name| _ = put(scratch.path(), name, LOOP));
    put(scratch.path(), "run=2/script.txt", LOOP);
    let list = format!("{},mine=a,b/s.txt,run=2", odd.join(","));
    let words = ["microrts", "eval", "PassiveAI", "--map", "builtin8x8", "--opponents", &list];
    let result = json(scratch.path(), &words);
    let rows = result["opponents"].as_array().unwrap();
    let mut met: Vec<_> = rows.iter().map(|row| row["name"].as_str().unwrap()).collect();
    met.sort_unstable();
    assert_eq!(met, ["harvest(1)", "mine", "run=2", "s", "t", "u:v"]);

    let jar = put(scratch.path(), "lr=0.1,(x)/b.jar", "");
    let home = Home::Path(Path::new(&jar).canonicalize().unwrap());
    let found = Entrant::find_all(&format!("{jar}:my.Bot,LightRush")).unwrap();
    assert_eq!(found[0].player, Player::Java(JavaBot { class: "my.Bot".to_owned(), home }));
    assert_eq!(names(&found), ["Bot", "LightRush"]);
}

#[test]
fn a_run_folder_is_its_script_and_a_dash_is_stdin() {
    let scratch = tempfile::tempdir().unwrap();
    let file = put(scratch.path(), "run/script.txt", INDENTED);
    assert_eq!(
        json(scratch.path(), &["microrts", "convert", "run", "--to", "line"])["script"],
        LINE
    );
    let error = failure(scratch.path(), &["microrts", "convert", ".", "--to", "line"], 1);
    assert!(error.contains("no script.txt"), "{error}");
    for words in [&["convert", "-", "--to", "line"][..], &["eval", "-", "--map", "builtin8x8"]] {
        let mut command = stratagem(scratch.path(), &[&["microrts", "--json"], words].concat());
        let output = command.stdin(File::open(&file).unwrap()).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(LINE), "{output:?}");
    }
}

#[test]
fn faulty_text_gets_its_syntax_error_and_a_missing_path_does_not() {
    let faulty = [
        "for(Unit u){ u.idle()",
        "for(Unit u){u.harvest(1/2)}",
        "harvest(1.5)",
        "harvest(1) attack.closest",
        "harvest 1",
        "u.idle",
        "atack(Worker,closest)",
        "S;For_S;S;C",
    ];
    for text in faulty {
        let errors = [
            Entrant::find(text).unwrap_err().to_string(),
            Script::from_text_or_file(text).unwrap_err().to_string(),
        ];
        assert!(errors.iter().all(|error| error.contains("script:1:")), "{errors:?}");
    }
    for path in ["(4)b.txt", "harvest(1).txt", "runs (old)/a", "u.txt", "train-2"] {
        let error = Script::from_text_or_file(path).unwrap_err().to_string();
        assert!(error.contains(&format!("cannot read {path}")), "{error}");
    }
}

#[test]
fn sets_come_from_every_source_with_names_that_tell_them_apart() {
    let scratch = tempfile::tempdir().unwrap();
    let put = |name, content: &str| put(scratch.path(), name, content);
    let folder = |name| scratch.path().join(name).display().to_string();
    let [first, second] = ["x/1/script.txt", "y/1/script.txt"].map(|name| put(name, LINE));
    put("pool/b.txt", &format!("{LOOP}\n\n{LINE}"));
    put("pool/a.jsonl", "{\"name\": \"idle\", \"script\": \"e\"}\n{\"program\": \"S;Empty\"}");
    put("pool/run/script.txt", LOOP);
    put("pool/README.md", "Not a script.");
    let players = [format!("{first},{LOOP}"), folder("pool")];
    let opponents = [format!("LightRush,lightrush,{second}"), "harvest(2) # one, two".to_owned()];
    let [players, opponents] = Entrant::find_sets([&players[..], &opponents[..]]).unwrap();
    assert_eq!(names(&players), ["x/1/script", LOOP, "a:idle", "a:2", "b:1", "b:3", "run"]);
    assert_eq!(names(&opponents), ["LightRush", "LightRush#2", "y/1/script", "harvest(2)"]);
    assert_eq!(players[5].player, Player::Script(script(LINE)));

    put("empty/README.md", "");
    assert!(Entrant::find_all(&folder("empty")).unwrap_err().to_string().contains("no script"));
}
