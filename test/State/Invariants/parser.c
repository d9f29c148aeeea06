// An invariant may hold in only one state of a state machine.

// RUN: %refute_cc -fsyntax-only -fplugin-arg-refute-verdicts %s 2>&1 | FileCheck %s

void deliver(void);

static enum { IDLE, LENGTH, BODY, CHECKSUM } phase;
static unsigned char body[16], expected, got;
static unsigned bytes_seen;

// CHECK: 'receive' is verified: {{.*}} phase != 2 || got < expected
void receive(unsigned char byte) {
  bytes_seen++;
  switch (phase) {
  case IDLE:
    if (byte == 0x7e)
      phase = LENGTH;
    break;
  case LENGTH:
    expected = byte;
    got = 0;
    phase = byte == 0 || byte > sizeof body ? IDLE : BODY;
    break;
  case BODY:
    body[got++] = byte;
    if (got == expected)
      phase = CHECKSUM;
    break;
  case CHECKSUM:
    phase = IDLE;
    deliver();
  }
}
