//===- Runtime.c - The C library of the machine ---------------------------===//
//
// The build compiles this to bitcode, which the machine runs as it runs the
// user's code. So the search sees how each result follows from the input, and
// each access is checked. It behaves as glibc does in the "C" locale, with
// glibc's symbols and layouts. A function that is missing here ends the run
// without a warning.
//
//===----------------------------------------------------------------------===//

#define _GNU_SOURCE

#include "Natives.h"

#include <bits/types/FILE.h>
#include <bits/types/struct_FILE.h>
#include <bits/types/struct_tm.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/stat.h>

// Each part uses only those above it.
// clang-format off
#include "Process.c"
#include "Characters.c"
#include "Strings.c"
#include "Numbers.c"
#include "Locale.c"
#include "Time.c"
#include "Descriptors.c"
#include "Streams.c"
#include "Printing.c"
#include "Scanning.c"
#include "Options.c"
#include "Zlib.c"
#include "Models.c"
// clang-format on
