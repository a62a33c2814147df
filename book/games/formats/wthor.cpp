// WTHOR, the binary game archive of the French federation.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "book/games/board_text.hpp"
#include "book/games/formats/source.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace wthor {
namespace {

constexpr std::size_t kHeaderBytes = 16;
constexpr std::size_t kGameBytes = 68;
constexpr std::size_t kPlayerBytes = 20;
constexpr std::size_t kTournamentBytes = 26;
constexpr std::size_t kMostNames = 1 << 16;
constexpr std::string_view kPadding{"\0\x5c", 2};  // After the last move: 0, or from Edax 92.

std::size_t field(std::string_view bytes, std::size_t offset, std::size_t size) {
  return little_endian(bytes.substr(offset, size));
}

// Each byte of Latin-1 is its character's number.
std::string from_latin_1(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    append_utf8(text, byte);
  }
  return text;
}

std::vector<std::string> read_names(const FindNeighbour& neighbours, const std::string& suffix,
                                    std::size_t record_bytes) {
  std::vector<std::string> names;
  for (const std::string stem : {"wthor", "wth"}) {
    for (const std::string& name : {upper_case(stem + suffix), upper_case(stem) + suffix,
                                    stem + suffix, stem + upper_case(suffix)}) {
      const std::unique_ptr<ByteInput> file = neighbours(name);
      if (!file) {
        continue;
      }
      ByteInput& bytes = *file;
      bytes.skip(bytes.peek(kHeaderBytes).size());
      for (; names.size() < kMostNames && bytes.peek(record_bytes).size() == record_bytes;
           bytes.skip(record_bytes)) {
        const std::string_view record = bytes.peek(record_bytes);
        names.emplace_back(trim(printable(from_latin_1(record.substr(0, record.find('\0'))))));
      }
      return names;
    }
  }
  return names;
}

std::string name_at(const std::vector<std::string>& names, std::size_t index) {
  return index < names.size() ? names[index] : "";
}

class Source : public GameSource {
 public:
  Source(ByteInput& bytes, const FindNeighbour& neighbours) : bytes_(bytes) {
    const std::string_view header = bytes.peek(kHeaderBytes);
    if (header.size() < kHeaderBytes) {
      throw Error(ErrorCode::kBadFile, "the WTHOR header is cut off");
    }
    announced_ = field(header, 4, 4);
    if (is_wthor_names(bytes)) {
      throw Error(ErrorCode::kBadFile,
                  "this WTHOR file holds names; the games are in the .wtb files");
    }
    if (const std::size_t size = field(header, 12, 1); size != 0) {
      check_board_size(std::to_string(size));
    }
    if (field(header, 13, 1) != 0) {
      throw Error(ErrorCode::kBadFile, "this WTHOR file holds puzzles, not games");
    }
    year_ = field(header, 10, 2) == 0 ? "" : std::to_string(field(header, 10, 2));
    solved_empties_ = static_cast<int>(field(header, 14, 1));
    bytes.skip(kHeaderBytes);
    if (neighbours) {
      players_ = read_names(neighbours, ".jou", kPlayerBytes);
      tournaments_ = read_names(neighbours, ".trn", kTournamentBytes);
    }
  }

  std::optional<GameRecord> next() override {
    const std::string_view bytes = bytes_.peek(kGameBytes);
    if (bytes.size() < kGameBytes) {
      if (read_ != announced_ || !bytes.empty()) {
        throw Error(ErrorCode::kBadFile, "the WTHOR header announces " +
                                             std::to_string(announced_) +
                                             " games, but the file holds " + std::to_string(read_) +
                                             (bytes.empty() ? "" : " and is cut off in the next"));
      }
      return std::nullopt;
    }
    bytes_.skip(kGameBytes);
    ++read_;
    return decode(bytes);
  }

 private:
  GameRecord decode(std::string_view bytes) const {
    GameRecord record{.black = name_at(players_, field(bytes, 2, 2)),
                      .white = name_at(players_, field(bytes, 4, 2)),
                      .date = year_,
                      .event = name_at(tournaments_, field(bytes, 0, 2)),
                      .wthor_numbers = static_cast<std::int64_t>(field(bytes, 0, 6))};
    if (const auto discs = static_cast<double>(field(bytes, 6, 1)); discs <= kMaxDiscs) {
      record.result = Outcome{.margin = 2 * discs - kMaxDiscs};
    }
    if (const auto discs = static_cast<int>(field(bytes, 7, 1));
        solved_empties_ != 0 && discs <= kMaxDiscs) {
      record.perfect_play = {solved_empties_, 2 * discs - kMaxDiscs};
    }
    const std::string_view moves = bytes.substr(8, bytes.substr(8).find_last_not_of(kPadding) + 1);
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const int code = static_cast<std::uint8_t>(moves[index]);
      const int row = code / 10 - 1;
      const int column = code % 10 - 1;
      if (row < 0 || row > 7 || column < 0 || column > 7) {
        throw Error(ErrorCode::kBadMove, "move " + std::to_string(index + 1) + " has the code " +
                                             std::to_string(code) + ", which is no square");
      }
      record.game.play_after_forced_pass(row * 8 + column);
    }
    return record;
  }

  ByteInput& bytes_;
  std::size_t announced_ = 0;
  std::size_t read_ = 0;
  std::string year_;
  int solved_empties_ = 0;  // Where the records give the result of perfect play.
  std::vector<std::string> players_;
  std::vector<std::string> tournaments_;
};

}  // namespace
}  // namespace wthor

// The header begins with the century, a control character that starts no text.
bool is_wthor(ByteInput& bytes) {
  const std::string_view century = bytes.peek(1);
  if (century.empty() || century[0] < 19 || century[0] > 21) {
    return false;
  }
  const std::string_view head = bytes.peek(8);
  return head.size() == 8 && head[7] == 0;
}

bool is_wthor_names(ByteInput& bytes) {
  const std::string_view header = is_wthor(bytes) ? bytes.peek(wthor::kHeaderBytes) : "";
  return header.size() == wthor::kHeaderBytes && wthor::field(header, 4, 4) == 0 &&
         wthor::field(header, 8, 2) != 0;
}

std::unique_ptr<GameSource> open_wthor(ByteInput& bytes, const FindNeighbour& neighbours) {
  return std::make_unique<wthor::Source>(bytes, neighbours);
}

}  // namespace outflank
