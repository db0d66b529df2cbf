//! A contestant's source: its language, and the arguments with which judges build and run it.

use std::path::Path;

use super::Limits;
use super::java::Outline;
use crate::io::text::{Lines, Source};

/// The address and undefined-behaviour sanitizers, stopping at the first finding. Older ones cannot start in a
/// program that a recent kernel has put at a random address, hence `-no-pie`.
const SANITIZED: &str = "-g -fsanitize=address,undefined -fno-sanitize-recover=all -no-pie";

/// A language that can be judged from its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[expect(missing_docs)]
pub enum Language {
    C,
    #[strum(to_string = "C++")]
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    /// The language that a file's extension stands for.
    pub fn of(file: &Path) -> Option<Self> {
        let extension = file.extension()?.to_str()?;
        Some(match &*extension.to_ascii_lowercase() {
            "c" if extension == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "py" | "py3" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    fn extension(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Java => "java",
            Self::Python => "py",
            Self::Rust => "rs",
        }
    }
}

/// One source file, as it is put in a folder of its own to be built.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SourceFile {
    /// Its language.
    pub language: Language,
    /// A name that its compiler takes, and that cannot pass for a flag.
    pub name: String,
    /// Its text, without a byte-order mark.
    pub text: Vec<u8>,
    main_class: String,
}

impl SourceFile {
    /// The most bytes that a source may have.
    pub const SIZE_LIMIT: u64 = 4 << 20;
    /// The executable that C, C++ and Rust are built into.
    pub const EXECUTABLE: &str = "program";

    /// The source that was handed in as `file`.
    pub fn new(language: Language, file: &Path, bytes: &[u8]) -> Self {
        let mut lines = Lines::new(Source::Stream(Box::new(bytes)));
        // Reading from memory fails only for want of more.
        let mut text = lines.decode().and_then(|()| lines.peek(usize::MAX)).unwrap_or(bytes).to_vec();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let mut stem: String =
            stem.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let mut main_class = String::new();
        if language == Language::Java {
            // A comment in a national encoding is an error to `javac`.
            let decoded = String::from_utf8_lossy(&text).into_owned();
            let outline = Outline::of(&decoded);
            stem = outline.public_class.map_or(stem, Into::into);
            main_class = outline.main_class.unwrap_or_else(|| stem.clone());
            text = decoded.into();
        }
        Self { language, name: format!("{stem}.{}", language.extension()), text, main_class }
    }

    /// A program that does nothing. If this does not build, the fault is the machine's.
    pub fn empty(language: Language) -> Self {
        let text = match language {
            Language::C => "#include <stdio.h>\nint main() {}",
            Language::Cpp => "#include <cstdio>\nint main() {}",
            Language::Java => "class Main { public static void main(String[] arguments) {} }",
            Language::Python => "",
            Language::Rust => "fn main() {}",
        };
        Self::new(language, Path::new("empty"), text.as_bytes())
    }

    /// The flags that choose a version of the language, to be tried in turn. Judges differ, and what one takes
    /// may be gone from the next version, such as `gets` and `cin >> row + 1`.
    pub fn standards(&self) -> &'static [&'static str] {
        match self.language {
            Language::C => &["-std=gnu17"],
            Language::Cpp => &["-std=gnu++20", "-std=gnu++17", "-std=gnu++11"],
            Language::Rust => &["--edition=2021", "--edition=2024"],
            Language::Java | Language::Python => &[""],
        }
    }

    /// Whether it can be built with sanitizers.
    pub fn has_sanitizers(&self) -> bool {
        matches!(self.language, Language::C | Language::Cpp)
    }

    /// The compiler's arguments, in the source's folder. Warnings are off, so that the first lines are errors.
    pub fn build_arguments(&self, standard: &str, is_sanitized: bool) -> Vec<String> {
        let (name, executable) = (&self.name, Self::EXECUTABLE);
        let mode = if is_sanitized { SANITIZED } else { "-O2" };
        let line = match self.language {
            Language::C | Language::Cpp => {
                format!("{standard} {mode} -DONLINE_JUDGE -w -pipe -o {executable} {name} -lm -pthread")
            }
            Language::Java => {
                let machine = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData";
                format!("{machine} -encoding UTF-8 -nowarn -d . {name}")
            }
            Language::Python => format!("-I -m py_compile {name}"),
            Language::Rust => {
                format!("{standard} -O -Awarnings --crate-name {executable} -o {executable} {name}")
            }
        };
        line.split(' ').map(Into::into).collect()
    }

    /// The interpreter's arguments once it is built in `folder`, or `None` if it is an executable there.
    pub fn interpreter_arguments(&self, folder: &str, limits: &Limits) -> Option<Vec<String>> {
        let arguments = match self.language {
            Language::Java => {
                // A heap that starts small keeps garbage from counting as memory.
                let heap = limits.memory.map(|bytes| format!("-Xmx{}m", (bytes >> 20).max(16)));
                let fixed = "-Xms16m -Xss256m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true -Djava.io.tmpdir=. -cp";
                heap.into_iter()
                    .chain(fixed.split(' ').chain([folder, &self.main_class]).map(Into::into))
                    .collect()
            }
            Language::Python => vec!["-I".into(), format!("{folder}/{}", self.name)],
            _ => return None,
        };
        Some(arguments)
    }
}
