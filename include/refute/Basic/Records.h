//===- Records.h - Classes that guard their own fields ----------*- C++ -*-===//
//
// What a front end tells of types through the module's metadata, so that it is
// stored with the module.
//
//===----------------------------------------------------------------------===//

#ifndef REFUTE_BASIC_RECORDS_H
#define REFUTE_BASIC_RECORDS_H

#include "llvm/ADT/Twine.h"
#include <cstdint>
#include <string>
#include <vector>

namespace llvm {
class Function;
class Instruction;
class LLVMContext;
class MDNode;
class Module;
} // namespace llvm

namespace refute {

/// A class or struct whose code is all in one module, or else a public one.
struct Record {
  /// A number or a pointer that only that code can name.
  struct Field {
    std::string Name;
    uint64_t Offset = 0, Bits = 0;
    bool IsSigned = false, IsPointer = false, IsVolatile = false;
  };

  /// As the source writes the type.
  std::string Name;
  uint64_t Size = 0;
  /// Whether an object may come to be without a constructor.
  bool IsPlain = false;
  /// Whether an object may be copied as mere bytes.
  bool IsCopied = false;
  /// Whether any file that includes it may name its fields. What holds of them
  /// then depends on all the modules of the program.
  bool IsPublic = false;
  std::vector<Field> Fields;

  /// The keys under which a module is listed if it writes to a public record,
  /// if it leaves all its fields unsealed, and if it leaves \p Part so.
  std::string writerKey() const { return Name + "="; }
  std::string openKey(llvm::StringRef Part = {}) const {
    return (Name + "&" + Part).str();
  }

  /// The node that stands for the record in a module.
  llvm::MDNode *encode(llvm::LLVMContext &Context) const;
  static Record decode(const llvm::MDNode &Node);
};

/// What a function that takes an object as its first argument is to it.
enum class MemberKind : uint8_t {
  /// A member function that anyone may call.
  Method,
  /// A constructor that anyone may call.
  Constructor,
  /// The same, if the compiler provides it. The module has a stand-in, which
  /// only sets the fields whose first values are constants.
  DefaultConstructor,
  /// Any other way to make an object. For an initialiser list, or for memory
  /// that is zeroed, the module has a stand-in too.
  Initializer,
  Destructor
};

struct MemberMark {
  /// The encoded Record; null if the function is no member of one.
  const llvm::MDNode *Of = nullptr;
  MemberKind Kind = MemberKind::Method;

  bool constructs() const {
    return Of && Kind != MemberKind::Method && Kind != MemberKind::Destructor;
  }
};

void markMember(llvm::Function &F, llvm::MDNode &Of, MemberKind Kind);
MemberMark memberMark(const llvm::Function &F);

/// A field that is *sealed*: it changes only by a store to an address with this
/// mark, or by a copy of a whole object.
struct FieldMark {
  /// The encoded Record; null if the address is of no such field.
  const llvm::MDNode *Of = nullptr;
  /// Its place among the record's fields.
  unsigned Index = 0;
};

/// \p Address leads from an object to its field.
void markField(llvm::Instruction &Address, llvm::MDNode &Of, unsigned Index);
FieldMark fieldMark(const llvm::Instruction &Address);

/// Adds one of the keys of a Record to those of \p M, and gives them all.
void listUnder(llvm::Module &M, llvm::StringRef Key);
std::vector<llvm::StringRef> recordKeys(const llvm::Module &M);

} // namespace refute

#endif // REFUTE_BASIC_RECORDS_H
