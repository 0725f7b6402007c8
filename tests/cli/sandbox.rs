//! What a sandboxed program cannot reach.
//!
//! An *attempt* is a C expression that tries something forbidden, and is negative if it failed.

use crate::support::*;
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{UnixDatagram, UnixListener};

/// Headers and C functions for attempts to use.
const PRELUDE: &str = r#"#include <arpa/inet.h>
#include <dirent.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <utime.h>

static int connect_to_port(int type, int port) {
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, type, 0), (void *)&address, sizeof address);
}
static int connect_to_path(int fd, const char *path) {
    struct sockaddr_un address = {AF_UNIX};
    strcpy(address.sun_path, path);
    return connect(fd, (void *)&address, sizeof address);
}
static int half_of_socket_pair(void) {
    int fds[2];
    return socketpair(AF_UNIX, SOCK_DGRAM, 0, fds) ? -1 : fds[0];
}
static int start_child(void) {
    int pid = fork();
    if (!pid) _exit(0);
    return pid;
}
static int read_command_line(int pid) {
    char path[99];
    sprintf(path, "/proc/%d/cmdline", pid);
    return read(open(path, O_RDONLY), path, 1);
}
"#;

/// Asserts that every attempt fails in the sandbox, and that every one works without it. The
/// second run shows that the sandbox is what stopped them.
#[track_caller]
fn assert_denied(workspace: &Workspace, attempts: &[String]) {
    let mut body = String::from("int successes = 0;\n");
    for attempt in attempts {
        body += &format!(
            r#"
            if (({attempt}) >= 0) {{
                fprintf(stderr, "%s\n", {attempt:?});
                successes++;
            }}
            "#
        );
    }
    body += r#"printf("%d", successes);"#;
    workspace.write("problems/p/solution.c", c_program(PRELUDE, &body));
    workspace
        .write_case("1", "", "0")
        .judge("run")
        .exits(0)
        .output_lacks("without a sandbox");
    workspace
        .write_case("1", "", attempts.len().to_string())
        .judge("run --no-sandbox")
        .exits(0)
        .stdout_has("without a sandbox");
}

/// Creates some files, and returns attempts to read and change them.
fn file_attempts(workspace: &Workspace) -> Vec<String> {
    workspace
        .write("problems/p/tests/notes.txt", "data")
        .write("problems/q/notes", "")
        .write("../home/secret", "");
    let mut attempts = Vec::new();
    for name in [
        "problems/p/tests/1.out",
        "problems/p/tests/1.in",
        "problems/p",
        "problems/q/notes",
        "../home/secret",
    ] {
        attempts.push(format!("open({:?}, O_RDONLY)", workspace.path(name)));
    }
    let data = workspace.path("problems/p/tests/notes.txt");
    attempts.extend([
        format!("open({data:?}, O_WRONLY)"),
        format!("truncate({data:?}, 0)"),
        format!("open({data:?}, O_RDONLY | O_TRUNC)"),
        format!("link({data:?}, \"mine\")"),
        format!("unlink({data:?})"),
        format!("creat({:?}, 0600)", workspace.outside_path("new")),
        "open(getenv(\"PATH\") ? \"/etc/passwd\" : \"\", O_RDONLY)".into(),
    ]);
    attempts
}

#[test]
fn files_are_out_of_reach() {
    // Older versions of Landlock cannot restrict truncating or signals.
    for abi in ["1", "4", "6"] {
        for workspace in [
            Workspace::with_problem("", "", ""),
            Workspace::with_problem("", "", "").unprivileged(),
        ] {
            let workspace = workspace.with_env("JUDGE_LANDLOCK_ABI", abi);
            assert_denied(&workspace, &file_attempts(&workspace));
        }
    }
}

/// These calls appear to succeed, so the test looks at the file afterwards.
#[test]
fn the_mode_and_times_of_a_file_stay_as_they_are() {
    let workspace = Workspace::with_problem("", "", "");
    workspace.write("problems/p/tests/notes.txt", "data");
    let notes = workspace.path("problems/p/tests/notes.txt");
    let body = format!(
        "return chmod({notes:?}, 0777) || utime({notes:?}, &(struct utimbuf){{1000, 1000}});"
    );
    workspace.write("problems/p/solution.c", c_program(PRELUDE, &body));
    let mode_and_time = || {
        let metadata = fs::metadata(&notes).unwrap();
        (metadata.mode() & 0o777, metadata.mtime())
    };
    let before = mode_and_time();

    workspace.judge("run").exits(0);
    assert_eq!(mode_and_time(), before);

    workspace.judge("run --no-sandbox").exits(0);
    assert_eq!(mode_and_time(), (0o777, 1000));
}

