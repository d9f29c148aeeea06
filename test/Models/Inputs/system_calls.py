"""Calls that work on streams, descriptors, time and the environment.

They touch only the folder of the test, and files and socket pairs of their
own. No socket is given an address.
"""

import os
import socket
import sys

from recipe import INTO_FIRST, POINTER, Arguments, Recipe, add
from trial import NULL, VARIADIC, Argument, Trial, integer, pointer, size

NO_LIMIT = size(-1)


def nothing(t: Trial) -> Arguments:
    return []


def on_input(recipe: Recipe) -> Recipe:
    def with_input(t: Trial) -> Arguments:
        t.standard_input(t.data())
        return recipe(t)

    return with_input


def stream(t: Trial) -> Arguments:
    return [t.stream()]


def items(t: Trial) -> Arguments:
    each, count = t.count(3), t.count(3)
    limit = [NO_LIMIT] * t.symbol.endswith("_chk")
    return [t.space(each * count), *limit, size(each), size(count), t.stream()]


def line(t: Trial) -> Arguments:
    length = t.count()
    limit = [NO_LIMIT] * t.symbol.endswith("_chk")
    return [t.space(length), *limit, integer(length), t.stream()]


def unbounded_line(t: Trial) -> Arguments:
    t.may_overrun = True
    return [t.space(7)]


def growing_line(t: Trial) -> Arguments:
    room = t.random.choice([0, 2, 40])
    old = t.variable("char *", f"malloc({room})" if room else "0")
    text, capacity = t.variable("char *", old), t.variable("size_t", str(room))
    t.watched += [capacity, f"r > 0 ? {text}[r - 1] : 0"]
    t.watched += [f"r > 0 ? strlen({text}) : 0", f"{text} == {old}"]
    delimiter = [integer(32)] * (t.symbol != "getline")
    return [
        pointer(f"&{text}"),
        pointer(f"&{capacity}"),
        *delimiter,
        t.stream(),
    ]


def position(t: Trial) -> Arguments:
    return integer(t.count(8) - 3, "long"), integer(t.count(3))


def mode(t: Trial) -> Argument:
    return t.text(t.random.choice([b"r", b"w", b"r+"]))


add("getchar getchar_unlocked", "int", on_input(nothing))
add("getc fgetc _IO_getc getc_unlocked fgetc_unlocked", "int", stream)
add("fread fread_unlocked __fread_chk __fread_unlocked_chk", "size_t", items)
add("fwrite fwrite_unlocked", "size_t", items)
add("fgets fgets_unlocked __fgets_chk __fgets_unlocked_chk", INTO_FIRST, line)
add("gets", INTO_FIRST, on_input(unbounded_line))
add("getline getdelim __getdelim", "long", growing_line)
add("puts", "int", lambda t: [t.text()])
add("perror", "void", lambda t: [t.text() if t.count() else NULL])
add("fputs fputs_unlocked", "int", lambda t: [t.text(), t.stream()])
add("putchar putchar_unlocked", "int", lambda t: [t.character()])
add(
    "putc fputc _IO_putc putc_unlocked fputc_unlocked ungetc",
    "int",
    lambda t: [t.character() if t.count() else integer(-1), t.stream()],
)
add("fopen fopen64", POINTER, lambda t: [t.path(), mode(t)])
add("fdopen", POINTER, lambda t: [t.descriptor(), mode(t)])
add("tmpfile tmpfile64 __errno_location", POINTER, nothing)
add("fclose fflush fflush_unlocked fileno", "int", stream)
add("feof ferror feof_unlocked ferror_unlocked", "int", stream)
add("fseek fseeko fseeko64", "int", lambda t: [t.stream(), *position(t)])
add(
    "fsetpos fsetpos64", "int", lambda t: [t.stream(), pointer("(long[4]){0}")]
)
add("rewind clearerr", "void", stream)
add("ftell ftello ftello64", "long", stream)
add("remove unlink rmdir chdir", "int", lambda t: [t.path()])
add("rename", "int", lambda t: [t.path(), t.path()])
add("mkdir chmod creat creat64", "int", lambda t: [t.path(), integer(0o700)])
add("access __open_2 __open64_2", "int", lambda t: [t.path(), integer(0)])
add("open open64", "int", lambda t: [t.path(), integer(os.O_RDWR), VARIADIC])


def extracted(type: str) -> Recipe:
    def recipe(t: Trial) -> Arguments:
        t.standard_input(t.random.choice([b"", b"x", b"%d" % t.number(64)]))
        t.watched.append("r == _ZSt3cin")
        return pointer("_ZSt3cin"), t.output(type)

    return recipe


def inserted(type: str) -> Recipe:
    return lambda t: [pointer("_ZSt4cout"), integer(t.number(), type)]


for letters, type in {"st": "short", "ij": "int", "lmxy": "long"}.items():
    add(" ".join(f"_ZNSirsER{c}" for c in letters), POINTER, extracted(type))
    add(" ".join(f"_ZNSolsE{c}" for c in letters), POINTER, inserted(type))
for letter, type in {"b": "_Bool", "f": "float", "d": "double"}.items():
    add(f"_ZNSolsE{letter}", POINTER, inserted(type))


def moved(t: Trial) -> Arguments:
    length = t.count()
    offset = [integer(t.count() - 1, "long")] * t.symbol.lstrip(
        "_"
    ).startswith("p")
    limit = [NO_LIMIT] * t.symbol.endswith("_chk")
    return [t.descriptor(), t.space(length), size(length), *offset, *limit]


