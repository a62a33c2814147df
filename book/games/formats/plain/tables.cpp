// Tables with a heading, as CSV and its kin. Every row is a game of its own.
#include <algorithm>
#include <array>

#include "book/games/board_text.hpp"
#include "book/games/formats/plain/forms.hpp"
#include "book/games/formats/plain/words.hpp"
#include "book/io/text.hpp"

namespace outflank::plain {
namespace {

using Fields = std::vector<std::string>;

// Splits lines into fields. A quoted field may hold separators, doubled quotes and line ends.
class FieldSplitter {
 public:
  explicit FieldSplitter(char separator) : separator_(separator) {}

  void add_line(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
      std::string& field = fields_.back();
      if (in_quotes_ && line.substr(at, 2) == "\"\"") {
        field += line[++at];
      } else if (line[at] == '"' && (in_quotes_ || is_at_field_start_)) {
        in_quotes_ = !in_quotes_;
      } else if (line[at] == separator_ && !in_quotes_) {
        fields_.emplace_back();
        is_at_field_start_ = true;
        continue;
      } else {
        field += line[at];
      }
      is_at_field_start_ = is_at_field_start_ && is_blank(line[at]);
    }
    fields_.back() += ' ';
  }

  bool is_in_quotes() const { return in_quotes_; }

  Fields fields() const {
    Fields trimmed;
    for (const std::string& field : fields_) {
      trimmed.emplace_back(trim(field));
    }
    return trimmed;
  }

 private:
  char separator_;
  Fields fields_{""};
  bool in_quotes_ = false;
  bool is_at_field_start_ = true;
};

std::optional<TableHeading> parse_heading(std::string_view line) {
  constexpr std::size_t kLongestHeading = 16384;
  if (line.size() > kLongestHeading || is_square_at(line, 0) || has_joined_squares(line)) {
    return std::nullopt;
  }
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (line.find(separator) == line.npos) {
      continue;
    }
    FieldSplitter splitter(separator);
    splitter.add_line(line);
    TableHeading heading{.separator = separator, .columns = {}};
    for (const std::string& name : splitter.fields()) {
      heading.columns.push_back(detail_named(name));
    }
    if (std::ranges::count(heading.columns, std::optional(Detail::kMoves)) != 0) {
      return heading;
    }
  }
  return std::nullopt;
}

Fields take_fields(Page& page) {
  FieldSplitter splitter(page.table->separator);
  std::size_t size = 0;
  do {
    const std::optional<std::string> line = page.input.read_line();
    if (!line) {
      throw Error(ErrorCode::kBadGame, "the row is cut off: a quotation mark is never closed");
    }
    if ((size += line->size() + 1) > kMaxRecordBytes) {
      throw Error(ErrorCode::kTooLarge, "the row is over 1 MB long");
    }
    splitter.add_line(*line);
  } while (splitter.is_in_quotes());
  return splitter.fields();
}

// An empty row of a spreadsheet, or the rule under a heading in Markdown.
bool is_empty_row(const Fields& fields) {
  return std::ranges::all_of(
      fields, [](const std::string& field) { return field.find_first_not_of("-:") == field.npos; });
}

// Unquoted commas between the moves of the last column make more fields than there are headings.
void fit_to_columns(Fields& fields, const TableHeading& heading) {
  const std::size_t columns = heading.columns.size();
  while (fields.size() > columns && fields.back().empty()) {
    fields.pop_back();
  }
  const bool moves_run_on = fields.size() > columns && heading.columns.back() == Detail::kMoves &&
                            is_square_at(fields[columns - 1], 0);
  const bool reaches_moves =
      std::ranges::find(heading.columns, std::optional(Detail::kMoves)) - heading.columns.begin() <
      std::ssize(fields);
  if ((fields.size() > columns && !moves_run_on) || !reaches_moves) {
    throw Error(ErrorCode::kBadGame, "the row has " + std::to_string(fields.size()) +
                                         " fields, but the heading has " + std::to_string(columns));
  }
  for (std::size_t index = columns; index < fields.size(); ++index) {
    fields[columns - 1] += ' ' + fields[index];
  }
  fields.resize(columns);
}

bool means_unknown(const std::string& field) {
  constexpr std::array<std::string_view, 6> kWords{"", "na", "nan", "null", "none", "unknown"};
  return std::ranges::count(kWords, bare_key(field)) != 0;
}

Details details_of(const Fields& fields, const TableHeading& heading) {
  Details details;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (const std::optional<Detail> detail = heading.columns[index]) {
      std::string& value = details[*detail];
      // Beside "transcript", a column "moves" may only count them.
      if (value.empty() || (detail == Detail::kMoves && parse_decimal(value))) {
        value = fields[index];
      }
    }
  }
  return details;
}

}  // namespace

bool is_table_heading(Page& /*page*/, std::string_view line) {
  return parse_heading(line).has_value();
}

std::optional<GameRecord> read_table_heading(Page& page) {
  page.table = parse_heading(page.take_line());
  return std::nullopt;
}

bool is_table_row(Page& page, std::string_view line) {
  if (!page.table) {
    return false;
  }
  const char separator = page.table->separator;
  const auto separators = std::ranges::count(line, separator);
  const bool is_move_list = separators >= std::ssize(page.table->columns) &&
                            is_square_at(line, 0) && line[2] == separator &&
                            scan_move_list(line).unread.empty();
  const bool opens_quote = line.starts_with('"') && std::ranges::count(line, '"') % 2 == 1;
  return (separators > 0 && !is_move_list) || opens_quote;
}

bool is_numbered_table_line(Page& page, std::string_view line) {
  return line.size() > 1 && line[0] == '#' &&
         (is_digit(line[1])
              ? is_table_row(page, line)
              : !is_letter(line[1]) && line[1] != ' ' && is_table_heading(page, line));
}

std::optional<GameRecord> read_table_row(Page& page) {
  Fields fields = take_fields(page);
  if (is_empty_row(fields)) {
    return std::nullopt;
  }
  fit_to_columns(fields, *page.table);
  Details details = details_of(fields, *page.table);
  // No game ends with a margin of 1, so such a result only names the winner.
  if (const std::string result = details[Detail::kResult];
      result == "1" || result == "-1" || !parse_outcome(result)) {
    details[Detail::kWinner] = details[Detail::kWinner].empty() ? result : details[Detail::kWinner];
    details[Detail::kResult].clear();
  }
  GameRecord record = record_with(details);
  for (const Detail detail : {Detail::kBlackDiscs, Detail::kWinner}) {
    if (!record.result && !means_unknown(details[detail])) {
      throw Error(ErrorCode::kBadGame,
                  excerpt(details[detail]) +
                      " is no result; a result is like 37-27, a score counts discs, and the "
                      "winner is black, white, draw, 1, -1 or 0");
    }
  }
  const std::string& board = details[Detail::kBoard];
  const bool has_board = looks_like_board(board);
  if (details[Detail::kMoves].empty() && !has_board) {
    throw Error(ErrorCode::kBadGame, "the row has no moves");
  }
  record.game = has_board ? parse_move_list(details[Detail::kMoves], parse_board(board))
                          : parse_moves_or_board(details[Detail::kMoves]);
  if (!record.result) {
    record.result = scan_move_list(details[Detail::kMoves]).result;
  }
  return record;
}

}  // namespace outflank::plain
