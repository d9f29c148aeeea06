// These calls may overrun or write, though not for certain: no warning, and no
// proof.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=[refute-

#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>

// CHECK: 'small_peer' is undecided: bounds at [[@LINE+1]]:{{[0-9]+}} [[WHY:has neither a proof nor a witness]]
int small_peer(int fd) { struct sockaddr a; socklen_t n = 128; return accept(fd, &a, &n); }
// CHECK: 'peer' is verified
int peer(int fd) { struct sockaddr a; socklen_t n = sizeof a; return accept(fd, &a, &n); }

// CHECK: 'long_address' is undecided: bounds at [[@LINE+1]]:{{[0-9]+}} [[WHY]]
int long_address(int fd) { struct sockaddr a = {0}; return bind(fd, &a, 128); }
// CHECK: 'address' is verified
int address(int fd) { struct sockaddr a = {0}; return bind(fd, &a, sizeof a); }

// CHECK: 'small_status' is undecided: bounds at [[@LINE+1]]:{{[0-9]+}} [[WHY]]
int small_status(int fd) { struct stat *s; return fstat(fd, (struct stat *)&s); }
// CHECK: 'status' is verified
int status(int fd) { struct stat s; return fstat(fd, &s); }

// CHECK: 'narrow_time' is undecided: bounds at [[@LINE+1]]:{{[0-9]+}} [[WHY]]
struct tm *narrow_time(int t) { return gmtime((time_t *)&t); }
// CHECK: 'calendar' is verified
struct tm *calendar(time_t t) { return gmtime(&t); }

struct column { char name[8]; int width; };

// The format may have `%n`.
// CHECK: 'counted' is undecided: div-zero at [[@LINE+1]]:{{[0-9]+}} depends on memory that may have changed
int counted(const char *format) { struct column c = {"a", 1}; printf(format, &c.width); return 9 / c.width; }
// CHECK: 'named' is verified
int named(const char *format) { struct column c = {"a", 1}; printf(format, c.name); return 9 / c.width; }
