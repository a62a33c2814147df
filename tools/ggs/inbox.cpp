#include "tools/ggs/inbox.hpp"

#include <utility>

#include "book/io/text.hpp"

namespace outflank::ggs {
namespace {

constexpr std::size_t kKeptLineBytes = 1024;
constexpr std::size_t kKeptMessageLines = 512;

}  // namespace

// A server that is about to shut down says ALERT instead of READY.
bool ends_message(std::string_view line) {
  return line == "READY" || line == "ALERT";
}

// A lone carriage return ends no line, since the server passes one on from a user unmarked.
void Inbox::add(std::string_view bytes) {
  for (const char byte : bytes) {
    if (byte == '\n') {
      if (partial_line_.ends_with('\r')) {
        partial_line_.pop_back();
      }
      lines_.push_back(std::exchange(partial_line_, {}));
    } else if (byte != '\a' && partial_line_.size() < kKeptLineBytes) {
      partial_line_ += byte;
    }
  }
}

std::optional<std::string> Inbox::next_line() {
  if (lines_.empty()) {
    return std::nullopt;
  }
  std::string line = std::move(lines_.front());
  lines_.pop_front();
  return line;
}

std::optional<Message> Inbox::next_message() {
  while (std::optional<std::string> line = next_line()) {
    if (ends_message(*line)) {
      if (!partial_message_.empty()) {
        return std::exchange(partial_message_, {});
      }
      continue;
    }
    if (!partial_message_.empty() && line->starts_with('|')) {
      line->erase(0, 1);
    }
    if (partial_message_.size() == kKeptMessageLines) {
      partial_message_.erase(partial_message_.begin() + kKeptMessageLines / 2);
    }
    if (!trim(*line).empty()) {
      partial_message_.push_back(std::move(*line));
    }
  }
  return std::nullopt;
}

}  // namespace outflank::ggs
