//! `judge grade --roster` and `--gradebook`.

use crate::support::*;

/// It earns 40 of 100 points.
fn partly_right() -> String {
    c_main(r#"puts("3");"#)
}

fn canvas_class() -> Workspace {
    let workspace = course();
    workspace
        .write("class/leeann_11_901_sum.c", sum_program())
        .write("class/müllerbo_LATE_12_902_sum.c", partly_right());
    workspace
}

/// The gradebook that this roster gives.
#[track_caller]
fn gradebook(workspace: &Workspace, roster: impl AsRef<[u8]>, options: &str) -> Vec<u8> {
    workspace
        .write("roster.csv", roster)
        .write("marks.csv", "")
        .judge(&format!(
            "grade class --roster roster.csv --gradebook marks.csv {options}"
        ))
        .exits(0);
    std::fs::read(workspace.path("marks.csv")).unwrap()
}

/// In `template`, each `{before|after}` is a cell that the marks are to change.
#[track_caller]
fn assert_filled_in(workspace: &Workspace, template: &str, options: &str) {
    let [roster, expected] = [0, 1].map(|side| one_side_of(template, side));
    let marks = String::from_utf8(gradebook(workspace, roster, options)).unwrap();
    assert_eq!(marks, expected);
}

fn one_side_of(template: &str, side: usize) -> String {
    let mut text = String::new();
    for (position, piece) in template.split(['{', '}']).enumerate() {
        let is_change = position % 2 == 1;
        text += if is_change {
            piece.split('|').nth(side).unwrap()
        } else {
            piece
        };
    }
    text
}

#[test]
fn everyone_gets_a_row_and_strangers_are_named() {
    let workspace = canvas_class();
    workspace
        .write("class/ozdi_14_903_sum.c", sum_program())
        .write(
            "r.csv",
            "Student,ID\n\"Lee, Ann\",11\n\"Müller, Bo\",12\n\"Ng, Cy\",13\n",
        );
    let report = workspace.report("grade class --roster r.csv");
    let expected = [
        "Lee, Ann p AC 100.0",
        "Müller, Bo p WA 40.0",
        "Ng, Cy p SKIP 0.0",
        "ozdi p AC 100.0",
    ];
    assert_eq!(grade_rows(&report), expected);
    assert_eq!(join_field(&report["results"], "student_id"), "11 12 13 14");
    assert_eq!(
        result_of(&report, "Ng, Cy")["reasons"][0],
        "nothing was handed in"
    );
    assert!(review_of(&report, "ozdi").contains("matches nobody"));
    assert!(join_field(&report["findings"], "message").contains("roster: ozdi (14)"));
}

#[test]
fn a_roster_is_read_as_people_save_and_type_it() {
    let workspace = canvas_class();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let rosters: [Vec<u8>; _] = [
        "Ann Lee\nBo Muller\nCy Ng".into(),
        "Name\rLee, Ann\rMÜLLER, Bo\rNg, Cy\r".into(),
        "Lee, Ann\nMüller, Bo\nNg, Cy\n".into(),
        "11\n12\n13\n".into(),
        "\u{feff}sep=;\r\nSurname;First name\r\nLee;Ann\r\n;\r\nMu\u{308}ller;Bo\r\nNg;Cy\r\n"
            .into(),
        "Course ID,CS 1\n\nstudent_id , name\n0011, A. Lee\n12.0,B. Müller\n13,C. Ng\nTotal,3\n"
            .into(),
        "Nr.,Elev\n11,Ann Lee\n12,Bo Müller\n13,Cy Ng\n".into(),
        // These numbers are of another kind, and match the wrong people.
        "ID,Name\n12,Ann Lee\n11,Bo Müller\n13,Cy Ng\n".into(),
        utf16("\u{feff}ID\tName\r\n11\tAnn Lee\r\n12\tBo Müller\r\n12\tBo Müller\r\n13\tCy Ng\r\n"),
    ];
    for roster in rosters {
        let report = workspace
            .write("r.csv", &roster)
            .report("grade class --roster r.csv");
        let mut scores = Vec::new();
        for result in report["results"].as_array().unwrap() {
            let name = result["student"].as_str().unwrap().to_lowercase();
            let is_ann = name.contains("lee");
            scores.push(format!("{is_ann} {} {}", result["score"], result["review"]));
        }
        scores.sort();
        let shown = String::from_utf8_lossy(&roster);
        assert_eq!(
            scores,
            ["false 0.0 []", "false 40.0 []", "true 100.0 []"],
            "{shown}"
        );
    }
}

#[test]
fn a_roster_that_cannot_be_read_says_why() {
    let workspace = canvas_class();
    for (roster, cause) in [
        (
            &b"Name\nAnn Lee\nBo M\xfcller\n"[..],
            "line 3 of r.csv is not in the encoding UTF-8",
        ),
        (b"PK\x03\x04\0\0", "as \"CSV UTF-8\""),
        (
            b"Name,ID\n\"Ann Lee,11\nBo,12\n",
            "line 2 of r.csv has a quote",
        ),
        (b"Name,ID\n", "lists nobody"),
        (b"", "is empty"),
    ] {
        workspace
            .write("r.csv", roster)
            .judge("grade class --roster r.csv")
            .exits(2)
            .stderr_has(cause);
    }
}

#[test]
fn a_hand_in_that_could_be_anothers_is_given_to_nobody() {
    let workspace = course();
    workspace
        .write("class/ann lee.c", sum_program())
        .write("class/bo.c", sum_program())
        .write("class/bo/p.c", partly_right())
        .write("class/cy.c", sum_program());
    let roster = "name,id,mark\nAnn Lee,1,\nAnn Lee,2,\nBo,3,\nCy,4,{|100}\nDi,5,{|0}\n";
    assert_filled_in(&workspace, roster, "");
    let report = workspace.report("grade class --roster roster.csv");
    assert!(review_of(&report, "Ann Lee (2)").contains("cannot tell"));
    assert!(review_of(&report, "Bo (3)").contains("bo or bo.c"));
}

#[test]
fn a_canvas_gradebook_changes_only_the_marks() {
    let workspace = canvas_class();
    workspace.write("class/ozdi_14_903_sum.c", sum_program());
    let roster = "\u{feff}Student,ID,SIS User ID,Section,Lab 1 (71),P (72),Final Score\r\n\
        ,,,,Manual Posting,,\r\n\
        \"    Points Possible\",,,,10.00,25.00,(read only)\r\n\
        \"Lee, Ann\",11,12,=1+1,9.50,{3.00|25},95\r\n\
        \"Müller, Bo\",12,11,A,,{|10},0\r\n\
        \"Ng, Cy\",13,7,A,,{|0},0\r\n\
        \"Oz, Di\",14,8,A,,EX,0\r\n\
        \"Po, Ed\",15,9,A,,20.00,0";
    assert_filled_in(&workspace, roster, "");
    let no_break_spaces = roster.replace("s P", "s\u{a0}P").replace("P (", "P\u{a0}(");
    assert_filled_in(&workspace, &no_break_spaces, "");

    let other_title = roster.replace("P (72)", "Lab 2 (72)");
    assert_filled_in(&workspace, &other_title, "--column 'lab 2'");
    workspace
        .judge("grade class --roster roster.csv --gradebook marks.csv")
        .exits(2)
        .stderr_has("--column with one of \"Lab 1 (71)\", \"Lab 2 (72)\"");
    workspace
        .judge("grade class --roster roster.csv --gradebook marks.csv --column 'Lab 3'")
        .exits(2)
        .stderr_has("no column \"Lab 3\"");
}

#[test]
fn the_marks_of_another_assignment_are_not_replaced_unasked() {
    let workspace = canvas_class();
    workspace
        .write(
            "r.csv",
            "Student,ID,Section,Quiz (71)\nAnn Lee,11,A,7\nBo Müller,12,A,\n",
        )
        .judge("grade class --roster r.csv --gradebook marks.csv")
        .exits(2)
        .stderr_has("--column");
    workspace
        .write("mine.csv", "day,topic\n1,sums\n")
        .judge("grade class --roster r.csv --gradebook mine.csv --column Quiz")
        .exits(2)
        .stderr_has("is not replaced");
    assert_eq!(workspace.read("mine.csv"), "day,topic\n1,sums\n");
}

#[test]
fn a_moodle_worksheet_is_filled_in_in_any_language() {
    let workspace = course();
    workspace
        .write(
            "class/Ann Lee_11_assignsubmission_file/sum.c",
            sum_program(),
        )
        .write("class/Bo Ng_12_assignsubmission_file/sum.c", partly_right());
    let english = "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\"\n\
        \"Participant 11\",\"Ann Lee\",\"Submitted for grading - 2 mins late\",{|6},6.00,Yes\n\
        \"Participant 12\",\"Bo Ng\",\"Submitted for grading\",{|2.4},6.00,Yes\n";
    assert_filled_in(&workspace, english, "");
    let report = workspace.report("grade class --roster roster.csv");
    assert_eq!(join_field(&report["results"], "late"), "true false");

    let german = "ID,\"Vollständiger Name\",Status,Bewertung,Bestwertung,Änderbar,Geändert\n\
        Teilnehmer/in11,\"Ann Lee\",Abgegeben,{|6},\"6,00\",Ja,-\n\
        Teilnehmer/in12,\"Bo Ng\",Abgegeben,{|\"2,4\"},\"6,00\",Ja,-\n";
    assert_filled_in(&workspace, german, "");
}

#[test]
fn a_moodle_groups_mark_goes_to_its_members_and_not_to_the_participant_with_its_number() {
    let workspace = course();
    workspace.write("class/Team A_13_assignsubmission_file/sum.c", sum_program());
    let roster = "Identifier,Full name,Group,Grade\n\
        Participant 11,Ann Lee,Team A,{|100}\n\
        Participant 12,Bo Ng,Team A,{|100}\n\
        Participant 13,Cy Oz,Team B,{|0}\n";
    assert_filled_in(&workspace, roster, "");
}

#[test]
fn a_blackboard_gradebook_keeps_its_encoding_and_quotes() {
    let workspace = course();
    workspace.write(
        "class/Lab_alee_attempt_2027-01-09-10-00-00_sum.c",
        partly_right(),
    );
    let template = "\u{feff}\"Last Name\"\t\"First Name\"\t\"Username\"\t\
        \"Total [Total Pts: up to 50 Score] |70\"\t\"Lab 1 [Total Pts: 50 Score] |71\"\r\n\
        \"Lee\"\t\"Änn\"\t\"alee\"\t\"\"\t\"{Needs Grading|20}\"\r\n";
    let [roster, expected] = [0, 1].map(|side| {
        let text = one_side_of(template, side);
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))
    });
    assert_eq!(gradebook(&workspace, roster, ""), expected);
}

