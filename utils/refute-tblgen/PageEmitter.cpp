//===- PageEmitter.cpp - Records as a reference page ----------------------===//

#include "Emitters.h"
#include "llvm/Support/Mustache.h"

using namespace llvm;

/// The text and bit fields of \p Row, and its own name as `Id`. Empty text is
/// left out, since Mustache takes it for true.
static json::Object fieldsOf(const Record &Row) {
  json::Object Fields{{"Id", Row.getName()}};
  for (const RecordVal &Field : Row.getValues())
    if (const auto *Text = dyn_cast<StringInit>(Field.getValue());
        Text && !Text->getValue().empty())
      Fields[Field.getName()] = Text->getValue();
    else if (const auto *Bit = dyn_cast<BitInit>(Field.getValue()))
      Fields[Field.getName()] = Bit->getValue();
  return Fields;
}

/// The records of \p Class that have \p Target in a field.
static json::Array usersOf(const RecordKeeper &Records, StringRef Class,
                           const Record &Target) {
  json::Array Users;
  for (const Record *Row : refute::recordsOf(Records, Class))
    if (any_of(Row->getValues(), [&](const RecordVal &Field) {
          return Field.getValue() == Target.getDefInit();
        }))
      Users.push_back(fieldsOf(*Row));
  return Users;
}

void refute::emitPage(const RecordKeeper &Records, raw_ostream &OS) {
  OS << "<!-- Generated from td/ by `cmake --build build --target docs`. "
        "-->\n";
  for (const Record *Page : recordsOf(Records, "Page")) {
    StringRef UserClass = Page->getValueAsString("UserClass");
    json::Array Rows;
    for (const Record *Row :
         recordsOf(Records, Page->getValueAsString("Class"))) {
      json::Object Fields = fieldsOf(*Row);
      if (!UserClass.empty())
        Fields["Users"] = usersOf(Records, UserClass, *Row);
      Rows.push_back(std::move(Fields));
    }

    BumpPtrAllocator Memory;
    StringSaver Strings(Memory);
    mustache::MustacheContext Context(Memory, Strings);
    mustache::Template Text(Page->getValueAsString("Template"), Context);
    Text.overrideEscapeCharacters(mustache::EscapeMap());
    Text.render(json::Object{{"Rows", std::move(Rows)}}, OS);
  }
}
