//! The formats that a report can be saved in, and the published JSON schemas.

use crate::support::*;
use serde_json::Value;

/// Text that would break out of its place in HTML, XML, Markdown or a GitHub Actions log.
const HOSTILE: &str = "</pre></template><script>document.title='run'</script>]]>\n\
    ::error::x\n##[error]x\n```\n<b>x\u{1}\n";

/// A class whose students' names and output are markup, formulas and commands.
fn hostile_class() -> Workspace {
    let print_hostile_text = format!(
        r#"
        for (char *digits = "{}"; *digits; digits += 2) {{
            int byte;
            sscanf(digits, "%2x", &byte);
            putchar(byte);
            fputc(byte, stderr);
        }}
        putchar(255);
        "#,
        hex(HOSTILE)
    );
    let workspace = course();
    for name in ["=1+1", "<b>x", "::error::x", "Zoë, \"Z\"|*", "a;=2+2"] {
        workspace.write(format!("class/{name}.c"), c_main(&print_hostile_text));
    }
    workspace
}

fn read_from_repository(path: &str) -> String {
    std::fs::read_to_string(format!("{REPOSITORY}/{path}")).unwrap()
}

fn published_schema(name: &str) -> Value {
    serde_json::from_str(&read_from_repository(&format!("docs/schemas/{name}.json"))).unwrap()
}

