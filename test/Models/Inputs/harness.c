// Runs each trial in a process of its own, in the current folder, and prints a
// line for it: the observed values, a bar, and the arrays whose last byte the
// call needs. The line is "absent" if the library lacks the function.
#define _GNU_SOURCE
#include "harness.h"
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NoArray = -1, Overran = 70, Broken = 71 };

va_list *some_arguments;
static int report, cut_array;

static void need(int holds) {
  if (!holds) {
    perror("harness");
    _exit(Broken);
  }
}

int file_with(const char *data, size_t size) {
  int file = memfd_create("trial", 0);
  need(file >= 0 && pwrite(file, data, size, 0) == (ssize_t)size);
  return file;
}

int input_with(const char *data, size_t size) {
  return dup2(file_with(data, size), STDIN_FILENO);
}

int socket_with(const char *data, size_t size) {
  int ends[2];
  need(!socketpair(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0, ends) &&
       write(ends[1], data, size) == (ssize_t)size);
  return ends[0];
}

void *stream_with(const char *data, size_t size) {
  return fdopen(file_with(data, size), "r+");
}

void *failing_stream(const char *data, size_t size) {
  FILE *stream = stream_with(data, size);
  setbuf(stream, NULL);
  need(dup2(open(".", O_PATH), fileno(stream)) >= 0);
  return stream;
}

char *guarded(int array, const char *data, size_t size) {
  size_t page = getpagesize();
  char *start = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  need(start != MAP_FAILED && !mprotect(start + page, page, PROT_NONE));
  size -= array == cut_array && size;
  return memcpy(start + page - size, data, size);
}

void returned(void) {
  // The kernel tells of a bad address, where the library would crash.
  if (errno == EFAULT)
    _exit(Overran);
  if (cut_array != NoArray)
    _exit(0);
}

void observe(long long value) {
  int saved = errno;
  dprintf(report, "%lld ", value);
  errno = saved;
}

static void overran(int signal) { _exit(Overran); }

static void run_with_arguments(void (*run)(void), ...) {
  va_list list;
  va_start(list, run);
  some_arguments = &list;
  run();
  va_end(list);
}

static int status_of(const struct trial *trial, int array) {
  remove("absent");
  remove("file");
  remove("folder");
  need(!close(creat("file", 0600)) && !mkdir("folder", 0700));
  int status;
  pid_t child = fork();
  if (!child) {
    cut_array = array;
    signal(SIGSEGV, overran);
    input_with("", 0);
    dup2(file_with("", 0), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    run_with_arguments(trial->run, 42, "word");
    _exit(0);
  }
  need(child > 0 && waitpid(child, &status, 0) == child);
  return WIFEXITED(status) ? WEXITSTATUS(status) : Broken;
}

// What <iostream> does to make `std::cin` and `std::cout`.
void start_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev");

int main(void) {
  static char streams;
  start_streams(&streams);
  report = fcntl(STDOUT_FILENO, F_DUPFD, 100);
  for (const struct trial *t = trials; t != trials + trial_count; ++t) {
    if (!t->function) {
      dprintf(report, "absent\n");
      continue;
    }
    if (status_of(t, NoArray)) {
      dprintf(report, "failed\n");
      continue;
    }
    dprintf(report, "|");
    for (int array = 0; array != t->arrays; ++array)
      if (status_of(t, array) == Overran)
        dprintf(report, " %d", array);
    dprintf(report, "\n");
  }
}
