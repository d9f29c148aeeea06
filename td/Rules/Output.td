//===- Output.td - Findings that are not shown -------------*- tablegen -*-===//

def Suppressed : Rule<"suppressed",
    "the source switches the check off here"> {
  let Description =
    "[Suppression](suppression.md) lists the ways. The function is still "
    "`refuted`.";
  let Silent =
    "int f(int n) { return 100 / n; } // NOLINT(refute-div-zero)";
  let Reported =
    "int f(int n) { return 100 / n; } // NOLINT(refute-shift)";
}

def CompilerWarns : Rule<"compiler-warns",
    "Clang gives a warning of its own"> {
  let Description =
    "The Clang plugin does not repeat what Clang finds from a constant. The "
    "command reports it.";
  let Silent =
    "int f(int n) { return n / 0; }";
  let Reported =
    "int f(int n) { int zero = 0; return n / zero; }";
}

def Excluded : Rule<"excluded",
    "the option 'exclude' covers the file"> {
  let Description =
    "Findings in such a file are dropped. Its functions are still followed "
    "from other files.";
  let Silent =
    "// With: exclude=*.c\n"
    "int f(int n) { return 100 / n; }";
  let Reported =
    "// With: exclude=vendor\n"
    "int f(int n) { return 100 / n; }";
}

def Baselined : Rule<"baselined",
    "the baseline accepts the finding"> {
  let Description =
    "`write-baseline` accepts the findings of today, and `baseline` then "
    "shows only [new ones](adoption.md).";
  let Silent =
    "// With: write-baseline=accepted.json\n"
    "int f(int n) { return 100 / n; }";
  let Reported =
    "int f(int n) { return 100 / n; }";
}
