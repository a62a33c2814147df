#include "book/analysis/explanation.hpp"

#include <fmt/format.h>

#include "book/analysis/style.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {

std::vector<ClassicTerm> explain(const Query& query) {
  const Request request = approach_to(query).request;
  if (!request.classic || query.style.skill || request.board.is_over()) {
    return {};
  }
  return classic_terms(request.board, *request.classic);
}

std::string explanation_text(const std::vector<ClassicTerm>& terms, Color mover) {
  std::string text = fmt::format("{:<16}{:>6}{:>6}{:>7}{:>11}\n", "As it stands", color_name(mover),
                                 color_name(other(mover)), "Each", "For " + color_name(mover));
  double total = 0;
  for (const ClassicTerm& term : terms) {
    const bool level = term.player == term.opponent;
    text += fmt::format("{:<16}{:>6}{:>6}{:>+7.1f}{:>11}\n", term.name, term.player, term.opponent,
                        term.weight, level ? "0" : fmt::format("{:+.1f}", term.score()));
    total += term.score();
  }
  return text + fmt::format("{:<35}{:>+11.1f}\n", "total", total);
}

}  // namespace outflank
