//===- CheckedInput.cpp - Answers malformed messages ----------------------===//

#include "CheckedInput.h"
#include "refute/Basic/Diagnostics.h"

using namespace llvm;
using namespace refute;
using lsp::ErrorCode;

LogicalResult CheckedInput::readStandardMessage(std::string &Text) {
  auto Refuse = [&](json::Value Id, std::string Cause, ErrorCode Code) {
    Out->reply(std::move(Id),
               make_error<lsp::LSPError>(std::move(Cause), Code));
    return failure();
  };
  if (failed(Unchecked.readStandardMessage(Text)))
    return isEndOfInput() || hasError()
               ? failure()
               : Refuse(nullptr, diag::NoContentLength, ErrorCode::ParseError);
  Expected<json::Value> Json = json::parse(Text);
  if (!Json)
    return Refuse(nullptr, message(diag::NotJson, toString(Json.takeError())),
                  ErrorCode::ParseError);
  const json::Object *Fields = Json->getAsObject();
  const json::Value *Id = Fields ? Fields->get("id") : nullptr;
  if (Fields && Fields->getString("jsonrpc") == "2.0" &&
      (Fields->getString("method") ||
       (Id && (Fields->get("result") || Fields->get("error")))))
    return success();
  return Refuse(Id ? *Id : nullptr, diag::NotJsonRpc,
                ErrorCode::InvalidRequest);
}
