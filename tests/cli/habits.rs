//! The ways in which students and competitors read input, write output and end a program.
//!
//! Each file in `tests/habits/` holds the programs of one language. A line `=== NAME` starts a
//! program. Every program reads a count and then that many pairs, and prints the sum of each pair.

use crate::support::*;

/// The input and the output of this many pairs are each larger than a pipe holds.
const MANY_PAIRS: u32 = 12_000;

#[track_caller]
fn assert_all_accepted(programs: &str) {
    let workspace = Workspace::new();
    let mut input = format!("{MANY_PAIRS}\n");
    let mut expected = String::new();
    for number in 0..MANY_PAIRS {
        input += &format!("{number} 1000000\n");
        expected += &format!("{}\n", number + 1_000_000);
    }
    workspace
        .write_case("small", "2\r\n1 2\r\n3 4", "3\n7")
        .write_case("large", input, expected)
        .write_settings("time_limit = 20");

    let mut args = String::from("run");
    for (number, program) in programs.split("=== ").skip(1).enumerate() {
        let (name, text) = program.split_once('\n').unwrap();
        workspace.write(format!("{number}/{name}"), text);
        args += &format!(" --solution '{number}/{name}'");
    }
    workspace.judge(&args).exits(0).stdout_has("20 of 20");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn every_habit_in_cpp_is_accepted() {
    assert_all_accepted(include_str!("../habits/cpp.txt"));
}

#[test]
#[ignore = "needs Python"]
fn every_habit_in_python_is_accepted() {
    assert_all_accepted(include_str!("../habits/python.txt"));
}

#[test]
#[ignore = "needs Java"]
fn every_habit_in_java_is_accepted() {
    assert_all_accepted(include_str!("../habits/java.txt"));
}

#[test]
#[ignore = "needs the GNU C library"]
fn every_habit_in_c_is_accepted() {
    assert_all_accepted(include_str!("../habits/c.txt"));
}

#[test]
fn every_habit_in_rust_is_accepted() {
    assert_all_accepted(include_str!("../habits/rust.txt"));
}

#[test]
#[ignore = "needs Node"]
fn every_habit_in_javascript_is_accepted() {
    assert_all_accepted(include_str!("../habits/javascript.txt"));
}

#[test]
#[ignore = "needs Go"]
fn every_habit_in_go_is_accepted() {
    assert_all_accepted(include_str!("../habits/go.txt"));
}

#[test]
#[ignore = "needs Bash, awk and Perl"]
fn every_habit_in_shell_is_accepted() {
    assert_all_accepted(include_str!("../habits/shell.txt"));
}
