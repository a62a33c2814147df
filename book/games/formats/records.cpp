#include "book/games/formats/records.hpp"

#include <algorithm>
#include <string>

#include "book/games/formats/json_game.hpp"
#include "book/games/formats/pgn.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

// `measure` gives the length of the record at the front of a text, if it ends there.
template <class Measure>
std::string_view take_record(TextInput& input, Measure measure) {
  for (std::size_t seen = 0; seen < kMaxRecordBytes;) {
    const std::string_view ahead = input.peek_at_least(seen + 1).substr(0, kMaxRecordBytes);
    if (const std::optional<std::size_t> size = measure(ahead); size || ahead.size() == seen) {
      input.skip(size.value_or(ahead.size()));
      return ahead.substr(0, size.value_or(ahead.size()));
    }
    seen = ahead.size();
  }
  throw Error(ErrorCode::kTooLarge, "the game is over 1 MB long");
}

// In SGF a variation may begin a line with "(;" too, so only the keys GM and FF mark a new game.
bool begins_another_tree(std::string_view line, bool is_ggf) {
  const std::optional<std::size_t> offset = tree_offset(line);
  return offset && (is_ggf || line.substr(*offset).starts_with("(;GM[") ||
                    line.substr(*offset).starts_with("(;FF["));
}

// The length of the GGF or SGF game at the front of `text`, if it ends there. Also finds out which
// of the two it is: GGF has one node, with the key BO, TY or GM[name]. Only SGF has escapes.
std::optional<std::size_t> measure_tree(std::string_view text, bool& is_ggf) {
  is_ggf = false;
  bool in_value = false;
  int nodes = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\n' && begins_another_tree(text.substr(at + 1), is_ggf)) {
      return at;
    }
    if (in_value) {
      in_value = c != ']';
      at += c == '\\' && !is_ggf ? 1 : 0;
    } else if (c == '[') {
      in_value = true;
      if (nodes > 1) {
        is_ggf = false;
      } else if (!is_ggf && at >= 2) {
        const std::string key = upper_case(text.substr(at - 2, 2));
        is_ggf = key == "BO" || key == "TY" ||
                 (key == "GM" && at + 1 < text.size() && is_letter(text[at + 1]));
      }
    } else if (c == ';') {
      ++nodes;
    } else if (c == '(') {
      ++depth;
    } else if (c == ')' && --depth == 0) {
      return at + 1;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> measure_json(std::string_view text) {
  const std::size_t first_line_end = text.find('\n');
  bool in_string = false;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    // In JSON lines, a game that is cut off is followed by the next one's brace.
    if (c == '\n' && (in_string || (at == first_line_end && at > 1 && text[at - 1] != '[' &&
                                    text.substr(at + 1).starts_with('{')))) {
      return at;
    }
    if (in_string) {
      in_string = c != '"';
      at += c == '\\' ? 1 : 0;
    } else if (c == '"') {
      in_string = true;
    } else if (c == '{' || c == '[') {
      if (++depth > kMaxGameNesting) {
        throw Error(ErrorCode::kTooLarge,
                    "the JSON is nested more than " + std::to_string(kMaxGameNesting) + " deep");
      }
    } else if (c == '}' || c == ']') {
      --depth;
    }
    if (depth <= 0 && !in_string) {
      return at + 1;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::size_t> tree_offset(std::string_view text) {
  constexpr std::size_t kMostBlanks = 256;  // It is asked at every line of a game.
  const std::size_t offset = text.substr(0, 8).find_first_not_of("0123456789 ");
  if (offset == text.npos || text[offset] != '(' ||
      !trim(text.substr(offset + 1, kMostBlanks)).starts_with(';')) {
    return std::nullopt;
  }
  return offset;
}

bool begins_json(std::string_view text) {
  if (!text.starts_with('{') && !text.starts_with('[')) {
    return false;
  }
  if (const std::size_t first = text.find_first_not_of("[ \t\n-");
      first != text.npos && is_digit(text[first])) {
    return false;  // A board of numbers.
  }
  const std::string_view inside = trim(text.substr(1));
  return inside.empty() || std::string_view("\"{[]}").find(inside[0]) != text.npos;
}

bool begins_record(std::string_view text) {
  return tree_offset(text) || begins_json(text) || starts_with_pgn_tag(text);
}

Tree take_tree(TextInput& input) {
  bool is_ggf = false;
  const std::string_view text =
      take_record(input, [&is_ggf](std::string_view ahead) { return measure_tree(ahead, is_ggf); });
  return {text, is_ggf};
}

std::string_view take_json_value(TextInput& input) {
  return take_record(input, measure_json);
}

}  // namespace outflank
