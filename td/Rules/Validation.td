//===- Validation.td - Inputs that are not free ------------*- tablegen -*-===//

def HandedToUnknown : Rule<"handed-to-unknown",
    "unknown code was handed the value, and may have checked it"> {
  let Description =
    "Unknown code that is given the failing value may validate it, and not "
    "return if it is bad. The same goes for code that is given its address, "
    "the text that it is parsed from, or the stream that `>>` reads it from. "
    "[Library functions with a model](models.md), such as `printf`, validate "
    "nothing.";
  let Silent =
    "void check(int);\n"
    "int f(int n) { check(n); return 100 / n; }";
  let Reported =
    "#include <stdio.h>\n"
    "int f(int n) { printf(\"%d\", n); return 100 / n; }";
}

def ErrorHandler : Rule<"error-handler",
    "unknown code that a test of the value calls may not return"> {
  let Description =
    "Unknown code that is called under a test of the failing value may be an "
    "error handler that does not return. So a witness must not pass through "
    "that call.";
  let Silent =
    "void fail(void);\n"
    "int f(int n) { if (n < 1) fail(); return 100 / n; }";
  let Reported =
    "#include <stdio.h>\n"
    "int f(int n) { if (n < 1) puts(\"odd\"); return 100 / n; }";
}

def TestedRead : Rule<"tested-read",
    "the code asks how the read went"> {
  let Description =
    "Code that calls `feof` or `ferror` after a read is taken to handle a "
    "read that fails, so the result of that read gives no warning.";
  let Silent =
    "#include <stdio.h>\n"
    "int seen[256];\n"
    "void f(FILE *in) { int c = getc(in); if (!feof(in)) seen[c] = 1; }";
  let Reported =
    "#include <stdio.h>\n"
    "int seen[256];\n"
    "void f(FILE *in) { int c = getc(in); seen[c] = 1; }";
}

def RepeatedRead : Rule<"repeated-read",
    "the stream may repeat what the code has seen or chosen"> {
  let Description =
    "Data is not free if the program may have seen or supplied it before: "
    "after `ungetc`, `MSG_PEEK`, a seek back over what was read or written, "
    "or `srand` with a known seed. Nor is data from the function's own "
    "`pipe` or `fmemopen`, or from `getenv` after `setenv`.";
  let Silent =
    "#include <stdio.h>\n"
    "int f(FILE *in) { ungetc(1, in); return 100 / getc(in); }";
  let Reported =
    "#include <stdio.h>\n"
    "int f(FILE *in) { return 100 / getc(in); }";
}

def InspectedString : Rule<"inspected-string",
    "the code has looked at the string that is parsed"> {
  let Description =
    "A number from `std::stoi` gives no warning if a test on the way looks "
    "at the string that is parsed. The test may be what validates it.";
  let Language = "cpp";
  let Silent =
    "#include <string>\n"
    "int f(const std::string &s) { return s.size() > 1 ? 9 / std::stoi(s) : 0; }";
  let Reported =
    "#include <string>\n"
    "int f(const std::string &s) { return 9 / std::stoi(s); }";
}

def LibraryObject : Rule<"library-object",
    "the C++ library would have to do a certain thing to an object"> {
  let Description =
    "Part of the C++ library is compiled already, so refute cannot see what "
    "it does to an object. If the analysed code created that object, a "
    "witness must not assume anything about the effect. In the first "
    "example, it would have to assume that the stream is still empty after a "
    "write.";
  let Language = "cpp";
  let Silent =
    "#include <sstream>\n"
    "int f(int n) {\n"
    "  std::ostringstream out;\n"
    "  out << \"text\";\n"
    "  return out.tellp() == 0 ? 100 / n : 0;\n"
    "}";
  let Reported =
    "#include <sstream>\n"
    "int f(std::ostream &out, int n) { return out.tellp() == 0 ? 100 / n : 0; }";
}
