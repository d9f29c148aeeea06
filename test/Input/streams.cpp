// An `istream`, virtual calls and exceptions.
//
// RUN: rm -rf %t && not %refute --repro=%t %s | FileCheck %s --implicit-check-not=warning:
// RUN: not sh %t/*.sh 2>&1 | FileCheck %s --check-prefix=NATIVE

#include <iostream>
#include <stdexcept>

namespace {
struct Source {
  virtual ~Source() = default;
  virtual int byte() = 0;
};

struct StreamSource : Source {
  explicit StreamSource(std::istream &In) : In(In) {}
  int byte() override {
    char C;
    if (!In.read(&C, 1))
      throw std::out_of_range("short file");
    return static_cast<unsigned char>(C);
  }
  std::istream &In;
};
} // namespace

int area(std::istream &In) {
  StreamSource Own(In);
  Source *volatile From = &Own;
  int Width = 1, Height = 1;
  try {
    if (From->byte() != 'Q')
      return 0;
    In.seekg(4);
    Width = From->byte();
    Height = From->byte();
    if (!Width || !Height)
      throw std::runtime_error("empty");
  } catch (const std::logic_error &) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning: division by zero when byte 4 of the file is 00
    // NATIVE: streams.cpp:[[@LINE+1]]:{{.*}} division by zero
    return 100 / Width;
  } catch (const std::exception &Problem) {
    std::cerr << Problem.what() << ' ' << Width << std::endl;
    return 0;
  }
  return 100 / Width / Height;
}
