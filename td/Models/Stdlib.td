//===- Stdlib.td - Numbers, time and the environment -------*- tablegen -*-===//

def Numbers : Group<"Numbers">;

defvar Parses = [(Outside), (MayRead Text<A0>.All)];

let Under = Numbers in {
  defm "" : Model<["atoi", "atol", "atoll", "atof"], ".:p",
    Parses # [(Returns (Parse A0, 10, 0))]>;
  defm "" : Model<["strtol", "strtoll", "strtoul", "strtoull", "strtoimax",
                   "strtoumax", "__isoc23_strtol", "__isoc23_strtoll",
                   "__isoc23_strtoul", "__isoc23_strtoull"], "i:ppi",
    Parses # [(Returns (Parse A0, A2, A1))]>;
  defm "" : Model<["strtod", "strtof"], "f:pp",
    Parses # [(Returns (Parse A0, 10, A1))]>;

  defm "" : Model<["rand"], "i:", [(Outside), (Returns (Choose 0, (RandMax)))]>;
  defm "" : Model<["random", "lrand48"], "i:",
    [(Outside), (Returns (Choose 0, 0x7fffffff))]>;
  defm "" : Model<["mrand48"], "i:",
    [(Outside), (Returns (Choose -2147483648, 0x7fffffff))]>;
  defm "" : Model<["arc4random"], "u:", [(Outside)]>;
  defm "" : Model<["srand", "srandom", "srand48"], ".:.", [(Presets)]>;

  defm "" : Model<["abs", "labs", "llabs", "imaxabs"], "i:i",
    [(Pure), (Returns (If (Less A0, 0), (Sub 0, A0), A0))]>;
  defm "" : Model<["div", "ldiv", "lldiv", "imaxdiv"], ".:ii",
    [(Pure), (Divisor A1), (Returns (Unknown))]>;
  defm "" : Model<["htonl", "ntohl"], "u:u",
    [(Pure), (Returns (NetworkOrder A0, 32))]>;
  defm "" : Model<["htons", "ntohs"], "u:u",
    [(Pure), (Returns (NetworkOrder A0, 16))]>;

  // These may set `errno`.
  defm "" : Model<!listflatten(!foreach(name, ["acos", "asin", "atan", "atan2",
    "cbrt", "ceil", "cos", "cosh", "exp", "exp2", "fabs", "floor", "fmax",
    "fmin", "fmod", "hypot", "ldexp", "log", "log10", "log2", "lrint", "lround",
    "pow", "rint", "round", "sin", "sinh", "sqrt", "tan", "tanh", "trunc"],
    [name, name # "f", name # "l"])), ".:f", [(Returns (Folded))]>;
}

def Time : Group<"Time">;

// C allows -1 for a time that is not available. No witness relies on that.
defvar Seconds = (Choose -1, 0x7fffffffffffffff);
// A `time_t` and a `struct tm` are no smaller than this on any target.
defvar ReadsSeconds = (MayRead (Bytes A0, (LongBytes)));
defvar CalendarBytes = (Mul (LongBytes), 4);
// The text of a date, and its length. It need not end if that is zero.
defvar Date = (Bytes A0, (Min (Unknown 1, (IntMax)), A1));
defvar DateLength = (If A1, (Choose 0, (Sub A1, 1)), 0);
class StoresInterval<dag pointer>
    : StoresStruct<pointer, (Mul (LongBytes), 2)>;

let Under = Time in {
  defm "" : Model<["time"], "i:p",
    [(When A0, (Write (Bytes A0, (LongBytes))), (Change A0)),
     (Ensures (Less -1, Seconds)), (Returns Seconds)]>;
  defm "" : Model<["clock"], "i:", [(Returns (Choose -1, 0x7fffffffffffffff))]>;
  defm "" : Model<["gettimeofday"], "i:pp",
    [StoresInterval<A0>.Step, (Change A1), (Returns ZeroOrError)]>;
  defm "" : Model<["clock_gettime"], "i:.p",
    [StoresInterval<A1>.Step, (Returns ZeroOrError)]>;
  defm "" : Model<["localtime", "gmtime", "ctime"], "p:p", [ReadsSeconds]>;
  defm "" : Model<["asctime"], "p:p", [(MayRead (Bytes A0, CalendarBytes))]>;
  defm "" : Model<["localtime_r", "gmtime_r"], "p:pp",
    [ReadsSeconds, StoresStruct<A1, CalendarBytes>.Step, OrNull<A1>.Result]>;
  defm "" : Model<["strftime"], "u:pupp",
    [(MayRead Text<A2>.All), (Write Date), (When DateLength, (Print Date)),
     (Returns DateLength)]>;
  defm "" : Model<["sleep"], "u:u", [(Waits), (Returns (Choose 0, A0))]>;
  defm "" : Model<["usleep", "sched_yield"], "i:",
    [(Waits), (Returns ZeroOrError)]>;
  defm "" : Model<["nanosleep"], "i:pp",
    [(Waits), StoresInterval<A1>.Step, (Returns ZeroOrError)]>;
}

def Environment : Group<"The environment, options and the log">;

// An option that is returned is one of those that were asked for.
defvar Option = (Choose -1, 127);
defvar IsKnownOption =
  (Or (Or (Less Option, 0), (Equal Option, 63)),
      (And (Less 0, Option), (Less -1, (Find A2, Option, (Length A2)))));

let Under = Environment in {
  defm "" : Model<["getenv", "secure_getenv"], "p:p",
    [(Pure), (Outside), (MayFail), (MayRead Text<A0>.All)]>;
  defm "" : Model<["setenv", "putenv"], ".:", [(LoopsBack)]>;
  // That of glibc moves the options before the other arguments.
  defm "" : Model<["getopt", "__posix_getopt"], "i:ipp",
    [(Waits), (Outside), (MayRead Text<A2>.All), (Change A1),
     (Ensures IsKnownOption), (Returns Option)]>;
  defm "" : Model<["__errno_location"], "p:", [(Pure), (NeverFails)]>;
  defm "" : Model<["getpid"], "i:", [(Returns (Choose 1, (IntMax)))]>;
  // The first process of a namespace has no parent in it.
  defm "" : Model<["getppid"], "i:", [(Returns (Choose 0, (IntMax)))]>;
  defm "" : Model<["syslog"], ".:ip",
    [(Waits), (MayRead Text<A1>.All), (Prints A1)]>;
  defm "" : Model<["__syslog_chk"], ".:iip",
    [(Waits), (MayRead Text<A2>.All), (Prints A2)]>;
  defm "" : Model<["vsyslog"], ".:ip", [(Waits), (MayRead Text<A1>.All)]>;
  defm "" : Model<["__vsyslog_chk"], ".:iip",
    [(Waits), (MayRead Text<A2>.All)]>;
  defm "" : Model<["openlog", "closelog"], ".:", [(Waits)]>;
}
