//! The command lines that the manual shows.

use std::fs;
use std::path::Path;

use clap::Parser;

#[test]
fn every_command_in_the_manual_parses() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let (docs, mut count) = (fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()), 0);
    for page in docs.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap().replace("\\\n", "");
        let code = text.split("```").skip(1).step_by(2).flat_map(str::lines);
        for line in code.map(|line| line.trim_start_matches("$ ")).filter(|line| line.starts_with("static-gemm ")) {
            let words = shlex::Shlex::new(line).take_while(|word| !word.starts_with(['>', '|']));
            if let Err(error) = crate::Command::try_parse_from(words) {
                panic!("{}: {line}\n{error}", page.display());
            }
            count += 1;
        }
    }
    assert!(count > 0);
}
