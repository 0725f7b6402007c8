//! What the HTML report shows for each command. `feedback` has the tests of a student's page.

use crate::support::*;
use serde_json::{Value, json};

const LONG_NAME: &str = "a_name_that_goes_on_and_on_with_no_space_at_which_a_line_could_break_v2";

/// Passes the sample of [`course`], and fails its secret case.
fn prints_three() -> String {
    c_main(r#"puts("3");"#)
}

/// The report of a class of 40, in which `student 7` is to review and `student 8` was late. The
/// even students have 100 points, and the odd ones 40.
fn class_report(workspace: &Workspace) -> Value {
    let mut report = workspace
        .write("class/full.c", sum_program())
        .write("class/part.c", prints_three())
        .report("grade class");
    let mut results = Vec::new();
    for number in 0..40 {
        let mut result = report["results"][number % 2].clone();
        result["student"] = format!("student {number}").into();
        result["student_id"] = format!("id{number}").into();
        result["late"] = (number == 8).into();
        results.push(result);
    }
    results[0]["student"] = LONG_NAME.into();
    results[7]["review"] = json!(["Two files <i>could</i> be the solution."]);
    report["results"] = results.into();
    report
}

fn render(workspace: &Workspace, report: &Value) {
    workspace
        .write("saved.json", report.to_string())
        .judge("merge saved.json --report r.html --report r.md")
        .exits(0);
}

/// Runs a script at the end of `r.html`, and returns the values that it passed to `see`.
#[track_caller]
fn seen_in_chromium(workspace: &Workspace, script: &str) -> String {
    let probe = format!(
        r#"<script>
            const seen = [];
            const see = (value) => seen.push(value);
            const find = (selector) => document.querySelector(selector);
            {script}
            document.body.textContent = "\nseen: " + seen.join("|") + "\n";
        </script>"#
    );
    let output = workspace
        .write("probe.html", workspace.read("r.html") + &probe)
        .chromium("--dump-dom", "probe.html")
        .exits(0);
    output.line_after("seen: ").to_owned()
}

#[test]
fn a_class_report_shows_ids_lateness_reviews_and_changed_marks() {
    let workspace = course();
    let mut report = class_report(&workspace);
    report["regrade"] = json!({"against": "old.json", "changes": [
        {"student": "student 1", "problem": "p", "before": 10.0, "after": 40.0},
        {"student": "left", "problem": "p", "before": 100.0, "after": null},
    ]});
    render(&workspace, &report);
    assert_in_order(
        &workspace.read("r.md"),
        &[
            "| student 7 | p | Two files &lt;i&gt;could",
            "2 marks changed since old.json.",
            "| student 1 | p | 10 | 40 | +30 |\n| left | p | 100 | no mark |  |",
            "| Student | ID | p | Total | Late | Review |",
            "| student 7 | id7 | WA 40 | 40/100 |  | to review |",
            "| student 8 | id8 | 100 | 100/100 | late |  |",
        ],
    );
    let page = workspace.page_body("r.html");
    assert_in_order(
        &page,
        &[
            "<h2>To review",
            "Two files",
            "<h2>Changed marks",
            "+30",
            "<h2>Marks",
        ],
    );
    assert!(!page.contains("<i>could"), "{page}");
    for link in page.split("href=\"#").skip(1) {
        let (id, _) = link.split_once('"').unwrap();
        assert_eq!(page.matches(&format!("id=\"{id}\"")).count(), 1, "{id}");
    }

    report["regrade"]["changes"] = json!([]);
    render(&workspace, &report);
    for name in ["r.md", "r.html"] {
        assert!(
            workspace
                .read(name)
                .contains("No mark has changed since old.json.")
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_marks_can_be_sorted_searched_and_opened_and_all_are_printed() {
    let workspace = course();
    render(&workspace, &class_report(&workspace));
    let script = r#"
        const rows = () => [...find(".searchable tbody").rows].filter((row) => row.offsetHeight);
        const total = find(".searchable th:nth-child(4) button");
        total.click();
        see(rows()[0].cells[0].textContent);
        total.click();
        see(rows()[1].cells[0].textContent);

        find("input").value = "REVIEW";
        find("input").dispatchEvent(new Event("input"));
        see(find("output").textContent);
        for (const link of rows()[0].querySelectorAll("a")) {
            link.click();
            see(dialog.open && /student 7.*Two files.*13231/s.test(dialog.textContent));
            dialog.close();
        }

        for (const sheet of document.styleSheets) {
            for (const {media} of [...sheet.cssRules].filter((rule) => rule.media)) {
                media.mediaText = media.mediaText === "print" ? "all" : "not all";
            }
        }
        see(rows().length);
        const boxes = [...document.querySelectorAll(".scroll")];
        see(boxes.every((box) => box.scrollHeight <= box.offsetHeight));
    "#;
    assert_eq!(
        seen_in_chromium(&workspace, script),
        "student 1|student 2|1 of 40 shown|true|true|true|40|true"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_long_name_leaves_room_for_the_cells_on_a_phone() {
    // Chromium's window cannot be as narrow as a phone, but a frame can.
    let script = r#"
        const frame = document.body.appendChild(document.createElement("iframe"));
        frame.style = "width: 390px; height: 800px; border: 0";
        const page = frame.contentDocument;
        page.head.innerHTML = document.head.innerHTML;
        page.body.append(find("main"));
        const names = [...page.querySelectorAll(":is(.grid, .searchable) tr > :first-child")];
        see(names.every((name) => name.offsetWidth > 0 && name.offsetWidth < 160));
        see(page.documentElement.scrollWidth <= 390);
    "#;
    let workspace = course();
    render(&workspace, &class_report(&workspace));
    assert_eq!(seen_in_chromium(&workspace, script), "true|true");
    workspace
        .write(
            format!("problems/p/submissions/accepted/{LONG_NAME}.c"),
            prints_three(),
        )
        .judge("check --report r.html")
        .exits(1);
    assert_eq!(seen_in_chromium(&workspace, script), "true|true");
}

#[test]
fn a_failed_run_opens_on_its_first_failure_and_says_which_diffs_were_not_kept() {
    let workspace = course();
    for number in 2..=22 {
        workspace.write_case(&format!("secret/{number}"), format!("{number} 2"), "0");
    }
    workspace
        .write("three.c", prints_three())
        .judge("run -s three.c --report r.html")
        .exits(1);
    let page = workspace.page_body("r.html");
    assert_in_order(
        &page,
        &[
            "<details class=\"case\" open>",
            "secret/1",
            "4040 9191",
            "13231",
            "<h2>Results",
        ],
    );
    assert_eq!(page.matches("were not kept").count(), 2, "{page}");
}

#[test]
fn check_highlights_only_the_submission_that_was_not_as_expected() {
    let workspace = course();
    workspace
        .write("problems/p/submissions/accepted/broken.c", prints_three())
        .write(
            "problems/p/submissions/wrong_answer/meant.c",
            prints_three(),
        )
        .judge("check --report r.html")
        .exits(1);
    let page = workspace.page_body("r.html");
    let (_, grid) = page.split_once("class=\"grid\"").unwrap();
    let mut highlighted: Vec<_> = grid.split("<tr").collect();
    highlighted.retain(|row| row.contains("highlighted"));
    assert_eq!(highlighted.len(), 1, "{grid}");
    assert_in_order(
        highlighted[0],
        &["broken.c", "expected: accepted", "WA unexpected"],
    );
}

#[test]
fn the_report_of_a_part_of_a_run_says_so() {
    let workspace = course();
    for (options, note) in [
        ("--shard 1/2", "This is shard 1 of 2"),
        ("--case sample/1", "--case selected 1 of 2 cases"),
    ] {
        workspace
            .judge(&format!("run {options} --report r.html --report r.md"))
            .exits(0);
        for name in ["r.html", "r.md"] {
            assert_in_order(
                &workspace.read(name),
                &["judge: passed (partial run)", note],
            );
        }
    }
    workspace.judge("run --report r.html").exits(0);
    assert!(!workspace.page_body("r.html").contains("partial"));
}
