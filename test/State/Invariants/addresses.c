// A static that is written through a cast of its address keeps no invariant
// that the write breaks. A pointer into a member array reaches nothing else.

// RUN: %refute_cc -fsyntax-only -fplugin-arg-refute-verdicts %s 2>&1 | FileCheck %s

#include <stddef.h>
#include <stdint.h>
#include <string.h>

int table[4];
void read_eeprom(void *to, size_t size);

struct settings {
  uint8_t checksum, name[2], index;
};
static struct settings named, loaded, copied, walked, overlaid;
void choose(void) {
  named.index = loaded.index = copied.index = walked.index = overlaid.index = 1;
}

void load_name(void) { read_eeprom(named.name, sizeof named.name); }
// CHECK: 'use_named' is verified
int use_named(void) { return table[named.index]; }

void load(void) { read_eeprom((uint8_t *)&loaded + 1, sizeof loaded - 1); }
// CHECK: 'use_loaded' is {{undecided|refuted}}
int use_loaded(void) { return table[loaded.index]; }

void copy(const uint8_t *from) {
  memcpy((uint8_t *)&copied + 1, from, sizeof copied - 1);
}
// CHECK: 'use_copied' is {{undecided|refuted}}
int use_copied(void) { return table[copied.index]; }

void walk(uint8_t value) {
  uint8_t *p = (uint8_t *)&walked;
  *p++ = 0, *p++ = 0, *p++ = 0, *p++ = value;
}
// CHECK: 'use_walked' is {{undecided|refuted}}
int use_walked(void) { return table[walked.index]; }

void poke(unsigned at, uint8_t value) {
  if (at < 4)
    ((union { uint8_t bytes[4]; } *)&overlaid)->bytes[at] = value;
}
// CHECK: 'use_overlaid' is {{undecided|refuted}}
int use_overlaid(void) { return table[overlaid.index]; }

static struct packet {
  int index;
  char bytes[8];
} packet;
static void received(char *bytes) {
  ((struct packet *)(bytes - offsetof(struct packet, bytes)))->index = 9;
}
void receive(void) { received(packet.bytes); }
// CHECK: 'use_packet' is {{undecided|refuted}}
int use_packet(void) { return table[packet.index]; }
