//! The limits on time, memory, output and threads, and how their use is measured.

use crate::support::*;
use serde_json::Value;

/// C functions that use memory or CPU time in ways that the compiler cannot optimise away.
const WORKLOADS: &str = "
    static void touch(char *memory, size_t size) {
        for (size_t i = 0; i < size; i += 4096) ((volatile char *)memory)[i] = 1;
    }
    static void *spin(void *unused) {
        for (volatile long i = 0;; i++);
    }
    static void burn(double seconds) {
        while (clock() < seconds * CLOCKS_PER_SEC);
    }
";

/// The time limit is generous, so that a busy machine cannot make it the first limit to be hit.
const ONE_MIB_OF_OUTPUT: &str = "output_limit = 1\ntime_limit = 20";

/// A problem whose solution has this body for `main`, and should print `ok`.
fn problem(body: &str, settings: &str) -> Workspace {
    let workspace = Workspace::with_problem(&c_program(WORKLOADS, body), "", "ok");
    workspace.write_settings(settings);
    workspace
}

/// Asserts the verdict with the code for Linux and with the code for any Unix. Returns the case
/// as it was judged on Linux.
#[track_caller]
fn assert_on_both_platforms(body: &str, settings: &str, verdict: &str) -> Value {
    problem(body, settings)
        .with_env("JUDGE_PLATFORM", "unix")
        .assert_verdict(verdict);
    problem(body, settings).assert_verdict(verdict)["cases"][0].clone()
}

#[test]
fn a_busy_loop_is_stopped_soon_after_the_limit() {
    let case = assert_on_both_platforms("spin(0);", "time_limit = 0.2", "TLE");
    assert!(
        case["cpu_ms"].as_f64().unwrap() < 1000.0
            && case["reason"].to_string().contains("CPU time"),
        "{case}"
    );
}

#[test]
fn a_sleeping_program_is_stopped_by_the_wall_clock() {
    assert!(
        assert_on_both_platforms("sleep(3600);", "time_limit = 0.1", "TLE")["reason"]
            .to_string()
            .contains("wall-clock")
    );
    assert_on_both_platforms(
        "close(1); close(2); raise(SIGSTOP);",
        "time_limit = 0.1",
        "TLE",
    );
}

#[test]
fn the_cpu_time_of_threads_and_children_counts() {
    let spin_in_threads = "
        pthread_t thread;
        for (int i = 0; i < 4; i++) pthread_create(&thread, 0, spin, 0);
        pause();
    ";
    let case = assert_on_both_platforms(spin_in_threads, "time_limit = 0.2", "TLE");
    assert!(case["reason"].to_string().contains("CPU time"));

    // Each child is within the limit, and the last is an orphan that nobody waits for.
    let children = r#"
        for (int i = 0; i < 2; i++) {
            if (!fork()) {
                burn(0.15);
                _exit(0);
            }
            wait(0);
        }
        int orphan_alive[2];
        pipe(orphan_alive);
        if (!fork()) {
            if (!fork()) burn(0.15);
            _exit(0);
        }
        close(orphan_alive[1]);
        char byte;
        read(orphan_alive[0], &byte, 1);
        puts("ok");
    "#;
    problem(children, "time_limit = 0.4\nallow_processes = true").assert_verdict("TLE");
    problem(children, "time_limit = 1\nallow_processes = true").assert_verdict("AC");
}

