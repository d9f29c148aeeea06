"""Makes the case with a given number."""

from measure.differential.control import CONTROL
from measure.differential.cxx import CXX
from measure.differential.expressions import Value
from measure.differential.memory import MEMORY
from measure.differential.program import Case, Parameter
from measure.differential.sites import SITES
from measure.differential.writer import Writer

TYPES = {
    "bool": range(2),
    "signed char": range(-128, 128),
    "unsigned char": range(256),
    "short": range(-32768, 32768),
    "unsigned short": range(65536),
}
# At most 16 bits each, so that every input can be run.
SIGNATURES = [
    ["unsigned char", "unsigned char"], ["signed char", "unsigned char"],
    ["signed char", "signed char"], ["short"], ["unsigned short"],
    ["bool", "unsigned char"], ["signed char"],
]


def generate(number: int) -> Case:
    is_cxx = number % 3 == 0
    w = Writer(number, SITES, {**CONTROL, **MEMORY, **(CXX if is_cxx else {})})
    name = f"f{number}"
    parameters = [Parameter(letter, type, TYPES[type])
                  for letter, type in zip("ab", w.random.choice(SIGNATURES))]
    values = [Value(each.name, each.values[0], each.values[-1])
              for each in parameters]
    listed = ", ".join(f"{each.type} {each.name}" for each in parameters)
    with w.function(f"int {name}({listed})", values, storage=""):
        if w.chance(.15):
            w.line(f"assert({w.draw.condition()});", traced=False)
        for _ in range(w.random.randint(1, 3)):
            w.statement()
        w.site()
        w.finish()
    return Case(name, ".cpp" if is_cxx else ".c", parameters, w.definitions)