#[test]
fn names_and_output_stay_text_in_every_format() {
    let workspace = hostile_class();
    let all = "--report r.json --report r.xml --report r.html --report r.md --report r.csv";
    workspace
        .judge(&format!("grade class --feedback f {all}"))
        .exits(0);
    let csv = workspace.read("r.csv");
    assert!(csv.starts_with("\u{feff}student,p,total,notes\r\n"));
    assert!(
        ["\n'=1+1,0,0,", "\n\"Zoë, \"\"Z\"\"|*\",0", "\na;'=2+2,"]
            .iter()
            .all(|row| csv.contains(row)),
        "{csv}"
    );
    assert!(
        workspace.read("r.md").contains(r#"| &lt;b&gt;x |"#)
            && workspace.read("r.md").contains(r#"Zoë, "Z"\|\*"#)
    );
    for page in [workspace.read("r.html"), workspace.read("f/<b>x.html")] {
        assert!(
            !page.contains("<b>x")
                && !page.contains("<script>document")
                && page.contains("document.title")
        );
    }
    let xml = workspace.read("r.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    assert!(
        xml.descendants()
            .any(|node| node.attribute("classname") == Some("p.<b>x"))
    );
    assert!(
        xml.descendants()
            .any(|node| node.has_tag_name("failure")
                && node.text().unwrap().contains("</script>]]>"))
    );

    workspace
        .judge("run --solution 'class/<b>x.c' --report r.md")
        .exits(1);
    let markdown = workspace.read("r.md");
    let outside_fences: String = markdown.split("\n````").step_by(2).collect();
    assert!(
        markdown.contains("<script>") && !outside_fences.contains('<'),
        "{markdown}"
    );
}

/// Checks the workflow commands that GitHub Actions would obey, on both streams.
#[track_caller]
fn assert_annotations(output: &CommandOutput, count: usize) {
    let mut annotations = 0;
    for line in output.stdout.lines().chain(output.stderr.lines()) {
        if line.trim_start().starts_with("::") {
            annotations += 1;
            assert!(
                line.starts_with("::error file=workspace/problems/p/tests/s"),
                "{line}"
            );
            assert!(line.contains("%3A%3Aerror%3A%3Ax"), "{line}");
        } else {
            assert!(!line.contains("##["), "{line}");
        }
    }
    assert_eq!(annotations, count, "{output}");
}

#[test]
fn under_github_actions_only_our_own_lines_are_commands() {
    let workspace = hostile_class();
    let summary = workspace.outside_path("summary");
    let checkout = workspace.outside_path("");
    let workspace = workspace
        .with_env("GITHUB_ACTIONS", "true")
        .with_env("GITHUB_STEP_SUMMARY", &summary)
        .with_env("GITHUB_WORKSPACE", checkout);
    workspace.write(&summary, "earlier step\n");

    assert_annotations(&workspace.judge("run -v -s class/::error::x.c").exits(1), 2);
    let as_json = workspace
        .judge("run -s class/::error::x.c --format json")
        .exits(1);
    assert_annotations(&as_json, 2);
    assert_eq!(as_json.json()["passed"], false);
    assert_annotations(&workspace.judge("grade class -v").exits(0), 0);
    assert_annotations(&workspace.judge("run").exits(0), 0);
    assert!(
        workspace
            .read(&summary)
            .starts_with("earlier step\n## judge: failed")
    );
}

/// The counts at the top of a JUnit report.
#[derive(Debug, PartialEq)]
struct JunitCounts {
    tests: u32,
    failures: u32,
}

#[track_caller]
fn junit_counts(workspace: &Workspace, args: &str, exit_code: i32) -> JunitCounts {
    workspace
        .judge(&format!("{args} --report out/r.xml"))
        .exits(exit_code);
    let text = workspace.read("out/r.xml");
    let xml = roxmltree::Document::parse(&text).unwrap();
    for case in xml
        .descendants()
        .filter(|node| node.has_tag_name("testcase"))
    {
        assert!(case.has_attribute("name"), "{text}");
        assert!(case.has_attribute("classname"), "{text}");
    }
    let count = |name| xml.root_element().attribute(name).unwrap().parse().unwrap();
    JunitCounts {
        tests: count("tests"),
        failures: count("failures"),
    }
}

#[test]
fn junit_shows_a_failure_exactly_when_the_run_fails() {
    let workspace = course();
    let passes_only_the_sample = c_main(r#"puts("3");"#);
    workspace
        .write("three.c", &passes_only_the_sample)
        .write("bad.c", "oops")
        .write(
            "problems/p/submissions/wrong_answer/a.c",
            &passes_only_the_sample,
        );
    for args in ["run", "run -s three.c --min-score 40", "check"] {
        let expected = JunitCounts {
            tests: 2,
            failures: 0,
        };
        assert_eq!(junit_counts(&workspace, args, 0), expected, "{args}");
    }
    for (args, tests) in [("run -s three.c", 2), ("run -s bad.c", 1)] {
        let expected = JunitCounts { tests, failures: 1 };
        assert_eq!(junit_counts(&workspace, args, 1), expected, "{args}");
    }
}

#[test]
fn a_report_that_cannot_be_written_is_refused_before_judging() {
    let workspace = course();
    workspace
        .judge("run --report r.pdf")
        .exits(2)
        .stderr_has(".json, .xml");
    workspace
        .write("file", "")
        .judge("run --report file/r.json")
        .exits(2)
        .stderr_has("cannot write file/r.json")
        .output_lacks("passed");
}

#[test]
fn the_published_schemas_are_current_and_match_real_files() {
    let workspace = hostile_class();
    for name in ["report", "judge", "problem"] {
        assert_eq!(
            workspace.judge(&format!("schema {name}")).exits(0).json(),
            published_schema(name),
            "run scripts/update-docs.py"
        );
    }
    for args in ["run --shard 1/2", "check", "grade class"] {
        jsonschema::validate(&published_schema("report"), &workspace.report(args)).unwrap();
    }
    let fits = |name: &str, text: &str| {
        jsonschema::is_valid(
            &published_schema(name),
            &toml::from_str::<Value>(text).unwrap(),
        )
    };
    assert!(
        fits("judge", &read_from_repository("judge.toml"))
            && fits(
                "problem",
                &read_from_repository("problems/office-hours/problem.toml")
            )
    );
    assert!(fits(
        "judge",
        "time_limit = '1s'\nlanguages.c = { compile = 'cc', time_factor = 2 }"
    ));
    assert!(!fits("judge", "time_limt = 1") && !fits("problem", "groups.a.scoring = 'some'"));
}

/// Opens a cell of the grid by keyboard, and then replaces the page with what it observed.
const KEYBOARD_PROBE: &str = r#"<script>
    const press = key => document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", {key, bubbles: true}));
    document.querySelector(".grid td[tabindex='0']").focus();
    ["ArrowDown", "End", "Home", "ArrowRight", "Enter"].forEach(press);
    const seen = [
        document.title,
        document.querySelectorAll(".grid td[title]").length,
        dialog.open,
        dialog.querySelector("h2").textContent,
        dialog.querySelector(".printed").textContent.includes("</pre>"),
        performance.getEntriesByType("resource").length,
    ];
    dialog.close();
    seen.push(document.activeElement.cellIndex, getComputedStyle(document.body).backgroundColor);
    document.body.textContent = seen.join("|");
</script>"#;

#[test]
#[ignore = "needs Chromium"]
fn the_html_report_of_300_students_and_50_cases_works_by_keyboard() {
    let workspace = hostile_class();
    for number in 2..=49 {
        workspace.write_case(&format!("secret/{number}"), "1 1", "2");
    }
    let mut report = workspace.report("grade class");
    let model = report["results"][1].clone();
    let results = report["results"].as_array_mut().unwrap();
    while results.len() < 300 {
        results.push(model.clone());
        results.last_mut().unwrap()["student"] = format!("student {}", results.len()).into();
    }
    workspace
        .write("r.json", report.to_string())
        .judge("merge r.json --report r.html")
        .exits(0);
    workspace.write("probe.html", workspace.read("r.html") + KEYBOARD_PROBE);

    // Chromium calls the light colour scheme 1 and the dark one 0.
    for (scheme, background) in [(1, "rgb(255, 255, 255)"), (0, "rgb(18, 21, 26)")] {
        let options = format!("--blink-settings=preferredColorScheme={scheme} --dump-dom");
        let seen = format!("judge: graded|15000|true|&lt;b&gt;x › sample/1|true|0|2|{background}");
        workspace
            .chromium(&options, "probe.html")
            .exits(0)
            .stdout_has(&seen);
    }
}

#[test]
fn the_json_report_has_the_promised_fields() {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", echo_program())
        .write_case("sample/1!", "1", "2");
    workspace
        .write("a.c", echo_program())
        .write("b.c", c_main(r#"puts("2");"#));
    let report = workspace.report("run --solution a.c --solution b.c");
    assert_eq!(report["version"], 1);
    assert_eq!(report["passed"], false);
    for (field, values) in [
        ("problem", "p p"),
        ("solution", "a.c b.c"),
        ("verdict", "WA AC"),
        ("score", "0.0 100.0"),
        ("max_score", "100.0 100.0"),
    ] {
        assert_eq!(join_field(&report["results"], field), values);
    }
    let case = &report["results"][0]["cases"][0];
    assert_eq!(case["name"], "sample/1!");
    assert_eq!(case["verdict"], "WA");
    assert!(case["cpu_ms"].is_f64());
    assert!(case["wall_ms"].as_f64().unwrap() > 0.0);
    assert!(case["memory_kib"].as_u64().unwrap() > 100);
}
