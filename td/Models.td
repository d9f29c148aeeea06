//===- Models.td - What library functions do ---------------*- tablegen -*-===//

include "Base.td"

class ModelKind<string help> { string Help = help; }
def REFUTE_MODEL_KIND : Table<"ModelKind", []>;

def Source : ModelKind<"Yields data from outside the program">;
def Parse : ModelKind<"Yields the number that a text spells">;
def Scan : ModelKind<"Stores outside data through the arguments after a format">;
def Pure : ModelKind<"Computes a result and writes nothing">;
def Inert : ModelKind<"Validates nothing, and writes only the buffer it is given">;
def Absolute : ModelKind<"Yields the magnitude of an integer">;
def Network : ModelKind<"Converts an integer to or from network byte order">;
def Allocate : ModelKind<"Yields new memory">;
def AllocateZeroed : ModelKind<"Yields new memory that holds zeros">;
def Copy : ModelKind<"Copies bytes as `memmove` does">;
def Fill : ModelKind<"Sets bytes as `memset` does">;
def AssertHandler : ModelKind<"Reports a failed assert">;
def Abort : ModelKind<"Ends the program; an assert when a testing macro calls it">;
def Exit : ModelKind<"Ends the program or jumps away, which is no failure">;
def Throw : ModelKind<"Throws the C++ exception in its arguments">;
def Catch : ModelKind<"Yields the C++ exception being caught">;

// Arguments are counted from 0; -1 means none.
class Model<ModelKind kind, string name> {
  ModelKind Kind = kind;
  string Name = name;
  // The range of the result. Unset ends are those of the signed result type.
  int Min = ?;
  int Max = ?;
  // The argument that receives the data, which is Size * Count bytes at most.
  // Without a Count the extent is unknown.
  int Buffer = -1;
  int Size = -1;
  int Count = -1;
  // Whether the result tells how many of the Count items were stored.
  bit ResultCounts = false;
  // The text that is parsed, or the format.
  int Text = -1;
  // Whether a pointer result is always valid.
  bit NonNull = false;
  // Whether what an inert function stores is a line of text from outside.
  bit ReadsLine = false;
  // Whether it frees what its first argument points to.
  bit Releases = false;
  // Whether the result is a position in the text of its first argument: without
  // other arguments, its end.
  bit Measures = false;
  // Whether its first argument is a text to scan, and not a stream.
  bit ScansText = false;
  // Whether its last argument may hold MSG_TRUNC, which lets the result exceed
  // the Count.
  bit MayTruncate = false;
  // Whether it tells how an earlier read went.
  bit TestsRead = false;
  // Whether it may run a destructor of the program's.
  bit Destroys = false;
  // Whether what it allocates may be an array.
  bit MakesArray = false;
  // Whether it may make a stream give again what was read or written before.
  bit Rewinds = false;
  // Whether its first argument decides what a stream or a generator gives next.
  bit Presets = false;
  // Whether it makes a stream write to the program's memory. Where that occurs,
  // it and each function that UsesStream count as unknown.
  bit Redirects = false;
  bit UsesStream = false;
  // Whether it is `>>` or `<<`, which returns its stream. The model holds only
  // for `std::cin` and its like. A Buffer is a reference, and is filled whole.
  bit Chains = false;
}

def REFUTE_MODEL : Table<"Model", ["Kind", "Name", "Min", "Max", "Buffer",
  "Size", "Count", "ResultCounts", "Text", "NonNull", "ReadsLine",
  "Releases", "Measures", "ScansText", "MayTruncate", "TestsRead",
  "Destroys", "MakesArray", "Rewinds", "Presets", "Redirects", "UsesStream",
  "Chains"]>;

