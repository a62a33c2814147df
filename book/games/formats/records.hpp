// Finding where a bracketed game, in GGF, SGF or JSON, begins and ends in a stream of text.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "book/io/input.hpp"

namespace outflank {

// Where the "(;" of a GGF or SGF game stands: at the front, or after the count that GGS puts there.
std::optional<std::size_t> tree_offset(std::string_view text);
bool begins_json(std::string_view text);
// Whether a game in GGF, SGF, PGN or JSON begins here.
bool begins_record(std::string_view text);

struct Tree {
  std::string_view text;
  bool is_ggf;
};

// These consume a game and return its text, which is valid until the input is used again. One that
// is cut off ends where the next begins. They throw Error kTooLarge.
Tree take_tree(TextInput& input);
std::string_view take_json_value(TextInput& input);

}  // namespace outflank
