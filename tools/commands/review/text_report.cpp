// A review for a terminal: a table, a graph and the verdict.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "book/analysis/result_text.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "tools/commands/result_words.hpp"
#include "tools/commands/review/report.hpp"

namespace outflank::review {
namespace {

constexpr int kGraphRows = 4;  // On each side of the axis.

std::string value_text(double score, ScoreKind kind) {
  return score_text({.score = score, .kind = kind}) + (kind == ScoreKind::kExact ? "   " : "");
}

// A proof of who wins does not say by how much.
std::string loss_text(const ReviewedMove& move) {
  return move.kind == ScoreKind::kWld ? fmt::format("~{:.0f}   ", move.loss)
                                      : value_text(move.loss, move.kind).substr(1);
}

std::string outcome_in_words(const Outcome& outcome) {
  if (outcome.margin == 0) {
    return "a draw";
  }
  const std::string margin =
      outcome.winner_only ? "" : " by " + decimal_text(std::abs(outcome.margin));
  return (outcome.margin > 0 ? "Black won" : "White won") +
         (outcome.ending == Ending::kResigned  ? " by resignation"
          : outcome.ending == Ending::kTimeout ? " on time"
                                               : margin);
}

std::string heading(const GameRecord& record) {
  std::string text =
      player_name(record, Color::kBlack) + " - " + player_name(record, Color::kWhite);
  for (const std::string& detail : {record.event, record.date}) {
    text += detail.empty() ? "" : ", " + detail;
  }
  const std::optional<Outcome> outcome = record.outcome();
  return printable(text) + ": " + (outcome ? outcome_in_words(*outcome) : "unfinished") + '\n';
}

std::string move_row(const ReviewedMove& move) {
  const bool is_best = move.loss == 0;
  const char* mark = !move.counted                ? "given"
                     : move.loss >= kBlunderDiscs ? "??"
                     : move.loss >= kMistakeDiscs ? "?"
                                                  : "";
  const std::string loss = is_best ? "" : loss_text(move);
  const std::string row = fmt::format(
      "{:>3} {:<5} {:<4} {:<4} {:>7} {:>6}  {:<8} {}",
      move.move == kPass ? "" : std::to_string(move.number), color_name(move.before.side),
      move_name(move.move), is_best ? "" : move_name(move.best),
      value_text(move.value_after(), move.kind), loss, kind_name(move.kind), mark);
  return row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
}

// A column a move, up for Black and down for White, in half rows.
std::string graph(const Review& review) {
  std::vector<double> values;
  double most = 2 * kGraphRows;
  for (const ReviewedMove& move : review.moves) {
    if (move.move != kPass) {
      values.push_back(move.value_after());
      most = std::max(most, std::abs(values.back()));
    }
  }
  const double step = std::ceil(most / kGraphRows);
  std::string text;
  for (int row = kGraphRows; row >= -kGraphRows; --row) {
    const char* side = row == kGraphRows ? "Black" : row == -kGraphRows ? "White" : "";
    std::string line =
        fmt::format("{:<5} {:>3} ", side, row % 2 == 0 ? decimal_text(std::abs(row * step)) : "");
    for (const double value : values) {
      const double filled = (row > 0 ? value : -value) / step - (std::abs(row) - 1);
      line += row == 0 ? "─" : filled >= 0.75 ? "█" : filled < 0.25 ? " " : row > 0 ? "▄" : "▀";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  text += "     move ";
  for (std::size_t number = 10; number <= values.size(); number += 10) {
    text += fmt::format("{:>10}", number);
  }
  return text + '\n';
}

std::string move_label(const ReviewedMove& move) {
  return fmt::format("move {}, {}'s {}", move.number, color_name(move.before.side),
                     move_name(move.move));
}

std::string verdict(const Review& review) {
  std::string text = review.opening.empty() ? "" : "Opening: " + printable(review.opening) + '\n';
  if (review.left_book) {
    text += "Left the book at " + move_label(review.moves[*review.left_book]) + '\n';
  }
  if (review.turning_move) {
    const ReviewedMove& move = review.moves[*review.turning_move];
    text += fmt::format("The result turned at {}: {} was better by {}{} ({})\n", move_label(move),
                        move_name(move.best), move.kind == ScoreKind::kWld ? "about " : "",
                        decimal_text(move.loss), kind_name(move.kind));
  }
  if (review.final_kind != ScoreKind::kExact || !review.record.game.position().board.is_over()) {
    text += fmt::format("The last position is worth {}{} to Black ({})\n",
                        review.final_kind == ScoreKind::kWld ? "a " : "",
                        trim(value_text(review.final_score, review.final_kind)),
                        kind_name(review.final_kind));
  }
  for (const Color side : {Color::kBlack, Color::kWhite}) {
    const Totals totals = review.totals(side);
    text += fmt::format("{} lost {:.2f} discs in {} moves (best: {}, mistakes: {}, blunders: {})\n",
                        color_name(side), totals.loss, totals.moves, totals.best_moves,
                        totals.mistakes, totals.blunders);
  }
  return text;
}

}  // namespace

std::string review_text(const Review& review) {
  std::string text = heading(review.record);
  if (!review.moves.empty()) {
    text += "\n  # side  move best   value   loss  kind      (value: for Black, after the move)\n";
    for (const ReviewedMove& move : review.moves) {
      text += move_row(move);
    }
    text += '\n' + graph(review);
  }
  return text + '\n' + verdict(review);
}

std::string summary_text(const Summary& summary) {
  std::string text =
      "games   won drawn  lost   moves  loss/game  loss/move  best  mistakes  blunders  player\n";
  for (const auto& [name, player] : summary) {
    const Totals& totals = player.totals;
    text +=
        fmt::format("{:>5} {:>5} {:>5} {:>5} {:>7} {:>10.2f} {:>10.2f} {:>4.0f}% {:>9} {:>9}  {}\n",
                    player.games, player.wins, player.draws, player.losses, totals.moves,
                    totals.loss / player.games, totals.average_loss(),
                    100.0 * totals.best_moves / std::max(totals.moves, 1), totals.mistakes,
                    totals.blunders, printable(name));
  }
  return text;
}

}  // namespace outflank::review