#[test]
fn a_run_just_over_the_limit_is_too_slow() {
    assert_on_both_platforms(r#"burn(0.33); puts("ok");"#, "time_limit = 0.3", "TLE");
    problem(r#"burn(0.33); puts("ok");"#, "time_limit = 0.3")
        .write("judge.toml", "languages.c.time_factor = 2")
        .assert_verdict("AC");
}

/// Runs its arguments on a single core.
const PIN_TO_ONE_CORE: &str = "
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    sched_setaffinity(0, sizeof cores, &cores);
    execvp(argv[1], argv + 1);
    return 127;
";

#[test]
fn waiting_for_a_core_does_not_count_against_the_limit() {
    for (platform, jobs) in [("linux", 16), ("unix", 12)] {
        let workspace = problem(r#"burn(0.3); puts("ok");"#, "time_limit = 0.5")
            .with_env("JUDGE_PLATFORM", platform);
        for number in 2..=jobs {
            workspace.write_case(&number.to_string(), "", "ok");
        }
        workspace
            .compile_tool("pin", &c_main(PIN_TO_ONE_CORE))
            .shell(&format!("../pin judge run -j {jobs}"))
            .exits(0);
    }
}

#[test]
fn too_much_memory_is_never_a_crash() {
    let large_array = r#"
        static char big[800 << 20];
        touch(big, sizeof big);
        puts("ok");
    "#;
    assert_on_both_platforms(large_array, "time_limit = 20", "MLE");

    let endless_growth = "for (;;) touch(malloc(1 << 20), 1 << 20);";
    problem(endless_growth, "memory_limit = 64\ntime_limit = 20").assert_verdict("MLE");

    let brief_spike = r#"
        int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE;
        char *memory = mmap(0, 36 << 20, PROT_READ | PROT_WRITE, flags, -1, 0);
        munmap(memory, 36 << 20);
        puts("ok");
    "#;
    assert_on_both_platforms(brief_spike, "memory_limit = 32", "MLE");

    let refused_allocation = r#"fn main() {
        print!("{:?}", std::hint::black_box(vec![1u8; 1 << 46]).len())
    }"#;
    Workspace::new()
        .write("problems/p/solution.rs", refused_allocation)
        .write_case("1", "", "")
        .assert_verdict("MLE");
}

#[test]
fn the_memory_of_all_processes_counts_but_shared_pages_count_once() {
    let settings = "memory_limit = 100\nallow_processes = true\ntime_limit = 10";
    let four_children = |before_forking: &str, in_each_child: &str| {
        format!(
            r#"
            {before_forking}
            for (int i = 0; i < 4; i++) {{
                if (!fork()) {{
                    {in_each_child}
                    _exit(0);
                }}
            }}
            while (wait(0) > 0);
            puts("ok");
            "#
        )
    };
    let use_40_mib = "touch(malloc(40 << 20), 40 << 20);";
    let private = four_children("", &format!("{use_40_mib} pause();"));
    problem(&private, settings).assert_verdict("MLE");
    let shared = four_children(use_40_mib, "usleep(200000);");
    problem(&shared, settings).assert_verdict("AC");
}

#[test]
fn a_case_is_not_charged_for_the_memory_of_earlier_cases() {
    let body = r#"
        int task = getchar();
        if (task == 'm') touch(malloc(200 << 20), 200 << 20);
        if (task == 'o') for (int i = 0; i < 6000; i++) printf("%10000s", "");
        puts("");
    "#;
    let workspace = problem(body, "time_limit = 20");
    workspace
        .write_case("1", "nothing", "")
        .write_case("2", "memory", "")
        .write_case("3", "output", "")
        .write_case("4", "nothing", "");
    let cases = &workspace.report("run -j 1")["results"][0]["cases"];
    assert_eq!(join_field(cases, "verdict"), "AC AC AC AC");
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
    let body = r#"
        static char buffer[1 << 16];
        long total = 0, count;
        while ((count = read(0, buffer, sizeof buffer)) > 0) total += count;
        printf("%ld", total);
    "#;
    problem(body, "memory_limit = 32\ntime_limit = 20")
        .write_case("1", "123456789\n".repeat(10_000_000), "100000000")
        .assert_verdict("AC");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit_or_the_hard_limit() {
    let workspace = Workspace::new();
    let deep = "
        fn down(n: u32) -> u32 {
            if n == 0 { 0 } else { std::hint::black_box([down(n - 1); 8])[3] + 1 }
        }
        pub fn solve(input: &str) -> String {
            down(input.trim().parse().unwrap()).to_string()
        }
    ";
    workspace
        .write("problems/p/solution.rs", deep)
        .write_case("deep", "1000000", "1000000")
        .write_case("shallow", "1000", "1000")
        .assert_verdict("AC");
    workspace
        .shell("ulimit -s 16384 && judge run --case shallow")
        .exits(0);
}

#[test]
fn output_is_limited_but_stderr_is_not() {
    assert_on_both_platforms(
        r#"for (;;) puts("all work and no play");"#,
        ONE_MIB_OF_OUTPUT,
        "OLE",
    );
    assert_on_both_platforms(
        r#"for (int i = 0; i < 1000; i++) fprintf(stderr, "%10000d", i); puts("ok");"#,
        ONE_MIB_OF_OUTPUT,
        "AC",
    );
    let exactly = |bytes| format!(r#"printf("%-{bytes}s", "ok");"#);
    problem(&exactly(1024), "output_limit = '1KiB'").assert_verdict("AC");
    problem(&exactly(1025), "output_limit = '1KiB'").assert_verdict("OLE");
}

#[test]
fn the_output_limit_also_bounds_files() {
    let endless_file = r#"
        static char block[4096];
        int file = creat("big", 0600);
        for (;;) write(file, block, sizeof block);
    "#;
    assert_on_both_platforms(endless_file, ONE_MIB_OF_OUTPUT, "OLE");
    let ignoring_the_signal = format!("signal(SIGXFSZ, SIG_IGN); {endless_file}");
    assert_on_both_platforms(&ignoring_the_signal, ONE_MIB_OF_OUTPUT, "OLE");

    let endless_empty_files = r#"
        char name[20];
        for (int i = 0;; i++) {
            sprintf(name, "%d", i);
            close(creat(name, 0600));
        }
    "#;
    assert_on_both_platforms(endless_empty_files, "time_limit = 20", "OLE");
}

#[test]
fn endless_threads_are_stopped() {
    let body = "
        pthread_t thread;
        pthread_attr_t small_stack;
        pthread_attr_init(&small_stack);
        pthread_attr_setstacksize(&small_stack, 65536);
        for (int i = 0; i < 1500; i++) pthread_create(&thread, &small_stack, (void *)pause, 0);
        pause();
    ";
    problem(body, "time_limit = 20")
        .judge("run")
        .exits(1)
        .stdout_has("more than 1024 threads");
}

#[test]
fn input_and_output_never_deadlock() {
    let echo_by_path = r#"
        FILE *in = fopen("/dev/stdin", "r"), *out = fopen("/dev/stdout", "w");
        char line[99];
        while (fgets(line, 99, in)) fputs(line, out);
    "#;
    for platform in ["linux", "unix"] {
        let lines = "a line of some length\n".repeat(500_000);
        problem(r#"puts("ok");"#, "time_limit = 20")
            .with_env("JUDGE_PLATFORM", platform)
            .write_case("1", lines.repeat(5), "ok")
            .assert_verdict("AC");
        problem(echo_by_path, "time_limit = 20")
            .with_env("JUDGE_PLATFORM", platform)
            .write_case("1", &lines, &lines)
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
    let workspace = problem(print_5_mb, "time_limit = 20");
    for number in 2..=60 {
        workspace.write_case(&number.to_string(), "", "ok");
    }
    // This builds the solution, so that the compiler's memory is not measured.
    workspace.judge("run --case 1").exits(1);
    workspace.compile_tool(
        "peak",
        &c_program("#include <sys/resource.h>", MEASURE_PEAK_MEMORY),
    );
    workspace
        .shell("../peak judge run -j 2")
        .exits(1)
        .stdout_has(" WA ")
        .stdout_has(" 0/60 cases");
    let kib: u64 = workspace.read("peak-kib").parse().unwrap();
    assert!(kib < 64 << 10, "{kib} KiB for 300 MB of output");
}
