// Each of these can be made to fail, but only by calls that are not fair, or
// only if unknown code does nothing. None gets a warning.
// RUN: %refute_cxx -fsyntax-only %s 2>&1 | count 0

#include <cassert>

void flush(), fatal(const char *), check(unsigned);
unsigned configured();

class SetUpFirst {
public:
  void begin() { size = 8; }
  void put(char c) {
    text[used++] = c;
    if (used == size)
      used = 0;
  }

private:
  char text[8];
  unsigned used = 0, size = 0;
};

class Closed {
public:
  void close() { rate = 0; }
  unsigned period() const { return 1000 / rate; }

private:
  unsigned rate = 1;
};

class Flushed {
public:
  void put(char c) {
    if (used >= 8)
      flush();
    text[used++] = c;
  }
  void done() { used = 0; }

private:
  char text[8];
  unsigned used = 0;
};

class Validated {
public:
  explicit Validated(unsigned to) : rate(to) {
    if (!to)
      fatal("no rate");
  }
  void set(unsigned to) { check(to), rate = to; }
  void load() { rate = configured(); }
  unsigned period() const { return 1000 / rate; }

private:
  unsigned rate;
};

class Refused {
public:
  bool open(unsigned to) { return (rate = to); }
  unsigned period() const { return 1000 / rate; }

private:
  unsigned rate = 1;
};

class Walker {
public:
  void next() { at += at < 8; }
  bool done() const { return at == 8; }
  int get() const { return items[at]; }

private:
  int items[8] = {};
  unsigned at = 0;
};

class Session {
public:
  void end() { phase = 2; }
  void send() {
    ++sent;
    assert(phase != 2);
  }

private:
  int phase = 0, sent = 0;
};

// The first value is no constant, so the search does not know it.
class Configured {
public:
  void grow() { size += 2; }
  unsigned share() const { return 100 / size; }

private:
  unsigned size = configured();
};

static unsigned initial = configured();
void bump() { ++initial; }
unsigned part() { return 100 / initial; }

// Only an absurd argument makes the count negative. The state just passes by.
class Dice {
public:
  unsigned skewed(int most) { return 1U << next() % (most | 1); }

private:
  int next() { return seed = (seed * 5 + 3) % 1000; }
  int seed = 40;
};

class Owner {
public:
  Owner() : items(new int[4]) {}
  void freeze() { is_frozen = true; }
  int *release() {
    int *old = items;
    items = nullptr;
    return old;
  }
  int first() const { return is_frozen ? *items : 0; }

private:
  int *items;
  bool is_frozen = false;
};
