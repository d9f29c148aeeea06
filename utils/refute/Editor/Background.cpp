//===- Background.cpp - Fills the store while the editor works ------------===//

#include "Background.h"
#include "Scan.h"

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace refute;

void Background::summarize(CommandLine Line, Toolchains &Compilers) {
  constexpr int Niceness = 10;
  if (Child > 0 && waitpid(Child, nullptr, WNOHANG) == 0)
    return;
  pid_t Server = getpid();
  Child = fork();
  if (Child != 0)
    return;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  setpriority(PRIO_PROCESS, 0, Niceness);
  // The editor waits for its pipes to close.
  int Nothing = open("/dev/null", O_RDWR);
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(Nothing, Stream);
  Line.Files.clear();
  Line.Until = CommandLine::Step::Summarize;
  // The next scan meets any error again, and shows it.
  if (getppid() == Server)
    llvm::consumeError(runScan(Line, Compilers).takeError());
  _exit(0);
}
