#include "book/games/formats/pgn.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "book/games/board_text.hpp"
#include "book/games/move_list.hpp"
#include "book/games/scanning.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {
namespace pgn {
namespace {

constexpr std::size_t kLineWidth = 80;

using Tags = std::map<std::string, std::string, std::less<>>;  // Keys are in lower case.

std::string_view tag_key(std::string_view text) {
  return leading(text.substr(1), [](char c) { return is_alphanumeric(c) || c == '_'; });
}

// The Termination tag, in the order of Ending.
constexpr std::array<std::string_view, 4> kTerminations{"", "resignation", "time forfeit",
                                                        "agreement"};

// The length of the quotation mark at the front, which a word processor may have changed; or 0.
std::size_t quote_length(std::string_view text) {
  for (const std::string_view mark : {"\"", "“", "”", "„", "‘", "’", "«", "»", "＂", "'"}) {
    if (text.starts_with(mark)) {
      return mark.size();
    }
  }
  return 0;
}

// Removes a value, its closing mark and the bracket from the front of `text`.
std::optional<std::string> take_tag_value(std::string_view& text, bool any_mark_closes) {
  std::string value;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t mark = any_mark_closes || text[at] == '"' ? quote_length(text.substr(at)) : 0;
    if (mark != 0 && trim(text.substr(at + mark)).starts_with(']')) {
      text.remove_prefix(text.find(']', at) + 1);
      return value;
    }
    const bool escaped = text.substr(at, 2) == "\\\"" || text.substr(at, 2) == "\\\\";
    value += text[at += escaped ? 1 : 0];
  }
  return std::nullopt;
}

// Reads the tags at the front of a line, and returns the rest of it. Nothing if one is cut off.
std::optional<std::string_view> read_tags(std::string_view line, Tags& tags) {
  bool has_mixed_marks = false;
  while (starts_with_pgn_tag(line = trim(line))) {
    const std::string key = lower_case(tag_key(line));
    line = trim(line.substr(1 + key.size()));
    const bool has_plain_mark = line.starts_with('"');
    line.remove_prefix(quote_length(line));
    std::optional<std::string> value = take_tag_value(line, !has_plain_mark || has_mixed_marks);
    if (!value) {
      has_mixed_marks = true;
      value = take_tag_value(line, /*any_mark_closes=*/true);
    }
    const bool unknown = !value || value == "?" || value == "????.??.??";
    tags.try_emplace(key, unknown ? "" : *value);
    if (!value) {
      return std::nullopt;
    }
  }
  return line;
}

// The moves of a game and their comments, without variations and annotations.
class MoveText {
 public:
  void add(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
      const char c = line[at];
      if (in_comment_) {
        in_comment_ = c != '}';
        comments_.back().text += in_comment_ ? c : ' ';
      } else if (c == '{') {
        in_comment_ = true;
        comments_.push_back({text_.size(), variations_ > 0, ""});
      } else if (c == ';') {
        comments_.push_back({text_.size(), variations_ > 0, std::string(line.substr(at + 1))});
        break;
      } else if (c == '(' || c == ')') {
        variations_ = std::max(variations_ + (c == '(' ? 1 : -1), 0);
      } else if (c == '$') {
        at = std::min(line.find_first_not_of("0123456789", at + 1), line.size()) - 1;
      } else if (variations_ == 0) {
        text_ += c;
      }
    }
    text_ += '\n';
    if (in_comment_) {
      comments_.back().text += ' ';
    }
  }

  // The record has its moves already.
  void add_comments_to(GameRecord& record) const {
    std::size_t scanned = 0;
    int moves = 0;
    for (const Comment& comment : comments_) {
      const ScannedMoves between =
          scan_move_list(std::string_view(text_).substr(scanned, comment.place - scanned));
      moves +=
          static_cast<int>(std::ssize(between.moves) - std::ranges::count(between.moves, kPass));
      scanned = comment.place;
      record.add_comment(moves, comment.is_in_variation ? std::string_view() : trim(comment.text));
    }
  }

  const std::string& text() const { return text_; }
  bool is_open() const { return in_comment_ || variations_ > 0; }

  bool ends_with_result() const {
    const std::string last = last_word();
    return !is_open() && (last == "*" || (last.find('-') != last.npos && parse_outcome(last)));
  }

