#include "tools/cli/errors.hpp"

#include <iostream>

#include "protocol/json/codec.hpp"

namespace outflank::cli {
namespace {

// The form of errors is kept in std::cerr itself, as its other formatting flags are.
long& json_errors_flag() {
  static const int index = std::ios_base::xalloc();
  return std::cerr.iword(index);
}

}  // namespace

void write_errors_as_json(bool as_json) {
  json_errors_flag() = as_json ? 1 : 0;
}

std::string error_line(const Error& error) {
  return json_errors_flag() != 0 ? json::error_reply(json::kNoId, error)
                                 : std::string("outflank: ") + error.what();
}

void print_error(const Error& error) {
  std::cout.flush();
  std::cerr << error_line(error) + '\n';
}

}  // namespace outflank::cli
