// What texts hold, and what the library finds in them.
//
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %refute_cc -fsyntax-only -fno-caret-diagnostics %arg-verdicts %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VERDICT

#include <stdio.h>
#include <string.h>

// CHECK: :[[@LINE+4]]:{{.*}} warning: in 'strlen', access of 9 bytes at offset 0 is outside 'name' of 8 bytes when strlen(s) = 8
size_t unterminated(const char *s) {
  char name[8];
  strncpy(name, s, sizeof name);
  return strlen(name);
}

// VERDICT: 'terminated' is verified
size_t terminated(const char *s) {
  char name[8];
  strncpy(name, s, sizeof name);
  name[7] = 0;
  return strlen(name);
}

// CHECK: :[[@LINE+4]]:{{.*}} warning: in 'strlen', {{.*}} when wordy = 1
size_t one_of_two(int wordy) {
  char name[8];
  strncpy(name, wordy ? "a long name" : "short", sizeof name);
  return strlen(name);
}

static const int weights[3] = {1, 2, 3};

// CHECK: :[[@LINE+4]]:{{.*}} warning: index 3 is outside an array of 3 elements when c = 0
int finds_terminator(char c) {
  char letters[] = "abc";
  const char *found = strchr(letters, c);
  return found ? weights[found - letters] : 0;
}

// VERDICT: 'finds_letter' is verified
int finds_letter(char c) {
  char letters[] = "abc";
  const char *found = strchr(letters, c);
  return found && *found ? weights[found - letters] : 0;
}

// CHECK: :[[@LINE+4]]:{{.*}} warning: in 'sscanf', access of 5 bytes
// CHECK: note: assuming strlen(s) = 4
int scans_argument(const char *s) {
  char word[4];
  return sscanf(s, "%s", word);
}

// The text is long, but its first word is not.
int scans_short_word(void) {
  char word[4];
  return sscanf("ab cdefgh", "%s", word);
}

// CHECK: :[[@LINE+3]]:{{.*}} warning: in 'sscanf', access of 7 bytes
int scans_long_word(void) {
  char word[4];
  return sscanf("cdefgh ab", "%s", word);
}

// A stream may hold a zero byte, so the word may be empty.
// VERDICT: 'scans_stream' is undecided: div-zero at {{.*}} depends on a value that is undefined
int scans_stream(void) {
  char word[8];
  if (scanf("%7s", word) != 1)
    return 0;
  return 9 / strlen(word);
}

// VERDICT: 'same_byte' is verified
int same_byte(const unsigned char d[static 4], unsigned i) {
  return d[i & 3] > 9 ? 100 / (d[3 - (~i & 3)] - 9) : 0;
}

// CHECK: :[[@LINE+2]]:{{.*}} warning: division by zero
int other_byte(const unsigned char d[static 4], unsigned i) {
  return d[i & 3] > 9 ? 100 / (d[3 - (i & 3)] - 9) : 0;
}
