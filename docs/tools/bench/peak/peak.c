// peak runs a program, then prints its peak resident memory as JSON.
//
// The benchmark cannot ask for that figure itself: on Linux a child's peak starts
// at the peak of the process that started it, and the benchmark's is large.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#define UNIT 1
#else
#define UNIT 1024
#endif

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: peak PROGRAM [ARGUMENT...]\n", stderr);
        return 2;
    }
    pid_t child = fork();
    if (child == 0)
        execv(argv[1], argv + 1);
    int status;
    struct rusage usage;
    if (child <= 0 || wait4(child, &status, 0, &usage) < 0) {
        perror(argv[1]);
        return 1;
    }
    printf("{\"peak_resident_bytes\": %ld}\n", usage.ru_maxrss * UNIT);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