def sent(t: Trial) -> Arguments:
    length = t.count()
    address = [NULL, integer(0)] * (t.symbol == "sendto")
    return [t.socket(), t.block(length), size(length), integer(0), *address]


def peer(t: Trial) -> Arguments:
    return [t.record("struct { long family; }", "family"), t.output("int")]


def received(t: Trial) -> Arguments:
    length = t.count()
    flags = integer(t.random.choice([0, socket.MSG_PEEK, socket.MSG_TRUNC]))
    limit = [NO_LIMIT] * t.symbol.endswith("_chk")
    sender = peer(t) if "from" in t.symbol else []
    return [t.socket(), t.space(length), size(length), *limit, flags, *sender]


def no_address(t: Trial) -> Arguments:
    """It names no family."""
    return t.socket(), t.array(bytes(2)), integer(2)


def socket_option(t: Trial) -> Arguments:
    name = integer(socket.SOL_SOCKET), integer(socket.SO_KEEPALIVE)
    return t.socket(), *name, t.block(4), integer(4)


def status(t: Trial) -> Argument:
    return t.record("struct stat", "st_mode", "st_nlink")


add("close fsync fdatasync dup isatty", "int", lambda t: [t.descriptor()])
add(
    "dup2",
    "int",
    lambda t: [t.descriptor(), integer(t.random.choice([-1, 0, 50]))],
)
add("ftruncate ftruncate64", "int", lambda t: [t.descriptor(), position(t)[0]])
add("read __read_chk pread pread64 __pread_chk __pread64_chk", "long", moved)
add("write pwrite pwrite64", "long", moved)
add("lseek lseek64", "long", lambda t: [t.descriptor(), *position(t)])
add("stat lstat stat64 lstat64", "int", lambda t: [t.path(), status(t)])
add("fstat fstat64", "int", lambda t: [t.descriptor(), status(t)])
# No such family exists, so no socket is made.
add("socket", "int", lambda t: [integer(-1), integer(1), integer(0)])
add("listen shutdown", "int", lambda t: [t.socket(), integer(t.count(3))])
add("bind connect", "int", no_address)
add("setsockopt", "int", socket_option)
add("accept", "int", lambda t: [t.socket(), *peer(t)])
add("send sendto", "long", sent)
add("recv __recv_chk recvfrom __recvfrom_chk", "long", received)


def moment(t: Trial) -> Argument:
    seconds = t.number(t.random.choice([32, 64]))
    return t.array(seconds.to_bytes(8, sys.byteorder, signed=True))


def date(t: Trial) -> Argument:
    return pointer(f"&(struct tm){{.tm_mday = 1, .tm_year = {t.count(200)}}}")


def dated(t: Trial) -> Arguments:
    length = t.count(12)
    format = t.text(t.random.choice([b"", b"%Y", b"%F"]))
    return t.space(length), size(length), format, date(t)


def interval(t: Trial) -> Argument:
    return t.record("struct timespec", "tv_sec", "tv_nsec")


def options(t: Trial) -> Arguments:
    words = ["tool", *t.random.choices(["-a", "-b", "-z", "name", "--"], k=2)]
    names = [t.variable("char *", f'"{word}"') for word in words]
    vector = t.variable(
        "struct { char *at[4]; }", f"{{{{{', '.join(names)}}}}}"
    )
    known = t.random.choice([b"ab:", b":b:", b"-a"])
    # It is a later call that moves an option before the other words.
    t.setup.append(f'real_{t.symbol}(3, {vector}.at, "ab");')
    t.watched.append(f"{vector}.at[1][0]")
    return integer(3), pointer(f"{vector}.at"), t.text(known)


def guard(t: Trial) -> Arguments:
    name = t.variable("long long", "0")
    if t.symbol != "__cxa_guard_acquire":
        t.setup.append(f"((char *)&{name})[1] = 1;")
    elif t.count(1):
        t.setup.append(f"*(char *)&{name} = 1;")
    t.watched.append(f"*(char *)&{name}")
    return [pointer(f"&{name}")]


add("time", "long", lambda t: [t.output("time_t") if t.count(1) else NULL])
add("clock", "long", nothing)
add(
    "gettimeofday",
    "int",
    lambda t: [t.record("struct timeval", "tv_sec"), NULL],
)
add("clock_gettime", "int", lambda t: [integer(t.count(1) * 99), interval(t)])
add("localtime gmtime ctime", POINTER, lambda t: [moment(t)])
add("asctime", POINTER, lambda t: [date(t)])
add(
    "localtime_r gmtime_r",
    POINTER,
    lambda t: [moment(t), t.record("struct tm", "tm_mday", "tm_year")],
)
add("strftime", "size_t", dated)
add("sleep usleep", "int", lambda t: [integer(0)])
add("nanosleep", "int", lambda t: [interval(t), interval(t)])
add("sched_yield getpid getppid", "int", nothing)
add(
    "getenv secure_getenv",
    POINTER,
    lambda t: [t.text(b"SET" * t.count(1) + b"_")],
)
add("getopt __posix_getopt", "int", options)
add("__cxa_guard_acquire", "int", guard)
add("__cxa_guard_release __cxa_guard_abort", "void", guard)
