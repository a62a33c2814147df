#include "book/book_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>
#include <limits>
#include <utility>

#include "book/io/atomic_file.hpp"
#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/error.hpp"

namespace outflank {
namespace {

enum class Counting : std::uint8_t { kAdd, kKeepLarger };

void fold_line(BookLine& line, BookLine&& later, Counting counting) {
  if (!later.name.empty()) {
    line.name = std::move(later.name);
  }
  if (later.score && (!line.score || later.depth >= line.depth)) {
    line.score = later.score;
    line.depth = later.depth;
  }
  if (counting == Counting::kAdd) {
    line.counts += later.counts;
  } else if (later.counts.games > line.counts.games) {
    line.counts = later.counts;
  }
  later.other_fields.merge(line.other_fields);
  line.other_fields = std::move(later.other_fields);
}

void sort_and_fold(std::vector<BookLine>& lines, Counting counting) {
  std::vector<std::pair<std::string, std::size_t>> order;
  order.reserve(lines.size());
  for (const BookLine& line : lines) {
    order.emplace_back(standard_orientation(line.moves), order.size());
  }
  std::ranges::sort(order);
  std::vector<BookLine> sorted;
  sorted.reserve(lines.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    BookLine& line = lines[order[rank].second];
    if (rank > 0 && order[rank].first == order[rank - 1].first) {
      fold_line(sorted.back(), std::move(line), counting);
    } else {
      sorted.push_back(std::move(line));
    }
  }
  lines = std::move(sorted);
  if (!std::ranges::is_sorted(lines, {}, &BookLine::moves)) {
    std::ranges::sort(lines, {}, &BookLine::moves);
  }
}

std::string other_fields_json(const OtherFields& fields) {
  std::string json;
  for (const auto& [key, value] : fields) {
    json += ", " + json_quoted(key) + ": " + value;
  }
  return json;
}

std::string book_line_json(const BookLine& line) {
  std::string json = R"({"moves": ")" + line.moves + '"';
  if (!line.name.empty()) {
    json += ", \"name\": " + json_quoted(line.name);
  }
  if (line.score) {
    std::array<char, 32> digits{};  // Adding 0 turns -0 into 0.
    json += ", \"score\": ";
    json.append(digits.data(), std::to_chars(digits.begin(), digits.end(), *line.score + 0.0).ptr);
  }
  const auto add_unless_zero = [&json](const char* key, std::uint32_t value) {
    if (value != 0) {
      json += std::string(", \"") + key + "\": " + std::to_string(value);
    }
  };
  add_unless_zero("depth", line.depth);
  add_unless_zero("games", line.counts.games);
  add_unless_zero("wins", line.counts.wins);
  add_unless_zero("draws", line.counts.draws);
  add_unless_zero("losses", line.counts.losses);
  return json + other_fields_json(line.other_fields) + '}';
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

void tidy(BookFile& book) {
  sort_and_fold(book.lines, Counting::kAdd);
}

// Books that share an import are copies of one book, whose games must not be counted twice.
void merge(BookFile& book, BookFile more) {
  const bool related = std::ranges::any_of(
      more.imports, [&book](const std::string& import) { return book.imports.contains(import); });
  if (related) {
    tidy(book);
    tidy(more);
  }
  std::ranges::move(more.lines, std::back_inserter(book.lines));
  if (related) {
    sort_and_fold(book.lines, Counting::kKeepLarger);
  }
  book.imports.merge(more.imports);
  book.other_fields.merge(more.other_fields);
}

void write_book(const BookFile& book, const std::function<void(std::string_view)>& output) {
  std::size_t size = 0;
  const auto write = [&](const std::string& text) {
    size += text.size();
    if (size > kMaxBookBytes || text.size() > kMaxRecordBytes ||
        book.lines.size() > kMaxBookLines) {
      throw InputError("too_large", book.source + " would be too large to be read again");
    }
    output(text);
  };
  write(R"({"format": "outflank-book", "version": 1)" + other_fields_json(book.other_fields));
  if (!book.imports.empty()) {
    for (const std::string& fingerprint : book.imports) {
      write((&fingerprint == &*book.imports.begin() ? ", \"imports\": [" : ", ") +
            json_quoted(fingerprint));
    }
    write("]");
  }
  write(", \"lines\": [");
  for (const BookLine& line : book.lines) {
    write((&line == book.lines.data() ? "\n  " : ",\n  ") + book_line_json(line));
  }
  write("\n]}\n");
}

void write_book_file(const std::filesystem::path& path, const BookFile& book) {
  AtomicFile file(path);
  write_book(book, [&file](std::string_view text) { file.write(text); });
  file.commit();
}

}  // namespace outflank
