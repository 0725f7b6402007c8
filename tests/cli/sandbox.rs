use crate::support::*;
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};

const PRELUDE: &str = r#"#include <arpa/inet.h>
#include <dirent.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <utime.h>
static int dial(int type, int port) {
    struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, type, 0), (void *)&to, sizeof to);
}
static int dial_path(int fd, const char *path) {
    struct sockaddr_un to = {AF_UNIX}; strcpy(to.sun_path, path);
    return connect(fd, (void *)&to, sizeof to);
}
static int pair(void) { int fds[2]; return socketpair(AF_UNIX, SOCK_DGRAM, 0, fds) ? -1 : fds[0]; }
static int forks(void) { int pid = fork(); if (!pid) _exit(0); return pid; }
static int reads(const char *format, int pid) { char path[99]; sprintf(path, format, pid); return read(open(path, O_RDONLY), path, 1); }
"#;

/// Every attempt, a C expression that is negative on failure, works without the sandbox and fails in it.
#[track_caller]
fn assert_denied(space: &Space, attempts: &[String]) {
    let body: String = attempts
        .iter()
        .map(|attempt| {
            format!("if (({attempt}) >= 0) fputs({attempt:?} \"\\n\", stderr), done++;\n")
        })
        .collect();
    let path = space.path("problems/p/solution.c");
    fs::write(
        path,
        c_with(
            PRELUDE,
            &format!("int done = 0;\n{body}printf(\"%d\", done);"),
        ),
    )
    .unwrap();
    space
        .case("1", "", "0")
        .judge("run")
        .exits(0)
        .output_lacks("without a sandbox");
    space
        .case("1", "", attempts.len().to_string())
        .judge("run --no-sandbox")
        .exits(0)
        .stdout_has("without a sandbox");
}

fn file_attempts(space: &Space) -> Vec<String> {
    space
        .write("problems/p/tests/2.txt", "data")
        .write("problems/q/notes", "")
        .write("../home/secret", "");
    let data = space.path("problems/p/tests/2.txt");
    let reads = [
        "problems/p/tests/1.out",
        "problems/p/tests/1.in",
        "problems/p",
        "problems/q/notes",
        "../home/secret",
    ]
    .map(|name| format!("open({:?}, O_RDONLY)", space.path(name)));
    let changes = [
        "open({}, O_WRONLY)",
        "truncate({}, 0)",
        "open({}, O_RDONLY | O_TRUNC)",
        "chmod({}, 0666)",
        "utime({}, 0)",
        "link({}, \"mine\")",
        "unlink({})",
    ];
    let others = [
        format!("creat({:?}, 0600)", space.beside("new")),
        "open(getenv(\"PATH\") ? \"/etc/passwd\" : \"\", O_RDONLY)".into(),
    ];
    reads
        .into_iter()
        .chain(changes.map(|call| call.replace("{}", &format!("{data:?}"))))
        .chain(others)
        .collect()
}

#[test]
fn files_are_out_of_reach() {
    // The older versions lack the guards on truncating and on signals.
    for abi in ["1", "4", "6"] {
        for space in [
            Space::with("", "", ""),
            Space::with("", "", "").unprivileged(),
        ] {
            let space = space.env("JUDGE_LANDLOCK_ABI", abi);
            assert_denied(&space, &file_attempts(&space));
        }
    }
}

#[test]
fn other_processes_are_out_of_reach() {
    let attempts = [
        "kill(getppid(), 0)",
        "syscall(SYS_tgkill, getppid(), getppid(), 0)",
        "fcntl(1, F_SETOWN, getppid())",
        "forks()",
        "reads(\"/proc/%d/cmdline\", getppid())",
        "prlimit(getppid(), RLIMIT_CORE, 0, &(struct rlimit){0})",
        "setpriority(PRIO_PROCESS, getppid(), 19)",
        "memfd_create(\"hoard\", 0)",
    ];
    for abi in ["4", "6"] {
        let space = Space::with("", "", "").env("JUDGE_LANDLOCK_ABI", abi);
        assert_denied(&space, &attempts.map(String::from));
        space
            .write("problems/p/solution.c", c("abort();"))
            .judge("run")
            .exits(1)
            .stdout_has("SIGABRT");
    }
}

#[test]
fn there_is_no_network() {
    let space = Space::with("", "", "");
    let (tcp, udp) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        UdpSocket::bind("127.0.0.1:0").unwrap(),
    );
    let (stream, datagram) = (space.beside("stream"), space.beside("datagram"));
    let _listeners = (
        UnixListener::bind(&stream).unwrap(),
        UnixDatagram::bind(&datagram).unwrap(),
    );
    assert_denied(
        &space,
        &[
            format!("dial(SOCK_STREAM, {})", tcp.local_addr().unwrap().port()),
            format!("dial(SOCK_DGRAM, {})", udp.local_addr().unwrap().port()),
            format!("dial_path(socket(AF_UNIX, SOCK_STREAM, 0), {stream:?})"),
            format!("dial_path(pair(), {datagram:?})"),
        ],
    );
}

#[test]
fn other_builds_are_out_of_reach_and_its_own_is_read_only() {
    let space = Space::with(&echo(), "", "").own_cache();
    space.assert_verdict("AC");
    let cache = space.beside("cache (é)");
    let other = fs::read_dir(&cache)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|path| path.is_dir())
        .unwrap();
    assert_denied(
        &space,
        &[
            format!("open({:?}, O_RDONLY)", other.join("solution.c")),
            format!("open({cache:?}, O_RDONLY)"),
            "creat(strcat(strcpy(malloc(999), argv[0]), \"2\"), 0600)".into(),
        ],
    );
}

