"""Lays a draft out in one of the styles in which modules are written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import dedent

from measure.differential.modules.draft import Draft, Function, Variable
from measure.differential.modules.module import Module, Operation, Role
from measure.differential.program import Line, Listing

# Separate statics; one static struct; the same behind a pointer that static
# functions are given.
C_STYLES = ["statics", "statics", "struct", "handle"]
# Members defined in the class; or declared in a header and defined after it.
CLASS_STYLES = ["inline", "header"]
HEADERS = {"assert(": "assert.h", "bool": "stdbool.h", "size_t": "stddef.h",
           "NULL": "stddef.h", "_t": "stdint.h", "alloc(": "stdlib.h",
           "memcpy": "string.h", "memmove": "string.h", "memset": "string.h"}
OPENER = re.compile(r"(else if|if|for|while|switch) \(|else\b")


def _end_of_statement(text: str) -> int:
    """Just past the first semicolon outside parentheses, or past the head of
    a statement that opens a block."""
    opener, depth = OPENER.match(text), 0
    if opener and not opener[1]:
        return opener.end()
    for index, letter in enumerate(text):
        depth += (letter == "(") - (letter == ")")
        if not depth and letter == (")" if opener else ";"):
            return index + 1
    return len(text)


def _statements(body: str) -> Iterator[tuple[int, str]]:
    """Each with its indentation."""
    for line in dedent(body).splitlines():
        rest = line.strip()
        indent = outer = len(line) - len(line.lstrip())
        while rest:
            end = _end_of_statement(rest)
            yield indent, rest[:end]
            indent = indent + 2 if OPENER.match(rest) else outer
            rest = rest[end:].strip()


def _body(body: str, margin: int) -> list[Line]:
    """Asserts at the head are preconditions, and so are not traced."""
    lines: list[Line] = []
    opened: list[int] = []
    check, at_head = "", True
    for indent, text in [*_statements(body), (0, "")]:
        pad = " " * (margin + indent)
        while opened and opened[-1] >= indent:
            lines.append(Line(" " * (margin + opened.pop()) + "}"))
        at_head &= text.startswith("assert(")
        is_traced = not (at_head or text.startswith(("else", "case", "defa")))
        if text.startswith("REQUIRE("):
            check = text
            continue
        if OPENER.match(text):
            opened.append(indent)
            text += " {"
        if text.startswith("else"):
            text = f"{lines.pop().text.strip()} {text}"
        lines.append(Line(pad + text, is_traced, native=check + text))
        check = ""
    return lines[:-1]


class Layout:
    def __init__(self, draft: Draft, style: str, name: str) -> None:
        self._draft, self._style = draft, style
        self._name = name.title().replace("_", "") if draft.is_class else name
        self._lines: list[Line] = []
        # The index in `_lines` stands for the line until the head is known.
        self._operations: list[Operation] = []

    def _add(self, *texts: str) -> None:
        self._lines += map(Line, texts)

    def _path(self, name: str, owner: str) -> str:
        """How code with `owner` in front of its fields names a variable."""
        plain = name.removesuffix("_bytes")
        variable = next(v for v in self._draft.variables if v.name == plain)
        if self._draft.is_class:
            return owner + name + "_"
        if variable.access != "private":
            return f"{self._name}_{name}"
        if self._style != "statics":
            return owner + name
        return f"{plain}_cell." * variable.in_union + name

    def _exported(self, name: str) -> str:
        return name if self._draft.is_class else f"{self._name}_{name}"

    def _expand(self, text: str, owner: str) -> str:
        def call(match: re.Match[str]) -> str:
            if self._style == "handle":
                handle = "self" if owner == "self->" else "&state"
                return f"{match[1]}({handle}{match[2] or ', '}"
            callee = next(f for f in self._draft.functions
                          if f.name == match[1])
            is_helper = callee.kind == "helper"
            return (f"{match[1] if is_helper else self._exported(match[1])}"
                    f"({match[2]}")

        text = re.sub(r"\$(\w+)", lambda m: self._path(m[1], owner), text)
        text = re.sub(r"@(\w+)\((\)?)", call, text)
        return text.replace("%name", self._name)

    def _declare(self, variable: Variable) -> str:
        name = variable.name + "_" * self._draft.is_class
        kind = variable.kind + " " * (not variable.kind.endswith("*"))
        if variable.in_union:
            raw = self._path(f"{variable.name}_bytes", "").split(".")[-1]
            return (f"union {{ {kind}{name}; "
                    f"uint8_t {raw}[sizeof({variable.kind})]; }}")
        is_bits = ":" in variable.suffix and self._style == "statics"
        return kind + name + variable.suffix * (not is_bits)

    def _define(self, head: str, body: str, owner: str, margin: int = 0
                ) -> int:
        """Returns the index of its first line."""
        start, pad = len(self._lines), " " * margin
        self._lines.append(Line(f"{pad}{head} {{", native=f"{head} {{ FRAME;"))
        self._lines += _body(self._expand(body, owner), margin + 2)
        self._add(pad + "}")
        return start

    def _head(self, function: Function, name: str, *first: str) -> str:
        listed = ", ".join(
            [*first, *(each.declaration for each in function.parameters)])
        if self._draft.is_class:
            listed = f"({listed})" + " const" * function.is_const
        else:
            listed = f"({listed or 'void'})"
        result = function.result + " " * (function.result[-1] not in "*&")
        return (result * (function.kind != "constructor") + name
                + self._expand(listed, ""))

    def _offer(self, function: Function, start: int) -> None:
        name, role = self._exported(function.name), Role.SEEN
        call = "Object." * self._draft.is_class + name + "({})"
        if function.kind == "constructor":
            name, role = self._name, Role.CONSTRUCTOR
            call = f"new (&Object) {name}({{}})"
        elif function.kind == "friend":
            call = name + "(Object, {})"
        elif function.kind == "foreign":
            role = Role.UNSEEN
        if function.kind != "helper":
            self._operations.append(
                Operation(name, function.parameters, call, role, start))

    def _statics(self) -> None:
        fields = []
        for each in self._draft.variables:
            value = self._expand(each.initial, "state.")
            given = f" = {value}" * (value not in ("", "0", "{0}", "false"))
            if each.access != "private":
                self._add(f"{each.kind} {self._path(each.name, '')}{given};")
            elif self._style != "statics":
                fields.append((each, given))
            elif each.in_union:
                self._add(f"static {self._declare(each)} {each.name}_cell"
                          + f" = {{{value}}}" * bool(given) + ";")
            else:
                self._add(f"static {self._declare(each)}{given};")
        if fields:
            values = ", ".join(f".{each.name}{given}"
                               for each, given in fields if given)
            self._add(f"struct {self._name} {{",
                      *(f"  {self._declare(each)};" for each, _ in fields),
                      "};", f"static struct {self._name} state"
                      + f" = {{{values}}}" * bool(values) + ";")

    def _c_function(self, function: Function) -> None:
        name, body = self._exported(function.name), function.body
        if self._style == "handle":
            self._define("static " + self._head(
                function, function.name, f"struct {self._name} *self"),
                body, "self->")
            if function.kind == "helper":
                return
            passed = ["&state", *(each.name for each in function.parameters)]
            # The wrapper repeats what the function asks of its callers.
            body = ("".join(f"{text}\n" for _, text in _statements(body)
                            if text.startswith("assert(")
                            and dedent(body).strip().startswith(text))
                    + "return " * (function.result != "void")
                    + f"{function.name}({', '.join(passed)});")
        head = ("static " + self._head(function, function.name)
                if function.kind == "helper" else self._head(function, name))
        self._offer(function, self._define(head, body, "state."))

    def _member_head(self, function: Function, scope: str = "") -> str:
        if function.kind == "friend":
            return self._head(function, function.name, f"{self._name} &self")
        name = self._name if function.kind == "constructor" else function.name
        return self._head(function, scope + name)

    def _is_inline(self, function: Function) -> bool:
        return function.kind not in ("friend", "foreign") and (
            self._style == "inline"
            or function.is_const and len(function.body.splitlines()) == 1)

    def _members(self, functions: Sequence[Function]) -> None:
        for each in functions:
            head = self._member_head(each)
            if self._is_inline(each):
                self._offer(each, self._define(head, each.body, "", 2))
            else:
                self._add(f"  {'friend ' * (each.kind == 'friend')}{head};")

    def _class(self) -> None:
        functions = self._draft.functions
        self._add(f"class {self._name} {{", "public:")
        self._members([f for f in functions if f.kind != "helper"])
        self._add(*("  " + self._expand(each, "")
                    for each in self._draft.members), "private:")
        self._members([f for f in functions if f.kind == "helper"])
        access = "private"
        for each in self._draft.variables:
            if each.access != access:
                self._add(f"{(access := each.access)}:")
            text, value = self._declare(each), self._expand(each.initial, "")
            if value and each.in_union:
                text = text.replace(";", f" = {value};", 1)
            elif value:
                text += f" = {value}"
            self._add(f"  {text};")
        self._add("};")
        if not any(each.kind == "constructor" for each in functions):
            self._offer(Function("", "", [], "", "constructor"), -1)

    def _outside_class(self) -> None:
        for each in self._draft.functions:
            head = self._member_head(each, f"{self._name}::")
            if each.kind == "foreign":
                self._draft.elsewhere.append(
                    f"{head} {{ {self._expand(each.body, '')} }}")
                self._offer(each, -1)
            elif not self._is_inline(each):
                owner = "self." * (each.kind == "friend")
                self._offer(each, self._define(head, each.body, owner))

    def _visit(self, variable: Variable, owner: str) -> str:
        path = self._path(variable.name, owner)
        if variable.is_block:
            return f"visitBlock(&{path});"
        if ":" in variable.suffix:
            return f"{{ char Bits = {path}; visit(&Bits, 1); {path} = Bits; }}"
        return f"visit(&{path}, sizeof {path});"

    def finish(self, name: str, shape: str, opening: str) -> Module:
        draft = self._draft
        form = draft.any("#define {} {}", "constexpr int {} = {};"
                         if draft.is_class else "enum {{ {} = {} }};")
        self._add(*(form.format(*each) for each in draft.constants.items()),
                  *(self._expand(each, "") for each in draft.preamble))
        if draft.is_class:
            self._class()
            header = len(self._lines)
            self._outside_class()
        else:
            self._statics()
            for function in draft.functions:
                self._c_function(function)
        text = "\n".join(line.text for line in self._lines)
        head = [Line(f"#include <{each}>", native="") for each in sorted(
            {file for word, file in HEADERS.items() if word in text})]
        owner = "Object." if draft.is_class else "state."
        operations = [
            *(replace(each, line=each.line + len(head) + 1 if each.line >= 0
                      else 0) for each in self._operations),
            *(replace(each, call=self._expand(each.call, owner))
              for each in draft.unseen)]
        return Module(
            name, shape, opening, draft.lacks_test,
            self._name * draft.is_class,
            Listing(head + self._lines, 1),
            len(head) + header if self._style == "header" else 0,
            sorted(operations, key=lambda op: op.role != Role.CONSTRUCTOR),
            [self._visit(v, owner) for v in draft.variables if v.matters],
            [*(self._expand(each, owner) for each in draft.elsewhere),
             *(f"#undef {each}" for each in draft.constants)])
