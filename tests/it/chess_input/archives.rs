//! Files as their publishers pack them.

use std::fs;
use std::io::{Cursor, Write};

use super::{GAME, PUZZLE};
use crate::support;

/// As `pzstd` writes it: each frame after a skippable one that gives its length.
pub fn pzstd(text: &[u8]) -> Vec<u8> {
    let frame = zstd::encode_all(text, 1).unwrap();
    let length = u32::try_from(frame.len()).unwrap().to_le_bytes();
    [&[0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0], &length[..], &frame].concat()
}

fn long_zstd(text: &[u8]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(31).unwrap();
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(text: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn xz(text: &[u8]) -> Vec<u8> {
    liblzma::encode_all(text, 1).unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn tar(name: &str, bytes: &[u8]) -> Vec<u8> {
    let (mut archive, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
    header.set_size(bytes.len() as u64);
    archive.append_data(&mut header, name, bytes).unwrap();
    archive.into_inner().unwrap()
}

const RECORD: &str = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - bm Rd8#;\n";

#[test]
fn every_stream_of_every_format_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let puzzle = format!("{PUZZLE}\n");
    for (option, kind, text) in
        [("--games", "pgn", GAME), ("--games", "epd", RECORD), ("--puzzles", "csv", &puzzle)]
    {
        let (text, inner) = (text.as_bytes(), format!("week/a.{kind}"));
        let utf_16 = ["\u{feff}", str::from_utf8(&text.repeat(2)).unwrap()].concat();
        let members = [
            (inner.as_str(), text),
            ("readme.txt", b"1. e4"),
            (&format!("B.{kind}.gz"), &gzip(text)),
        ];
        for (ending, bytes) in [
            ("zst", pzstd(text).repeat(2)),
            ("long.zst", long_zstd(&text.repeat(2))),
            ("gz", gzip(text).repeat(2)),
            ("bz2", bzip2(text).repeat(2)),
            ("xz", xz(text).repeat(2)),
            ("zip", zip(&members)),
            ("tar.gz", gzip(&tar(&inner, &text.repeat(2)))),
            ("txt", utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ] {
            let name = format!("input.{kind}.{ending}");
            fs::write(folder.join(&name), bytes).unwrap();
            let counts = support::json(folder, &["chess", "examples", option, &name]);
            assert_eq!(
                counts,
                serde_json::json!({"games": 2, "skipped": 0, "examples": 2}),
                "{name}"
            );
        }
    }
    assert_eq!(
        support::json_lines(folder, &["chess", "match", "tactics", "input.epd.xz"]).len(),
        2
    );
    let mut piped = support::stratagem(folder, &["chess", "examples", "--games", "-"]);
    let output =
        piped.stdin(fs::File::open(folder.join("input.epd.zip")).unwrap()).output().unwrap();
    assert!(output.stdout.starts_with(b"2 examples"), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("passed over -/readme.txt"));
}

#[test]
fn a_file_that_gives_nothing_is_named_with_the_cause_even_beside_a_good_one() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("good.pgn"), GAME).unwrap();
    let whole = pzstd(GAME.as_bytes());
    for (name, bytes, cause) in [
        ("empty.pgn", Vec::new(), "it is empty"),
        ("comments.epd", b"# to do\n".to_vec(), "it is empty"),
        ("page.pgn", b"<html>Not found</html>".to_vec(), "no tags or moves"),
        ("german.pgn", GAME.replace('N', "S").into_bytes(), "`Sf3` is not a move"),
        ("base.7z", b"7z\xbc\xaf\x27\x1c\0\x04\x20\0\0\0".to_vec(), "not text"),
        ("half.pgn.zst", whole[..whole.len() - 9].to_vec(), "cut short"),
        ("other.zip", zip(&[("a.cbh", b"x"), ("a.cbg", b"x")]), "no .pgn or .epd file"),
    ] {
        fs::write(folder.join(name), bytes).unwrap();
        let refusal =
            support::failure(folder, &["chess", "examples", "--games", "good.pgn", name], 1);
        let error = refusal.lines().last().unwrap();
        assert!(error.contains(name) && error.contains(cause), "{refusal}");
    }
    fs::write(folder.join("header.csv"), "PuzzleId,FEN,Moves\n").unwrap();
    let refusal = support::failure(folder, &["chess", "examples", "--puzzles", "header.csv"], 1);
    assert!(refusal.contains("header.csv holds no puzzles"), "{refusal}");
}
