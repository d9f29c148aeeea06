//===- Passes.td - What refute adds to a pipeline ----------*- tablegen -*-===//

include "Base.td"

// The record's name is the class of the module pass.
class Pass<string name, string help> {
  string Name = name;
  string Help = help;
}

def REFUTE_PASS : Table<"Pass", ["Name", "Help"]>;

def VerifyPass : Pass<"refute-verify",
  "Report counterexamples and dead branches. Takes options as "
  "`refute-verify<NAME=VALUE;NAME>`">;
def CensusPrinterPass : Pass<"print<refute-census>",
  "Print each function's obligations">;
def SummaryPrinterPass : Pass<"print<refute-summary>",
  "Print each function's preconditions, failure conditions, result and effects">;
def VerdictPrinterPass : Pass<"print<refute-verdict>",
  "Print each function's verdict and the outcome of each obligation">;
