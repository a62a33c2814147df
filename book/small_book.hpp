// The small book of the classic presets: 194 lines of eight moves.
#pragma once

#include <memory>

#include "book/book.hpp"

namespace outflank {

std::shared_ptr<const Book> small_book();  // Read on the first call.

}  // namespace outflank
