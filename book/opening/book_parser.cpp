// Reads a book's JSON without building a tree, which would cost several times the time and memory.
#include <algorithm>
#include <cmath>
#include <istream>
#include <limits>
#include <utility>

#include "book/games/game_reader.hpp"
#include "book/games/move_list.hpp"
#include "book/io/input.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "book/opening/book_file.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {
namespace {

constexpr int kMaxBookNesting = 32;

Error book_too_large(const std::string& name) {
  return {ErrorCode::kTooLarge, name + " is larger than a book may be, 512 MB"};
}

bool is_plain_transcript(std::string_view moves) {
  for (std::size_t at = 0; at + 1 < moves.size(); at += 2) {
    if (moves[at] < 'a' || moves[at] > 'h' || moves[at + 1] < '1' || moves[at + 1] > '8') {
      return false;
    }
  }
  return moves.size() % 2 == 0;
}

// Feeds the JSON parser and enforces the limits on size. The parser itself would gather a token of
// any length before it reported it.
class BookText : public std::streambuf {
 public:
  explicit BookText(ByteInput& bytes) : text_(bytes) {}

  const std::string& name() const { return text_.name(); }
  void begin_entry() { entry_bytes_ = 0; }

 private:
  int_type underflow() override {
    text_.skip(chunk_.size());
    if (entry_bytes_ > kMaxRecordBytes + kChunkBytes) {
      throw Error(ErrorCode::kTooLarge, name() + ":" + std::to_string(text_.line_number()) +
                                            ": an entry of the book is over 1 MB long");
    }
    chunk_ = text_.peek(kChunkBytes);
    entry_bytes_ += chunk_.size();
    if ((total_bytes_ += chunk_.size()) > kMaxBookBytes) {
      throw book_too_large(name());
    }
    setg(chunk_.data(), chunk_.data(), chunk_.data() + chunk_.size());
    return chunk_.empty() ? traits_type::eof() : traits_type::to_int_type(chunk_[0]);
  }

  static constexpr std::size_t kChunkBytes = 4096;

  TextInput text_;
  std::string chunk_;
  std::size_t entry_bytes_ = 0;
  std::size_t total_bytes_ = 0;
};

// Receives nlohmann's SAX events.
class BookParser {
 public:
  explicit BookParser(BookText& text) : text_(text) { book_.source = text.name(); }

  BookFile finish() {
    for (const char* required : {"format", "version", "lines"}) {
      if (!top_keys_.contains(required)) {
        fail(std::string("this is not a book: \"") + required + "\" is missing");
      }
    }
    return std::move(book_);
  }

  bool null() {
    const bool optional = in_entry() && key_ != "moves";
    return copying_ ? copy("null") : optional || wrong_type();
  }
  bool boolean(bool value) { return copying_ ? copy(value ? "true" : "false") : wrong_type(); }
  bool number_integer(std::int64_t value) {
    return copying_ ? copy(std::to_string(value)) : number(static_cast<double>(value));
  }
  bool number_unsigned(std::uint64_t value) {
    return copying_ ? copy(std::to_string(value)) : number(static_cast<double>(value));
  }
  bool number_float(double value, const std::string& text) {
    return copying_ ? copy(text) : number(value);
  }
  bool binary(const Json::binary_t& /*value*/) { return wrong_type(); }

  bool string(const std::string& value) {
    if (copying_) {
      return copy(json_line(value));
    }
    if (in_entry() && key_ == "moves") {
      read_moves(value);
    } else if (place_ == Place::kLine && key_ == "name") {
      book_.lines.back().name = value;
    } else if (place_ == Place::kGame && key_ == "players") {
      book_.counted_games.back().players = value;
    } else if (place_ == Place::kFingerprints) {
      (key_ == "imports" ? book_.imports : book_.counted_files).insert(value);
      text_.begin_entry();
    } else if (place_ == Place::kTop && key_ == "format") {
      if (value != "outflank-book") {
        fail("the format is " + excerpt(value) + ", not \"outflank-book\"");
      }
    } else {
      const std::optional<double> quoted_number = parse_decimal(value);
      return quoted_number ? number(*quoted_number) : wrong_type();
    }
    return true;
  }

