//! The source text of small C programs, which tests use as solutions, checkers and tools.

const HEADERS: &str = "\
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
";

/// A C program with this body for `main`. It can use `argc`, `argv` and the common headers.
pub fn c_main(body: &str) -> String {
    c_program("", body)
}

/// Like [`c_main`], with more headers or functions before `main`.
pub fn c_program(declarations: &str, body: &str) -> String {
    format!("{HEADERS}{declarations}\nint main(int argc, char **argv) {{\n{body}\nreturn 0; }}\n")
}

/// Prints its input.
pub fn echo_program() -> String {
    c_main("for (int byte; (byte = getchar()) != EOF;) putchar(byte);")
}

/// Prints the sum of two numbers.
pub fn sum_program() -> String {
    let body = r#"
        long a, b;
        scanf("%ld %ld", &a, &b);
        printf("%ld\n", a + b);
    "#;
    c_main(body)
}

/// Prints the bytes that its input spells in [`hex`]. This lets a test choose the exact output,
/// although `judge` normalises the encoding and line ends of an input.
pub fn unhex_program() -> String {
    c_main(r#"for (unsigned byte; scanf("%2x", &byte) == 1;) putchar(byte);"#)
}

pub fn hex(bytes: impl AsRef<[u8]>) -> String {
    bytes
        .as_ref()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
