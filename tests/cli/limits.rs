use crate::support::*;
use serde_json::Value;

/// Keeps the compiler from dropping work whose result is never read.
const TOUCH: &str = "static void touch(char *p, size_t n) { for (size_t i = 0; i < n; i += 4096) ((volatile char *)p)[i] = 1; }\n\
    static void *spin(void *p) { for (volatile long i = 0;; i++); }\n\
    static void burn(double seconds) { while (clock() < seconds * CLOCKS_PER_SEC); }";

/// The time limit is generous, so that a busy machine cannot make it the first limit to be hit.
const ONE_MIB_OF_OUTPUT: &str = "output_limit = 1\ntime_limit = 20";

fn space(body: &str, settings: &str) -> Space {
    let space = Space::with(&c_with(TOUCH, body), "", "ok");
    space.settings(settings);
    space
}

/// On Linux, and on the plain Unix path.
#[track_caller]
fn everywhere(body: &str, settings: &str, verdict: &str) -> Value {
    space(body, settings)
        .env("JUDGE_PLATFORM", "unix")
        .assert_verdict(verdict);
    space(body, settings).assert_verdict(verdict)["cases"][0].clone()
}

#[test]
fn a_busy_loop_is_stopped_soon_after_the_limit() {
    let case = everywhere("spin(0);", "time_limit = 0.2", "TLE");
    assert!(
        case["cpu_ms"].as_f64().unwrap() < 1000.0
            && case["reason"].to_string().contains("CPU time"),
        "{case}"
    );
}

#[test]
fn a_sleeper_is_stopped_by_the_wall_clock() {
    assert!(
        everywhere("sleep(3600);", "time_limit = 0.1", "TLE")["reason"]
            .to_string()
            .contains("wall-clock")
    );
    everywhere(
        "close(1); close(2); raise(SIGSTOP);",
        "time_limit = 0.1",
        "TLE",
    );
}

#[test]
fn threads_and_children_count() {
    let case = everywhere(
        "pthread_t t; for (int i = 0; i < 4; i++) pthread_create(&t, 0, spin, 0); pause();",
        "time_limit = 0.2",
        "TLE",
    );
    assert!(case["reason"].to_string().contains("CPU time"));
    // Each is within the limit, and the last is an orphan that nobody waits for.
    let children = r#"for (int i = 0; i < 2; i++) { if (!fork()) { burn(0.15); _exit(0); } wait(0); }
        int p[2]; pipe(p); if (!fork()) { if (!fork()) burn(0.15); _exit(0); } close(p[1]); read(p[0], p, 1); puts("ok");"#;
    space(children, "time_limit = 0.4\nallow_processes = true").assert_verdict("TLE");
    space(children, "time_limit = 1\nallow_processes = true").assert_verdict("AC");
}