  bool key(const std::string& name) {
    if (copying_) {
      append_copy(json_line(name) + ": ");
      return true;
    }
    key_ = name;
    const std::string_view word = name;
    if (place_ == Place::kLine) {
      copying_ = word != "moves" && word != "score" && word != "depth" && word != "name" &&
                 counter() == nullptr;
    } else if (place_ == Place::kGame) {
      if (word != "moves" && word != "players" && word != "plies" && counter() == nullptr) {
        fail("the key " + excerpt(name) + " is unknown");
      }
    } else {
      copying_ = word != "format" && word != "version" && !list_place();
      top_keys_.insert(name);
      text_.begin_entry();
    }
    return true;
  }

  bool start_object(std::size_t /*size*/) {
    if (copying_) {
      return open_copy("{");
    }
    if (place_ == Place::kOutside) {
      place_ = Place::kTop;
      return true;
    }
    if (place_ != Place::kLines && place_ != Place::kGames) {
      return wrong_type();
    }
    if (entries_read() == kMaxBookLines) {
      fail("a book may hold " + std::to_string(kMaxBookLines) + " of these at most");
    }
    if (place_ == Place::kLines) {
      book_.lines.emplace_back();
      place_ = Place::kLine;
    } else {
      book_.counted_games.emplace_back();
      place_ = Place::kGame;
    }
    text_.begin_entry();
    has_moves_ = false;
    return true;
  }

  bool end_object() {
    if (copying_) {
      return close_copy('}');
    }
    if (in_entry() && !has_moves_) {
      fail("\"moves\" is missing");
    }
    place_ = !in_entry() ? Place::kOutside : in_lines() ? Place::kLines : Place::kGames;
    return true;
  }

  bool start_array(std::size_t /*size*/) {
    if (copying_) {
      return open_copy("[");
    }
    if (place_ != Place::kTop || !list_place()) {
      return wrong_type();
    }
    place_ = *list_place();
    return true;
  }

  bool end_array() {
    if (copying_) {
      return close_copy(']');
    }
    place_ = Place::kTop;
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) {
    const bool is_other_format = place_ == Place::kOutside && top_keys_.empty();
    throw Error(ErrorCode::kBadBook,
                book_.source + ": " + json_error_cause(error.what()) +
                    (is_other_format ? "; `outflank book import` makes a book of games" : ""));
  }

 private:
  enum class Place : std::uint8_t { kOutside, kTop, kFingerprints, kLines, kLine, kGames, kGame };

  bool in_entry() const { return place_ == Place::kLine || place_ == Place::kGame; }
  bool in_lines() const { return place_ == Place::kLines || place_ == Place::kLine; }
  bool in_games() const { return place_ == Place::kGames || place_ == Place::kGame; }
  std::size_t entries_read() const {
    return in_lines() ? book_.lines.size() : book_.counted_games.size();
  }

  // Nothing unless the key is that of a list at the top.
  std::optional<Place> list_place() const {
    if (key_ == "imports" || key_ == "counted_files") {
      return Place::kFingerprints;
    }
    if (key_ == "counted_games") {
      return Place::kGames;
    }
    return key_ == "lines" ? std::optional(Place::kLines) : std::nullopt;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    std::string place = book_.source + ": ";
    if (in_lines() || in_games()) {
      place += "entry " + std::to_string(entries_read() + (in_entry() ? 0 : 1)) +
               (in_lines() ? " of \"lines\": " : " of \"counted_games\": ");
    }
    throw Error(ErrorCode::kBadBook, place + cause);
  }

  bool wrong_type() const {
    if (place_ == Place::kOutside) {
      fail("this is not a book, which is a JSON object");
    }
    if (place_ == Place::kLines || place_ == Place::kGames) {
      fail(R"(an entry is an object, such as {"moves": "f5d6"})");
    }
    const bool is_text = key_ == "moves" || key_ == "name" || key_ == "players" || key_ == "format";
    fail(excerpt(key_) + " must be " + (is_text ? "text" : list_place() ? "a list" : "a number"));
  }

