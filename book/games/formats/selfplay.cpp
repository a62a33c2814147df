// A file is a line with its format and version, a checksum of the rest, and three bytes a ply: the
// move, then 16 bits that hold the score above three flags. A game ends where its board is over.
#include "book/games/formats/selfplay.hpp"

#include <cstdint>
#include <cstring>
#include <string>

#include "book/games/formats/source.hpp"
#include "book/io/atomic_file.hpp"
#include "engine/rules/checksum.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace train {
namespace {

constexpr std::string_view kGamesFormat = "outflank-selfplay ";
constexpr std::string_view kGamesHeading = "outflank-selfplay 1\n";
constexpr std::size_t kGamesHeaderSize = kGamesHeading.size() + sizeof(std::uint64_t);
constexpr std::size_t kPlyBytes = 3;
constexpr std::size_t kLargestGamesFile = 16 << 20;

// The checksum covers the whole file, so it is read at once.
std::vector<SelfPlayGame> decode_games(ByteInput& bytes) {
  const auto refuse = [&bytes](const std::string& reason) {
    throw Error(ErrorCode::kBadFile, reason, bytes.name());
  };
  const std::string_view content = bytes.peek(kLargestGamesFile);
  if (content.size() < kGamesHeaderSize || !content.starts_with(kGamesHeading)) {
    refuse("not self-play games of version 1");
  }
  std::string_view plies = content.substr(kGamesHeaderSize);
  if (little_endian(content.substr(kGamesHeading.size(), sizeof(std::uint64_t))) !=
      checksum(plies)) {
    refuse("damaged: the checksum is wrong; delete the file to have it played again");
  }

  std::vector<SelfPlayGame> games;
  while (!plies.empty()) {
    SelfPlayGame& game = games.emplace_back();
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

class SelfPlaySource : public GameSource {
 public:
  explicit SelfPlaySource(ByteInput& bytes) : games_(decode_games(bytes)) {}

  std::optional<GameRecord> next() override {
    if (next_ == games_.size()) {
      return std::nullopt;
    }
    GameRecord record;
    for (const Ply& ply : games_[next_++]) {
      record.game.play(ply.move);
    }
    return record;
  }

 private:
  std::vector<SelfPlayGame> games_;
  std::size_t next_ = 0;
};

}  // namespace

void write_games(const std::filesystem::path& path, const std::vector<SelfPlayGame>& games) {
  std::string content(kGamesHeading);
  content.resize(kGamesHeaderSize);
  for (const SelfPlayGame& game : games) {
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

std::vector<SelfPlayGame> read_games(const std::filesystem::path& path) {
  ByteInput bytes(path);
  return decode_games(bytes);
}

}  // namespace train

bool is_selfplay(ByteInput& bytes) {
  return bytes.starts_with(train::kGamesFormat);
}

std::unique_ptr<GameSource> open_selfplay(ByteInput& bytes) {
  return std::make_unique<train::SelfPlaySource>(bytes);
}

}  // namespace outflank
