"""Calls that work on memory, texts and numbers."""

from functools import partial

from recipe import FLOATS, INTO_FIRST, POINTER, SIGN, Arguments, Recipe, add
from trial import NULL, Argument, Trial, integer, literal, pointer, size

settled = partial(add, settled=True)
# What a fortified function is told of an object whose size is not known.
NO_LIMIT = size(-1)


def fortified(recipe: Recipe) -> Recipe:
    return lambda t: [*recipe(t), NO_LIMIT]


def with_fortified(symbols: str, result: str, recipe: Recipe) -> None:
    settled(symbols, result, recipe)
    settled(
        " ".join(f"__{s}_chk" for s in symbols.split()),
        result,
        fortified(recipe),
    )


def amount(t: Trial) -> Argument:
    """Now and then more than there is."""
    return size(t.count(40) if t.count() else 2**62)


def old_block(t: Trial, allocator: str = "malloc") -> Argument:
    name = t.variable("char *", f"{allocator}(4)")
    t.setup.append(f"memcpy({name}, {literal(t.word().ljust(4))}, 4);")
    return pointer(name)


def zeroed(t: Trial) -> Arguments:
    count, each = t.count(3), t.count(3)
    t.watch_bytes("r", count * each)
    return size(count), size(each)


def resized(t: Trial) -> Arguments:
    old, length = old_block(t) if t.count() else NULL, t.count()
    t.loose.append(f"r == {old.text}")
    t.watch_bytes("r", 0 if old == NULL else min(length, 4))
    return [old, size(length)] + [size(1)] * (t.symbol == "reallocarray")


def aligned(t: Trial) -> Arguments:
    name = t.variable("void *", "0")
    t.watched.append(f"{name} != 0")
    return pointer(f"&{name}"), size(t.random.choice([3, 16])), amount(t)


def duplicate(t: Trial) -> Arguments:
    word, limit = t.word(), t.count()
    if "strndup" not in t.symbol:
        t.watch_bytes("r", len(word) + 1)
        return [t.text(word)]
    t.watch_bytes("r", min(len(word), limit) + 1)
    return t.array((word + b"\0")[:limit]), size(limit)


add("malloc valloc", POINTER, lambda t: [amount(t)])
add("aligned_alloc memalign", POINTER, lambda t: [size(16), amount(t)])
add("calloc", POINTER, zeroed)
add("realloc reallocarray", POINTER, resized)
add("posix_memalign", "int", aligned)
add("strdup __strdup strndup __strndup", POINTER, duplicate)
add(
    "_Znwm _Znam __cxa_allocate_exception",
    POINTER,
    lambda t: [size(t.count())],
)
add(
    "_ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t",
    POINTER,
    lambda t: [amount(t), NULL],
)
add("free", "void", lambda t: [old_block(t)])
add("_ZdlPv", "void", lambda t: [old_block(t, "new_one")])
add("_ZdaPv", "void", lambda t: [old_block(t, "new_array")])
add("_ZdlPvm", "void", lambda t: [old_block(t, "new_one"), size(4)])
add("_ZdaPvm", "void", lambda t: [old_block(t, "new_array"), size(4)])


def two_blocks(t: Trial) -> Arguments:
    length = t.count()
    return t.block(length), t.block(length), size(length)


def block_and_byte(t: Trial) -> Arguments:
    length = t.count()
    return t.block(length), t.character(), size(length)


def one_block(t: Trial) -> Arguments:
    return block_and_byte(t)[::2]


with_fortified("memcpy memmove mempcpy", INTO_FIRST, two_blocks)
with_fortified("memset", INTO_FIRST, block_and_byte)
with_fortified("explicit_bzero", "void", one_block)
settled("bzero", "void", one_block)
settled("bcopy", "void", two_blocks)
settled("memcmp bcmp", SIGN, two_blocks)
settled("memchr memrchr", INTO_FIRST, block_and_byte)


def copied(t: Trial) -> Arguments:
    word = t.word()
    return t.space(len(word) + 1), t.text(word)


def padded(t: Trial) -> Arguments:
    limit = t.count()
    return t.space(limit), t.prefix(limit), size(limit)


def appended(t: Trial) -> Arguments:
    word = t.word()
    return t.text(room=len(word)), t.text(word)


def appended_prefix(t: Trial) -> Arguments:
    word, limit = t.word(), t.count()
    target = t.text(room=min(len(word), limit))
    return target, t.array((word + b"\0")[:limit]), size(limit)


def two_texts(t: Trial) -> Arguments:
    word = t.word()
    other = t.random.choice([word, word.upper(), word[1:3], t.word()])
    return t.text(word), t.text(other)


def prefixes(count: int) -> Recipe:
    def recipe(t: Trial) -> Arguments:
        limit = t.count(4)
        return [*(t.prefix(limit) for _ in range(count)), size(limit)]

    return recipe


