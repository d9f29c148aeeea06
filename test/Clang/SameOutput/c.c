/* The plugin changes neither the output nor the diagnostics of a C compile, and
   finds the same fault whatever the flags.

DEFINE: %{check} = FileCheck %s --implicit-check-not=refute-

RUN: %same_output clang -c %s -std=c89 -O0 -Wall -pedantic | %{check}
RUN: %same_output clang -c %s -std=c99 -O1 -g | %{check}
RUN: %same_output clang -c %s -std=gnu11 -O2 -g3 -fcommon | %{check}
RUN: %same_output clang -c %s -std=c17 -O3 -fwrapv -funsigned-char | %{check}
RUN: %same_output clang -c %s -std=c23 -Os -Weverything | %{check}
RUN: %same_output clang -c %s -O2 -flto | %{check}
RUN: %same_output clang -c %s -O2 -flto=thin -ftrapv | %{check}
RUN: %same_output clang -c %s -fsanitize=address,undefined | %{check}
RUN: %same_output clang -c %s -O1 -fsanitize=memory,fuzzer-no-link | %{check}
RUN: %same_output clang -c %s -fsanitize=thread -ftrivial-auto-var-init=zero | %{check}
RUN: %same_output clang -c %s --coverage -finstrument-functions | %{check}
RUN: %same_output clang -c %s -fprofile-instr-generate -fcoverage-mapping -fcoverage-mcdc | %{check}
RUN: %same_output clang -c %s -O2 -fopenmp | %{check}
RUN: %same_output clang -c %s -g -ffile-prefix-map=%S=/elsewhere | %{check}
RUN: %same_output clang -c %s -g -gsplit-dwarf -gno-column-info -MD | %{check}
RUN: %same_output clang -S %s -emit-llvm -femit-all-decls | %{check}
RUN: %same_output clang -fsyntax-only %s | %{check}
RUN: env STDIN=%s %same_output clang -c -x c - -o input.o | %{check}

RUN: %same_output clang -c %s -O2 -m32 | %{check}
RUN: %same_output clang -c %s -O2 --target=powerpc64-linux-gnu | %{check}
RUN: %same_output clang -c %s -O2 --target=thumbv7em-none-eabihf -ffreestanding | %{check}
RUN: %same_output clang -c %s --target=arm64-apple-macos14 | %{check}
RUN: %same_output clang -c %s --target=x86_64-pc-windows-msvc -mno-incremental-linker-compatible | %{check}

The preprocessor alone runs no analysis.
RUN: %same_output clang -E %s | FileCheck %s --check-prefix=SILENT --implicit-check-not=warning
RUN: %same_output clang -M %s | FileCheck %s --check-prefix=SILENT --implicit-check-not=warning
SILENT: status 0

Nor does a file with errors.
RUN: %same_output clang -c %s -DBROKEN | FileCheck %s --check-prefix=BROKEN --implicit-check-not=warning
BROKEN: status 1

CHECK: status 0
*/
typedef int lanes __attribute__((vector_size(16)));
struct pair { char tag; long value; unsigned bits : 3; };

static int unused_variable;
int tentative;
static const char *const names[] = {"one", "two"};
static __inline__ int never_called(int n) { return n + 1; }

void halve(lanes *v) { *v >>= 1; }
const char *name_of(struct pair p) { return names[p.bits & 1]; }

int opaque(int n) {
  __asm__ volatile("" : "+r"(n));
  return n;
}

#if __STDC_VERSION__ >= 202311L
unsigned _BitInt(70) third(unsigned _BitInt(70) n) { return n / 3; }
#endif

int sum(const int *values, int count) {
  int i, total = 0;
#ifdef _OPENMP
#pragma omp parallel for reduction(+ : total)
#endif
  for (i = 0; i < count; i++)
    total += values[i] > 0 && values[i] < 9;
  return total;
}

/* CHECK: :[[@LINE+2]]:50: warning: division by zero when count = 0 [refute-div-zero]
 */
int average(int total, int count) { return total / count; }

#ifdef BROKEN
int broken(void) { return undeclared; }
#endif
