#include "book/opening/book_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <span>
#include <utility>

#include "book/io/atomic_file.hpp"
#include "book/io/input.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

// Twins are lines with the same moves. A line is compared with only this many of its twins, so that
// thousands of them do not take quadratic time.
constexpr std::size_t kMostTwinsCompared = 16;

bool lines_agree(const BookLine& first, const BookLine& second) {
  const bool names_agree = first.name.empty() || second.name.empty() || first.name == second.name;
  const bool scores_agree = !first.score || !second.score || first.score == second.score;
  return names_agree && scores_agree &&
         std::ranges::all_of(second.other_fields, [&first](const auto& field) {
           const auto same_key = first.other_fields.find(field.first);
           return same_key == first.other_fields.end() || same_key->second == field.second;
         });
}

void fold_line(BookLine& line, BookLine&& agreeing) {
  if (line.name.empty()) {
    line.name = std::move(agreeing.name);
  }
  if (agreeing.score) {
    line.depth = line.score ? std::max(line.depth, agreeing.depth) : agreeing.depth;
    line.score = agreeing.score;
  }
  line.counts += agreeing.counts;
  line.other_fields.merge(agreeing.other_fields);
}

void keep_deeper_score(std::span<BookLine> twins, BookLine& added) {
  for (BookLine& twin : twins) {
    if (twin.score && added.score && twin.depth > added.depth) {
      added.score.reset();
      added.depth = 0;
    }
  }
  for (BookLine& twin : twins) {
    if (twin.score && added.score) {
      twin.score = added.score;
      twin.depth = added.depth;
    }
  }
}

// Entries are put together as text: making a Json of each takes over four times as long, and a
// book that is being built is saved again and again.
std::string other_fields_json(const OtherFields& fields) {
  std::string json;
  for (const auto& [key, value] : fields) {
    json += ", " + json_line(key) + ": " + value;
  }
  return json;
}

std::string number_unless_zero(const char* key, std::uint32_t value) {
  return value == 0 ? "" : std::string(", \"") + key + "\": " + std::to_string(value);
}

std::string counts_json(const GameCounts& counts) {
  return number_unless_zero("games", counts.games) + number_unless_zero("wins", counts.wins) +
         number_unless_zero("draws", counts.draws) + number_unless_zero("losses", counts.losses);
}

std::string counted_game_json(const CountedGame& game) {
  return R"({"moves": ")" + game.moves + '"' +
         (game.players.empty() ? "" : ", \"players\": " + json_line(game.players)) +
         number_unless_zero("plies", game.plies) + counts_json(game.counts) + '}';
}

std::string book_line_json(const BookLine& line) {
  std::string json = R"({"moves": ")" + line.moves + '"';
  if (!line.name.empty()) {
    json += ", \"name\": " + json_line(line.name);
  }
  if (line.score) {
    std::array<char, 32> digits{};  // Adding 0 turns -0 into 0.
    json += ", \"score\": ";
    json.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), *line.score + 0.0).ptr);
  }
  return json + number_unless_zero("depth", line.depth) + counts_json(line.counts) +
         other_fields_json(line.other_fields) + '}';
}

}  // namespace

GameCounts& GameCounts::operator+=(const GameCounts& more) {
  const auto add = [](std::uint32_t& total, std::uint32_t count) {
    total += std::min(count, std::numeric_limits<std::uint32_t>::max() - total);
  };
  add(games, more.games);
  add(wins, more.wins);
  add(draws, more.draws);
  add(losses, more.losses);
  return *this;
}

GameCounts& GameCounts::operator-=(const GameCounts& fewer) {
  games -= std::min(games, fewer.games);
  wins -= std::min(wins, fewer.wins);
  draws -= std::min(draws, fewer.draws);
  losses -= std::min(losses, fewer.losses);
  return *this;
}

BookFile read_book_file_if_any(const std::filesystem::path& path) {
  std::error_code error;
  const auto type = std::filesystem::status(path, error).type();
  const bool has_content = type == std::filesystem::file_type::regular
                               ? std::filesystem::file_size(path, error) != 0
                               : type == std::filesystem::file_type::none;  // Let the read say why.
  return has_content ? read_book_file(path) : BookFile{.source = printable(path.string())};
}