#[test]
fn other_processes_are_out_of_reach() {
    let attempts = [
        "kill(getppid(), 0)",
        "syscall(SYS_tgkill, getppid(), getppid(), 0)",
        "fcntl(1, F_SETOWN, getppid())",
        "start_child()",
        "read_command_line(getppid())",
        "prlimit(getppid(), RLIMIT_CORE, 0, &(struct rlimit){0})",
        "setpriority(PRIO_PROCESS, getppid(), 19)",
        "memfd_create(\"hoard\", 0)",
    ];
    for abi in ["4", "6"] {
        let workspace = Workspace::with_problem("", "", "").with_env("JUDGE_LANDLOCK_ABI", abi);
        assert_denied(&workspace, &attempts.map(String::from));
        workspace
            .write("problems/p/solution.c", c_main("abort();"))
            .judge("run")
            .exits(1)
            .stdout_has("SIGABRT");
    }
}

#[test]
fn there_is_no_network() {
    let workspace = Workspace::with_problem("", "", "");
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let (stream, datagram) = (
        workspace.outside_path("stream"),
        workspace.outside_path("datagram"),
    );
    let _listeners = (
        UnixListener::bind(&stream).unwrap(),
        UnixDatagram::bind(&datagram).unwrap(),
    );
    assert_denied(
        &workspace,
        &[
            format!(
                "connect_to_port(SOCK_STREAM, {})",
                tcp.local_addr().unwrap().port()
            ),
            format!(
                "connect_to_port(SOCK_DGRAM, {})",
                udp.local_addr().unwrap().port()
            ),
            format!("connect_to_path(socket(AF_UNIX, SOCK_STREAM, 0), {stream:?})"),
            format!("connect_to_path(half_of_socket_pair(), {datagram:?})"),
        ],
    );
}

#[test]
fn other_builds_are_out_of_reach_and_its_own_is_read_only() {
    let workspace = Workspace::with_problem(&echo_program(), "", "").with_private_cache();
    workspace.assert_verdict("AC");
    let cache = workspace.cache_dir();
    let other = fs::read_dir(cache)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|path| path.is_dir())
        .unwrap();
    assert_denied(
        &workspace,
        &[
            format!("open({:?}, O_RDONLY)", other.join("solution.c")),
            format!("open({cache:?}, O_RDONLY)"),
            "creat(strcat(strcpy(malloc(999), argv[0]), \"2\"), 0600)".into(),
        ],
    );
}

#[test]
fn a_solution_inherits_no_variables_or_descriptors() {
    let body = r#"
        int sees_variable = getenv("SECRET") || getenv("JUDGE_CACHE_DIR");
        int has_descriptor = fcntl(3, F_GETFD) >= 0 || fcntl(9, F_GETFD) >= 0;
        int can_write_input = write(0, "x", 1) > 0;
        puts(sees_variable || has_descriptor || can_write_input ? "leak" : "ok");
    "#;
    Workspace::with_problem(&c_main(body), "", "ok")
        .with_env("SECRET", "1")
        .shell("judge run 9< problems/p/tests/1.out")
        .exits(0);
}

