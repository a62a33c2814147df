#include "protocol/net/token.hpp"

#include <algorithm>
#include <cstdlib>

#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

constexpr std::size_t kMaxTokenBytes = 4096;

}  // namespace

std::string read_token(const std::filesystem::path& file) {
  const char* variable = std::getenv("OUTFLANK_TOKEN");
  const std::string text = !file.empty()         ? read_text_file(file, kMaxTokenBytes)
                           : variable != nullptr ? variable
                                                 : "";
  const std::string_view token = trim(text);
  if (file.empty() && text.empty()) {
    return "";
  }
  if (token.empty() || token.size() > kMaxTokenBytes ||
      std::ranges::any_of(token, [](unsigned char c) { return c < ' '; })) {
    throw Error(ErrorCode::kBadToken, (file.empty() ? "OUTFLANK_TOKEN" : printable(file.string())) +
                                          " must hold a token: one line of 1 to 4096 bytes");
  }
  return std::string(token);
}

}  // namespace outflank