  // After a move's number, or after the letter of its square.
  bool ends_in_mid_move() const {
    const std::string last = last_word();
    const std::size_t after_number = last.find_first_not_of("0123456789.");
    const bool is_letter_of_square = !last.empty() && after_number == last.size() - 1 &&
                                     to_lower(last.back()) >= 'a' && to_lower(last.back()) <= 'h';
    return is_letter_of_square || (!last.empty() && is_digit(last[0]) && after_number == last.npos);
  }

 private:
  struct Comment {
    std::size_t place;  // In text_.
    bool is_in_variation;
    std::string text;
  };

  std::string last_word() const {
    constexpr std::size_t kReach = 64;  // It is asked after every line.
    const std::string tail = plain_typography(
        trim(std::string_view(text_).substr(text_.size() - std::min(text_.size(), kReach))));
    return tail.substr(tail.find_last_of(" \t\n") + 1);
  }

  std::string text_;
  std::vector<Comment> comments_;
  bool in_comment_ = false;
  int variations_ = 0;
};

Error cut_off(const std::string& place) {
  return {ErrorCode::kBadGame, "the PGN game is cut off " + place};
}

void read_result(GameRecord& record, Tags& tags, const ScannedMoves& list) {
  for (const std::optional<Outcome>& result :
       {parse_outcome(tags["margin"]), parse_outcome(tags["result"]), list.result}) {
    record.result = record.result ? record.result : result;
  }
  const std::string termination = lower_case(tags["termination"]);
  for (std::size_t ending = 1; record.result && ending < kTerminations.size(); ++ending) {
    if (termination.starts_with(kTerminations[ending].substr(0, 4))) {
      record.result->ending = static_cast<Ending>(ending);
    }
  }
}

GameRecord make_record(Tags& tags, const MoveText& moves) {
  const std::string variant = lower_case(tags["variant"]);
  if (variant.find("anti") != variant.npos || variant.find("10") != variant.npos) {
    throw Error(ErrorCode::kUnsupportedGame,
                "the variant " + excerpt(variant) + " is another game; only 8x8 Othello is read");
  }
  if (moves.is_open()) {
    throw cut_off("in a comment or variation that is never closed");
  }
  GameRecord record{.game = tags["fen"].empty() ? Game() : Game(parse_board(tags["fen"])),
                    .black = tags["black"],
                    .white = tags["white"],
                    .date = tags["date"],
                    .event = tags["event"],
                    .black_rating = tags[tags.contains("blackelo") ? "blackelo" : "blackrating"],
                    .white_rating = tags[tags.contains("whiteelo") ? "whiteelo" : "whiterating"],
                    .komi = parse_decimal(tags["komi"]).value_or(0)};
  ScannedMoves list = scan_move_list(moves.text());
  const bool ends_in_mid_move =
      !list.result && moves.ends_in_mid_move() && trim(list.unread).size() <= 1;
  if (ends_in_mid_move) {
    list.unread.clear();
  }
  play_move_list(record.game, list);
  if (ends_in_mid_move && !record.game.position().board.is_over()) {
    throw cut_off("at move " + std::to_string(record.game.next_move_number()));
  }
  read_result(record, tags, list);
  moves.add_comments_to(record);
  return record;
}

// A tag without a value is left out.
void write_tag(std::string& out, std::string_view key, std::string_view value) {
  if (!value.empty()) {
    out.append("[").append(key) += " \"" + backslashed(value, '"') + "\"]\n";
  }
}

std::string result_text(const std::optional<Outcome>& outcome) {
  if (!outcome) {
    return "*";
  }
  const double black = (kMaxDiscs + outcome->margin) / 2;
  if (outcome->winner_only || black != std::floor(black) || black < 0 || black > kMaxDiscs) {
    return outcome->margin > 0 ? "1-0" : "0-1";
  }
  return decimal_text(black) + '-' + decimal_text(kMaxDiscs - black);
}

void write_moves(std::string& out, const GameRecord& record, const std::string& result) {
  const Game& game = record.game;
  std::size_t line_start = out.size();
  const auto write = [&](const std::string& words) {
    if (out.size() - line_start + words.size() >= kLineWidth) {
      out += '\n';
      line_start = out.size();
    } else if (out.size() > line_start) {
      out += ' ';
    }
    out += words;
  };
  const auto write_comment = [&](std::size_t moves_before) {
    std::string text = printable(record.comment_after(moves_before));
    std::ranges::replace(text, '}', ')');  // A comment has no escapes.
    if (!trim(text).empty()) {
      write('{' + std::string(trim(text)) + '}');
    }
  };
  write_comment(0);
  int number = 0;
  for (std::size_t index = 0; index < game.moves().size(); ++index) {
    const std::string move = game.moves()[index] == kPass ? "--" : move_name(game.moves()[index]);
    if (game.positions()[index].side == Color::kBlack) {
      write(std::to_string(++number) + ". " + move);
    } else {
      write(index == 0 ? std::to_string(++number) + "... " + move : move);
    }
    write_comment(index + 1);
  }
  write(result);
}

}  // namespace
}  // namespace pgn