#[test]
fn each_problem_gets_its_own_column_or_else_the_total_gets_one() {
    let workspace = course();
    workspace
        .link("problems/q", "problems/p")
        .write("class/ann/p.c", sum_program())
        .write("class/ann/q.c", partly_right());
    assert_filled_in(&workspace, "name;q;P\nann;{|40};{|100}\nbo{|;0;0}\n", "");
    assert_filled_in(
        &workspace,
        "name,room{|,mark}\nann,a{|,140}\nbo,b{|,0}\n",
        "",
    );
    assert_filled_in(&workspace, "ann{|,140}\nbo{|,0}", "");
}

#[test]
fn a_mark_that_is_unknown_is_not_entered() {
    let workspace = course();
    workspace
        .write(
            "judge.toml",
            "languages.kotlin.compile = 'no-such-kotlin .'",
        )
        .write("class/ann.kt", "")
        .write("class/bo.c", sum_program())
        .write("r.csv", "name,grade\nann,7\nbo,7\n")
        .judge("grade class --roster r.csv --gradebook r.csv")
        .exits(2);
    assert_eq!(workspace.read("r.csv"), "name,grade\nann,7\nbo,100\n");
}

#[test]
fn students_may_name_their_files_after_any_id_or_a_plain_spelling() {
    let workspace = course();
    for student in [
        "1001",
        "1002",
        "cyng",
        "lukasz sorensen",
        "sok mean",
        "sid patel",
    ] {
        workspace.write(format!("class/{student}.c"), sum_program());
    }
    let roster = "Last,First,ID,Email,Mark\n\
        Lee,Ann,1001,al@example.edu,{|100}\nOz,Bo,1002,bo@example.edu,{|100}\n\
        Ng,Cyril,1003,cyng@example.edu,{|100}\nSørensen,Łukasz,1004,ls@example.edu,{|100}\n\
        Mean,Sok,1005,sm@example.edu,{|100}\nMean,,,,7\n";
    assert_filled_in(&workspace, roster, "");
    assert_filled_in(&workspace, "Sok Mean{|,100}\nSid Patel{|,100}\n", "");
}