#[test]
fn a_run_just_over_the_limit_is_too_slow() {
    everywhere(r#"burn(0.33); puts("ok");"#, "time_limit = 0.3", "TLE");
    space(r#"burn(0.33); puts("ok");"#, "time_limit = 0.3")
        .write("judge.toml", "languages.c.time_factor = 2")
        .assert_verdict("AC");
}

#[test]
fn waiting_for_a_core_costs_nothing() {
    for (platform, jobs) in [("linux", 16), ("unix", 12)] {
        let space =
            space(r#"burn(0.3); puts("ok");"#, "time_limit = 0.5").env("JUDGE_PLATFORM", platform);
        for number in 2..=jobs {
            space.case(&number.to_string(), "", "ok");
        }
        let one_core = "cpu_set_t set; CPU_ZERO(&set); CPU_SET(sched_getcpu(), &set); sched_setaffinity(0, sizeof set, &set); execvp(argv[1], argv + 1);";
        space
            .write("../pin.c", c(one_core))
            .shell(&format!(
                "cc -w -o ../pin ../pin.c && ../pin judge run -j {jobs}"
            ))
            .exits(0);
    }
}

#[test]
fn too_much_memory_is_never_a_crash() {
    everywhere(
        r#"static char big[800 << 20]; touch(big, sizeof big); puts("ok");"#,
        "time_limit = 20",
        "MLE",
    );
    space(
        "for (;;) touch(malloc(1 << 20), 1 << 20);",
        "memory_limit = 64\ntime_limit = 20",
    )
    .assert_verdict("MLE");
    let spike = r#"char *p = mmap(0, 36 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0); munmap(p, 36 << 20); puts("ok");"#;
    everywhere(spike, "memory_limit = 32", "MLE");
    let refused = Space::new();
    refused.write(
        "problems/p/solution.rs",
        "fn main() { print!(\"{:?}\", std::hint::black_box(vec![1u8; 1 << 46]).len()) }",
    );
    refused.case("1", "", "").assert_verdict("MLE");
}

#[test]
fn memory_is_that_of_the_tree_with_shared_pages_counted_once() {
    let settings = "memory_limit = 100\nallow_processes = true\ntime_limit = 10";
    let forks = |before: &str, each: &str| {
        format!(
            r#"{before}; for (int i = 0; i < 4; i++) if (!fork()) {{ {each}; _exit(0); }} while (wait(0) > 0); puts("ok");"#
        )
    };
    space(
        &forks("", "touch(malloc(40 << 20), 40 << 20); pause()"),
        settings,
    )
    .assert_verdict("MLE");
    space(
        &forks("touch(malloc(40 << 20), 40 << 20)", "usleep(200000)"),
        settings,
    )
    .assert_verdict("AC");
}

#[test]
fn a_cases_memory_is_its_own() {
    let body = r#"
        int task = getchar();
        if (task == 'm') touch(malloc(200 << 20), 200 << 20);
        if (task == 'o') for (int i = 0; i < 6000; i++) printf("%10000s", "");
        puts("");
    "#;
    let space = space(body, "time_limit = 20");
    space
        .case("1", "nothing", "")
        .case("2", "memory", "")
        .case("3", "output", "")
        .case("4", "nothing", "");
    let cases = &space.report("run -j 1")["results"][0]["cases"];
    assert_eq!(each(cases, "verdict"), "AC AC AC AC");
    let [before, large, _, after] =
        [0, 1, 2, 3].map(|index| cases[index]["memory_kib"].as_u64().unwrap());
    assert!(large > 200_000, "{cases}");
    // The kernel charges a program at least the size of the process that started it. For a debug
    // build that is 10 to 15 MB, depending on the page cache, so the first case is the yardstick.
    assert!(before < 24_000, "{cases}");
    assert!(after < before + 5_000, "{cases}");
}

#[test]
fn a_large_input_is_not_the_programs_memory() {
    let body = r#"static char b[1 << 16]; long n = 0, got; while ((got = read(0, b, sizeof b)) > 0) n += got; printf("%ld", n);"#;
    space(body, "memory_limit = 32\ntime_limit = 20")
        .case("1", "123456789\n".repeat(10_000_000), "100000000")
        .assert_verdict("AC");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit_or_the_hard_limit() {
    let space = Space::new();
    let deep = "fn down(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box([down(n - 1); 8])[3] + 1 } }\n\
        pub fn solve(input: &str) -> String { down(input.trim().parse().unwrap()).to_string() }";
    space
        .write("problems/p/solution.rs", deep)
        .case("deep", "1000000", "1000000")
        .case("shallow", "1000", "1000")
        .assert_verdict("AC");
    space
        .shell("ulimit -s 16384 && judge run --case shallow")
        .exits(0);
}

#[test]
fn output_is_limited_but_stderr_is_not() {
    everywhere(
        r#"for (;;) puts("all work and no play");"#,
        ONE_MIB_OF_OUTPUT,
        "OLE",
    );
    everywhere(
        r#"for (int i = 0; i < 1000; i++) fprintf(stderr, "%10000d", i); puts("ok");"#,
        ONE_MIB_OF_OUTPUT,
        "AC",
    );
    let exactly = |bytes| format!(r#"printf("%-{bytes}s", "ok");"#);
    space(&exactly(1024), "output_limit = '1KiB'").assert_verdict("AC");
    space(&exactly(1025), "output_limit = '1KiB'").assert_verdict("OLE");
}

#[test]
fn files_are_limited_too() {
    let fill =
        r#"static char b[4096]; int fd = creat("big", 0600); for (;;) write(fd, b, sizeof b);"#;
    everywhere(fill, ONE_MIB_OF_OUTPUT, "OLE");
    everywhere(
        &format!("signal(SIGXFSZ, SIG_IGN); {fill}"),
        ONE_MIB_OF_OUTPUT,
        "OLE",
    );
    everywhere(
        r#"char name[20]; for (int i = 0;; i++) { sprintf(name, "%d", i); close(creat(name, 0600)); }"#,
        "time_limit = 20",
        "OLE",
    );
}

#[test]
fn endless_threads_are_stopped() {
    let body = "pthread_t t; pthread_attr_t a; pthread_attr_init(&a); pthread_attr_setstacksize(&a, 65536);\n\
        for (int i = 0; i < 1500; i++) pthread_create(&t, &a, (void *)pause, 0); pause();";
    space(body, "time_limit = 20")
        .judge("run")
        .exits(1)
        .stdout_has("more than 1024 threads");
}

#[test]
fn input_and_output_never_deadlock() {
    for platform in ["linux", "unix"] {
        let lines = "a line of some length\n".repeat(500_000);
        space(r#"puts("ok");"#, "time_limit = 20")
            .env("JUDGE_PLATFORM", platform)
            .case("1", lines.repeat(5), "ok")
            .assert_verdict("AC");
        let by_name = r#"FILE *in = fopen("/dev/stdin", "r"), *out = fopen("/dev/stdout", "w"); char line[99]; while (fgets(line, 99, in)) fputs(line, out);"#;
        space(by_name, "time_limit = 20")
            .env("JUDGE_PLATFORM", platform)
            .case("1", &lines, &lines)
            .assert_verdict("AC");
    }
}

/// Runs its arguments, writes their peak memory in KiB to `peak-kib`, and exits as they did.
const MEASURE_PEAK_MEMORY: &str = r#"
    if (!fork()) execvp(argv[1], argv + 1);
    int status;
    struct rusage usage;
    wait4(-1, &status, 0, &usage);
    fprintf(fopen("peak-kib", "w"), "%ld", usage.ru_maxrss);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
"#;

#[test]
fn judges_own_memory_does_not_grow_with_the_outputs() {
    let print_5_mb = r#"for (int i = 0; i < 500; i++) printf("%10000d\n", i);"#;
    let space = space(print_5_mb, "time_limit = 20");
    for number in 2..=60 {
        space.case(&number.to_string(), "", "ok");
    }
    // This builds the solution, so that the compiler's memory is not measured.
    space.judge("run --case 1").exits(1);
    space
        .write(
            "../peak.c",
            c_with("#include <sys/resource.h>", MEASURE_PEAK_MEMORY),
        )
        .shell("cc -w -o ../peak ../peak.c")
        .exits(0);
    space
        .shell("../peak judge run -j 2")
        .exits(1)
        .stdout_has(" WA ")
        .stdout_has(" 0/60 cases");
    let kib: u64 = space.read("peak-kib").parse().unwrap();
    assert!(kib < 64 << 10, "{kib} KiB for 300 MB of output");
}
