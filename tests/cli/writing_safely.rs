//! The commands that write cases change only what they were asked to, and save only real answers.

use crate::support::*;
use rustix::process::Signal;
use std::process::Stdio;

const SHARED: &str = "a symbolic link makes them one file";

#[track_caller]
fn assert_refused(workspace: &Workspace, command_line: &str, message: &str) {
    let before = workspace.snapshot();
    workspace.shell(command_line).exits(2).stderr_has(message);
    assert_eq!(workspace.snapshot(), before, "{command_line}");
}

#[test]
fn an_answer_that_two_inputs_share_is_not_replaced() {
    let workspace = course();
    workspace
        .write("problems/p/tests/secret/2.in", "5 5")
        .link(
            "problems/p/tests/secret/2.out",
            "problems/p/tests/sample/1.out",
        )
        .write("problems/p/generator.c", c_main(r#"puts("7 7");"#))
        .write_settings("[[generate]]\ncase = 'sample/1'\nargs = []");
    for command_line in [
        "judge bless --overwrite",
        "judge gen --overwrite",
        "echo 8 8 | judge add p sample/1 --overwrite",
        "echo 5 5 | judge add p secret/2 --overwrite",
    ] {
        assert_refused(&workspace, command_line, SHARED);
    }
}

#[test]
fn a_case_that_is_linked_into_several_groups_is_still_updated() {
    let workspace = course();
    workspace
        .write_case("sample/1", "1 2", "wrong")
        .write("problems/p/tests/sample/2.in", "2 2")
        .link("problems/p/tests/a/1.in", "problems/p/tests/sample/1.in")
        .link("problems/p/tests/a/1.out", "problems/p/tests/sample/1.out")
        .link("problems/p/tests/b", "problems/p/tests/sample")
        .judge("bless --overwrite")
        .exits(0);
    assert_eq!(workspace.read("problems/p/tests/a/1.out"), "3\n");
    assert_eq!(workspace.read("problems/p/tests/b/2.out"), "4\n");
    assert_refused(&workspace, "echo 8 8 | judge add p b/1 --overwrite", SHARED);
    workspace
        .judge_with_input("add p sample/1 --overwrite", "8 8")
        .exits(0);
    assert_eq!(workspace.read("problems/p/tests/a/1.out"), "16\n");
}

#[test]
fn a_hard_link_keeps_its_content() {
    let workspace = course();
    workspace
        .write("problems/p/tests/secret/2.in", "5 5")
        .shell("cd problems/p/tests && ln sample/1.out secret/2.out && judge bless --overwrite")
        .exits(0);
    assert_eq!(workspace.read("problems/p/tests/sample/1.out"), "3");
    assert_eq!(workspace.read("problems/p/tests/secret/2.out"), "10\n");
}

#[test]
fn another_problem_is_not_changed_through_a_link() {
    let workspace = problem_with_validator();
    workspace
        .write("problems/q/solution.c", echo_program())
        .write("problems/q/tests/1.in", "3")
        .link("problems/q/tests/1.out", "problems/p/tests/1.out")
        .write("problems/q/tests/more/9.in", "9")
        .write("problems/q/tests/more/9.out", "9")
        .write("wrong.c", c_main(""));
    assert_refused(&workspace, "echo 2 2 | judge add p 1 --overwrite", SHARED);
    for (group, command_line) in [
        ("more", "echo 2 2 | judge add p more/1"),
        ("stress", "judge stress p -s wrong.c --seed 1 --save"),
    ] {
        let link = format!("problems/p/tests/{group}");
        // The validator would refuse most of the seeds that the usual generator prints.
        workspace
            .write("problems/p/generator.c", c_main(r#"puts("7 7");"#))
            .link(&link, "problems/q/tests/more");
        assert_refused(&workspace, command_line, SHARED);
        workspace.remove(&link);
    }
}

#[test]
fn mutate_adds_no_case_to_another_problem() {
    let solution = "int scanf(const char *, ...), printf(const char *, ...);\n\
                    int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }";
    let workspace = Workspace::with_problem(solution, "0 0", "0");
    workspace
        .write("problems/p/generator.c", c_main(r#"puts("7 3");"#))
        .write("problems/q/solution.c", echo_program())
        .write("problems/q/tests/9.in", "0 0")
        .write("problems/q/tests/9.out", "0")
        .link("problems/p/tests/mutants", "problems/q/tests");
    let before = workspace.snapshot();
    let output = workspace.judge("mutate p --fix --count 2").exits(2);
    assert!(output.to_string().contains(SHARED), "{output}");
    assert_eq!(workspace.snapshot(), before);
}

fn count_drafts(workspace: &Workspace) -> usize {
    let mut drafts = files_in(workspace, "problems/p/tests");
    drafts.retain(|name| name.starts_with(".judge-"));
    drafts.len()
}

fn files_in(workspace: &Workspace, dir: &str) -> Vec<String> {
    let entries = std::fs::read_dir(workspace.path(dir)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect()
}

#[test]
fn the_next_run_removes_the_drafts_of_one_that_was_killed() {
    let solution = c_main(r#"if (getchar() == 'w') pause(); puts("ok");"#);
    let workspace = Workspace::with_problem(&solution, "1", "ok");
    workspace
        .write_settings("time_limit = 100")
        .write("problems/p/tests/.judge-notes", "mine");
    for signal in [Signal::KILL, Signal::HUP] {
        workspace
            .write("problems/p/tests/2.in", "2")
            .write("problems/p/tests/3.in", "wait");
        let mut command = workspace.judge_command("bless");
        let mut judge = command.stderr(Stdio::null()).spawn().unwrap();
        wait_until("there is a draft", || count_drafts(&workspace) == 2);

        workspace
            .judge_with_input("add p 1 --overwrite", "4")
            .exits(0);
        assert_eq!(count_drafts(&workspace), 2, "a draft in use was removed");

        send_signal(&judge, signal);
        // Under `nohup`, which the tests may inherit, a hang-up is ignored.
        judge.kill().unwrap();
        judge.wait().unwrap();
        workspace
            .remove("problems/p/tests/2.in")
            .remove("problems/p/tests/3.in")
            .judge("bless")
            .exits(0);
        assert_eq!(count_drafts(&workspace), 1);
        assert_eq!(workspace.read("problems/p/tests/.judge-notes"), "mine");
    }
}

#[test]
fn an_answer_that_went_into_a_file_is_not_saved_as_empty() {
    let solution = c_main(r#"freopen("out.txt", "w", stdout); puts("3");"#);
    let workspace = Workspace::with_problem(&solution, "1 2", "3");
    workspace
        .write("problems/p/generator.c", c_main(r#"puts("7 7");"#))
        .write_settings("[[generate]]\ncase = '3'\nargs = []");
    for command_line in [
        "echo 1 2 | judge add p 2",
        "judge bless --overwrite",
        "judge gen",
    ] {
        let message = "prints nothing, and writes the file out.txt";
        assert_refused(&workspace, command_line, message);
    }
    workspace
        .write("problems/p/solution.c", c_main(""))
        .judge_with_input("add p 2", "1 2")
        .exits(0);
    assert_eq!(workspace.read("problems/p/tests/2.out"), "");
}

#[test]
fn an_input_that_is_too_large_is_refused_without_being_read() {
    let workspace = course();
    let file = std::fs::File::create(workspace.path("../huge")).unwrap();
    file.set_len(3 << 30).unwrap();
    // With so little memory, reading the file would end in another error.
    for (source, message) in [
        ("--input ../huge", "is larger than the limit"),
        ("--expected ../huge", "is larger than the limit"),
        ("< ../huge", "may hold at most"),
    ] {
        let command_line = format!("ulimit -v 1000000; judge add p 2 {source}");
        assert_refused(&workspace, &command_line, message);
    }
}

#[test]
fn a_path_through_a_link_means_what_it_does_to_the_system() {
    let workspace = course();
    workspace
        .write("a.c", sum_program())
        .write("elsewhere/a.c", c_main(""))
        .write("elsewhere/class/ann.c", sum_program())
        .write("elsewhere/inner/file", "")
        .link("link", "elsewhere/inner");
    workspace
        .judge("run p --solution link/../a.c --report link/../r.json")
        .exits(1);
    assert!(workspace.path("elsewhere/r.json").exists());
    workspace.judge("grade link/../class").exits(0);
    workspace
        .judge("run p --solution absent/../a.c")
        .exits(2)
        .stderr_has("cannot read absent/../a.c");
}
