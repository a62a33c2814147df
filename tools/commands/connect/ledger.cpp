#include "tools/commands/connect/ledger.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "book/io/text.hpp"
#include "protocol/dialects/gtp/syntax.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/json/limits.hpp"

namespace outflank {
namespace {

struct AnsweredCommand {
  std::string_view name;
  std::string_view last_line;
};

constexpr std::string_view kEmptyStatus = "status";
constexpr std::array<AnsweredCommand, 6> kAnsweredInNBoard{{
    {"nboard", "set myname"},
    {"go", "==="},
    {"hint", kEmptyStatus},
    {"analyze", kEmptyStatus},
    {"ping", "pong"},
    {"learn", "learned"},
}};

// Of a line that is too long, only the start is kept.
template <class TakeLine>
void cut_into_lines(std::string_view bytes, std::string& so_far, const TakeLine& take_line) {
  while (!bytes.empty()) {
    const std::size_t end = bytes.find('\n');
    so_far += bytes.substr(0, std::min(end, kMaxLineBytes - so_far.size()));
    if (end == std::string_view::npos) {
      return;
    }
    take_line(bare_line(std::exchange(so_far, {})));
    bytes.remove_prefix(end + 1);
  }
}

bool is_json_stop(std::string_view line) {
  const json::Message message = json::read_message(line, {});
  return !message.error && message.action == json::Action::kStop;
}

// An error takes the place of the answer. It reads "status error in 'COMMAND': CAUSE".
bool reports_failure_of(std::string_view line, std::string_view last_line) {
  return std::ranges::any_of(kAnsweredInNBoard, [&](const AnsweredCommand& command) {
    return command.last_line == last_line &&
           lower_case(line).starts_with("status error in '" + std::string(command.name) + "'");
  });
}

}  // namespace

void Ledger::note_sent(std::string_view bytes) {
  cut_into_lines(bytes, command_so_far_, [this](std::string_view line) { take_command(line); });
}

void Ledger::note_received(std::string_view bytes) {
  cut_into_lines(bytes, reply_so_far_, [this](std::string_view line) { take_reply(line); });
}

bool Ledger::was_turned_away_with(std::string_view message) const {
  return first_reply_.ends_with(message) || first_reply_.ends_with(json_quoted(message) + "}}");
}

std::string Ledger::without_filler(std::string_view line) const {
  std::string text(line);
  if (dialect_ == Dialect::kNBoard) {
    return line == "\n" ? "" : text;
  }
  if (line.starts_with('{') || line.starts_with('=')) {
    const std::size_t start = line.starts_with('{') ? 1 : line.find(' ') + 1;  // After "=ID ".
    text.erase(start, text.find_first_not_of(' ', start) - start);
  }
  return text;
}

void Ledger::take_command(std::string_view line) {
  if (has_quit_ || line.empty() || line.starts_with('#')) {
    return;
  }
  if (!dialect_) {
    if (token_in(line)) {
      return;
    }
    dialect_ = detect_dialect(line);
  }
  if (dialect_ == Dialect::kJson) {
    if (!is_json_stop(line)) {
      unanswered_.emplace_back();
    }
  } else if (dialect_ == Dialect::kNBoard) {
    const std::string name = lower_case(first_word_and_rest(line).first);
    has_quit_ = name == "quit";
    const auto* found = std::ranges::find(kAnsweredInNBoard, name, &AnsweredCommand::name);
    if (found != kAnsweredInNBoard.end()) {
      unanswered_.push_back(found->last_line);
    }
  } else if (const gtp::Command command = gtp::parse_command(line); !command.empty()) {
    has_quit_ = lower_case(command.name) == "quit" && command.arguments.empty();
    unanswered_.emplace_back();
  }
}

void Ledger::take_reply(std::string_view line) {
  if (first_reply_.empty()) {
    first_reply_ = line;
  }
  if (!unanswered_.empty() && ends_an_answer(line)) {
    unanswered_.pop_front();
  }
  follows_greeting_ = line.starts_with("set myname");
}

bool Ledger::ends_an_answer(std::string_view line) const {
  if (dialect_ == Dialect::kJson) {
    return !line.ends_with(R"("final":false})");
  }
  if (dialect_ == Dialect::kGtp) {
    return line.empty();
  }
  const std::string_view awaited = unanswered_.front();
  // The greeting has an empty status of its own.
  const bool is_last_line = awaited == kEmptyStatus ? line == kEmptyStatus && !follows_greeting_
                                                    : line.starts_with(awaited);
  return is_last_line || reports_failure_of(line, awaited);
}

}  // namespace outflank
