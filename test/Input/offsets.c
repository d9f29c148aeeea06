// An offset in the file leads to bytes of its own, and a size may wrap.
//
// RUN: not %refute %s | FileCheck %s --implicit-check-not=warning:

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int file;
static void get(void *to, size_t size) {
  if (read(file, to, size) != (ssize_t)size)
    exit(1);
}

int main(int argc, char **argv) {
  struct { char magic[4]; uint32_t directory; } header;
  struct { uint32_t tag, count; } entry;
  if (argc < 2 || (file = open(argv[1], O_RDONLY)) < 0)
    return 1;
  get(&header, sizeof header);
  if (strncmp(header.magic, "IMG1", 4) || lseek(file, header.directory, SEEK_SET) < 0)
    return 1;
  get(&entry, sizeof entry);
  if (entry.tag != 0x01020304 || !entry.count)
    return 1;
  uint32_t *wide = malloc((size_t)entry.count * 4), *narrow = malloc(entry.count * 4);
  if (!wide || !narrow)
    return 1;
  wide[0] = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: access of 4 bytes at offset 0 is outside a heap block of 0 bytes
  narrow[0] = 1;
}
