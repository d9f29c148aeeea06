//===- Types.cpp - What the types of an interface tell --------------------===//

#include "Types.h"
#include "refute/Census/Program.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace refute;
using namespace refute::explore;

StringRef explore::bareName(const SourceType &T) {
  StringRef Name = T.Name;
  while (Name.consume_front("const ") || Name.consume_front("struct ") ||
         Name.consume_front("class "))
    continue;
  return Name;
}

bool explore::isAddress(const SourceType *T) {
  return T &&
         (T->Kind == SourceType::Pointer || T->Kind == SourceType::Reference);
}

bool explore::isStream(const SourceType &T) {
  return T.Element &&
         is_contained({"FILE", "_IO_FILE", "std::FILE"}, bareName(*T.Element));
}

bool explore::isCxxStream(const SourceType &T) {
  return T.Element &&
         is_contained({"std::istream", "std::ifstream", "istream", "ifstream"},
                      bareName(*T.Element));
}

StringRef explore::handleName(const SourceType *T) {
  if (!isAddress(T) || isStream(*T) || isCxxStream(*T))
    return "";
  if (T->Element)
    return T->Element->Kind == SourceType::Record &&
                   !bareName(*T->Element).starts_with("std::")
               ? bareName(*T->Element)
               : "";
  return bareName(*T).starts_with("void") ? "" : bareName(*T);
}

bool explore::pointsToBytes(const SourceType &T) {
  return T.Kind == SourceType::Pointer && handleName(&T).empty() &&
         (!T.Element ||
          (T.Element->Kind == SourceType::Integer && T.Element->Bits == 8));
}

bool explore::isText(const SourceType &T) {
  return pointsToBytes(T) && T.Element && bareName(*T.Element) == "char";
}

bool explore::holdsPointers(const SourceType &T) {
  return isAddress(&T) || (T.Element && holdsPointers(*T.Element)) ||
         any_of(T.Fields, [](const SourceType::Field &F) {
           return F.Type && holdsPointers(*F.Type);
         });
}

bool explore::isConstantText(const SourceType &T) {
  return isText(T) && T.Name.starts_with("const ");
}

bool explore::isCxxText(const SourceType &T) {
  return T.Kind == SourceType::Reference && T.Element &&
         T.Name.starts_with("const ") &&
         is_contained({"std::string", "string"}, bareName(*T.Element)) &&
         T.Element->IsContainer;
}

static bool startsWith(const SourceType &Record, StringRef Name) {
  return bareName(Record) == Name ||
         any_of(Record.Fields, [&](const SourceType::Field &F) {
           return F.Name.empty() && !F.BitOffset && F.Type &&
                  startsWith(*F.Type, Name);
         });
}

bool explore::servesAs(const SourceType *T, StringRef Handle) {
  return !Handle.empty() &&
         (handleName(T) == Handle ||
          (isAddress(T) && T->Element && startsWith(*T->Element, Handle)));
}

const SourceType *explore::returnedThrough(const SourceType *T) {
  return isAddress(T) && !handleName(T->Element).empty() ? T->Element : nullptr;
}

/// Its name and parameters, without its class.
static std::string signatureOf(const Function &F) {
  ItaniumPartialDemangler Demangler;
  std::string Symbol = F.getName().str();
  if (Demangler.partialDemangle(Symbol.c_str()) || !Demangler.isFunction())
    return Symbol;
  using Text = std::unique_ptr<char, decltype(&std::free)>;
  Text Name(Demangler.getFunctionBaseName(nullptr, nullptr), &std::free),
      Parameters(Demangler.getFunctionParameters(nullptr, nullptr), &std::free);
  return std::string(Name.get()) + Parameters.get() +
         (Demangler.hasFunctionQualifiers() ? "const" : "");
}

const Function &explore::overriderIn(const GlobalVariable &Table,
                                     const Function &Member) {
  std::string Wanted = signatureOf(Member);
  for (const Value *Slot :
       Table.getInitializer()->getAggregateElement(0U)->operand_values())
    if (const auto *F = dyn_cast<Function>(Slot);
        F && signatureOf(*F) == Wanted)
      return *F;
  return Member;
}

char explore::specialMember(const Function &F) {
  ItaniumPartialDemangler Demangler;
  std::string Symbol = F.getName().str();
  if (!hasMangledName(F) || Demangler.partialDemangle(Symbol.c_str()) ||
      !Demangler.isCtorOrDtor())
    return 0;
  return StringRef(demangle(Symbol)).contains("::~") ? '~' : 'C';
}