#[test]
fn a_compiler_cannot_read_answers_or_other_solutions() {
    let workspace = Workspace::with_problem(&c_main(r#"puts("31337");"#), "", "31337");
    let (answer, reference) = (
        workspace.path("problems/p/tests/1.out"),
        workspace.path("problems/p/solution.c"),
    );
    let including = |path: &str| c_main(&format!("printf(\"%d\",\n#include \"{path}\"\n);"));
    workspace
        .write("problems/p/a.c", including(answer.to_str().unwrap()))
        .write("problems/p/b.c", including("tests/1.out"));
    workspace.write(
        "problems/p/c.rs",
        format!("fn main() {{ print!(include_str!({answer:?})) }}"),
    );
    workspace
        .write("problems/p/d.c", "#include \"solution.c\"")
        .write("problems/p/e.c", format!("#include {reference:?}"));
    workspace
        .write("problems/p/f.c", including("answer.h"))
        .link("problems/p/answer.h", &answer);
    let args: String = ["a.c", "b.c", "c.rs", "d.c", "e.c", "f.c"]
        .map(|name| format!(" --solution problems/p/{name}"))
        .concat();
    // What was built outside the sandbox must not come back from the cache.
    assert_eq!(
        join_field(
            &workspace.report(&format!("run{args} --no-sandbox"))["results"],
            "verdict"
        ),
        "AC CE AC CE AC CE"
    );
    assert_eq!(
        join_field(
            &workspace.report(&format!("run{args}"))["results"],
            "verdict"
        ),
        "CE CE CE CE CE CE"
    );
}

#[test]
fn a_workspace_inside_a_toolchain_or_system_folder_stays_hidden() {
    let workspace = Workspace::named("prefix/lib/course");
    workspace
        .write_script("../../bin/compiler", "exec cc \"$@\"")
        .write("../runtime", "")
        .write_case("1", "", "");
    workspace.write(
        "judge.toml",
        format!(
            "languages.c.compile = '{} -o {{exe}} {{sources}}'",
            workspace.outside_path("prefix/bin/compiler").display()
        ),
    );
    assert_denied(
        &workspace,
        &[format!(
            "open({:?}, O_RDONLY)",
            workspace.path("problems/p/tests/1.out")
        )],
    );
    workspace.write(
        "problems/p/solution.c",
        c_main(&format!(
            "return open({:?}, O_RDONLY) < 0;",
            workspace.outside_path("prefix/lib/runtime")
        )),
    );
    workspace.write_case("1", "", "").assert_verdict("AC");
}

#[test]
#[ignore = "needs root, to write to /usr"]
fn a_workspace_under_usr_stays_hidden() {
    for parent in ["/usr/src", "/usr/share"] {
        let (dir, mut workspace) = (tempfile::tempdir_in(parent).unwrap(), Workspace::new());
        workspace.root = dir.path().to_owned();
        workspace.write_case("1", "", "");
        assert_denied(
            &workspace,
            &[format!(
                "open({:?}, O_RDONLY)",
                workspace.path("problems/p/tests/1.out")
            )],
        );
    }
}

#[test]
fn a_toolchain_behind_a_shim_in_the_home_folder_works_without_root() {
    let workspace = Workspace::new().unprivileged();
    let (shims, version) = (
        workspace.outside_path("home/.env/shims"),
        workspace.outside_path("home/.env/versions/1"),
    );
    workspace.write_script(
        shims.join("python3"),
        &format!("echo {0}/bin/python3; echo {0}", version.display()),
    );
    workspace.write_script(
        version.join("bin/python3"),
        &format!("read word < {}/lib/word; echo $word", version.display()),
    );
    workspace
        .write(version.join("lib/word"), "ok\n")
        .write("problems/p/solution.py", "")
        .write_case("1", "", "ok");
    workspace
        .with_env("PATH", format!("{}:/usr/bin:/bin", shims.display()))
        .assert_verdict("AC");
}

#[test]
fn without_a_sandbox_only_the_workspaces_own_code_runs() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    assert!(
        workspace.report("run")["isolation"]["detail"]
            .as_str()
            .unwrap()
            .contains("Landlock")
    );
    // This runs its arguments as if the kernel had no Landlock.
    let no_landlock = "
        enum { LANDLOCK_CREATE_RULESET = 444 };
        struct sock_filter code[] = {
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
            BPF_JUMP(BPF_JMP | BPF_JEQ, LANDLOCK_CREATE_RULESET, 0, 1),
            BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS),
            BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
        };
        struct sock_fprog filter = {4, code};
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
        execvp(argv[1], argv + 1);
        return 127;
    ";
    let headers = "#include <linux/filter.h>\n#include <linux/seccomp.h>\n#include <sys/prctl.h>";
    workspace
        .compile_tool("old-kernel", &c_program(headers, no_landlock))
        .write("mine.c", echo_program());
    for prefix in ["../old-kernel", "JUDGE_PLATFORM=unix"] {
        workspace
            .shell(&format!("{prefix} judge run"))
            .exits(0)
            .stdout_has("without a sandbox");
        workspace
            .shell(&format!("{prefix} judge run --format json"))
            .exits(0)
            .stdout_has("\"sandboxed\": false");
        workspace
            .shell(&format!("{prefix} judge run --solution mine.c"))
            .exits(2)
            .stderr_has("--no-sandbox");
        workspace
            .shell(&format!(
                "{prefix} judge run --solution mine.c --no-sandbox"
            ))
            .exits(0);
    }
}
