// When a card comes back: the Free Spaced Repetition Scheduler (FSRS) of Jarrett Ye, version 6,
// with its default parameters and a retention of 90%. An answer is wrong or right, which are its
// grades Again and Good.
#pragma once

#include <cstdint>

namespace outflank::fsrs {

struct Memory {
  double stability;   // The days after which the chance of recall has fallen to 90%.
  double difficulty;  // From 1 to 10.
};

Memory after_first_try(bool was_right);
Memory after_try(const Memory& before, std::int64_t whole_days_since_last, bool was_right);

int days_until_due(const Memory& memory);

}  // namespace outflank::fsrs