  std::uint32_t* counter() {
    GameCounts& counts = in_lines() ? book_.lines.back().counts : book_.counted_games.back().counts;
    return key_ == "games"    ? &counts.games
           : key_ == "wins"   ? &counts.wins
           : key_ == "draws"  ? &counts.draws
           : key_ == "losses" ? &counts.losses
                              : nullptr;
  }

  std::uint32_t whole_number(double value, std::uint32_t most) const {
    if (value < 0 || value > most || value != std::floor(value)) {
      fail(excerpt(key_) + " must be a whole number from 0 to " + std::to_string(most));
    }
    return static_cast<std::uint32_t>(value);
  }

  bool number(double value) {
    if (place_ == Place::kTop && key_ == "version") {
      if (value != 1 && value != 2) {
        fail("this program reads books of version 1 or 2, not " + decimal_text(value));
      }
      return true;
    }
    if (!in_entry()) {
      return wrong_type();
    }
    if (std::string_view(key_) == "score") {
      if (std::abs(value) > kMaxDiscs) {
        fail("\"score\" must be from -64 to 64 discs");
      }
      book_.lines.back().score = value;
    } else if (std::string_view(key_) == "depth") {
      book_.lines.back().depth = static_cast<int>(whole_number(value, kSquareCount));
    } else if (std::string_view(key_) == "plies") {
      book_.counted_games.back().plies = static_cast<int>(whole_number(value, kSquareCount));
    } else if (std::uint32_t* const count = counter()) {
      *count = whole_number(value, std::numeric_limits<std::uint32_t>::max());
    } else {
      return wrong_type();
    }
    return true;
  }

  void read_moves(const std::string& text) {
    has_moves_ = true;
    try {
      (in_lines() ? book_.lines.back().moves : book_.counted_games.back().moves) =
          is_plain_transcript(text) ? text : transcript(parse_move_list(text).moves());
    } catch (const Error& error) {
      fail(excerpt(text) + ": " + error.what());
    }
  }

  // The value of an unknown key is put together again as text.
  void append_copy(std::string_view text) {
    if (!copy_.empty() && copy_.back() != '{' && copy_.back() != '[' && copy_.back() != ' ') {
      copy_ += ", ";
    }
    copy_ += text;
  }

  bool copy(std::string_view text) {
    append_copy(text);
    return keep_copy_if_whole();
  }

  bool open_copy(std::string_view bracket) {
    if (++copy_depth_ > kMaxBookNesting) {
      fail(excerpt(key_) + " is nested more than " + std::to_string(kMaxBookNesting) + " deep");
    }
    append_copy(bracket);
    return true;
  }

  bool close_copy(char bracket) {
    --copy_depth_;
    copy_ += bracket;
    return keep_copy_if_whole();
  }

  bool keep_copy_if_whole() {
    if (copy_depth_ == 0) {
      OtherFields& fields = in_entry() ? book_.lines.back().other_fields : book_.other_fields;
      fields[key_] = std::exchange(copy_, {});
      copying_ = false;
    }
    return true;
  }

  BookText& text_;
  BookFile book_;
  Place place_ = Place::kOutside;
  std::string key_;
  std::set<std::string> top_keys_;
  bool has_moves_ = false;
  bool copying_ = false;
  int copy_depth_ = 0;
  std::string copy_;
};

BookFile read_book(ByteInput bytes) {
  if (is_edax_book(bytes)) {
    throw Error(ErrorCode::kBadBook,
                bytes.name() +
                    ": this is an Edax book; `outflank book import` turns it into "
                    "one of ours");
  }
  BookText text(bytes);
  BookParser parser(text);
  std::istream stream(&text);
  Json::sax_parse(stream, &parser, Json::input_format_t::json,
                  /*strict=*/true, /*ignore_comments=*/true);
  return parser.finish();
}

}  // namespace

BookFile parse_book(std::string_view json, const std::string& source) {
  return read_book({source, std::string(json)});
}

BookFile read_book_file(const std::filesystem::path& path) {
  std::error_code error;
  if (const auto size = std::filesystem::file_size(path, error); !error && size > kMaxBookBytes) {
    throw book_too_large(printable(path.string()));
  }
  return read_book(ByteInput(path));
}

}  // namespace outflank
