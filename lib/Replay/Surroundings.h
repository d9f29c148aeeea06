//===- Surroundings.h - The inputs of a concrete run ------------*- C++ -*-===//

#ifndef REFUTE_LIB_REPLAY_SURROUNDINGS_H
#define REFUTE_LIB_REPLAY_SURROUNDINGS_H

#include "refute/Replay/Replay.h"
#include <map>

namespace refute::concrete {

/// An argument, a result, or a stretch of memory that inputs fill.
struct InputRegion {
  /// What its inputs have in common.
  Input Place;
  /// The numbers of its inputs, by offset.
  std::map<int64_t, unsigned> Inputs;
  /// The numbers of those that are lengths of texts, by offset.
  std::map<int64_t, unsigned> Texts;
  /// Whether the run has read a character that only a length gives.
  bool WasFillerRead = false;
};

/// Finds the inputs of a run by their places, and adds those that are missing.
class Surroundings {
public:
  Surroundings(std::vector<Input> &Inputs, unsigned PointerBytes);

  InputRegion &argument(unsigned ArgNo);
  InputRegion &global(const llvm::GlobalVariable &G);
  InputRegion &target(unsigned Parent);
  InputRegion &result(const llvm::CallBase &Call, unsigned Occurrence);
  InputRegion &output(const llvm::CallBase &Call, unsigned Occurrence,
                      unsigned ArgNo);

  InputRegion &device(const llvm::LoadInst &Load, unsigned Occurrence);

  Input &operator[](unsigned Index) { return Inputs[Index]; }
  uint64_t sizeOf(const Input &In) const;

  /// The input that holds byte \p Offset of \p From.
  std::optional<unsigned> find(const InputRegion &From, int64_t Offset) const;
  /// The length of the text that byte \p Offset of \p From is in, or ends.
  std::optional<unsigned> findText(const InputRegion &From,
                                   int64_t Offset) const;
  /// How many of the \p Size bytes from \p Offset on come before any input.
  uint64_t gap(const InputRegion &From, int64_t Offset, uint64_t Size) const;
  unsigned add(InputRegion &To, int64_t Offset, const llvm::APInt &Value,
               bool IsPointer = false);
  unsigned addText(InputRegion &To, const llvm::APInt &Length);
  /// Adds a pointer that is valid, unless it ends a list that is long enough.
  unsigned addPointer(InputRegion &To, int64_t Offset);

  void markOutside(InputRegion &From);

private:
  using Key = std::tuple<Input::KindType, const void *, int, unsigned>;
  InputRegion &origin(const Input &Place);

  std::vector<Input> &Inputs;
  unsigned PointerBytes;
  std::map<Key, InputRegion> Origins;
};

} // namespace refute::concrete

#endif // REFUTE_LIB_REPLAY_SURROUNDINGS_H
