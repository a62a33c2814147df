#include "protocol/dialects/edax/options.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "book/games/formats/ggf.hpp"
#include "book/io/file.hpp"
#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/engine.hpp"
#include "protocol/dialects/command_table.hpp"
#include "protocol/json/limits.hpp"

namespace outflank::edax {
namespace {

constexpr int kMostGames = std::numeric_limits<int>::max();

int clamped(std::string_view text, int low, int high) {
  constexpr std::int64_t kAny = std::numeric_limits<std::int64_t>::max();
  return static_cast<int>(
      std::clamp<std::int64_t>(require_integer(text, "the value", -kAny, kAny), low, high));
}

bool is_on(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "on" || word == "true" || word == "yes" || word == "1") {
    return true;
  }
  if (word == "off" || word == "false" || word == "no" || word == "0") {
    return false;
  }
  throw Error(ErrorCode::kBadValue, "the value must be on or off, not " + excerpt(text));
}

// The two kinds of time replace each other.
void set_time(Options& options, std::optional<double> Options::*kind, std::string_view text) {
  const std::optional<double> seconds = parse_ggf_seconds(text);
  if (!seconds) {
    throw Error(ErrorCode::kBadValue, "the time must be seconds or M:SS, not " + excerpt(text));
  }
  options.move_seconds = options.game_seconds = std::nullopt;
  options.*kind = std::clamp(*seconds, 1.0, kMaxSeconds);
}

void refuse_if_on(Options& /*options*/, std::string_view text) {
  if (is_on(text)) {
    throw Error(ErrorCode::kBadValue, "the book is never written; see `outflank book learn`");
  }
}

struct OptionRow {
  std::string_view names;  // With blanks between them.
  int values;
  void (*set)(Options&, std::string_view value);
};

const OptionRow* find_option(std::string_view name) {
  using O = Options&;
  using V = std::string_view;
  // clang-format off
  static constexpr auto kRows = std::to_array<OptionRow>({
    {"l level", 1, [](O o, V v) { o.level = clamped(v, 0, kMaxDepth); }},
    {"d depth", 1, [](O o, V v) { o.depth = clamped(v, 0, kMaxDepth); }},
    {"move-time", 1, [](O o, V v) { set_time(o, &Options::move_seconds, v); }},
    {"t game-time", 1, [](O o, V v) { set_time(o, &Options::game_seconds, v); }},
    {"n n-tasks", 1, [](O o, V v) { o.threads = clamped(v, 1, kMaxThreads); }},
    {"h hash-table-size", 1, [](O o, V v) { o.hash_bits = clamped(v, 10, 30); }},
    {"q", 0, [](O o, V) { o.verbosity = 0; }},
    {"vv", 0, [](O o, V) { o.verbosity = 2; }},
    {"verbose", 1, [](O o, V v) { o.verbosity = clamped(v, 0, 4); }},
    {"width", 1, [](O o, V v) { o.width = clamped(v, 3, 250); }},
    {"mode", 1, [](O o, V v) { o.mode = static_cast<Mode>(require_integer(v, "the mode", 0, 3)); }},
    {"ponder", 1, [](O o, V v) { o.ponder = is_on(v); }},
    {"book-usage", 1, [](O o, V v) { o.use_book = is_on(v); }},
    {"book-randomness", 1, [](O o, V v) { o.book_randomness = clamped(v, 0, 2 * kMaxDiscs); }},
    {"book-file", 1, [](O o, V v) { o.book_file = v; }},
    {"o option-file", 1, [](O o, V v) { read_option_file(o, v); }},
    {"repeat", 1, [](O o, V v) { o.series.games = clamped(v, 1, kMostGames); }},
    {"auto-swap", 1, [](O o, V v) { o.series.swaps_sides = is_on(v); }},
    {"auto-quit", 1, [](O o, V v) { o.series.quits = is_on(v); }},
    {"auto-start", 1, [](O o, V v) { o.series.restarts = is_on(v); }},
    {"auto-store", 1, refuse_if_on},
    // These concern Edax's own weights, search, logs and login, so they have no effect.
    {"info cpu debug-cassio follow-cassio", 0, [](O, V) {}},
    {"eval-file game-file name echo noise selectivity alpha beta all-best speed nps "
     "probcut-d pv-debug pv-check pv-guess inc-pvnode-sort-depth inc-cutnode-sort-depth "
     "inc-allnode-sort-depth search-log-file ui-log-file ggs-log-file ggs-host ggs-login "
     "ggs-password ggs-port ggs-open", 1, [](O, V) {}},
  });
  // clang-format on
  return find_row(kRows, without_dashes(name));
}

}  // namespace

Command parse_command(std::string_view line) {
  auto words = first_word_and_rest(line);
  if (lower_case(words.first) == "set" && !words.second.empty()) {
    words = first_word_and_rest(words.second);
  }
  const auto [name, value] = words;
  return {lower_case(name), value.starts_with('=') ? trim(value.substr(1)) : value};
}

std::string_view without_dashes(std::string_view flag) {
  return flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
}

std::optional<int> option_values(std::string_view name) {
  const OptionRow* row = find_option(name);
  return row == nullptr ? std::nullopt : std::optional(row->values);
}

bool reads_a_file(std::string_view name) {
  return find_option(name) == find_option("option-file");
}

void set_option(Options& options, std::string_view name, std::string_view value) {
  const OptionRow* row = find_option(name);
  if (row == nullptr) {
    throw Error(ErrorCode::kUnknownKey, excerpt(name) + " is not an option");
  }
  try {
    if (row->values > 0 && value.empty()) {
      throw Error(ErrorCode::kBadValue, "the value is missing");
    }
    row->set(options, value);
  } catch (const Error& error) {
    throw error.within(std::string(name));
  }
}

void read_option_file(Options& options, const std::filesystem::path& file) {
  if (file == "-") {
    throw Error(ErrorCode::kIoError, "the standard input is in use");
  }
  const std::string text = read_text_file(file, kMaxRecordBytes);
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = trim(take_field(rest, '\n'));
    if (line.empty() || starts_comment(line)) {
      continue;
    }
    try {
      const Command command = parse_command(line);
      if (reads_a_file(command.name)) {
        throw Error(ErrorCode::kBadValue, "one option file cannot name another");
      }
      // As in Edax, the value is one word, so a comment may follow it.
      set_option(options, command.name, first_word_and_rest(command.value).first);
    } catch (const Error& error) {
      warn(error.within(printable(file.string()) + ":" + std::to_string(number)));
    }
  }
}

std::string warning_line(const Error& error) {
  return "WARNING: " + printable(error.what()) + '\n';
}

void warn(const Error& error) {
  write_all(Stream::kErrors, warning_line(error));
}

}  // namespace outflank::edax
