//===- Base.td - How records become C++ tables -------------*- tablegen -*-===//

#ifndef REFUTE_BASE_TD
#define REFUTE_BASE_TD

// `def MACRO : Table<"C", ["A", "B"]>` yields `MACRO(Id, A, B)` for each record
// of class C. Two rows of a table may not have the same `Name`.
class Table<string class_, list<string> columns> {
  string Class = class_;
  list<string> Columns = columns;
}

#endif
