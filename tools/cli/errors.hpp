// Errors on stderr: sentences for people, or with --json-errors lines of JSON for programs.
#pragma once

#include <string>

#include "engine/rules/error.hpp"

namespace outflank::cli {

void write_errors_as_json(bool as_json);

std::string error_line(const Error& error);  // Without its end.
void print_error(const Error& error);

}  // namespace outflank::cli
