//! Compiling a bot, and packing its classes and source.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use itertools::Itertools;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::{ExportError, ExportedBot};
use crate::microrts::arena::{Arena, Player, Rules};
use crate::microrts::bridge::{Home, JavaBot, compile_against};

const MANIFEST: &str = concat!(
    "Manifest-Version: 1.0\r\nCreated-By: Stratagem ",
    env!("CARGO_PKG_VERSION"),
    "\r\nBundle-License: ",
    env!("CARGO_PKG_LICENSE"),
    "\r\n\r\n"
);

impl ExportedBot {
    /// The bytes of a jar with the classes, compiled against the arena's engine, and their source
    /// under `src/`. With one JDK, the same bot always gives the same bytes.
    pub fn jar(&self, arena: &Arena) -> Result<Vec<u8>, ExportError> {
        arena.bridge().start()?;
        let namesake = Player::Java(JavaBot { class: self.class.to_string(), home: Home::Engine });
        if arena.check(&namesake, Rules::default()).is_ok() {
            return Err(self
                .class
                .refused("the engine has a bot of that name, and would play its own"));
        }
        let (sources, scratch) = (self.sources(), tempfile::tempdir()?);
        // The bot's own folder is made on the way to this one.
        fs::create_dir_all(
            scratch.path().join(self.class.interpreter_package().replace('.', "/")),
        )?;
        let borrowed =
            sources.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect_vec();
        let classes = compile_against(arena.bridge().own_classpath(), &borrowed, scratch.path())?;
        let mut files: BTreeMap<_, _> = sources
            .into_iter()
            .map(|(path, text)| (format!("src/{path}"), text.into_bytes()))
            .collect();
        add_folder(&mut files, &classes, "")?;
        Ok(pack(files)?)
    }
}

fn add_folder(
    files: &mut BTreeMap<String, Vec<u8>>,
    folder: &Path,
    prefix: &str,
) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            add_folder(files, &entry.path(), &format!("{name}/"))?;
        } else {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(())
}

fn pack(files: BTreeMap<String, Vec<u8>>) -> io::Result<Vec<u8>> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    for (name, bytes) in
        [("META-INF/MANIFEST.MF".to_owned(), MANIFEST.into())].into_iter().chain(files)
    {
        jar.start_file(name, options)?;
        jar.write_all(&bytes)?;
    }
    Ok(jar.finish()?.into_inner())
}
