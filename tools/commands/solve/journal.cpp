#include "tools/commands/solve/journal.hpp"

#include <fmt/format.h>

#include "book/io/input.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/json/codec.hpp"

namespace outflank::solve {
namespace {

Result stored_result(const nlohmann::json& reply) {
  Result result{.nodes = reply.at("nodes").get<std::uint64_t>(),
                .leaves = reply.at("leaves").get<std::uint64_t>(),
                .seconds = reply.at("seconds").get<double>()};
  if (reply.contains("bounds")) {
    result.lower_bound = reply["bounds"].at(0).get<int>();
    result.upper_bound = reply["bounds"].at(1).get<int>();
  }
  for (const nlohmann::json& stored : reply.at("lines")) {
    Line& line = result.lines.emplace_back();
    line.score = stored.at("score").get<double>();
    line.kind =
        std::map<std::string, ScoreKind>{{"wld", ScoreKind::kWld}, {"exact", ScoreKind::kExact}}.at(
            stored.at("kind").get<std::string>());
    line.depth = stored.at("depth").get<int>();
    line.confidence = 100;
    for (const nlohmann::json& move : stored.at("pv")) {
      line.pv.push_back(parse_move(move.get<std::string>()).value());
    }
  }
  if (result.lines.empty()) {
    throw std::invalid_argument("no lines");
  }
  return result;
}

}  // namespace

Journal::Journal(const std::filesystem::path& path, bool wld, int multipv) : file_(path) {
  const std::string header =
      json_line({{"format", "outflank-solve"}, {"version", 1}, {"wld", wld}, {"multipv", multipv}});
  check_header(header);
  file_.mend_last_line([](std::string_view line) { return nlohmann::json::accept(line); });
  if (file_.empty()) {
    file_.append(header + '\n');
  } else {
    load();
  }
}

// A file that holds only the start of the header was cut off as it began.
void Journal::check_header(const std::string& header) const {
  ByteInput bytes(file_.path());
  const std::string_view start = bytes.peek(4 * header.size());
  const auto first = nlohmann::json::parse(start.substr(0, start.find('\n')), nullptr, false);
  const bool is_ours = first == nlohmann::json::parse(header) || header.starts_with(start);
  if (!is_ours) {
    throw Error(ErrorCode::kBadFile, bytes.name() +
                                         " was not written by a solve with this --wld and " +
                                         "--multipv: its first line should be " + header);
  }
}

void Journal::load() {
  ByteInput bytes(file_.path());
  TextInput text(bytes);
  text.read_line();
  for (std::size_t number = 2; const auto line = text.read_line(); ++number) {
    try {
      if (!trim(*line).empty()) {
        const nlohmann::json reply = nlohmann::json::parse(*line);
        results_[reply.at("board").get<std::string>()] = stored_result(reply);
      }
    } catch (const std::exception&) {
      throw Error(ErrorCode::kBadFile, fmt::format("{}:{}: not a solved position; delete the line",
                                                   bytes.name(), number));
    }
  }
}

const Result* Journal::find(const Position& position) const {
  const auto found = results_.find(board_text(position));
  return found == results_.end() ? nullptr : &found->second;
}

void Journal::add(const Position& position, const Result& result) {
  file_.append(json::reply(json::kNoId, position, result, {.with_board = true}) + '\n');
}

}  // namespace outflank::solve
