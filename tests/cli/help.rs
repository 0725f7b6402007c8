//! `-h` and `--help`, and the options that they hide.

use crate::support::*;

/// The options that many commands accept, although not all of them use them.
const WIDESPREAD_OPTIONS: &str =
    "jobs time-limit memory-limit no-sandbox color quiet verbose gradescope";

/// Each command, with those of the widespread options that it uses.
const COMMANDS: [(&str, &str); 17] = [
    ("try", "time-limit memory-limit no-sandbox color"),
    ("run", WIDESPREAD_OPTIONS),
    ("grade", WIDESPREAD_OPTIONS),
    (
        "check",
        "jobs time-limit memory-limit no-sandbox color quiet verbose",
    ),
    (
        "mutate",
        "jobs time-limit memory-limit no-sandbox color quiet verbose",
    ),
    (
        "stress",
        "jobs time-limit memory-limit no-sandbox color quiet",
    ),
    (
        "bless",
        "jobs time-limit memory-limit no-sandbox color quiet",
    ),
    ("gen", "jobs time-limit memory-limit no-sandbox color quiet"),
    ("add", "time-limit memory-limit no-sandbox color"),
    ("list", "time-limit memory-limit color verbose"),
    ("merge", "color quiet verbose gradescope"),
    ("doctor", "jobs no-sandbox color quiet"),
    ("init", "color"),
    ("new", "color"),
    ("clean", ""),
    ("completions", ""),
    ("schema", ""),
];

fn help(args: &str) -> CommandOutput {
    let workspace = Workspace::new().with_env("COLUMNS", "80");
    workspace.judge(args).exits(0)
}

/// The widespread options that occur in `text` after this prefix.
fn options_in(text: &str, prefix: &str) -> Vec<&'static str> {
    let mut options: Vec<_> = WIDESPREAD_OPTIONS.split(' ').collect();
    options.retain(|option| text.contains(&format!("{prefix}{option}")));
    options
}

#[test]
fn the_table_of_these_tests_has_every_command() {
    let text = help("-h").stdout;
    let (_, from_commands) = text.split_once("Commands:\n").unwrap();
    let (list, _) = from_commands.split_once("\n  help ").unwrap();
    let entries = list.lines().filter(|line| !line.starts_with("   "));
    assert_eq!(entries.count(), COMMANDS.len(), "{list}");
}

#[test]
fn help_shows_only_the_options_that_a_command_uses() {
    for (command, used) in COMMANDS {
        let long = options_in(&help(&format!("{command} --help")).stdout, "--");
        assert_eq!(long.join(" "), used, "{command} --help");
        for option in options_in(&help(&format!("{command} -h")).stdout, "--") {
            assert!(long.contains(&option), "{command} -h shows --{option}");
        }
    }
}

#[test]
fn short_help_leaves_out_what_few_people_need() {
    let mut short = help("run -h").stdout_has("--solution <FILE>");
    let mut long = help("run --help").stdout_has("--solution <FILE>");
    for option in ["--slurm", "--sbatch", "--gradescope", "--no-sandbox"] {
        short = short.output_lacks(option);
        long = long.stdout_has(option);
    }
}

#[test]
fn help_starts_from_examples_that_fit_80_columns() {
    for command in COMMANDS.map(|(command, _)| command).into_iter().chain([""]) {
        for flag in ["-h", "--help"] {
            let text = help(&format!("{command} {flag}")).stdout;
            let (before_usage, _) = text.split_once("\n\nUsage:").unwrap();
            let (_, examples) = before_usage.split_once("\nExample").expect(&text);
            // The rest of a line that was wrapped would not name `judge`.
            for example in examples.lines().skip(1) {
                assert!(example.contains("judge "), "{text}");
            }
            assert!(text.lines().all(|line| line.len() <= 80), "{text}");
        }
    }
}

#[test]
fn hidden_options_are_still_accepted_before_and_after_the_command() {
    let workspace = course();
    let options = "-j 1 --time-limit 3 --memory-limit 64 --no-sandbox --color never -q";
    for command in ["schema report", "list", "completions bash"] {
        workspace.judge(&format!("{options} {command}")).exits(0);
        workspace.judge(&format!("{command} {options}")).exits(0);
    }
    workspace.judge("check --gradescope g.json").exits(0);
    assert!(workspace.path("g.json").exists());
}

#[test]
fn a_shared_option_has_its_effect_before_and_after_the_command() {
    for args in ["--time-limit 7 list", "list --time-limit 7"] {
        let output = course().judge(&format!("{args} --format json")).exits(0);
        output.stdout_has("\"time_limit_ms\": 7000");
    }
}

#[test]
fn completions_offer_only_the_options_that_a_command_uses() {
    let script = help("completions fish").stdout;
    for (command, used) in COMMANDS {
        let condition = format!("using_subcommand {command}\"");
        let lines = script.lines().filter(|line| line.contains(&condition));
        let offered = options_in(&lines.collect::<String>(), "-l ");
        assert_eq!(offered.join(" "), used, "{command}");
    }
}
