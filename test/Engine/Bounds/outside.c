// What a device, a signal handler or another process can change.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=[refute-
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define ADC (*(volatile uint32_t *)0x40012000)
struct uart { volatile uint32_t status, data; };
#define UART ((struct uart *)0x40013000)

int curve[16];

// CHECK: :[[@LINE+1]]:{{.*}} warning: index 16 is outside an array of 16 elements when the register{{.*}} [refute-bounds]
int sample(void) { return curve[ADC % 17]; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
int masked_sample(void) { return curve[ADC & 15]; }

// CHECK: :[[@LINE+1]]:{{.*}} warning: index {{[0-9]+}} is outside an array of 16 elements when the register{{.*}} [refute-bounds]
int read_twice(void) { return UART->data < 16 ? curve[UART->data] : 0; }
// VERDICT: :[[@LINE+1]]:{{.*}} is verified
int read_once(void) { uint32_t data = UART->data; return data < 16 ? curve[data] : 0; }

int polled(void) { if (UART->status & 1) return 0; if (UART->status & 1) return 1; return 2; }

// A handler may set this while a call blocks.
int stop;

int after_read(int fd) { char c; if (stop) return 0; read(fd, &c, 1); if (stop) return 1; return 2; }
int after_sleep(void) { stop = 0; sleep(1); if (stop) return 1; return 2; }
int after_getchar(void) { if (stop) return 0; getchar(); if (stop) return 1; return 2; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead: 'stop' contradicts '!stop' [refute-dead-branch]
int after_strlen(const char *s) { if (stop) return 0; int n = strlen(s); if (stop) return 1; return n; }
// CHECK: :[[@LINE+1]]:{{.*}} warning: branch is dead: 'n' contradicts '!n' [refute-dead-branch]
int own_variable(int n) { if (n) return 0; sleep(1); if (n) return 1; return 2; }

// The library may do all of these.
int no_clock(void) { time_t now = time(NULL); if (now < 0) return 1; return 0; }
int spare_room(FILE *f) {
  char *line = NULL;
  size_t room = 0;
  ssize_t n = getline(&line, &room, f);
  if (n < 0)
    return 0;
  if (room > n + 1)
    return 1;
  return 2;
}
