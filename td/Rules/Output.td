//===- Output.td - Findings that are not shown -------------*- tablegen -*-===//

def Suppressed : Rule<"suppressed",
    "the source switches the check off here"> {
  let Description =
    "A comment, an attribute or a pragma can [suppress](suppression.md) a "
    "warning. The function's verdict is still `refuted`.";
  let Silent =
    "int f(int n) { return 100 / n; } // NOLINT(refute-div-zero)";
  let Reported =
    "int f(int n) { return 100 / n; } // NOLINT(refute-shift)";
}

def CompilerWarns : Rule<"compiler-warns",
    "Clang gives a warning of its own"> {
  let Description =
    "The plugin does not repeat a warning that Clang gives for a constant, "
    "such as a literal zero divisor. The command hides Clang's warnings, so "
    "it does report these.";
  let Silent =
    "int f(int n) { return n / 0; }";
  let Reported =
    "int f(int n) { int zero = 0; return n / zero; }";
}

def Excluded : Rule<"excluded",
    "the option 'exclude' covers the file"> {
  let Description =
    "Nothing is reported in a file that matches `exclude`. Its functions are "
    "still analysed when other files call them.";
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
    "`write-baseline` records today's findings as accepted, and `baseline` "
    "then shows only [new ones](adoption.md#baselines).";
  let Silent =
    "// With: write-baseline=accepted.json\n"
    "int f(int n) { return 100 / n; }";
  let Reported =
    "int f(int n) { return 100 / n; }";
}
