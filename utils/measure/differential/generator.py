"""Makes the case with a given number."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count

from measure.differential.blocks import HEAP, MEMBERS, VARIABLE_ARRAYS
from measure.differential.buffers import BUFFER_FUNCTIONS
from measure.differential.contents import CONTENT_FUNCTIONS, STATE_FUNCTIONS
from measure.differential.control import CONTROL
from measure.differential.cxx import CXX
from measure.differential.entry import scalar_function, small_function
from measure.differential.library import LIBRARY, text_function
from measure.differential.lifetime import LIFETIME, LIFETIME_FUNCTIONS
from measure.differential.lookups import LOOKUPS
from measure.differential.memory import MEMORY
from measure.differential.null import NULL, NULL_FUNCTIONS
from measure.differential.outside import READING_FUNCTIONS
from measure.differential.overflow import OVERFLOW
from measure.differential.owners import INVALIDATION, OWNERS
from measure.differential.program import Build, Case
from measure.differential.release import RELEASE
from measure.differential.sequences import SEQUENCES, given_sequence
from measure.differential.sites import SITES
from measure.differential.uninit import IN_BOUNDS, UNINIT
from measure.differential.writer import Weights, Writer


@dataclass(frozen=True)
class Kind:
    """A family of functions."""

    # How many numbers of each round it gets.
    share: int
    # Each writes a whole entry function.
    functions: Weights
    # What the statements of those come down to.
    sites: Weights
    # The other statements, unless they may be any.
    others: Weights | None = None
    sanitizer: str = "address"
    uses_containers: bool = False


SMALL: Weights = {small_function: 1}
KINDS = {
    "scalar": Kind(5, {scalar_function: 1}, SITES),
    "release": Kind(1, SMALL, RELEASE),
    "overflow": Kind(1, SMALL, OVERFLOW),
    "contents": Kind(1, CONTENT_FUNCTIONS, SITES),
    "state": Kind(1, STATE_FUNCTIONS, SITES),
    "heap": Kind(2, SMALL, HEAP),
    "vla": Kind(1, SMALL, VARIABLE_ARRAYS),
    "member": Kind(1, SMALL, MEMBERS),
    "buffer": Kind(2, BUFFER_FUNCTIONS, SITES),
    "library": Kind(3, {small_function: 4, text_function: 1}, LIBRARY),
    "outside": Kind(2, READING_FUNCTIONS, SITES),
    "null": Kind(3, NULL_FUNCTIONS, NULL),
    "lifetime": Kind(4, LIFETIME_FUNCTIONS, LIFETIME),
    "uninit": Kind(3, SMALL, UNINIT, IN_BOUNDS, sanitizer="memory"),
    "sequence": Kind(3, {small_function: 6, given_sequence: 1}, SEQUENCES,
                     uses_containers=True),
    "lookup": Kind(2, SMALL, LOOKUPS, uses_containers=True),
    "owner": Kind(1, SMALL, OWNERS, uses_containers=True),
    "invalidation": Kind(1, SMALL, INVALIDATION, uses_containers=True),
}
# Its length has no factor in common with those below, so every kind meets
# every build.
ROUND = [name for name, kind in KINDS.items() for _ in range(kind.share)]
CXX_EVERY, RELEASE_EVERY = 3, 7
LIBRARIES = ["libstdc++", "libc++"]


def _kind_of(number: int) -> str:
    return ROUND[number % len(ROUND)]


def numbers_of(kinds: Collection[str], first: int) -> Iterator[int]:
    return (number for number in count(first) if _kind_of(number) in kinds)


def generate(number: int) -> Case:
    name = _kind_of(number)
    kind = KINDS[name]
    # C++ has no variable-length arrays.
    is_cxx = kind.uses_containers or number % CXX_EVERY == 0 and name != "vla"
    build = Build(
        ".cpp" if is_cxx else ".c",
        release=name == "release" or number % RELEASE_EVERY == 0,
        state=name == "state", sanitizer=kind.sanitizer,
        library=LIBRARIES[number % len(LIBRARIES)] * kind.uses_containers)
    w = Writer(number, is_cxx, kind.sites,
               kind.others or {**CONTROL, **MEMORY, **(CXX if is_cxx else {})})
    w.random.choices(list(kind.functions), list(kind.functions.values()))[0](w)
    return Case(w.entry_name, name, build, w.arguments, w.definitions)
