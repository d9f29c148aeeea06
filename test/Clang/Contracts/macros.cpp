// A macro that tests a condition and then aborts is an assert. One that throws
// or exits is a guard, and so is a plain if.

// RUN: %refute_cxx -fsyntax-only -fno-caret-diagnostics %s 2>&1 | FileCheck %s --implicit-check-not=warning:

extern "C" {
[[noreturn]] void abort(), exit(int);
int puts(const char *);
}
namespace std { [[noreturn]] void terminate() noexcept; }
[[noreturn]] inline void give_up() { std::terminate(); }
[[noreturn]] void report(const char *condition, int line), raise_error(const char *);
struct LogMessageFatal { [[noreturn]] ~LogMessageFatal(); int &stream(); };

#define CHECK(c) do { if (__builtin_expect(!(c), 0)) { puts(#c); abort(); } } while (0)
#define CHECK_NE(a, b) CHECK((a) != (b))
#define Expects(c) ((c) ? static_cast<void>(0) : give_up())
#define MUSL_STYLE(c) ((void)((c) || (report(#c, __LINE__), 0)))
#define STREAMING(c) while (!(c)) LogMessageFatal().stream()
#define OR_EXIT(c) if (!(c)) exit(1)
#define OR_RAISE(c) if (!(c)) raise_error(#c)

void checks(int n) { CHECK(n != 1); }
void compares(int n) { CHECK_NE(n, 2); }
void expects(int n) { Expects(n != 3); }
void reports(int n) { MUSL_STYLE(n != 4); }
void streams(int n) { STREAMING(n != 5); }
void exits(int n) { OR_EXIT(n != 6); }
void raises(int n) { OR_RAISE(n != 7); }
void plain(int n) { if (n == 8) abort(); }

// CHECK: warning: call to 'checks' {{.*}} when n = 1
// CHECK-NEXT: note: 'checks' requires n != 1
void a(int n) { checks(n); }
// CHECK: warning: call to 'compares' {{.*}} when n = 2
void b(int n) { compares(n); }
// CHECK: warning: call to 'expects' {{.*}} when n = 3
void c(int n) { expects(n); }
// CHECK: warning: call to 'reports' {{.*}} when n = 4
void d(int n) { reports(n); }
// CHECK: warning: call to 'streams' {{.*}} when n = 5
void e(int n) { streams(n); }
void guards(int n) { exits(n); raises(n); plain(n); }

// A project's hook beside the handler does not hide the condition.
extern void (*hook)(const char *);
#define HOOKED(c) if (hook) { if (!(c)) hook(#c); } else if (!(c)) abort()
// CHECK: [[@LINE+1]]:{{.*}} warning: assertion 'half != 9' fails
void hooked(int n) { int half = n / 2; HOOKED(half != 9); }
