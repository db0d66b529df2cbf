//! What a book is made from: the records and pictures in the files and folders that were named.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use ninefold::format::{Content, Format, Id, Record};
use ninefold::{Layout, Puzzle};

use super::Book;
use crate::files::{self, STANDARD, extension};
use crate::input::Input;
use crate::status::{Failure, Result, note, notes_on};

/// A file with one of these extensions is meant as a picture, so it is a fault if it cannot be read as one.
const PICTURES: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "bmp", "pbm", "pgm", "ppm", "pnm", "webp", "svg", "tif", "tiff", "heic",
    "avif",
];

pub(super) struct Source {
    /// What messages call it.
    pub(super) place: String,
    pub(super) id: Option<Id>,
    /// What the book calls it.
    pub(super) name: String,
    pub(super) material: Result<Material>,
}

pub(super) enum Material {
    Puzzle(Puzzle),
    Layout(Layout),
    /// It is read when its turn comes, so that many are read at once and few are held.
    Picture(PathBuf),
}

impl Source {
    pub(super) fn is_picture(&self) -> bool {
        matches!(self.material, Ok(Material::Layout(_) | Material::Picture(_)))
    }
}

impl Book {
    /// Every source in order, the bad ones included.
    pub(super) fn gather(&self) -> Result<Vec<Source>> {
        let first = self.input.input.path();
        let mut sources = Vec::new();
        for path in [first].into_iter().chain(self.more.iter().map(PathBuf::as_path)) {
            let before = sources.len();
            for file in if path.is_dir() { files_in(path)? } else { vec![path.to_owned()] } {
                if is_picture(&file) {
                    files::protect(&file);
                    let (place, name) = (files::name(&file), name_of(&file));
                    let material = Ok(Material::Picture(file));
                    sources.push(Source { place, id: None, name, material });
                } else {
                    sources.extend(Self::records(&Input::open_as(&file, self.input.options())?, &file));
                }
            }
            if sources.len() == before {
                let name = if path == STANDARD { "standard input".into() } else { files::name(path) };
                return Err(Failure::new("found no puzzle or picture").about(name));
            }
        }
        Ok(sources)
    }

    fn records(input: &Input, file: &Path) -> Vec<Source> {
        let (mut reader, mut sources) = (input.reader(Content::Any), Vec::new());
        while let Some(record) = reader.next() {
            notes_on(&input.name, &reader.notes());
            let id =
                record.as_ref().map_or_else(|_| reader.refused_id().cloned(), |record| record.id.clone());
            let name = id.as_ref().map(ToString::to_string).unwrap_or_default();
            let place = match &*name {
                // The reader names the line and the record.
                _ if record.is_err() => input.name.clone(),
                "" => format!("{}: record {}", input.name, sources.len() + 1),
                name => format!("{}: {name}", input.name),
            };
            let material = record.map_err(Failure::from).and_then(|record| match record {
                Record { puzzle: None, layout: Some(layout), start: None, .. } => {
                    Ok(Material::Layout(layout))
                }
                record => Ok(Material::Puzzle(record.into_puzzle()?)),
            });
            sources.push(Source { place, id, name, material });
        }
        if let [only @ Source { id: None, .. }] = &mut sources[..] {
            only.place.clone_from(&input.name);
            only.name = if file.is_file() { name_of(file) } else { String::new() };
        }
        sources
    }
}

/// The pictures and grids in a folder, by name, with `2` before `10`. What else it has in sight gets a note.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = files::inside(folder)?;
    paths.sort_by_cached_key(|path| {
        let stem = stem(path).to_lowercase();
        let (word, rest) = stem.split_at(stem.find(|c: char| c.is_ascii_digit()).unwrap_or(stem.len()));
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        (word.to_owned(), rest[..digits].parse::<u64>().ok())
    });
    paths.retain(|path| {
        let reason = match path.is_dir() {
            false if extension(path) == "svg" => "since an SVG cannot be read; export it as a PNG",
            false if is_picture(path) || holds_grids(path) => return true,
            _ => "which is neither a picture nor a puzzle",
        };
        note(format_args!("skipped {}, {reason}", files::name(path)));
        false
    });
    Ok(paths)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The start of a regular file. A pipe would lose what is read from it here.
fn start(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() {
        // A file that cannot be read is reported when it is opened in earnest.
        let _ = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut bytes));
    }
    bytes
}

fn is_picture(path: &Path) -> bool {
    PICTURES.contains(&&*extension(path)) || ninefold_picture::is_picture(&start(path))
}

fn holds_grids(path: &Path) -> bool {
    match &*extension(path) {
        // Without its zeros, UTF-16 is near enough to its text.
        "txt" | "" => !is_prose(&String::from_utf8_lossy(&start(path)).replace('\0', "")),
        other => other == "tsv" || Format::from_extension(other).is_some(),
    }
}

/// Whether text has no record, no game ID, and no two lines running that could be rows. This is not left to the
/// reader, since a grid that it refuses must be named as a fault.
fn is_prose(text: &str) -> bool {
    let is_word = |three: &[char]| {
        three.iter().all(|letter| letter.is_alphabetic()) && (0..3).all(|at| three[at] != three[(at + 1) % 3])
    };
    let is_row = |line: &&str| !Vec::from_iter(line.chars()).windows(3).any(is_word);
    let lines: Vec<&str> = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    !lines.iter().any(|line| line.starts_with('{') || Format::is_game_id(line))
        && !lines.windows(2).any(|pair| pair.iter().all(is_row))
}

/// `03-sailing_boat.png` is "Sailing boat", and `3 blind mice.png` "3 Blind mice". A name with a capital is kept.
fn name_of(path: &Path) -> String {
    let stem = stem(path);
    let unnumbered = stem.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['-', '_']);
    let name = unnumbered.filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(&stem);
    if name.contains(char::is_uppercase) {
        return name.to_owned();
    }
    let name = if name.contains(' ') { name.to_owned() } else { name.replace(['-', '_'], " ") };
    let mut words: Vec<String> = name.split(' ').map(String::from).collect();
    if let Some(word) = words.iter_mut().find(|word| word.starts_with(char::is_alphabetic)) {
        let mut letters = word.chars();
        *word = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    }
    words.join(" ")
}
