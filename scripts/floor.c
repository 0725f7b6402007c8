/* The least that a judge can do, for benchmark.py to compare against: on two threads, run
 * PROGRAM on DIR/1.in to DIR/COUNT.in and compare its bytes with the .out files as they
 * arrive. No limits, no sandbox, no measuring.
 *
 * usage: floor PROGRAM DIR COUNT */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK = 64 << 10 };

static char *program, *dir;
static int count;
static atomic_int started, failed;

/* Reads all of the output, and closes both descriptors. */
static int differs(int output, int expected) {
    char printed[CHUNK], wanted[CHUNK];
    int different = 0;
    for (ssize_t got; (got = read(output, printed, CHUNK)) > 0;)
        different |= read(expected, wanted, got) != got || memcmp(printed, wanted, got);
    different |= read(expected, wanted, 1) != 0;
    close(output);
    close(expected);
    return different;
}

static int open_case(int number, const char *extension) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%d.%s", dir, number, extension);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) exit(2);
    return fd;
}

static void *work(void *unused) {
    for (int number; (number = ++started) <= count;) {
        int input = open_case(number, "in"), ends[2], status;
        pid_t child;
        posix_spawn_file_actions_t actions;
        if (pipe2(ends, O_CLOEXEC)) exit(2);
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, input, 0);
        posix_spawn_file_actions_adddup2(&actions, ends[1], 1);
        if (posix_spawn(&child, program, &actions, NULL, (char *[]){program, NULL}, (char *[]){NULL})) exit(2);
        posix_spawn_file_actions_destroy(&actions);
        close(input);
        close(ends[1]);
        int different = differs(ends[0], open_case(number, "out"));
        waitpid(child, &status, 0);
        if (status || different) failed++;
    }
    return unused;
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    program = argv[1], dir = argv[2], count = atoi(argv[3]);
    pthread_t other;
    pthread_create(&other, NULL, work, NULL);
    work(NULL);
    pthread_join(other, NULL);
    return failed != 0;
}
