//===- Base.td - How records become C++ tables -------------*- tablegen -*-===//

#ifndef REFUTE_BASE_TD
#define REFUTE_BASE_TD

// `def MACRO : Table<"C", ["A", "B"]>` yields `MACRO(Id, A, B)` for each record
// of class C. Two rows of a table may not have the same `Name`.
class Table<string class_, list<string> columns> {
  string Class = class_;
  list<string> Columns = columns;
}

// Part of a page of the manual: a Mustache template whose `Rows` are the
// records of Class. A row's `Users` are those of UserClass that refer to it.
class Page<string class_, code template> {
  string Class = class_;
  string UserClass = "";
  code Template = template;
}

#endif
