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

defvar Seconds = (Choose 0, 0x7fffffffffffffff);

let Under = Time in {
  defm "" : Model<["time"], "i:p", [(When A0, (Change A0)), (Returns Seconds)]>;
  defm "" : Model<["clock"], "i:", [(Returns (Choose -1, 0x7fffffffffffffff))]>;
  defm "" : Model<["gettimeofday"], "i:pp",
    [(Change A0), (Change A1), (Returns ZeroOrError)]>;
  defm "" : Model<["clock_gettime"], "i:.p",
    [(Change A1), (Returns ZeroOrError)]>;
  defm "" : Model<["localtime", "gmtime", "ctime", "asctime"], "p:p">;
  defm "" : Model<["localtime_r", "gmtime_r"], "p:pp",
    [(Change A1), OrNull<A1>.Result]>;
  defm "" : Model<["strftime"], "u:pupp",
    [(Write (Bytes A0, (Min (Unknown 0, (IntMax)), A1))),
     (Returns (If A1, (Choose 0, (Sub A1, 1)), 0))]>;
  defm "" : Model<["sleep"], "u:u", [(Waits), (Returns (Choose 0, A0))]>;
  defm "" : Model<["usleep", "sched_yield"], "i:",
    [(Waits), (Returns ZeroOrError)]>;
  defm "" : Model<["nanosleep"], "i:pp",
    [(Waits), (Change A1), (Returns ZeroOrError)]>;
}

def Environment : Group<"The environment, options and the log">;

// An option that is returned is one of those that were asked for.
defvar Option = (Choose -1, 127);
defvar IsKnownOption =
  (Or (Or (Less Option, 0), (Equal Option, 63)),
      (And (Less 0, Option), (Less -1, (Find A2, Option, (Length A2)))));

let Under = Environment in {
  defm "" : Model<["getenv", "secure_getenv"], "p:p",
    [(Pure), (Outside), (MayRead Text<A0>.All)]>;
  defm "" : Model<["getopt", "__posix_getopt"], "i:ipp",
    [(Waits), (Outside), (Ensures IsKnownOption), (Returns Option)]>;
  defm "" : Model<["getpid", "getppid"], "i:",
    [(Returns (Choose 0, (IntMax)))]>;
  defm "" : Model<["syslog"], ".:ip", [(Waits), (Prints A1)]>;
  defm "" : Model<["__syslog_chk"], ".:iip", [(Waits), (Prints A2)]>;
  defm "" : Model<["openlog", "closelog", "vsyslog", "__vsyslog_chk"], ".:",
    [(Waits)]>;
}
