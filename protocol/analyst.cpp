#include "protocol/analyst.hpp"

#include "protocol/style.hpp"

namespace outflank {

struct Analyst::Parts {
  BookOptions options;
};

Analyst::Analyst(const BookOptions& options) : parts_(std::make_unique<Parts>(Parts{options})) {}
Analyst::~Analyst() = default;
Analyst::Analyst(Analyst&&) noexcept = default;
Analyst& Analyst::operator=(Analyst&&) noexcept = default;

Result Analyst::answer(Engine& engine, const Query& query, const std::stop_token& stop,
                       const ProgressFn& progress) const {
  return search_in_style(engine, query, stop, progress);
}

}  // namespace outflank
