// The formats in which games can be written.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "book/games/game_record.hpp"

namespace outflank {

using GameWriter = std::string (*)(const GameRecord&);  // Without a final line end.

std::vector<std::string> game_format_names();
GameWriter game_writer(std::string_view format);  // One of those names.

}  // namespace outflank
