// Finds a command in a dialect's table.
#pragma once

#include <algorithm>
#include <string_view>

#include "book/io/text.hpp"

namespace outflank {

// The first row that has this name, or null. A row's `names` have blanks between them.
template <class Table>
const typename Table::value_type* find_row(const Table& table, std::string_view name) {
  const auto found = std::ranges::find_if(table, [name](const auto& row) {
    return std::ranges::count(split_words(row.names), name) != 0;
  });
  return found == table.end() ? nullptr : &*found;
}

}  // namespace outflank