settled("strlen", "size_t", lambda t: [t.text()])
settled("strnlen", "size_t", prefixes(1))
add("wcslen", "size_t", lambda t: [t.array(b"wide" * t.count(2) + bytes(4))])
with_fortified("strcpy stpcpy", INTO_FIRST, copied)
with_fortified("strncpy stpncpy", INTO_FIRST, padded)
with_fortified("strcat", INTO_FIRST, appended)
with_fortified("strncat", INTO_FIRST, appended_prefix)
settled("strcmp strcasecmp", SIGN, two_texts)
settled("strncmp strncasecmp", SIGN, prefixes(2))
add("strcoll", SIGN, two_texts)
settled(
    "strchr index strrchr rindex",
    INTO_FIRST,
    lambda t: [t.text(), t.character()],
)
settled("strstr strpbrk", INTO_FIRST, two_texts)
settled("strspn strcspn", "size_t", two_texts)
add(
    "strerror strsignal gai_strerror", POINTER, lambda t: [integer(t.number())]
)


def any_character(t: Trial) -> Arguments:
    return [integer(t.random.choice([-1, 0, 127, 200, *b"\t\n 09afgzAFGZ_~"]))]


def table(element: str) -> Recipe:
    def recipe(t: Trial) -> Arguments:
        t.watched.append(f"(*({element} **)r)[{any_character(t)[0].text}]")
        return []

    return recipe


settled(
    "isupper islower isalpha isdigit isxdigit isspace", SIGN, any_character
)
settled("isprint isgraph isblank iscntrl ispunct isalnum", SIGN, any_character)
settled("tolower toupper", "int", any_character)
settled("__ctype_b_loc", POINTER, table("unsigned short"))
settled("__ctype_tolower_loc __ctype_toupper_loc", POINTER, table("int"))


def numeral(t: Trial) -> Argument:
    forms = ["{}", " {}x", "{:+}", "{:#x}", "0{}", "{}.5", "x", ""]
    return t.text(t.random.choice(forms).format(t.number(16)).encode())


def parsed(t: Trial) -> Arguments:
    end = t.variable("char *", "0")
    t.watch_pointer(end, "a0")
    return numeral(t), pointer(f"&{end}") if t.count() else NULL


def parsed_in_base(t: Trial) -> Arguments:
    return *parsed(t), integer(t.random.choice([0, 8, 10, 16]))


def seeded(t: Trial) -> Arguments:
    seed = t.count(2**30)
    t.setup.append(f"srand({seed}); srand48({seed});")
    return []


def numbers(type: str, bits: int) -> Recipe:
    return lambda t: [integer(t.number(bits), type)]


def divided(type: str) -> Recipe:
    def recipe(t: Trial) -> Arguments:
        t.watched += ["r.quot", "r.rem"]
        return integer(t.number(), type), integer(t.number() or 3, type)

    return recipe


def fractions(type: str, count: int, *rest: Argument) -> Recipe:
    return lambda t: [
        *(
            Argument(type, str(t.random.randint(1, 15) / 16))
            for _ in range(count)
        ),
        *rest,
    ]


settled("atoi", "int", lambda t: [numeral(t)])
settled("atol atoll", "long", lambda t: [numeral(t)])
settled("atof", "double", lambda t: [numeral(t)])
for stem in "strtol", "strtoll", "strtoul", "strtoull":
    settled(f"{stem} __isoc23_{stem}", "long", parsed_in_base)
settled("strtoimax strtoumax", "long", parsed_in_base)
settled("strtod", "double", parsed)
settled("strtof", "float", parsed)

add("rand", "int", seeded)
add("random lrand48 mrand48", "long", seeded)
add("arc4random", "unsigned", lambda t: [])
add("srand srandom srand48", "void", numbers("long", 32))
settled("abs", "int", numbers("int", 32))
settled("labs llabs imaxabs", "long", numbers("long", 64))
settled("div", "div_t", divided("int"))
settled("ldiv lldiv imaxdiv", "ldiv_t", divided("long"))
settled("htonl ntohl", "unsigned", numbers("unsigned", 32))
settled("htons ntohs", "unsigned short", numbers("unsigned short", 16))

for suffix, real in zip(["f", "", "l"], FLOATS):
    for stem in """acos asin atan cbrt ceil cos cosh exp exp2 fabs floor log
            log10 log2 rint round sin sinh sqrt tan tanh trunc""".split():
        settled(stem + suffix, real, fractions(real, 1))
    for stem in "atan2", "fmax", "fmin", "fmod", "hypot", "pow":
        settled(stem + suffix, real, fractions(real, 2))
    settled(f"ldexp{suffix}", real, fractions(real, 1, integer(3)))
    settled(f"lrint{suffix} lround{suffix}", "long", fractions(real, 1))
