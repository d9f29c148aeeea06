//===- InputNames.h - Inputs as the source would name them ------*- C++ -*-===//

#ifndef REFUTE_REPLAY_INPUTNAMES_H
#define REFUTE_REPLAY_INPUTNAMES_H

#include "refute/Replay/Replay.h"
#include <map>

namespace refute {

/// Something that the source can name, and that inputs give values to.
struct Holder {
  /// An expression; empty if a call fills something that has no name.
  std::string Name;
  /// May be null.
  const SourceType *Type = nullptr;
  /// Whether Name is a pointer, and Type that of the things it points to.
  bool IsPointee = false;
  /// The parameter that it is, by value or by reference, or null.
  const SourceParameter *Parameter = nullptr;
};

/// A scalar in a holder.
struct Member {
  std::string Name;
  /// Null if the holder's type has no scalar there.
  const SourceType *Type = nullptr;
  int64_t BitOffset = 0;
  unsigned Width = 0;
  bool IsBitField = false;
};

/// The value that a run gave to one scalar.
struct NamedValue {
  Member Where;
  llvm::APInt Value;
  /// The first input that covers it.
  const Input *From;
  /// The parameter that it is a part of, or null.
  const SourceParameter *Parameter;
  bool Steers, Causes;
  /// The name of the pointer whose object it points into, if any.
  std::string SameObject = {};

  bool isValidPointer() const { return From->IsPointer && !Value.isZero(); }
};

/// Follows the inputs of a run of one function through the source's types.
class InputNames {
public:
  InputNames(Program &P, const llvm::Function &Entry,
             llvm::ArrayRef<Input> Inputs)
      : P(P), Entry(Entry), Inputs(Inputs) {}

  /// The scalar that holds the first byte of input number \p Index.
  Member firstMember(unsigned Index);
  /// Whether that scalar starts where the input does.
  bool startsAt(const Member &First, unsigned Index);

  /// Every scalar that an input covers: arguments in their order, then the
  /// rest.
  std::vector<NamedValue> values();

private:
  struct Position {
    Holder In;
    int64_t BitOffset = 0;
  };

  const Position &position(unsigned Index);
  Position locate(const Input &In);
  Position locateArgument(const Input &In);
  Holder targetOf(unsigned Parent);
  unsigned storedWidth(const Input &In) const;
  void split(unsigned Index, std::vector<NamedValue> &Values,
             std::map<std::string, size_t> &Seen);

  Program &P;
  const llvm::Function &Entry;
  llvm::ArrayRef<Input> Inputs;
  std::map<unsigned, Position> Positions;
};

/// The input from which pointers lead to \p In: an argument, a part of a
/// global, or what a call gave.
const Input &rootOf(const Input &In, llvm::ArrayRef<Input> Inputs);

/// Whether \p In is the size of a container that \p F takes, or an element of
/// one that holds numbers.
bool isOfContainerArgument(const llvm::Function &F, const Input &In,
                           llvm::ArrayRef<Input> Inputs);

/// Whether \p In is a stream that \p F takes, or a part of one.
bool isInStream(Program &P, const llvm::Function &F, const Input &In,
                llvm::ArrayRef<Input> Inputs);

/// Whether \p Call reads a string from a C++ stream.
bool readsString(const llvm::CallBase &Call);

/// If \p Made does: the length, or -1 at the end of the stream.
std::optional<int64_t> lengthRead(const ExternalCall &Made,
                                  llvm::ArrayRef<Input> Inputs);

/// The name of the function that \p Call names; `...` if it is indirect.
std::string calleeName(Program &P, const llvm::CallBase &Call);

/// The name of the parameter that IR argument \p ArgNo of \p F carries.
std::string argumentName(Program &P, const llvm::Function &F, unsigned ArgNo);

/// What \p Buffer, an argument of \p F, holds: `'n' elements` or `4 bytes`.
std::string bufferSize(Program &P, const llvm::Function &F,
                       const BufferArgument &Buffer);

/// \p Bits as a value of type \p T, which may be null, would be written.
std::string spellNumber(const llvm::APInt &Bits, const SourceType *T);

} // namespace refute

#endif // REFUTE_REPLAY_INPUTNAMES_H