std::string line_place(const BookFile& book, std::size_t index) {
  return book.source + ": entry " + std::to_string(index + 1) +
         " of \"lines\": " + excerpt(book.lines[index].moves) + ": ";
}

std::string standard_orientation(std::string moves) {
  const bool half_turn = moves.starts_with("c4") || moves.starts_with("d3");
  const bool transpose = moves.starts_with("e6") || moves.starts_with("d3");
  for (std::size_t at = 0; (half_turn || transpose) && at + 1 < moves.size(); at += 2) {
    const int column = half_turn ? 'h' - moves[at] : moves[at] - 'a';
    const int row = half_turn ? '8' - moves[at + 1] : moves[at + 1] - '1';
    moves[at] = static_cast<char>('a' + (transpose ? row : column));
    moves[at + 1] = static_cast<char>('1' + (transpose ? column : row));
  }
  return moves;
}

void add_lines(BookFile& book, std::vector<BookLine> added) {
  const std::size_t old_size = book.lines.size();
  std::vector<std::pair<std::string, std::size_t>> order;
  order.reserve(old_size + added.size());
  for (const std::vector<BookLine>* lines : {&book.lines, &added}) {
    for (const BookLine& line : *lines) {
      order.emplace_back(standard_orientation(line.moves), order.size());
    }
  }
  std::ranges::sort(order);

  std::vector<BookLine> sorted;
  sorted.reserve(order.size());
  std::size_t first_twin = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const auto& [moves, index] = order[rank];
    if (rank > 0 && moves != order[rank - 1].first) {
      first_twin = sorted.size();
    }
    const std::span<BookLine> twins =
        std::span(sorted).last(std::min(sorted.size() - first_twin, kMostTwinsCompared));
    BookLine& line = index < old_size ? book.lines[index] : added[index - old_size];
    if (index >= old_size) {
      keep_deeper_score(twins, line);
    }
    const auto agreeing = std::ranges::find_if(
        twins, [&line](const BookLine& twin) { return lines_agree(twin, line); });
    if (agreeing != twins.end()) {
      fold_line(*agreeing, std::move(line));
    } else {
      sorted.push_back(std::move(line));
    }
  }
  if (!std::ranges::is_sorted(sorted, {}, &BookLine::moves)) {
    std::ranges::stable_sort(sorted, {}, &BookLine::moves);
  }
  book.lines = std::move(sorted);
}

void write_book(const BookFile& book, const std::function<void(std::string_view)>& output) {
  std::size_t size = 0;
  const auto write = [&](const std::string& text) {
    size += text.size();
    if (size > kMaxBookBytes || text.size() > kMaxRecordBytes ||
        std::max(book.lines.size(), book.counted_games.size()) > kMaxBookLines) {
      throw Error(ErrorCode::kTooLarge, book.source + " would be too large to be read again");
    }
    output(text);
  };
  const auto write_fingerprints = [&write](const char* key, const std::set<std::string>& all) {
    std::string before = std::string(", \"") + key + "\": [";
    for (const std::string& fingerprint : all) {
      write(std::exchange(before, ", ") + json_line(fingerprint));
    }
    write(all.empty() ? "" : "]");
  };
  const auto write_entries = [&write](const char* key, const auto& entries, auto to_json) {
    write(std::string(", \"") + key + "\": [");
    for (const auto& entry : entries) {
      write((&entry == entries.data() ? "\n  " : ",\n  ") + to_json(entry));
    }
    write("\n]");
  };
  const bool needs_version_2 = !book.counted_games.empty();
  write(R"({"format": "outflank-book", "version": )" + std::to_string(needs_version_2 ? 2 : 1) +
        other_fields_json(book.other_fields));
  write_fingerprints("imports", book.imports);
  write_entries("lines", book.lines, book_line_json);
  if (needs_version_2) {
    write_fingerprints("counted_files", book.counted_files);
    write_entries("counted_games", book.counted_games, counted_game_json);
  }
  write("}\n");
}

void write_book_file(const std::filesystem::path& path, const BookFile& book) {
  AtomicFile file(path);
  write_book(book, [&file](std::string_view text) { file.write(text); });
  file.commit();
}

}  // namespace outflank