bool starts_with_pgn_tag(std::string_view text) {
  if (text.size() < 2 || text[0] != '[' || !is_letter(text[1])) {
    return false;
  }
  constexpr std::size_t kReach = 256;  // It is asked at every tag of a line.
  const std::string_view key = pgn::tag_key(text);
  const std::string_view rest = text.substr(1 + key.size(), kReach);
  const std::string_view value = trim(rest.substr(0, rest.find('\n')));
  const bool is_cut_in_key = value.empty() && std::ranges::all_of(key, is_letter);
  const bool is_apostrophe = rest.starts_with('\'') || rest.starts_with("’");  // "[Ann's game]"
  return is_cut_in_key || (pgn::quote_length(value) != 0 && !is_apostrophe);
}

GameRecord read_pgn(TextInput& input) {
  pgn::Tags tags;
  pgn::MoveText moves;
  bool in_moves = false;
  bool after_blank = false;
  bool has_cut_tag = false;
  std::size_t size = 0;
  // Some archives close a game with nothing but a blank line.
  while (const auto line = in_moves && after_blank && !moves.is_open() ? input.peek_optional_line()
                                                                       : input.peek_line()) {
    const std::string_view text = trim(*line);
    const bool is_tag = starts_with_pgn_tag(text);
    const bool repeats_tag = is_tag && tags.contains(lower_case(pgn::tag_key(text)));
    if ((in_moves && (is_tag || text == "[")) || (repeats_tag && (after_blank || has_cut_tag))) {
      break;
    }
    if ((size += line->size() + 1) > kMaxRecordBytes) {
      throw Error(ErrorCode::kTooLarge, "the game is over 1 MB long");
    }
    after_blank = text.empty();
    const std::optional<std::string_view> rest =
        text.starts_with('%') ? "" : pgn::read_tags(text, tags);
    has_cut_tag = has_cut_tag || !rest || text == "[";
    const bool has_moves = rest && !rest->empty() && text != "[";
    if (has_moves) {
      moves.add(*rest);
      in_moves = true;
    }
    input.read_line();
    if (has_moves && moves.ends_with_result()) {
      break;
    }
  }
  if (has_cut_tag) {
    throw pgn::cut_off("inside a tag");
  }
  if (!in_moves && !tags.contains("fen") && input.peek(1).empty()) {
    throw pgn::cut_off("before its moves");
  }
  return pgn::make_record(tags, moves);
}

std::string write_pgn(const GameRecord& record) {
  const std::optional<Outcome> outcome = record.outcome();
  const std::string result = pgn::result_text(outcome);
  std::string out;
  pgn::write_tag(out, "Event", record.event.empty() ? "?" : record.event);
  pgn::write_tag(out, "Date", record.date.empty() ? "????.??.??" : record.date);
  pgn::write_tag(out, "Black", record.black.empty() ? "?" : record.black);
  pgn::write_tag(out, "White", record.white.empty() ? "?" : record.white);
  pgn::write_tag(out, "Result", result);
  pgn::write_tag(out, "BlackElo", record.black_rating);
  pgn::write_tag(out, "WhiteElo", record.white_rating);
  if (outcome) {
    pgn::write_tag(out, "Termination",
                   pgn::kTerminations[static_cast<std::size_t>(outcome->ending)]);
  }
  if (outcome && !outcome->winner_only && parse_outcome(result)->winner_only) {
    pgn::write_tag(out, "Margin", margin_text(outcome->margin));
  }
  if (record.komi != 0) {
    pgn::write_tag(out, "Komi", margin_text(record.komi));
  }
  if (record.game.start() != Position{}) {
    pgn::write_tag(out, "FEN", fen_text(record.game.start()));
  }
  out += '\n';
  pgn::write_moves(out, record, result);
  return out + '\n';
}

}  // namespace outflank
