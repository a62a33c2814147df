#include "tools/ggs/game_file.hpp"

#include "book/games/formats/ggf.hpp"
#include "book/io/input.hpp"
#include "book/io/text.hpp"

namespace outflank::ggs {

GameFile::GameFile(const std::filesystem::path& path) : file_(path) {
  if (file_.empty()) {
    return;
  }
  ByteInput bytes(path);
  TextInput text(bytes);
  if (const std::string_view start = trim(text.peek(64));
      !start.empty() && !start.starts_with("(;")) {
    throw Error(ErrorCode::kBadFile,
                printable(path.string()) + " holds something else than GGF; choose another --out");
  }
  // Only a game of ours that a kill has cut short is dropped.
  file_.mend_last_line([](std::string_view line) {
    return !line.starts_with("(;GM[Othello]PC[GGS .") || line.find(";)") != line.npos;
  });
}

void GameFile::append(const GameRecord& record) {
  file_.append(write_ggf(record) + '\n');
}

}  // namespace outflank::ggs
