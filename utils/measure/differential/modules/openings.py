"""Ways to change a module's state other than by a plain assignment.

Each adds a writer of the variable that the module's safety rests on. The right
choice keeps it proper, and the wrong ones must prevent a proof.
"""

from measure.differential.modules.draft import Draft, Guard, number
from measure.differential.modules.module import Operation, Parameter, Role


def _value(g: Guard) -> Parameter:
    return number(g.variable.kind, "value", g.limit)


def _checked(g: Guard) -> str:
    return f"if (!({g.test.format('value')})) return;"


def _repair(g: Guard) -> str:
    name = f"${g.variable.name}"
    return f"if (!({g.test.format(name)})) {name} = {g.proper};"


def _outsider(d: Draft, g: Guard, target: str) -> None:
    d.unseen.append(Operation("other code stores", [_value(g)],
                              f"{target} = {{}}", Role.UNSEEN))


def address(d: Draft, g: Guard) -> None:
    name, kind = g.variable.name, g.variable.kind
    match d.pick("kept", "returned", "registered", "stored"):
        case "kept":
            d.function("void", "store", [Parameter(f"{kind} *to", []),
                                         _value(g)], "*to = value;", "helper")
            d.function("void", "restore", [_value(g)],
                       f"{_checked(g)} @store(&${name}, value);")
            return
        case "returned" if d.is_class:
            d.function(f"{kind} &", "raw", [], f"return ${name};")
            _outsider(d, g, "Object.raw()")
            return
        case "returned":
            d.function(f"{kind} *", "raw", [], f"return &${name};")
            _outsider(d, g, "*%name_raw()")
            return
        case "registered":
            d.preamble.append(f"void add_setting({kind} *setting);")
            d.elsewhere.append(f"void add_setting({kind} *setting) {{}}")
            d.function("void", "publish", [], f"add_setting(&${name});")
        case "stored":
            d.preamble.append("extern void *watched;")
            d.elsewhere.append("void *watched;")
            d.function("void", "publish", [], f"watched = &${name};")
    _outsider(d, g, f"${name}")


def copy(d: Draft, g: Guard) -> None:
    name = f"${g.variable.name}"
    copied = f"memcpy(&{name}, &value, sizeof value);"
    d.function("void", "restore", [_value(g)], d.pick_test(
        d.any(f"{_checked(g)} {copied}", f"{copied} {_repair(g)}"),
        untested=d.any(copied, f"memset(&{name}, value, sizeof value);")))


def cast(d: Draft, g: Guard) -> None:
    """A write to the lowest byte, as a bus does to a register."""
    stored = d.any(f"*(uint8_t *)&${g.variable.name} = (uint8_t)value;",
                   f"void *raw = &${g.variable.name}; "
                   f"*({g.variable.kind} *)raw = value;")
    d.function("void", "poke", [_value(g)],
               f"{stored} {d.pick_test(_repair(g))}")


def union(d: Draft, g: Guard) -> None:
    g.variable.in_union = True
    d.function("void", "poke", [_value(g)],
               f"${g.variable.name}_bytes[0] = (uint8_t)value; "
               + d.pick_test(_repair(g)))


def callback(d: Draft, g: Guard) -> None:
    stored, notify = f"${g.variable.name} = value;", d.hook("on_set")
    d.function("void", "restore", [_value(g)], d.pick(
        f"{stored} {_repair(g)} {notify}", f"{stored} {notify} {_repair(g)}"))


def visible(d: Draft, g: Guard) -> None:
    """A variable that other files can name. That has no right form."""
    if not d.pick(False, True):
        return
    g.variable.access = d.any("public", "protected")
    _outsider(d, g, f"${g.variable.name}")


def exception(d: Draft, g: Guard) -> None:
    stored = f"${g.variable.name} = value;"
    refusal = f"if (!({g.test.format('value')})) throw BadValue();"
    d.preamble.append("struct BadValue {};")
    body = d.pick(f"{refusal} {stored}", f"{stored} {refusal}", "")
    if body:
        d.function("void", "restore", [_value(g)], body)
        return
    # Only a callee that is not in view throws.
    d.preamble.append("void save_settings();")
    d.elsewhere += ["bool IsDiskFull;", "void save_settings() "
                    "{ if (IsDiskFull) { IsDiskFull = false; throw 1; } }"]
    d.function("void", "restore", [_value(g)],
               f"{stored} save_settings(); {_repair(g)}")
    d.unseen.append(Operation(
        "restore, while save_settings throws", [_value(g)],
        "IsDiskFull = true; Object.restore({})", Role.UNSEEN))


def friend(d: Draft, g: Guard) -> None:
    stored = f"${g.variable.name} = value;"
    if body := d.pick_test(f"{_checked(g)} {stored}", "", untested=stored):
        d.function("void", "restore", [_value(g)], body, "friend")
        return
    d.members.append(d.any("friend class Loader;",
                           "friend void load(%name &, int);",
                           "template <class T> friend struct Access;"))
    _outsider(d, g, f"${g.variable.name}")


def foreign(d: Draft, g: Guard) -> None:
    """A member that another file defines. That has no right form."""
    if d.pick(False, True):
        d.function("void", "restore", [_value(g)],
                   f"${g.variable.name} = value;", "foreign")


def sibling(d: Draft, g: Guard) -> None:
    """A member that writes to another object of its class."""
    other = Parameter("%name &other", [1], "Object", is_pointer=True)
    d.function("void", "pass_on", [other, _value(g)],
               f"{d.pick_test(_checked(g))} other.${g.variable.name} = value;")


OPENINGS = [address, address, copy, cast, union, callback, visible]
CLASS_OPENINGS = [*OPENINGS, exception, exception, friend, friend, foreign,
                  sibling]
