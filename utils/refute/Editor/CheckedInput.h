//===- CheckedInput.h - Answers malformed messages --------------*- C++ -*-===//

#ifndef REFUTE_UTILS_REFUTE_EDITOR_CHECKEDINPUT_H
#define REFUTE_UTILS_REFUTE_EDITOR_CHECKEDINPUT_H

#include "llvm/Support/LSP/Transport.h"

namespace refute {

/// Hands on only the messages that are JSON-RPC, and answers the others with an
/// error. LLVM's transport would ignore some of them, and stop at the rest.
class CheckedInput : public llvm::lsp::JSONTransportInput {
public:
  explicit CheckedInput(std::FILE *In) : Unchecked(In) {}

  /// To be called before the first message is read.
  void answerThrough(llvm::lsp::JSONTransport &Transport) { Out = &Transport; }

  bool hasError() const override { return Unchecked.hasError(); }
  bool isEndOfInput() const override { return Unchecked.isEndOfInput(); }
  llvm::LogicalResult readStandardMessage(std::string &Text) override;
  llvm::LogicalResult readDelimitedMessage(std::string &Text) override {
    return Unchecked.readDelimitedMessage(Text);
  }

private:
  llvm::lsp::JSONTransportInputOverFile Unchecked;
  llvm::lsp::JSONTransport *Out = nullptr;
};

} // namespace refute

#endif // REFUTE_UTILS_REFUTE_EDITOR_CHECKEDINPUT_H
