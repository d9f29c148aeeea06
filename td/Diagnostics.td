//===- Diagnostics.td - Everything that refute says --------*- tablegen -*-===//

include "Base.td"

// `Format` is given to llvm::formatv.
class Diagnostic<string format> { string Format = format; }

def REFUTE_DIAGNOSTIC : Table<"Diagnostic", ["Format"]>;

include "Diagnostics/Annotations.td"
include "Diagnostics/Command.td"
include "Diagnostics/Hosts.td"
include "Diagnostics/Containers.td"
include "Diagnostics/EK9.td"
include "Diagnostics/Findings.td"
include "Diagnostics/Input.td"
include "Diagnostics/Policy.td"
include "Diagnostics/Verdicts.td"
