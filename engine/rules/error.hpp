// The exception for everything that a user can get wrong.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace outflank {

// The message names the cause and the place. The code is a stable word for programs, such as
// "illegal_move". Whatever throws this has changed nothing.
class InputError : public std::runtime_error {
 public:
  InputError(std::string code, const std::string& message)
      : std::runtime_error(message), code_(std::move(code)) {}

  const std::string& code() const { return code_; }

 private:
  std::string code_;
};

}  // namespace outflank
