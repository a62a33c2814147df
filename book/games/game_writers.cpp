#include "book/games/game_writers.hpp"

#include <algorithm>
#include <array>

#include "book/games/formats/ggf.hpp"
#include "book/games/formats/json_game.hpp"
#include "book/games/formats/obf.hpp"
#include "book/games/formats/pgn.hpp"
#include "book/games/formats/plain_text.hpp"
#include "book/games/formats/sgf.hpp"

namespace outflank {
namespace {

struct WrittenFormat {
  std::string_view name;
  GameWriter write;
};

constexpr auto kWrittenFormats = std::to_array<WrittenFormat>({
    {"transcript", write_transcript},
    {"ggf", write_ggf},
    {"sgf", write_sgf},
    {"pgn", write_pgn},
    {"json", write_json_game},
    {"obf", write_obf},
});

}  // namespace

std::vector<std::string> game_format_names() {
  std::vector<std::string> names;
  for (const WrittenFormat& format : kWrittenFormats) {
    names.emplace_back(format.name);
  }
  return names;
}

GameWriter game_writer(std::string_view format) {
  return std::ranges::find(kWrittenFormats, format, &WrittenFormat::name)->write;
}

}  // namespace outflank
