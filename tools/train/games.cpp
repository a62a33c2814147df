// A file is a line with its format and version, a checksum of the rest, and three bytes a ply: the
// move, then 16 bits that hold the score above three flags. A game ends where its board is over.
#include "tools/train/games.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <string>

#include "book/io/atomic_file.hpp"
#include "engine/checksum.hpp"
#include "engine/error.hpp"

namespace outflank::train {
namespace {

constexpr std::string_view kGamesHeading = "outflank-selfplay 1\n";
constexpr std::size_t kGamesHeaderSize = kGamesHeading.size() + sizeof(std::uint64_t);
constexpr std::size_t kPlyBytes = 3;
constexpr std::uintmax_t kLargestGamesFile = 16 << 20;

}  // namespace

void write_games(const std::filesystem::path& path, const std::vector<PlayedGame>& games) {
  std::string content(kGamesHeading);
  content.resize(kGamesHeaderSize);
  for (const PlayedGame& game : games) {
    for (const Ply& ply : game) {
      const int word =
          ply.score * 8 + (ply.searched ? 4 : 0) + (ply.solved ? 2 : 0) + (ply.best ? 1 : 0);
      content +=
          {static_cast<char>(ply.move), static_cast<char>(word), static_cast<char>(word >> 8)};
    }
  }
  const std::uint64_t sum = checksum(std::string_view(content).substr(kGamesHeaderSize));
  std::memcpy(&content[kGamesHeading.size()], &sum, sizeof sum);
  replace_file(path, content);
}

std::vector<PlayedGame> read_games(const std::filesystem::path& path) {
  const auto refuse = [&path](const std::string& reason) {
    throw InputError("bad_file", path.string() + ": " + reason);
  };
  std::string content(std::min(std::filesystem::file_size(path), kLargestGamesFile), '\0');
  std::ifstream(path, std::ios::binary).read(content.data(), std::ssize(content));
  if (content.size() < kGamesHeaderSize || !content.starts_with(kGamesHeading)) {
    refuse("not self-play games of version 1");
  }
  std::string_view plies = std::string_view(content).substr(kGamesHeaderSize);
  std::uint64_t sum = 0;
  std::memcpy(&sum, &content[kGamesHeading.size()], sizeof sum);
  if (sum != checksum(plies)) {
    refuse("damaged: the checksum is wrong; delete the file to have it played again");
  }

  std::vector<PlayedGame> games;
  while (!plies.empty()) {
    PlayedGame& game = games.emplace_back();
    game.reserve(kSquareCount);
    for (Board board = kStartBoard; board.legal_moves() != 0 || board.must_pass();
         plies.remove_prefix(kPlyBytes)) {
      if (plies.size() < kPlyBytes || !board.is_legal(plies[0])) {
        refuse("damaged: game " + std::to_string(games.size()) + " breaks off");
      }
      std::int16_t word = 0;
      std::memcpy(&word, &plies[1], sizeof word);
      game.push_back({plies[0], word >> 3, (word & 4) != 0, (word & 2) != 0, (word & 1) != 0});
      board = board.after(game.back().move);
    }
  }
  return games;
}

std::vector<std::filesystem::path> find_game_files(
    const std::vector<std::filesystem::path>& folders) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& folder : folders) {
    const std::size_t before = files.size();
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
      if (entry.path().extension() == ".games") {
        files.push_back(entry.path());
      }
    }
    if (files.size() == before) {
      throw InputError("bad_file",
                       folder.string() + ": " + (error ? error.message() : "holds no .games file"));
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace outflank::train