let UserClass = "Model" in
def : Page<"ModelKind", [{# Library models

A model stands in for a library function whose body refute cannot see. A
function that the program defines itself is analysed instead. The
[`model` option](options.md) describes more: `model=read_sensor:source:0:1023`,
or `model=xmalloc:malloc` for one that behaves as a function listed here.
{{#Rows}}

## {{Id}}

{{Help}}:{{#Users}} `{{Name}}`{{/Users}}
{{/Rows}}
}]>;

multiclass Models<ModelKind kind, list<string> names> {
  foreach name = names in def NAME#name : Model<kind, name>;
}

// Data from outside.
let Min = -1, Max = 255 in
defm "" : Models<Source, ["getchar", "getc", "fgetc", "_IO_getc",
  "getchar_unlocked", "getc_unlocked", "fgetc_unlocked"]>;
let Min = 0, Max = 2147483647 in
defm "" : Models<Source, ["rand", "random", "lrand48"]>;
defm "" : Models<Source, ["mrand48", "arc4random"]>;
let Min = 0, Buffer = 0, Size = 1, Count = 2, ResultCounts = true in
defm "" : Models<Source, ["fread", "fread_unlocked"]>;
let Min = 0, Buffer = 0, Size = 2, Count = 3, ResultCounts = true in
defm "" : Models<Source, ["__fread_chk"]>;
let Min = -1, Buffer = 1, Count = 2, ResultCounts = true in {
  defm "" : Models<Source, ["read", "__read_chk"]>;
  let Rewinds = true in
  defm "" : Models<Source, ["pread", "pread64"]>;
  let MayTruncate = true in
  defm "" : Models<Source, ["recv", "__recv_chk"]>;
}
// From `short` to `unsigned long long`.
let Buffer = 1, Chains = true, UsesStream = true in
defm "" : Models<Source, !foreach(type, ["s", "t", "i", "j", "l", "m", "x", "y"],
  "_ZNSirsER" # type)>;
let Text = 0 in
defm "" : Models<Parse, ["atoi", "atol", "atoll", "atof"]>;
let Text = 0, Buffer = 1 in
defm "" : Models<Parse, ["strtol", "strtoll", "strtoul", "strtoull", "strtod",
  "strtof", "strtoimax", "strtoumax", "__isoc23_strtol", "__isoc23_strtoll",
  "__isoc23_strtoul", "__isoc23_strtoull"]>;
let Min = -1, Text = 0 in
defm "" : Models<Scan, ["scanf", "__isoc99_scanf", "__isoc23_scanf"]>;
let Min = -1, Text = 1 in {
  defm "" : Models<Scan, ["fscanf", "__isoc99_fscanf", "__isoc23_fscanf"]>;
  let ScansText = true in
  defm "" : Models<Scan, ["sscanf", "__isoc99_sscanf", "__isoc23_sscanf"]>;
}

// Functions without effects.
let Min = 0, Measures = true in
defm "" : Models<Pure, ["strlen", "strspn", "strcspn"]>;
let Min = 0 in
defm "" : Models<Pure, ["wcslen"]>;
let Min = 0, Count = 1, ResultCounts = true in
defm "" : Models<Pure, ["strnlen"]>;
defm "" : Models<Pure, ["strcmp", "strncmp", "strcasecmp", "strncasecmp",
  "strcoll", "memcmp", "bcmp", "strchr", "strrchr", "strstr", "strpbrk",
  "memchr", "getenv", "isalnum", "isalpha", "isblank", "iscntrl", "isdigit",
  "isgraph", "islower", "isprint", "ispunct", "isspace", "isupper", "isxdigit",
  "tolower", "toupper"]>;
foreach suffix = ["", "f", "l"] in
defm "" : Models<Pure, !foreach(name, ["acos", "asin", "atan", "atan2", "cbrt",
  "ceil", "cos", "cosh", "exp", "exp2", "fabs", "floor", "fmax", "fmin", "fmod",
  "hypot", "ldexp", "log", "log10", "log2", "lround", "pow", "round", "sin",
  "sinh", "sqrt", "tan", "tanh", "trunc"], name # suffix)>;
defm "" : Models<Absolute, ["abs", "labs", "llabs", "imaxabs"]>;
defm "" : Models<Network, ["htonl", "htons", "ntohl", "ntohs"]>;

// Output, strings and releasing memory.
defm "" : Models<Inert, ["printf", "vprintf", "__printf_chk", "puts", "putchar",
  "perror", "fopen", "fopen64", "close", "__cxa_free_exception",
  "__cxa_guard_release", "__cxa_guard_abort", "__cxa_atexit"]>;
let Min = -1, Count = 2, ResultCounts = true in
defm "" : Models<Inert, ["write"]>;
let UsesStream = true in {
  defm "" : Models<Inert, ["fprintf", "vfprintf", "__fprintf_chk", "fputs",
    "putc", "fputc", "fflush", "fclose"]>;
  let Min = 0, Count = 2, ResultCounts = true in
  defm "" : Models<Inert, ["fwrite"]>;
  let Rewinds = true in
  defm "" : Models<Inert, ["fseek", "fseeko", "fseeko64", "fsetpos",
    "fsetpos64", "rewind"]>;
}
let Rewinds = true in
defm "" : Models<Inert, ["lseek", "lseek64"]>;
let Presets = true in
defm "" : Models<Inert, ["ungetc", "srand", "srandom", "srand48"]>;
let Chains = true, UsesStream = true in
defm "" : Models<Inert, !foreach(type, ["b", "s", "t", "i", "j", "l", "m", "x",
  "y", "f", "d"], "_ZNSolsE" # type)>;
let Redirects = true in
defm "" : Models<Inert, ["fmemopen", "open_memstream", "open_wmemstream",
  "fopencookie",
  "_ZNSt9basic_iosIcSt11char_traitsIcEE5rdbufEPSt15basic_streambufIcS1_E"]>;
let TestsRead = true in
defm "" : Models<Inert, ["feof", "ferror", "ftell"]>;
let Destroys = true in
defm "" : Models<Inert, ["__cxa_end_catch"]>;
let Releases = true in
defm "" : Models<Inert, ["free", "_ZdlPv", "_ZdaPv", "_ZdlPvm", "_ZdaPvm",
  "_ZdlPvj", "_ZdaPvj"]>;
let Buffer = 0 in
defm "" : Models<Inert, ["strcpy", "strcat", "strncat", "sprintf", "vsprintf",
  "__strcpy_chk", "__strcat_chk", "__sprintf_chk"]>;
let Buffer = 0, Count = 1 in
defm "" : Models<Inert, ["snprintf", "vsnprintf", "__snprintf_chk"]>;
let Buffer = 0, Count = 1, ReadsLine = true in
defm "" : Models<Inert, ["fgets"]>;
let Buffer = 0, Count = 2 in
defm "" : Models<Inert, ["strncpy", "__strncpy_chk"]>;

// Memory.
let Count = 0 in {
  let MakesArray = true in
  defm "" : Models<Allocate, ["malloc"]>;
  let NonNull = true, MakesArray = true in
  defm "" : Models<Allocate, ["_Znam", "_Znaj"]>;
  let NonNull = true in
  defm "" : Models<Allocate, ["_Znwm", "_Znwj", "__cxa_allocate_exception"]>;
}
let Size = 1, Count = 0, MakesArray = true in
defm "" : Models<AllocateZeroed, ["calloc"]>;
let Buffer = 0, Count = 2 in {
  defm "" : Models<Copy, ["memcpy", "memmove", "__memcpy_chk", "__memmove_chk"]>;
  defm "" : Models<Fill, ["memset", "__memset_chk"]>;
}

// What a front end calls in place of something that it does not model.
defm "" : Models<Inert, ["__refute_value"]>;
let Buffer = 0 in
defm "" : Models<Inert, ["__refute_overwrite"]>;
defm "" : Models<Exit, ["__refute_leave"]>;

// Functions that do not return.
defm "" : Models<AssertHandler, ["__assert_fail", "__assert_perror_fail",
  "__assert", "__assert2", "__assert_rtn", "__assert_func", "__aeabi_assert",
  "_assert", "_wassert", "g_assertion_message_expr", "__refute_require_failed",
  "_ZSt21__glibcxx_assert_failPKciS0_S0_"]>;
defm "" : Models<Abort, ["abort", "_ZSt9terminatev"]>;
defm "" : Models<Exit, ["exit", "_exit", "_Exit", "quick_exit", "longjmp",
  "_longjmp", "siglongjmp", "__longjmp_chk", "pthread_exit"]>;
defm "" : Models<Throw, ["__cxa_throw"]>;
defm "" : Models<Catch, ["__cxa_begin_catch", "__cxa_get_exception_ptr"]>;
