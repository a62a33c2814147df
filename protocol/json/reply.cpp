// Writes a reply. Its shape is fixed, so it is formatted directly, with no document in between.
#include <fmt/format.h>

#include <iterator>

#include "book/analysis/result_text.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/json/codec.hpp"

namespace outflank::json {
namespace {

void append_line_members(std::string& out, const Line& line) {
  const std::string_view quote = line.pv.empty() ? "" : "\"";
  fmt::format_to(std::back_inserter(out),
                 R"("move":{0}{1}{0},"score":{2},"kind":"{3}","depth":{4},"pv":[{0}{5}{0}])", quote,
                 line.pv.empty() ? "null" : move_name(line.pv.front()), rounded_score(line),
                 kind_name(line.kind), line.depth, line_names(line.pv, R"(",")"));
  if (line.confidence) {
    fmt::format_to(std::back_inserter(out), R"(,"confidence":{})", *line.confidence);
  }
}

}  // namespace

std::string reply(std::string_view id, const Position& position, const Result& result,
                  const Extras& extras) {
  std::string out = fmt::format(R"({{"id":{},"side":"{}",)", id,
                                position.side == Color::kBlack ? "black" : "white");
  const auto end = std::back_inserter(out);
  append_line_members(out, result.best());
  fmt::format_to(end, R"(,"nodes":{},"leaves":{},"seconds":{:.6f},"stopped":{})", result.nodes,
                 result.leaves, result.seconds, result.stopped);
  if (result.lower_bound > -kMaxDiscs || result.upper_bound < kMaxDiscs) {
    fmt::format_to(end, R"(,"bounds":[{},{}])", result.lower_bound, result.upper_bound);
  }
  out += R"(,"lines":[)";
  for (const Line& line : result.lines) {
    out += &line == &result.best() ? "{" : ",{";
    append_line_members(out, line);
    out += '}';
  }
  out += ']';
  for (const auto& [key, value] : extras) {
    fmt::format_to(end, R"(,"{}":{})", key, value);
  }
  return out + '}';
}

std::string error_reply(std::string_view id, const Error& error) {
  return fmt::format(R"({{"id":{},"error":{{"code":{},"message":{}}}}})", id,
                     json_quoted(code_name(error.code())), json_quoted(error.what()));
}

}  // namespace outflank::json