#[test]
fn the_environment_and_descriptors_are_scrubbed() {
    let body = r#"puts(getenv("SECRET") || getenv("JUDGE_CACHE_DIR") || fcntl(3, F_GETFD) >= 0 || fcntl(9, F_GETFD) >= 0 || write(0, "x", 1) > 0 ? "leak" : "ok");"#;
    Space::with(&c(body), "", "ok")
        .env("SECRET", "1")
        .shell("judge run 9< problems/p/tests/1.out")
        .exits(0);
}

#[test]
fn a_compiler_cannot_read_answers_or_other_solutions() {
    let space = Space::with(&c(r#"puts("31337");"#), "", "31337");
    let (answer, reference) = (
        space.path("problems/p/tests/1.out"),
        space.path("problems/p/solution.c"),
    );
    let including = |path: &str| c(&format!("printf(\"%d\",\n#include \"{path}\"\n);"));
    space
        .write("problems/p/a.c", including(answer.to_str().unwrap()))
        .write("problems/p/b.c", including("tests/1.out"));
    space.write(
        "problems/p/c.rs",
        format!("fn main() {{ print!(include_str!({answer:?})) }}"),
    );
    space
        .write("problems/p/d.c", "#include \"solution.c\"")
        .write("problems/p/e.c", format!("#include {reference:?}"));
    space
        .write("problems/p/f.c", including("answer.h"))
        .link("problems/p/answer.h", &answer);
    let args: String = ["a.c", "b.c", "c.rs", "d.c", "e.c", "f.c"]
        .map(|name| format!(" --solution problems/p/{name}"))
        .concat();
    // What was built outside the sandbox must not come back from the cache.
    assert_eq!(
        each(
            &space.report(&format!("run{args} --no-sandbox"))["results"],
            "verdict"
        ),
        "AC CE AC CE AC CE"
    );
    assert_eq!(
        each(&space.report(&format!("run{args}"))["results"], "verdict"),
        "CE CE CE CE CE CE"
    );
}

#[test]
fn a_workspace_inside_a_toolchain_or_system_folder_stays_hidden() {
    let space = Space::named("prefix/lib/course");
    space
        .script("../../bin/compiler", "exec cc \"$@\"")
        .write("../runtime", "")
        .case("1", "", "");
    space.write(
        "judge.toml",
        format!(
            "languages.c.compile = '{} -o {{exe}} {{sources}}'",
            space.beside("prefix/bin/compiler").display()
        ),
    );
    assert_denied(
        &space,
        &[format!(
            "open({:?}, O_RDONLY)",
            space.path("problems/p/tests/1.out")
        )],
    );
    space.write(
        "problems/p/solution.c",
        c(&format!(
            "return open({:?}, O_RDONLY) < 0;",
            space.beside("prefix/lib/runtime")
        )),
    );
    space.case("1", "", "").assert_verdict("AC");
}

#[test]
#[ignore = "needs root, to write to /usr"]
fn a_workspace_under_usr_stays_hidden() {
    for parent in ["/usr/src", "/usr/share"] {
        let (dir, mut space) = (tempfile::tempdir_in(parent).unwrap(), Space::new());
        space.root = dir.path().to_owned();
        space.case("1", "", "");
        assert_denied(
            &space,
            &[format!(
                "open({:?}, O_RDONLY)",
                space.path("problems/p/tests/1.out")
            )],
        );
    }
}

#[test]
fn a_toolchain_behind_a_shim_in_the_home_folder_works_without_root() {
    let space = Space::new().unprivileged();
    let (shims, version) = (
        space.beside("home/.env/shims"),
        space.beside("home/.env/versions/1"),
    );
    space.script(
        shims.join("python3"),
        &format!("echo {0}/bin/python3; echo {0}", version.display()),
    );
    space.script(
        version.join("bin/python3"),
        &format!("read word < {}/lib/word; echo $word", version.display()),
    );
    space
        .write(version.join("lib/word"), "ok\n")
        .write("problems/p/solution.py", "")
        .case("1", "", "ok");
    space
        .env("PATH", format!("{}:/usr/bin:/bin", shims.display()))
        .assert_verdict("AC");
}

#[test]
fn without_a_sandbox_only_the_workspaces_own_code_runs() {
    let space = Space::with(&echo(), "1", "1");
    assert!(
        space.report("run")["isolation"]["detail"]
            .as_str()
            .unwrap()
            .contains("Landlock")
    );
    let no_landlock = "struct sock_filter code[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, 444, 0, 1),\n\
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)}; struct sock_fprog filter = {4, code};\n\
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter); execvp(argv[1], argv + 1);";
    let headers = "#include <linux/filter.h>\n#include <linux/seccomp.h>\n#include <sys/prctl.h>";
    space
        .write("../old.c", c_with(headers, no_landlock))
        .write("mine.c", echo())
        .shell("cc -w -o ../old ../old.c")
        .exits(0);
    for prefix in ["../old", "JUDGE_PLATFORM=unix"] {
        space
            .shell(&format!("{prefix} judge run"))
            .exits(0)
            .stdout_has("without a sandbox");
        space
            .shell(&format!("{prefix} judge run --format json"))
            .exits(0)
            .stdout_has("\"sandboxed\": false");
        space
            .shell(&format!("{prefix} judge run --solution mine.c"))
            .exits(2)
            .stderr_has("--no-sandbox");
        space
            .shell(&format!(
                "{prefix} judge run --solution mine.c --no-sandbox"
            ))
            .exits(0);
    }
}
