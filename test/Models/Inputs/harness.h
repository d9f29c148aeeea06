// What a trial may ask for. Only the native run has the definitions.
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>

void *new_one(size_t) __asm__("_Znwm");
void *new_array(size_t) __asm__("_Znam");

int file_with(const char *data, size_t size);
int input_with(const char *data, size_t size);
// One end of a pair, at which one message waits.
int socket_with(const char *data, size_t size);
void *stream_with(const char *data, size_t size);
// It can neither be read nor written.
void *failing_stream(const char *data, size_t size);

// Holds 42 and "word".
extern va_list *some_arguments;
extern char _ZSt3cin[], _ZSt4cout[];

// A copy that ends where memory does. It lacks its last byte if this is the
// array that the run cuts.
char *guarded(int array, const char *data, size_t size);
// Ends a run that has a cut array.
void returned(void);
void observe(long long value);

struct trial {
  void (*run)(void);
  void *function;
  int arrays;
};
extern const struct trial trials[];
extern const int trial_count;
