//===- SymbolTable.cpp - What each module defines -------------------------===//

#include "refute/EK9/SymbolTable.h"
#include "refute/EK9/Phases.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace refute::ek9 {

bool SymbolTable::define(const Construct &C) {
  auto [Entry, IsNew] = Modules[C.Module->Name].Symbols.try_emplace(C.Name, &C);
  return IsNew || (C.IsText && Entry->second->IsText);
}

bool SymbolTable::reference(StringRef From, QualifiedName Target) {
  return Modules[From]
             .References.try_emplace(Target.Name, Target.Module)
             .first->second == Target.Module;
}

StringRef SymbolTable::moduleOf(StringRef From, QualifiedName Name) const {
  if (!Name.Module.empty())
    return Name.Module;
  auto Scope = Modules.find(From);
  if (Scope == Modules.end() || Scope->second.Symbols.contains(Name.Name))
    return From;
  StringRef Referenced = Scope->second.References.lookup(Name.Name);
  return Referenced.empty() ? From : Referenced;
}

const Construct *SymbolTable::lookUp(StringRef From, QualifiedName Name) const {
  auto Scope = Modules.find(moduleOf(From, Name));
  return Scope == Modules.end() ? nullptr
                                : Scope->second.Symbols.lookup(Name.Name);
}

bool SymbolTable::isImported(StringRef From, QualifiedName Name) const {
  return moduleOf(From, Name) != From;
}

static TypeKind builtinKind(QualifiedName Name) {
  if (!Name.Module.empty() && Name.Module != "org.ek9.lang")
    return TypeKind::Unknown;
  return StringSwitch<TypeKind>(Name.Name)
      .Case("Integer", TypeKind::Integer)
      .Case("Float", TypeKind::Float)
      .Case("Boolean", TypeKind::Boolean)
      .Cases({"Bits",      "Character",      "Colour",      "Date",
              "DateTime",  "Dimension",      "Duration",    "EnvVars",
              "Exception", "FileSystemPath", "GUID",        "JSON",
              "Locale",    "Millisecond",    "Money",       "Path",
              "RegEx",     "Resolution",     "Stderr",      "Stdin",
              "Stdout",    "String",         "SystemClock", "TextFile",
              "Time",      "Version"},
             TypeKind::Plain)
      .Cases({"Dict", "DictEntry", "List", "Optional", "Result"},
             TypeKind::Container)
      .Default(TypeKind::Unknown);
}

Type SymbolTable::type(const TypeName &Name, const Construct &Context) const {
  if (is_contained(Context.TypeParameters, Name.Name.Name))
    return {};
  const Construct *Found = lookUp(Context.Module->Name, Name.Name);
  if (!Found) {
    Type Result = {builtinKind(Name.Name)};
    if (Result.Kind == TypeKind::Container)
      Result.Element = type({Name.Element, {}}, Context).Kind;
    return Result;
  }
  if (Found->Kind != Construct::Alias)
    return {TypeKind::Object, TypeKind::Unknown, Found};
  const Construct *Root = Found;
  while (Root->Parent)
    Root = Root->Parent;
  Type Result = {builtinKind(Root->Base.Name)};
  if (Result.isScalar())
    Result.Definition = Found;
  return Result;
}

void defineSymbols(ParsedModule &Module, SymbolTable &Symbols) {
  for (QualifiedName Target : Module.References)
    if (!Symbols.reference(Module.Name, Target))
      Module.File.error(Target.Name, diag::EK9Redefined, Target.Name);
  for (const Construct *C : Module.Definitions)
    if (!Symbols.define(*C))
      Module.File.error(C->Name, diag::EK9Redefined, C->Name);
  for (Construct &C : Module.Constructs) {
    for (Variable *Field : C.Fields)
      if (!C.FieldsByName.try_emplace(Field->Name, Field).second)
        Module.File.error(Field->Name, diag::EK9Redefined, Field->Name);
    for (Routine *R : C.Routines)
      C.MethodsByName[R->Name].push_back(R);
  }
}

} // namespace refute::ek9
