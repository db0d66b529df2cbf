//! Every reader of records. What is read must survive being written and read again.

#![no_main]

use ninefold::format::{Content, Format, Reader, Writer};
use ninefold_fuzz::{configured, within_memory};

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let Some((&[format, choice], input)) = case.split_first_chunk() else { return };
    let wanted = [Content::Any, Content::Layouts, Content::Puzzles][usize::from(choice / 4) % 3];
    within_memory(input, 4 << 20, 1000, || {
        for record in configured(Reader::new(input), [format, choice]).with_content(wanted).take(20) {
            let record = match record {
                Ok(record) => record,
                Err(error) => {
                    assert!(
                        !error.to_string().contains(|symbol: char| symbol.is_control() && symbol != '\n')
                    );
                    continue;
                }
            };
            let mut json = Vec::new();
            Writer::new(&mut json, Format::JSON).write(&record).unwrap();
            let again = Reader::new(&json[..]).next().unwrap().unwrap();
            assert_eq!(again.puzzle, record.puzzle);
            assert_eq!(again.layout, record.layout);
            let _ =
                Writer::new(Vec::new(), Format::ALL[usize::from(choice) % Format::ALL.len()]).write(&record);
        }
    });
});
