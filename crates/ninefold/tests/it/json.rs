//! Bad JSON records: where they are placed, what they take with them, and when they are reported.

use std::io::{self, Read};

use ninefold::format::Reader;
use ninefold::{Error, ErrorKind};

const GOOD: &str = r#"{"rules":"mines","clues":["1."]}"#;

/// A client that has sent some lines and now waits: asking it for more is an error.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::WouldBlock.into())
    }
}

/// `+` for each record and `-` for each refusal that comes without more input.
fn replies(sent: &str) -> String {
    let reader = Reader::new(sent.as_bytes().chain(Waiting));
    reader
        .take_while(|item| !matches!(item, Err(Error::Read(_))))
        .map(|item| item.map_or('-', |_| '+'))
        .collect()
}

#[test]
fn a_line_that_nothing_could_mend_is_refused_at_once() {
    for bad in ["{bad", r#"{"rules":"mi"#, r#"{"a":tru"#, r#"{"a" 1"#, r#"{"clues":["1."}"#, r#"{"a":1,,"#] {
        assert_eq!(replies(&format!("{bad}\n")), "-", "{bad}");
        assert_eq!(replies(&format!("{GOOD}\n{bad}\n{GOOD}\n{bad}\n")), "+-+-", "{bad}");
    }
}

#[test]
fn an_unclosed_record_is_refused_when_the_next_arrives() {
    for open in ["{", r#"{"rules":"mines""#, r#"{"clues":["#, r#"{"id":"#, "{\n\"clues\":["] {
        assert_eq!(replies(&format!("{open}\n")), "", "{open}");
        assert_eq!(replies(&format!("{open}\n{GOOD}\n")), "-+", "{open}");
    }
    assert_eq!(replies(&format!("{{\"clues\":[\n  {GOOD}\n")), "-+");
}

#[test]
fn a_bad_record_of_several_lines_is_refused_once() {
    assert_eq!(replies(&format!("{{bad,\n  \"clues\": [\n  \"1.\"]\n}}\n{GOOD}\n")), "-+");
    assert_eq!(replies(&format!("[{{bad}},{GOOD},{{\"a\":\n1}},{GOOD}]\n")), "-+-+");
}

#[test]
fn a_record_is_answered_whatever_line_came_before_it() {
    assert_eq!(replies(&format!("A title\n{GOOD}\n")), "+");
    for bad in ["[1,2]", "[1,2,3]", r#"["1.",".."]"#, "[[1,2],[3,4]]", "17"] {
        assert_eq!(replies(&format!("{bad}\n{GOOD}\n{bad}\n{GOOD}\n")), "-+-+", "{bad}");
    }
}

#[test]
fn every_fault_in_a_long_line_has_its_own_column_id_and_kind() {
    let record = |number: usize| format!(r#"{{"id":"é{number:04}","clues":["1."]}}"#);
    let line = format!("\n[{}]", (0..3000).map(record).collect::<Vec<_>>().join(","));
    let (mut reader, width) = (Reader::new(line.as_bytes()), record(0).chars().count() + 1);
    for number in 0..3000 {
        let Some(Err(Error::Input(fault))) = reader.next() else { panic!("record {number} was not refused") };
        assert_eq!((fault.line(), fault.column()), (2, 2 + number * width));
        assert_eq!(fault.kind(), ErrorKind::RulesUnknown);
        assert_eq!(reader.refused_id().unwrap().to_string(), format!("é{number:04}"));
    }
    assert!(reader.next().is_none());
}
