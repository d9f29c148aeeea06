//===- TableEmitter.cpp - Records as C++ macro calls ----------------------===//

#include "Emitters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;

std::vector<const Record *> refute::recordsOf(const RecordKeeper &Records,
                                              StringRef Class) {
  std::vector<const Record *> Result = Records.getAllDerivedDefinitions(Class);
  sort(Result, LessRecordByID());
  return Result;
}

/// Writes a field as a C++ expression. A record stands for its own name, `code`
/// is copied as it is, and an unset field is an empty optional. A dag becomes a
/// list, in which each operator and its count of operands precede those.
static void emitValue(const Init *Value, raw_ostream &OS) {
  if (const auto *Text = dyn_cast<StringInit>(Value)) {
    if (Text->hasCodeFormat()) {
      OS << Text->getValue().trim();
      return;
    }
    OS << '"';
    OS.write_escaped(Text->getValue());
    OS << '"';
  } else if (const auto *Bit = dyn_cast<BitInit>(Value)) {
    OS << toStringRef(Bit->getValue());
  } else if (const auto *Dag = dyn_cast<DagInit>(Value)) {
    OS << "REFUTE_OPERATOR(" << Dag->getOperator()->getAsString() << ", "
       << Dag->getNumArgs() << ')';
    for (const Init *Operand : Dag->getArgs())
      emitValue(Operand, OS << ", ");
  } else if (isa<UnsetInit>(Value)) {
    OS << "std::nullopt";
  } else {
    OS << Value->getAsString();
  }
}

static void emitTable(const RecordKeeper &Records, const Record &Table,
                      raw_ostream &OS) {
  StringRef Macro = Table.getName();
  StringSet<> Names;
  OS << "#ifdef " << Macro << '\n';
  for (const Record *Row :
       refute::recordsOf(Records, Table.getValueAsString("Class"))) {
    if (Row->getValue("Name") &&
        !Names.insert(Row->getValueAsString("Name")).second)
      PrintFatalError(Row, "the name '" + Row->getValueAsString("Name") +
                               "' is already taken");
    OS << Macro << '(' << Row->getName();
    for (StringRef Column : Table.getValueAsListOfStrings("Columns")) {
      OS << ", ";
      emitValue(Row->getValueInit(Column), OS);
    }
    OS << ")\n";
  }
  OS << "#undef " << Macro << "\n#endif\n\n";
}

void refute::emitTables(const RecordKeeper &Records, raw_ostream &OS) {
  emitSourceFileHeader("The tables of refute", OS);
  for (const Record *Table : recordsOf(Records, "Table"))
    emitTable(Records, *Table, OS);
}
