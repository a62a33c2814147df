// Lets a service take the place of another program, with that program's levels and book.
#pragma once

#include <optional>

#include "protocol/session/service.hpp"

namespace outflank {

class QueryAdapter {
 public:
  virtual ~QueryAdapter() = default;

  // Sees each query first. It gives the whole answer, or may change what is asked and what is
  // heard.
  virtual std::optional<Result> adapt(Query& query, Service::Listener& listener) = 0;
};

}  // namespace outflank
