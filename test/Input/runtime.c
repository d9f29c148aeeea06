// The machine's C library gives what the real one does. The program stops at the
// first difference, and otherwise comes to a failure that both see.
//
// RUN: rm -rf %t && not %refute --repro=%t %s | FileCheck %s --implicit-check-not=warning:
// RUN: not sh %t/*.sh 2>&1 | FileCheck %s --check-prefix=NATIVE

#define _GNU_SOURCE
#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <getopt.h>
#include <grp.h>
#include <iconv.h>
#include <locale.h>
#include <math.h>
#include <pwd.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#define SAME(Holds) if (!(Holds)) exit(0)

static int prints(const char *wanted, const char *format, ...) {
  char text[80];
  va_list list;
  va_start(list, format);
  return vsnprintf(text, sizeof text, format, list) == (int)strlen(wanted) && !strcmp(text, wanted);
}

static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void texts(void) {
  char line[] = ",a,,bc", word[8], *end;
  SAME(!strcmp(strtok(line, ","), "a") && !strcmp(strtok(NULL, ","), "bc") && !strtok(NULL, ","));
  SAME(strspn("aab", "a") == 2 && strcspn("aab", "b") == 2 && !strstr("ab", "ba") && *strrchr("a.b.", '.') == '.');
  SAME(strtol(" -0x1fz", &end, 0) == -31 && *end == 'z' && strtod("2.5e1", NULL) == 25);
  SAME(strtoul("99999999999999999999", NULL, 10) == -1UL && errno == ERANGE);
  SAME(prints("007|-3  |  ab|ff|1.50|%", "%03d|%-4ld|%*.2s|%hhx|%.2f|%%", 7, -3L, 4, "abc", 0x1ff, 1.5));
  int first, used;
  short second;
  float third;
  SAME(sscanf("12, 0x10 ab] 1.5", "%d ,%hi %7[]a-c]%n%f", &first, &second, word, &used, &third) == 4);
  SAME(first == 12 && second == 16 && !strcmp(word, "ab]") && used == 12 && third == 1.5);
  SAME(sscanf(" ", "%d", &first) == EOF && sscanf("x", "%d", &first) == 0);
  int sum = 0;
  for (int c = -1; c < 256; ++c)
    sum += c * (!!isalpha(c) + 2 * !!ispunct(c) + 4 * !!isspace(c) + 8 * !!isxdigit(c) + 16 * !!iscntrl(c)) + toupper(c);
  SAME(sum == 63373);
}

static void files(void) {
  char line[8];
  int number;
  FILE *own = tmpfile();
  SAME(own && fputs("ab\n42 x", own) >= 0 && ftell(own) == 7 && fseek(own, -8, SEEK_CUR) && !fseek(own, 0, SEEK_SET));
  SAME(fgets(line, sizeof line, own) && !strcmp(line, "ab\n") && fscanf(own, "%d", &number) == 1 && number == 42);
  SAME(getc(own) == ' ' && ungetc('y', own) == 'y' && fread(line, 1, 8, own) == 2 && line[0] == 'y' && feof(own));
  SAME(!fclose(own) && !fopen("missing", "r") && errno == ENOENT);
}

static void others(void) {
  int numbers[] = {3, 1, 2, 1}, wanted = 2;
  qsort(numbers, 4, sizeof(int), by_value);
  SAME(numbers[1] == 1 && bsearch(&wanted, numbers, 4, sizeof(int), by_value) == numbers + 2);
  volatile double half = 0.5;
  SAME(lrint(5 * half) == 2 && ldexp(half, 3) == 4 && isnan(sqrt(-half)) && floorf(-half) == -1);
  struct tm *day = gmtime(&(time_t){1709251199});
  SAME(day->tm_year == 124 && day->tm_mon == 1 && day->tm_mday == 29 && day->tm_wday == 4 && day->tm_yday == 59);
  char *words[] = {"tool", "in", "-vn", "3", "--size=4", "out", NULL};
  struct option known[] = {{"size", required_argument, NULL, 's'}, {0}};
  SAME(getopt_long(6, words, "vn:", known, NULL) == 'v' && getopt_long(6, words, "vn:", known, NULL) == 'n' && *optarg == '3');
  SAME(getopt_long(6, words, "vn:", known, NULL) == 's' && *optarg == '4' && getopt_long(6, words, "vn:", known, NULL) == -1);
  SAME(optind == 4 && !strcmp(words[4], "in") && !strcmp(words[5], "out"));
}

static void folders(void) {
  struct stat status;
  char line[8] = "";
  SAME(!fopen("made/file", "w") && errno == ENOENT && !mkdir("made", 0777) && mkdir("made", 0777) && errno == EEXIST);
  FILE *own = fopen("made/file", "w");
  SAME(own && fputs("abc", own) >= 0 && !fclose(own) && !rename("made/file", "moved") && access("made/file", F_OK));
  SAME(!stat("made", &status) && S_ISDIR(status.st_mode) && !stat("moved", &status) && status.st_size == 3);
  SAME((own = fopen("moved", "r")) && fgets(line, sizeof line, own) && !strcmp(line, "abc") && !remove("moved"));
  SAME(!fnmatch("*.t?t*", "a.b.txt", 0) && fnmatch("*.c", "a.cc", 0) == FNM_NOMATCH && !fnmatch("", "", FNM_PERIOD));
}

static void surroundings(void) {
  char text[32], wide[4], *in = "ab", *out = wide;
  size_t left = 2, room = sizeof wide;
  wchar_t letters[4];
  SAME(setlocale(LC_ALL, "") && *localeconv()->decimal_point == '.' && mbstowcs(letters, "ab", 4) == 2 && wcslen(letters) == 2);
  SAME(!iconv(iconv_open("UTF-16BE", "UTF-8"), &in, &left, &out, &room) && !room && !memcmp(wide, "\0a\0b", 4));
  struct tm date = {.tm_year = 100, .tm_mon = 13, .tm_mday = 29};
  SAME(timegm(&date) == 983404800 && strftime(text, sizeof text, "%F %a", &date) && !strcmp(text, "2001-03-01 Thu"));
  srand(7);
  SAME(rand() == 1045618677 && rand() == 1863967299);
  SAME(!strcmp(getpwuid(0)->pw_name, "root") && !getgrnam("root")->gr_gid && !getpwuid(1 << 30) && !getpwnam(""));
}

int main(void) {
  void (*volatile parts[])(void) = {texts, files, others, folders, surroundings};
  for (int i = 0; i < 5; ++i)
    parts[i]();
  // CHECK: :[[@LINE+2]]:{{.*}} warning: division by zero when byte 0 of the file is 00
  // NATIVE: runtime.c:[[@LINE+1]]:{{.*}} division by zero
  return 9 / getchar();
}
