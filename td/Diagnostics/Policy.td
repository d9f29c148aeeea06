//===- Policy.td - The answers of `why` --------------------*- tablegen -*-===//

def WhyMalformed : Diagnostic<"option 'why' takes FILE:LINE, not '{0}'">;
def WhyNothing : Diagnostic<"{0} has no obligation in the code that was "
  "scanned, for the checks that are on">;
def WhyOutcome : Diagnostic<"{0} is {1}">;
def WhyReported : Diagnostic<"{0}, and reported">;
def WhySilent : Diagnostic<"{0}; kept silent by rule '{1}': {2}">;
