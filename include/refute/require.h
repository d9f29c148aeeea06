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

/* The rest generates no code. A condition must not have side effects.

   On the declaration of a function:

     int reciprocal(int x) REFUTE_REQUIRES(x != 0);
     int rate(void) REFUTE_ENSURES(REFUTE_RESULT(int) > 0);
     void ring_init(struct ring *r) REFUTE_INITIALIZES(r);
     void ring_free(struct ring *r) REFUTE_DESTROYS(r);

   After a type, or inside a class:

     REFUTE_INVARIANT(struct ring, self->head < 16);
     REFUTE_CLASS_INVARIANT(head < 16);

   As the first statement of a loop, and as any statement:

     REFUTE_LOOP_INVARIANT(out <= in);
     REFUTE_ASSUME(divider != 0); */

#define REFUTE_REQUIRES(condition) REFUTE_STATES_(condition, "refute-require")
#define REFUTE_ENSURES(condition) REFUTE_STATES_(condition, "refute-ensure")
#define REFUTE_RESULT(type) (*(__typeof__(type) const *)refute_result_())
#define REFUTE_INITIALIZES(object)                                             \
  REFUTE_STATES_(sizeof(object), "refute-initialize")
#define REFUTE_DESTROYS(object) REFUTE_STATES_(sizeof(object), "refute-destroy")

#define REFUTE_LOOP_INVARIANT(condition)                                       \
  ((void)(refute_loop_invariant_ && ((condition) ? 1 : 0)))
#define REFUTE_ASSUME(condition)                                               \
  ((void)(refute_assume_ && ((condition) ? 1 : 0)))

/* The names that end in `_` are not for use outside this header. */
enum { refute_loop_invariant_ = 0, refute_assume_ = 0 };

#define REFUTE_PASTE_(a, b) a##b
#define REFUTE_ON_LINE_(name, line) REFUTE_PASTE_(name, line)

#ifdef __clang__
/* Never defined, and never called. */
#ifdef __cplusplus
extern "C" __attribute__((__nothrow__)) const void *refute_result_();
#else
extern __attribute__((__nothrow__)) const void *refute_result_(void);
#endif

/* `diagnose_if` is the one attribute that can name parameters. Behind `0 &&` it
   never fires, and the condition stays in the AST. */
/* clang-format off */
#define REFUTE_STATES_(condition, what)                                        \
  _Pragma("clang diagnostic push")                                             \
  _Pragma("clang diagnostic ignored \"-Wgcc-compat\"")                         \
  _Pragma("clang diagnostic ignored \"-Wold-style-cast\"")                     \
  _Pragma("clang diagnostic ignored \"-Wsizeof-array-argument\"")              \
  __attribute__((__diagnose_if__(0 && (condition), what, "warning")))          \
  _Pragma("clang diagnostic pop")

#define REFUTE_INVARIANT(type, condition)                                      \
  __attribute__((__overloadable__, __unused__))                                \
  void refute_invariant_(type const *self)                                     \
      REFUTE_STATES_(condition, "refute-invariant")

#define REFUTE_CLASS_INVARIANT(condition)                                      \
  _Pragma("clang diagnostic push")                                             \
  _Pragma("clang diagnostic ignored \"-Wc++11-extensions\"")                   \
  _Pragma("clang diagnostic ignored \"-Wc++98-compat\"")                       \
  void REFUTE_ON_LINE_(refute_invariant_, __LINE__)() const                    \
      REFUTE_STATES_(condition, "refute-invariant") = delete                   \
  _Pragma("clang diagnostic pop")
/* clang-format on */
#else
#define REFUTE_STATES_(condition, what)
#define REFUTE_INVARIANT(type, condition) struct refute_invariant_
#define REFUTE_CLASS_INVARIANT(condition)                                      \
  typedef int REFUTE_ON_LINE_(refute_invariant_, __LINE__)
#endif

#endif /* REFUTE_REQUIRE_H */
