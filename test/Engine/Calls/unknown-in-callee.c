// A value that unknown code may have set is not free, however deep that lies.
//
// RUN: %refute_cc -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:

int query(int, ...);
int table[8];

static int block_size(int device, int asks) {
  int size = 0;
  for (int i = 0; i < 8; i++)
    table[i] = i;
  if (asks && query(device, &size) == -1)
    size = 512;
  return size;
}

int blocks(int device, int bytes) { return bytes / block_size(device, 1); }
// CHECK: :[[@LINE+1]]:{{.*}} warning: division by zero
int unasked(int device, int bytes) { return bytes / block_size(device, 0); }
