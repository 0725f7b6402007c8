//! The mount namespace, which hides the workspace and gives programs their own `/dev/shm`.

use crate::support::*;

/// A problem whose solution says whether it can see the expected file.
fn with_peeking_solution(workspace: Workspace, problem: &str) -> Workspace {
    let answer = workspace.path(format!("{problem}/tests/1.out"));
    let body = format!(
        r#"struct stat file; puts(stat({answer:?}, &file) ? "hidden" : "seen");
        return creat("scratch", 0600) < 0;"#
    );
    workspace
        .write(format!("{problem}/solution.c"), c_main(&body))
        .write(format!("{problem}/tests/1.in"), "")
        .write(answer, "hidden");
    workspace
}

#[test]
#[ignore = "needs user namespaces"]
fn a_program_cannot_learn_the_size_of_an_answer() {
    for workspace in [Workspace::new(), Workspace::new().unprivileged()] {
        let workspace = with_peeking_solution(workspace, "problems/p");
        let report = workspace.report("run");
        assert_eq!(report["results"][0]["verdict"], "AC", "{report:#}");
        let isolation = report["isolation"].to_string();
        assert!(isolation.contains("mount namespace"), "{isolation}");
        workspace.judge("run --no-sandbox").exits(1);
    }
}

#[test]
#[ignore = "needs user namespaces"]
fn the_cache_and_the_working_folders_may_lie_in_the_workspace() {
    for problem in ["problems/p", "."] {
        let workspace = with_peeking_solution(Workspace::new().unprivileged(), problem);
        workspace
            .write(".real/temp/keep", "")
            .link(".link", ".real");
        workspace
            .shell("JUDGE_CACHE_DIR=$PWD/.cache TMPDIR=$PWD/.link/temp judge run")
            .exits(0);
        workspace.shell("TMPDIR=$PWD judge run").exits(0);
    }
}

#[test]
#[ignore = "needs unshare, and user namespaces"]
fn the_sandbox_works_where_no_namespace_is_allowed() {
    let workspace = Workspace::with_problem(&sum_program(), "1 2", "3");
    let forbid = "echo 0 > /proc/sys/user/max_mnt_namespaces";
    let line = format!("unshare --map-root-user sh -c '{forbid} && judge run --format json'");
    let output = workspace.shell(&line).exits(0);
    output.stdout_has("seccomp").output_lacks("mount namespace");
}

#[test]
#[ignore = "needs user namespaces"]
fn each_run_gets_empty_shared_memory() {
    let body = r#"
        int is_new = shm_open("/judge-test", O_CREAT | O_EXCL | O_RDWR, 0) >= 0;
        puts(is_new && mkdir("/dev/shm/folder", 0) < 0 ? "ok" : strerror(errno));
    "#;
    for workspace in [Workspace::new(), Workspace::new().unprivileged()] {
        workspace
            .write("problems/p/solution.c", c_main(body))
            .write_case("1", "1", "ok")
            .write_case("2", "2", "ok")
            .write_settings("allow_processes = true");
        workspace.judge("run -j 1").exits(0);
        assert!(!std::fs::exists("/dev/shm/judge-test").unwrap());
    }
}

#[test]
#[ignore = "needs Python, and user namespaces"]
fn python_can_use_a_pool_of_processes() {
    let solution = "\
        import multiprocessing\n\
        if __name__ == '__main__':\n \
            with multiprocessing.Pool(2) as pool: print(sum(pool.map(abs, [-1, -2])))\n";
    Workspace::new()
        .write("problems/p/solution.py", solution)
        .write_case("1", "", "3")
        .write_settings("allow_processes = true\ntime_limit = 10")
        .assert_verdict("AC");
}
