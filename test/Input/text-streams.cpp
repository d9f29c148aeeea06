// The machine's streams give what the real ones do. The program stops at the
// first difference, and otherwise comes to a failure that both see.
//
// RUN: rm -rf %t && not %refute --repro=%t %s | FileCheck %s --implicit-check-not=warning:
// RUN: not sh %t/*.sh 2>&1 | FileCheck %s --check-prefix=NATIVE

#include <condition_variable>
#include <fstream>
#include <iomanip>
#include <mutex>
#include <sstream>

static bool formats() {
  std::ostringstream Out;
  Out << "n=" << -3 << ' ' << std::hex << std::setw(4) << std::setfill('0') << 255 << ' ' << 1.5;
  std::istringstream In("12 -7 2.5 x");
  int A = 0, B = 0;
  double C = 0;
  return Out.str() == "n=-3 00ff 1.5" && In >> A >> B >> C && A == 12 && B == -7 && C == 2.5 && !(In >> A);
}

static bool runsOnce() {
  static std::once_flag Flag;
  int Times = 0;
  for (int I = 0; I != 2; ++I)
    std::call_once(Flag, [&] { ++Times; });
  std::condition_variable().notify_all();
  return Times == 1;
}

static bool (*volatile Parts[])() = {formats, runsOnce};

int main(int Count, char **Words) {
  if (Count < 2 || !Parts[0]() || !Parts[1]())
    return 0;
  std::ifstream In(Words[1]);
  std::string Line;
  int Width = 1;
  if (!std::getline(In, Line) || Line != "P7" || !(In >> Width))
    return 0;
  // CHECK: :[[@LINE+2]]:{{.*}} warning: division by zero
  // NATIVE: text-streams.cpp:[[@LINE+1]]:{{.*}} division by zero
  return 100 / (Width - 640);
}