#[test]
fn no_zero_is_entered_for_someone_whose_work_may_be_there() {
    let workspace = course();
    workspace
        .write("class/ann.c", sum_program())
        .write("class/bo oz.c", sum_program())
        .write("class/cy ng.pdf", "%PDF");
    // Only Moodle names a hand-in after a group.
    let roster = "name,group,mark\nAnn Lee,,\nBo Oz,,{3|100}\nCy Ng,,7\nDi Po,Ann,{|0}\n";
    assert_filled_in(&workspace, roster, "");
    let report = workspace.report("grade class --roster roster.csv --gradebook marks.csv");
    assert!(review_of(&report, "Ann Lee").contains("cannot tell"));
    assert!(join_field(&report["findings"], "message").contains("up to 2 earlier marks"));
}

#[test]
fn a_moodle_group_is_not_taken_for_the_participant_with_its_number() {
    let workspace = course();
    workspace.write("class/Team A_13_assignsubmission_file/sum.c", sum_program());
    assert_filled_in(
        &workspace,
        "Identifier,Full name,Grade\nParticipant 13,Cy Oz,\n",
        "",
    );
}

#[test]
fn a_roster_or_a_gradebook_that_does_not_fit_is_refused() {
    let workspace = canvas_class();
    workspace.write("marks.csv", "Name,Grade\nEd Po,7\n");
    for (roster, options, cause) in [
        ("Name\nEd Po\nFay Qi\n", "", "is it this class's roster?"),
        (
            "Name,Grade\nAnn Lee,\n",
            "--gradebook marks.csv",
            "is not replaced",
        ),
        (
            "Name,Grade,Scale\nAnn Lee,,Pass\n",
            "--gradebook new.csv",
            "words of a scale",
        ),
    ] {
        workspace
            .write("r.csv", roster)
            .judge(&format!("grade class --roster r.csv {options}"))
            .exits(2)
            .stderr_has(cause);
    }
    assert_eq!(workspace.read("marks.csv"), "Name,Grade\nEd Po,7\n");
}
