// Comparing a played move with the best one.
#pragma once

#include "book/analysis/review.hpp"

namespace outflank::review {

struct Value {
  double score;  // For the side to move.
  ScoreKind kind;
};

// Asks the analyst a query with the book off.
using Ask = std::function<Result(Query, const ProgressFn&)>;

// Values are rounded before they are compared, so that the printed ones add up.
double hundredths(double score);
int sign(double score);

// These fill in a move's best, score, loss and kind. A loss is the difference of two values on one
// scale: both from the book, both from one search of the position, or both exact.

// False if the book has no value for the move.
bool judge_by_book(ReviewedMove& move, const Book& book);

// `after` is what is known of the position after the move.
void judge_by_search(ReviewedMove& move, Value after, Query query, const Ask& ask);

}  // namespace outflank::review
