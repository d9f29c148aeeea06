// Texts and lists whose length no number in the file tells.
//
// RUN: rm -rf %t && not %refute --repro=%t %s | FileCheck %s --implicit-check-not=warning:
// RUN: for script in %t/*.sh; do not sh $script 2>&1 | FileCheck %s --check-prefix=NATIVE; done
// NATIVE: {{buffer-overflow|out of bounds}}

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void title(const char *text) {
  char *safe = malloc(200), *copy = malloc(200);
  snprintf(safe, 200, "%s", text);
  strcpy(copy, text);
}

static void font(const char *text) {
  char safe[150], name[150];
  sscanf(text, "%149s", safe);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} is outside 'name' of 150 bytes
  sscanf(text, "%s", name);
}

static int colours[200], count;

static void colour(const char *text) {
  if (text[0] == '#' && text[1] == '!')
    // CHECK: :[[@LINE+1]]:{{.*}} warning: index 200 is outside an array of 200 elements
    colours[count++] = 1;
}

static void (*volatile handlers[])(const char *) = {title, font, colour};

int main(void) {
  for (char line[512]; fgets(line, sizeof line, stdin);)
    if (!strncmp(line, "title ", 6))
      // CHECK: :[[@LINE+1]]:{{.*}} warning: in 'strcpy', access of {{.*}} is outside a heap block of 200 bytes
      handlers[0](line + 6);
    else if (!strncmp(line, "font ", 5))
      handlers[1](line + 5);
    else if (!strncmp(line, "colour ", 7))
      handlers[2](line + 7);
}
