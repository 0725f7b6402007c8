use crate::grading::course;
use crate::support::*;
use serde_json::Value;

const HOSTILE: &str = "</pre></template><script>document.title='run'</script>]]>\n::error::x\n##[error]x\n```\n<b>x\u{1}\n";

fn hostile_class() -> Space {
    let space = course();
    let printer = c(&format!(
        r#"for (char *p = "{}"; *p; p += 2) {{ int byte; sscanf(p, "%2x", &byte); putchar(byte); fputc(byte, stderr); }} putchar(255);"#,
        hex(HOSTILE)
    ));
    for name in ["=1+1", "<b>x", "::error::x", "Zoë, \"Z\"|*", "a;=2+2"] {
        space.write(format!("class/{name}.c"), &printer);
    }
    space
}

fn schema(name: &str) -> Value {
    serde_json::from_str(
        &std::fs::read_to_string(format!("{REPOSITORY}/docs/schemas/{name}.json")).unwrap(),
    )
    .unwrap()
}

#[test]
fn names_and_output_stay_text_in_every_format() {
    let space = hostile_class();
    let all = "--report r.json --report r.xml --report r.html --report r.md --report r.csv";
    space
        .judge(&format!("grade class --feedback f {all}"))
        .exits(0);
    let csv = space.read("r.csv");
    assert!(csv.starts_with("\u{feff}student,p,total,notes\r\n"));
    assert!(
        ["\n'=1+1,0,0,", "\n\"Zoë, \"\"Z\"\"|*\",0", "\na;'=2+2,"]
            .iter()
            .all(|row| csv.contains(row)),
        "{csv}"
    );
    assert!(
        space.read("r.md").contains(r#"| &lt;b&gt;x |"#)
            && space.read("r.md").contains(r#"Zoë, "Z"\|\*"#)
    );
    for page in [space.read("r.html"), space.read("f/<b>x.html")] {
        assert!(
            !page.contains("<b>x")
                && !page.contains("<script>document")
                && page.contains("document.title")
        );
    }
    let xml = space.read("r.xml");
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

    space
        .judge("run --solution 'class/<b>x.c' --report r.md")
        .exits(1);
    let markdown = space.read("r.md");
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
                line.starts_with("::error file=space/problems/p/tests/s"),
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
    let space = hostile_class();
    let summary = space.beside("summary");
    let checkout = space.beside("");
    let space = space
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_STEP_SUMMARY", &summary)
        .env("GITHUB_WORKSPACE", checkout);
    space.write(&summary, "earlier step\n");

    assert_annotations(&space.judge("run -v -s class/::error::x.c").exits(1), 2);
    let as_json = space
        .judge("run -s class/::error::x.c --format json")
        .exits(1);
    assert_annotations(&as_json, 2);
    assert_eq!(as_json.json()["passed"], false);
    assert_annotations(&space.judge("grade class -v").exits(0), 0);
    assert_annotations(&space.judge("run").exits(0), 0);
    assert!(
        space
            .read(&summary)
            .starts_with("earlier step\n## judge: failed")
    );
}

#[test]
fn junit_fails_just_when_the_gate_does() {
    let space = course();
    space
        .write("three.c", c(r#"puts("3");"#))
        .write("bad.c", "oops")
        .write(
            "problems/p/submissions/wrong_answer/a.c",
            space.read("three.c"),
        );
    for (args, code, counts) in [
        ("run", 0, "2 0"),
        ("run -s three.c", 1, "2 1"),
        ("run -s three.c --min-score 40", 0, "2 0"),
        ("run -s bad.c", 1, "1 1"),
        ("check", 0, "2 0"),
    ] {
        space
            .judge(&format!("{args} --report out/r.xml"))
            .exits(code);
        let xml = space.read("out/r.xml");
        let xml = roxmltree::Document::parse(&xml).unwrap();
        let root = xml.root_element();
        assert_eq!(
            format!(
                "{} {}",
                root.attribute("tests").unwrap(),
                root.attribute("failures").unwrap()
            ),
            counts,
            "{args}"
        );
        assert!(
            xml.descendants()
                .filter(|node| node.has_tag_name("testcase"))
                .all(|node| node.has_attribute("name") && node.has_attribute("classname"))
        );
    }
}

#[test]
fn a_report_that_cannot_be_written_is_refused_before_judging() {
    let space = course();
    space
        .judge("run --report r.pdf")
        .exits(2)
        .stderr_has(".json, .xml");
    space
        .write("file", "")
        .judge("run --report file/r.json")
        .exits(2)
        .stderr_has("cannot write file/r.json")
        .output_lacks("passed");
}

#[test]
fn the_published_schemas_are_current_and_true() {
    let space = hostile_class();
    for name in ["report", "judge", "problem"] {
        assert_eq!(
            space.judge(&format!("schema {name}")).exits(0).json(),
            schema(name),
            "run scripts/update-docs.py"
        );
    }
    for args in ["run --shard 1/2", "check", "grade class"] {
        jsonschema::validate(&schema("report"), &space.report(args)).unwrap();
    }
    let fits = |name: &str, text: &str| {
        jsonschema::is_valid(&schema(name), &toml::from_str::<Value>(text).unwrap())
    };
    let own = |file: &str| std::fs::read_to_string(format!("{REPOSITORY}/{file}")).unwrap();
    assert!(
        fits("judge", &own("judge.toml"))
            && fits("problem", &own("problems/office-hours/problem.toml"))
    );
    assert!(fits(
        "judge",
        "time_limit = '1s'\nlanguages.c = { compile = 'cc', time_factor = 2 }"
    ));
    assert!(!fits("judge", "time_limt = 1") && !fits("problem", "groups.a.scoring = 'some'"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_html_report_works_by_keyboard_at_300_by_50() {
    let space = hostile_class();
    for number in 2..=49 {
        space.case(&format!("secret/{number}"), "1 1", "2");
    }
    let mut report = space.report("grade class");
    let first = report["results"][1].clone();
    let results = report["results"].as_array_mut().unwrap();
    while results.len() < 300 {
        results.push(first.clone());
        results.last_mut().unwrap()["student"] = format!("student {}", results.len()).into();
    }
    space
        .write("r.json", report.to_string())
        .judge("merge r.json --report r.html")
        .exits(0);
    let probe = r#"<script>
        const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        document.querySelector(".grid td[tabindex='0']").focus();
        ["ArrowDown", "End", "Home", "ArrowRight", "Enter"].forEach(press);
        const seen = [document.title, document.querySelectorAll(".grid td[title]").length, dialog.open, dialog.querySelector("h3").textContent,
            dialog.querySelector(".printed").textContent.includes("</pre>"), performance.getEntriesByType("resource").length];
        dialog.close();
        seen.push(document.activeElement.cellIndex, getComputedStyle(document.body).backgroundColor);
        document.body.textContent = seen.join("|");
    </script>"#;
    space.write("probe.html", space.read("r.html") + probe);
    for (scheme, background) in [(1, "rgb(255, 255, 255)"), (0, "rgb(18, 21, 26)")] {
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
        let line = format!(
            "chromium {flags} $(test $(id -u) = 0 && echo --no-sandbox) --user-data-dir=../profile --blink-settings=preferredColorScheme={scheme} --dump-dom file://$PWD/probe.html"
        );
        space.shell(&line).exits(0).stdout_has(&format!(
            "judge: graded|15000|true|&lt;b&gt;x › sample/1|true|0|2|{background}"
        ));
    }
}
