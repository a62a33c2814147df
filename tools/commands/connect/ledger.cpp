#include "tools/commands/connect/ledger.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "book/io/json.hpp"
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

constexpr std::string_view kPrompt = ">";      // Edax's, which has no line end.
constexpr std::string_view kReady = "ready.";  // Cassio's.

constexpr std::string_view kEmptyStatus = "status";
constexpr std::array<AnsweredCommand, 6> kAnsweredInNBoard{{
    {"nboard", "set myname"},
    {"go", "==="},
    {"hint", kEmptyStatus},
    {"analyze", kEmptyStatus},
    {"ping", "pong"},
    {"learn", "learned"},
}};

// The code of the error that a reply reports, if it gives one. Only JSON has a field for a
// code, so a server that turns a client away starts its message with "CODE:".
std::string error_code_in(std::string_view reply) {
  if (reply.starts_with('{')) {
    const Json object = Json::parse(reply, nullptr, false);
    const Json::json_pointer code("/error/code");
    return object.contains(code) && object[code].is_string() ? object[code].get<std::string>() : "";
  }
  // The message follows "?ID ", "Error (", or else a colon, as in "status error in 'COMMAND':".
  take_field(reply, reply.starts_with('?') ? ' ' : reply.starts_with("Error (") ? '(' : ':');
  return std::string(trim(take_field(reply, ':')));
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

void Ledger::note_input(std::string_view bytes) {
  input_ended_ = bytes.empty();
  for (const char byte : input_ended_ ? "\n" : bytes) {  // The last line may lack its end.
    if (byte == '\n') {
      take_command(bare_line(std::exchange(command_so_far_, {})));
    } else if (command_so_far_.size() < kMaxLineBytes) {
      command_so_far_ += byte;
    }
  }
}

std::string Ledger::pass_on(std::string_view bytes) {
  std::string shown;
  for (const char byte : bytes) {
    if (byte == '\r') {
      continue;  // Some dialects' filler.
    }
    reply_so_far_ += byte;
    if (byte == '\n' || (dialect_ == Dialect::kEdax && reply_so_far_ == kPrompt)) {
      take_reply(bare_line(reply_so_far_));
      shown += without_filler(std::exchange(reply_so_far_, {}));
    } else if (reply_so_far_.size() > kMaxLineBytes) {  // No reply is so long.
      shown += std::exchange(reply_so_far_, {});
    }
  }
  return shown;
}

void Ledger::check_ending(const std::string& server) const {
  if (refusal_code_ == code_name(ErrorCode::kUnauthorized)) {
    throw Error(ErrorCode::kUnauthorized,
                server + " needs the right token, in OUTFLANK_TOKEN or --token-file");
  }
  if (refusal_code_ == code_name(ErrorCode::kBusy)) {
    throw Error(ErrorCode::kBusy, server + " is busy: it has too many connections or requests");
  }
  if (!unanswered_.empty()) {
    throw Error(ErrorCode::kDisconnected, server + " closed the connection before it had answered");
  }
  if (!input_ended_ && !has_quit_) {
    throw Error(ErrorCode::kDisconnected, server + " closed the connection");
  }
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
  const bool is_comment = line.empty() || line.starts_with('#');
  if (has_quit_ || (!dialect_ && (is_comment || token_in(line)))) {
    return;
  }
  const bool is_first = !dialect_;
  dialect_ = dialect_ ? *dialect_ : detect_dialect(line);
  const auto [word, rest] = first_word_and_rest(line);
  const std::string name = lower_case(word);
  if (dialect_ == Dialect::kEdax) {
    take_edax_command(name, is_first);
  } else if (is_comment) {
    return;
  } else if (dialect_ == Dialect::kCassio) {
    take_cassio_command(lower_case(first_word_and_rest(rest).first), is_first && rest.empty());
  } else if (dialect_ == Dialect::kXboard) {
    take_xboard_command(line);
  } else if (dialect_ == Dialect::kJson) {
    if (!is_json_stop(line)) {
      unanswered_.emplace_back();
    }
  } else if (dialect_ == Dialect::kNBoard) {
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

// Every line earns a prompt. One more comes before all, unless the first line is only `edax`.
void Ledger::take_edax_command(std::string_view name, bool is_first) {
  if (name == "quit" || name == "q" || name == "exit") {
    quit_at_once();
  } else {
    unanswered_.insert(unanswered_.end(), is_first && name != "edax" ? 2 : 1, kPrompt);
  }
}

void Ledger::take_cassio_command(std::string_view name, bool only_names_dialect) {
  if (name == "quit") {
    quit_at_once();
  } else if (name == "stop") {
    unanswered_.assign(1, kReady);  // It drops the commands that wait.
  } else if (!only_names_dialect && name != "empty-hash" && name != "feed-hash" &&
             name != "get-search-infos") {
    unanswered_.push_back(kReady);
  }
}

// Whether the engine answers `usermove` depends on the game, so that is not counted.
void Ledger::take_xboard_command(std::string_view line) {
  const std::string_view name = first_word_and_rest(line).first;
  if (line == "quit") {
    quit_at_once();
  } else if (name == "protover" || name == "ping" || name == "go") {
    unanswered_.push_back(name == "protover" ? "feature" : name == "ping" ? "pong" : "move");
  }
}

void Ledger::quit_at_once() {
  has_quit_ = true;
  unanswered_.clear();
}

void Ledger::take_reply(std::string_view line) {
  if (!line.empty() && line != kReady) {
    refusal_code_ = ++reply_lines_ == 1 ? error_code_in(line) : "";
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
  if (dialect_ == Dialect::kXboard && awaited == "move") {
    // A finished game has a result in place of a move.
    return line.starts_with(awaited) || line.ends_with('}') || line.ends_with("): go");
  }
  // The greeting has an empty status of its own.
  const bool is_last_line = awaited == kEmptyStatus ? line == kEmptyStatus && !follows_greeting_
                                                    : line.starts_with(awaited);
  return is_last_line || reports_failure_of(line, awaited);
}

}  // namespace outflank
