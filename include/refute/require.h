/*===- require.h - Contracts for C and C++ ------------------------*- C -*-===*\
|*
|* Valid from C89 and C++98 on, under Clang and GCC. There is nothing to link.
|*
\*===----------------------------------------------------------------------===*/

#ifndef REFUTE_REQUIRE_H
#define REFUTE_REQUIRE_H

/* What a failed REFUTE_REQUIRE does with the text of its condition. Define it
   before this header to report failures another way; it must not return. */
#ifndef REFUTE_REQUIRE_FAILED
#if __STDC_HOSTED__
#include <stdio.h>
#include <stdlib.h>
#define REFUTE_REQUIRE_FAILED(text)                                            \
  ((void)fprintf(stderr, "%s:%d: requirement failed: %s\n", __FILE__,          \
                 __LINE__, text),                                              \
   abort())
#else
#define REFUTE_REQUIRE_FAILED(text) __builtin_trap()
#endif
#endif

/* An assert that NDEBUG does not switch off. */
#define REFUTE_REQUIRE(condition)                                              \
  ((condition) ? (void)0 : REFUTE_REQUIRE_FAILED(#condition))

/* A precondition on a declaration, which callers must prove even where the body
   is not visible. It generates no code:

     int reciprocal(int x) REFUTE_REQUIRES(x != 0);

   `diagnose_if` is the one attribute that can name parameters. Behind `0 &&` it
   never fires, and the condition stays in the AST. */
#ifdef __clang__
/* clang-format off */
#define REFUTE_REQUIRES(condition)                                             \
  _Pragma("clang diagnostic push")                                             \
  _Pragma("clang diagnostic ignored \"-Wgcc-compat\"")                         \
  __attribute__((__diagnose_if__(0 && (condition), "refute-require",           \
                                 "warning")))                                  \
  _Pragma("clang diagnostic pop")
/* clang-format on */
#else
#define REFUTE_REQUIRES(condition)
#endif

#endif /* REFUTE_REQUIRE_H */
