//! `judge grade` on what each LMS gives, as a zip and as a folder, and on students' own zips.

use crate::support::*;
use serde_json::Value;

fn wrong_program() -> String {
    c_main(r#"puts("0");"#)
}

/// Each student's name, id, lateness and score.
fn people(report: &Value) -> Vec<String> {
    let mut people = Vec::new();
    for result in report["results"].as_array().unwrap() {
        let [name, id] = ["student", "student_id"].map(|key| result[key].as_str().unwrap_or("-"));
        people.push(format!(
            "{name} {id} {} {}",
            result["late"], result["score"]
        ));
    }
    people
}

/// Grades the files as a folder, as a zip, and as a zip of that folder. All must agree.
#[track_caller]
fn grade_as_folder_and_zip(files: &[(&str, String)], layout: &str) -> Value {
    let workspace = course();
    let mut wrapped = Vec::new();
    for (name, content) in files {
        workspace.write(format!("week 3/{name}"), content);
        wrapped.push(format!("week 3/{name}"));
    }
    let contents = files.iter().map(|(_, content)| content);
    let wrapped: Vec<_> = wrapped.iter().map(String::as_str).zip(contents).collect();
    workspace
        .write("download.zip", zip_of(files))
        .write("wrapped.zip", zip_of(&wrapped));
    let before = workspace.snapshot();

    let report = workspace.report("grade 'week 3'");
    for zip in ["download.zip", "wrapped.zip"] {
        let from_zip = workspace.report(&format!("grade {zip}"));
        assert_eq!(people(&from_zip), people(&report), "{zip}");
        let notes = join_field(&from_zip["findings"], "message");
        assert!(notes.contains(layout), "{notes}");
    }
    assert_eq!(workspace.snapshot(), before);
    report
}

#[test]
fn a_canvas_download_gives_one_row_for_each_person() {
    let main = c_program(
        "#include \"add.h\"",
        r#"long a, b; scanf("%ld %ld", &a, &b); printf("%ld", add(a, b));"#,
    );
    let files = [
        ("leeann_11_901_main-1.c", main),
        ("leeann_11_902_add-2.h", "long add(long, long);".into()),
        (
            "leeann_11_903_add-1.c",
            "long add(long a, long b) { return a + b; }".into(),
        ),
        ("leeann_11_904_report.pdf", "%PDF".into()),
        ("müllerbo_LATE_12_905_sum_2_final.c", sum_program()),
        ("ngcy_13_99_sum.c", sum_program()),
        ("ngcy_13_906_sum.c", wrong_program()),
        ("ngcy_14_907_sum.c", sum_program()),
        ("ozdi_15_text.html", "<p>Sorry".into()),
        ("LATE_anon_x7Kq2_908_sum.c", sum_program()),
    ];
    let report = grade_as_folder_and_zip(&files, "a Canvas download: 6 hand-ins");
    let expected = [
        "anon_x7Kq2 x7Kq2 true 100.0",
        "leeann 11 false 100.0",
        "müllerbo 12 true 100.0",
        "ngcy (13) 13 false 0.0",
        "ngcy (14) 14 false 100.0",
        "ozdi 15 false 0.0",
    ];
    assert_eq!(people(&report), expected);
    assert_eq!(review_of(&report, "leeann"), "");
    assert_eq!(result_of(&report, "leeann")["files"][0], "main-1.c");
    assert!(review_of(&report, "ozdi").contains("text.html"));
}

#[test]
fn a_moodle_download_gives_one_row_for_each_person() {
    let files = [
        ("Ann Lee_11_assignsubmission_file/sum.c", sum_program()),
        (
            "Ann Lee_11_assignsubmission_onlinetext/onlinetext.html",
            "Hi".into(),
        ),
        ("Bo Müller_12_assignsubmission_file_/a/b.c", sum_program()),
        ("Cy Ng_13_assignsubmission_file_sum.c", sum_program()),
        (
            "Di Oz_14_assignsubmission_onlinetext_/onlinetext.html",
            "Hi".into(),
        ),
    ];
    let report = grade_as_folder_and_zip(&files, "a Moodle download");
    let expected = [
        "Ann Lee 11 null 100.0",
        "Bo Müller 12 null 100.0",
        "Cy Ng 13 null 100.0",
        "Di Oz 14 null 0.0",
    ];
    assert_eq!(people(&report), expected);
}

#[test]
fn a_blackboard_download_gives_each_persons_latest_attempt() {
    let receipt = |person: &str, files: &str| format!("Name: {person}\r\n\r\nFiles:\r\n{files}");
    let renamed = "\tOriginal filename: sü m.c\r\n\tFilename: 5f3a9c.c\r\n";
    let files = [
        (
            "Lab_1_a_lee_attempt_2027-01-09-10-00-00.txt",
            receipt("Ann Lee (a_lee)", ""),
        ),
        (
            "Lab_1_a_lee_attempt_2027-01-09-10-00-00_old.c",
            sum_program(),
        ),
        (
            "Lab_1_a_lee_attempt_2027-01-10-09-00-00.txt",
            receipt("Ann Lee (a_lee)", ""),
        ),
        (
            "Lab_1_a_lee_attempt_2027-01-10-09-00-00_new.c",
            wrong_program(),
        ),
        ("Lab_1_bo_attempt_2027-01-09-10-00-00_sum.c", sum_program()),
        (
            "Lab_1_bo_attempt_2027-01-09-11-00-00.txt",
            receipt("Bo Ng (bo)", ""),
        ),
        (
            "Lab_1_cy_attempt_2027-01-09-10-00-00.txt",
            receipt("Cy Oz (cy)", renamed),
        ),
        ("5f3a9c.c", sum_program()),
    ];
    let report = grade_as_folder_and_zip(&files, "a Blackboard download");
    let expected = [
        "Ann Lee a_lee null 0.0",
        "Bo Ng bo null 100.0",
        "Cy Oz cy null 100.0",
    ];
    assert_eq!(people(&report), expected);
    assert!(review_of(&report, "Bo Ng").contains("an earlier one was judged"));
}

#[test]
fn a_gradescope_export_gives_a_row_to_each_member_of_a_group() {
    let metadata = "---
submission_1:
  :submitters:
  - :name: Ann Lee
    :sid: '007'
    :email: ann@example.edu
  - :name: Bo Ng
    :sid: 
    :email: bo@example.edu
  :created_at: 2027-01-02 02:52:07.938335000 Z
  :results: &1
    output: !binary |-
      /w==
  :history:
  - :submitters: []
    :results: *1
submission_2:
  :submitters:
  - :name: Cy Oz
    :sid: 42
";
    let files = [
        ("submission_metadata.yml", metadata.into()),
        ("submission_1/sum.c", sum_program()),
        ("submission_2/sum.c", wrong_program()),
    ];
    let report = grade_as_folder_and_zip(&files, "a Gradescope export");
    let expected = [
        "Ann Lee 007 null 100.0",
        "Bo Ng bo@example.edu null 100.0",
        "Cy Oz 42 null 0.0",
    ];
    assert_eq!(people(&report), expected);
}

#[test]
fn github_classroom_repositories_are_named_after_their_users() {
    let clones = [
        ("lab-1-ann-lee/.git/HEAD", String::new()),
        ("lab-1-ann-lee/sum.c", sum_program()),
        ("lab-1-bo/.git/HEAD", String::new()),
        ("lab-1-bo/src/sum.c", wrong_program()),
    ];
    let report = grade_as_folder_and_zip(&clones, "GitHub Classroom");
    assert_eq!(
        people(&report),
        ["ann-lee ann-lee null 100.0", "bo bo null 0.0"]
    );

    let one_repository = [("lab-1-submissions/lab-1-ann/sum.c", sum_program())];
    let report = grade_as_folder_and_zip(&one_repository, "GitHub Classroom");
    assert_eq!(people(&report), ["ann ann null 100.0"]);
}

#[test]
fn names_that_only_resemble_an_lms_layout_are_students() {
    let files = [
        ("ann_2027_01_sum.c", sum_program()),
        ("bo_2027_01_sum.c", wrong_program()),
        ("student-1/sum.c", sum_program()),
        ("student-2.c", sum_program()),
    ];
    let report = grade_as_folder_and_zip(&files, "one file or folder for each student");
    let names = "ann_2027_01_sum bo_2027_01_sum student-1 student-2";
    assert_eq!(join_field(&report["results"], "student"), names);
}

#[test]
fn a_bad_archive_is_only_its_own_students_problem() {
    let good = zip_of(&[("proj\\src\\sum.c", sum_program())]);
    let nested = |zip: &[u8]| zip_of(&[("inner.zip", zip)]);
    let mut damaged = good.clone();
    damaged[60] ^= 0xff;
    // The size that the list of entries states is at byte 24 of an entry.
    let with_stated_size = |size: u32| {
        let mut zip = good.clone();
        let entry = zip
            .windows(4)
            .position(|bytes| bytes == b"PK\x01\x02")
            .unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        zip
    };
    let names: Vec<_> = (0..10_001).map(|number| format!("{number}.c")).collect();
    let many: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    let escaping = zip_of(&[("sum.c", sum_program()), ("../../../x.c", sum_program())]);
    let clashing = zip_of(&[("a.c", ""), ("a.c/b.c", "")]);

    let hand_ins = [
        ("clashing.zip", clashing, "cannot be unpacked"),
        ("cut.zip", good[..40].to_vec(), "cut.zip cannot be unpacked"),
        ("damaged.zip", damaged, "cannot be unpacked"),
        (
            "deep.zip",
            nested(&nested(&nested(&good))),
            "the limit is 3 zips",
        ),
        (
            "escaping.zip",
            escaping,
            "../../../x.c, which leads outside",
        ),
        (
            "huge.zip",
            with_stated_size(1 << 30),
            "the limit is 256 MiB",
        ),
        ("lying.zip", with_stated_size(9), "cannot be unpacked"),
        ("many.zip", zip_of(&many), "the limit is 10000"),
        ("other/sum.rar", b"Rar!".to_vec(), "only .zip"),
    ];
    let deepest_allowed = nested(&nested(&good));
    let mut files: Vec<_> = hand_ins
        .iter()
        .map(|(name, zip, _)| (*name, &zip[..]))
        .collect();
    let sum = sum_program();
    files.extend([
        ("good.zip", &deepest_allowed[..]),
        ("partly/sum.c", sum.as_bytes()),
        ("partly/pictures.zip", b"PK"),
        ("thief/../partly/sum.c", b"stolen"),
    ]);
    let workspace = course().with_private_cache();
    let report = workspace
        .write("class.zip", zip_of(&files))
        .report("grade class.zip");

    for (name, _, reason) in hand_ins {
        let student = name.split(['.', '/']).next().unwrap();
        assert_eq!(result_of(&report, student)["verdict"], "SKIP", "{name}");
        let review = review_of(&report, student);
        assert!(review.contains(reason), "{name}: {review}");
    }
    let good = result_of(&report, "good");
    assert_eq!(good["score"], 100.0);
    assert_eq!(
        good["path"],
        "class.zip/good.zip/inner.zip/inner.zip/proj/src/sum.c"
    );
    assert_eq!(result_of(&report, "partly")["score"], 100.0);
    assert!(review_of(&report, "partly").contains("pictures.zip cannot be unpacked"));
    assert!(review_of(&report, "thief").contains("leads outside"));
    workspace
        .shell("find \"$JUDGE_CACHE_DIR\" .. -name x.c -o -name 'judge-draft-*' | grep .")
        .exits(1);

    workspace
        .write("class.zip", "not a zip")
        .judge("grade class.zip")
        .exits(2)
        .stderr_has("class.zip cannot be unpacked");
}

#[test]
fn a_class_is_never_graded_as_one_student() {
    let workspace = course();
    for student in ["ann", "bo"] {
        workspace
            .write(format!("a/handins/{student}.c"), sum_program())
            .write(
                format!("b/week3/{student}/p.c"),
                format!("// {student}\n{}", sum_program()),
            )
            .write(format!("c/week3/{student}/p.c"), sum_program());
    }
    assert_eq!(
        join_field(&workspace.report("grade a")["results"], "student"),
        "ann bo"
    );
    for folder in ["b", "c"] {
        workspace
            .judge(&format!("grade {folder}"))
            .exits(2)
            .stderr_has(&format!("grade {folder}/week3"));
    }
    workspace
        .judge("grade .")
        .exits(2)
        .stderr_has("holds the problems too");

    workspace.write("one.csv", "name\nweek3\n");
    for args in ["--roster one.csv", "--gradescope results.json"] {
        let report = workspace.report(&format!("grade b {args}"));
        assert_eq!(grade_rows(&report), ["week3 p AC 100.0"]);
    }
}

#[test]
fn names_that_look_alike_get_a_row_and_a_page_each() {
    let workspace = course();
    workspace
        .write("class/Jos\u{e9}/p.c", sum_program())
        .write("class/Jose\u{301}/p.c", wrong_program())
        .write("class/a\tb/p.c", sum_program())
        .write("class/a\\tb/p.c", wrong_program());
    let report = workspace.report("grade class --feedback pages");
    let names = "Jose\u{301} Jos\u{e9} (2) a\\tb a\\tb (2)";
    assert_eq!(join_field(&report["results"], "student"), names);
    assert_eq!(
        std::fs::read_dir(workspace.path("pages")).unwrap().count(),
        4
    );
}

#[test]
fn a_zip_of_feedback_is_named_as_the_lms_takes_it_back() {
    let workspace = course();
    workspace
        .write("canvas/leeann_LATE_11_901_sum.c", sum_program())
        .write(
            "moodle/Ann Lee_11_assignsubmission_file/sum.c",
            sum_program(),
        )
        .write("plain/ann.c", sum_program());
    for (class, page) in [
        ("canvas", "leeann_LATE_11_901_feedback.html"),
        ("moodle", "Ann Lee_11_assignsubmission_file_/feedback.html"),
        ("plain", "ann.html"),
    ] {
        let command = format!("grade {class} --feedback f.zip --report r.json");
        workspace.judge(&command).exits(0);
        assert_eq!(names_in_zip(&workspace.path("f.zip")), [page]);
        workspace.judge("merge r.json --feedback g.zip").exits(0);
        assert_eq!(names_in_zip(&workspace.path("g.zip")), [page]);
    }

    workspace.write("class.zip", zip_of(&[("ann.c", sum_program())]));
    let before = workspace.snapshot();
    workspace
        .judge("grade class.zip --feedback class.zip")
        .exits(2)
        .stderr_has("is not a report");
    assert_eq!(workspace.snapshot(), before);
}

#[test]
fn a_header_or_a_report_joins_the_hand_in_of_its_name() {
    let report = course()
        .write("class/ann.c", "#include \"ann.h\"")
        .write("class/ann.h", sum_program())
        .write("class/bo/p.c", sum_program())
        .write("class/bo.pdf", "%PDF")
        .report("grade class");
    assert_eq!(grade_rows(&report), ["ann p AC 100.0", "bo p AC 100.0"]);
}

#[test]
fn a_folder_for_each_problem_is_not_a_class() {
    let workspace = course();
    workspace
        .link("problems/q", "problems/p")
        .write("by-problem/p/ann.c", sum_program())
        .write("by-problem/p/bo.c", wrong_program())
        .write("by-problem/q/ann.c", sum_program())
        .judge("grade by-problem")
        .exits(2)
        .stderr_has("judge grade by-problem/p --problem");
    workspace
        .write("with-notes/week3/ann/p.c", sum_program())
        .write("with-notes/week3/bo/p.c", wrong_program())
        .write("with-notes/notes.pdf", "%PDF")
        .judge("grade with-notes")
        .exits(2)
        .stderr_has("grade with-notes/week3");
}

#[test]
fn one_students_files_are_no_download_whatever_their_names() {
    let report = course()
        .write("class/student/lab_1_2_sum.c", sum_program())
        .report("grade class --gradescope results.json");
    assert_eq!(grade_rows(&report), ["student p AC 100.0"]);
}

#[test]
fn only_a_page_that_still_has_its_students_name_is_removed() {
    let workspace = course();
    workspace
        .write("class/o'neil.c", sum_program())
        .write("class/bo.c", sum_program())
        .judge("grade class --feedback pages")
        .exits(0);
    workspace
        .write("pages/example.html", workspace.read("pages/o'neil.html"))
        .remove("class/o'neil.c");
    workspace
        .judge("grade class --feedback pages")
        .exits(0)
        .stderr_has("not in this class: pages/o'neil.html");
    assert!(workspace.path("pages/example.html").exists());
    assert!(!workspace.path("pages/o'neil.html").exists());
}
