#include "protocol/dialects/dialect.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/dialects/cassio/session.hpp"
#include "protocol/dialects/edax/session.hpp"
#include "protocol/dialects/gtp/session.hpp"
#include "protocol/dialects/json_lines/session.hpp"
#include "protocol/dialects/nboard/session.hpp"
#include "protocol/dialects/xboard/session.hpp"

namespace outflank {
namespace {

struct DialectRow {
  Dialect dialect;
  std::string_view name;
  bool (*can_open_session)(std::string_view first_line);
  std::unique_ptr<Session> (*make_session)(Client);
  bool opens_by_name = false;
};

// The first row that accepts a client's first line wins. GTP comes last and accepts any line,
// because it has an answer to a command that it does not know.
constexpr auto kDialects = std::to_array<DialectRow>({
    {Dialect::kNBoard, "nboard", nboard::can_open_session, nboard::make_session},
    {Dialect::kJson, "json", json::can_open_session, json::make_session},
    {Dialect::kEdax, "edax", edax::can_open_session, edax::make_session, true},
    {Dialect::kCassio, "cassio", cassio::can_open_session, cassio::make_session, true},
    {Dialect::kXboard, "xboard", xboard::can_open_session, xboard::make_session},
    {Dialect::kGtp, "gtp", [](std::string_view) { return true; }, gtp::make_session},
});

const DialectRow& row_of(Dialect dialect) {
  return *std::ranges::find(kDialects, dialect, &DialectRow::dialect);
}

}  // namespace

std::vector<std::string> dialect_names() {
  std::vector<std::string> names(kDialects.size());
  std::ranges::transform(kDialects, names.begin(), &DialectRow::name);
  return names;
}

std::string_view dialect_name(Dialect dialect) {
  return row_of(dialect).name;
}

std::optional<Dialect> find_dialect(std::string_view name) {
  const auto row = std::ranges::find(kDialects, name, &DialectRow::name);
  return row == kDialects.end() ? std::nullopt : std::optional(row->dialect);
}

Dialect detect_dialect(std::string_view first_line) {
  const auto accepts = [=](const DialectRow& row) { return row.can_open_session(first_line); };
  return std::ranges::find_if(kDialects, accepts)->dialect;
}

bool opens_by_name(Dialect dialect) {
  return row_of(dialect).opens_by_name;
}

std::unique_ptr<Session> make_session(Dialect dialect, Client client) {
  return row_of(dialect).make_session(std::move(client));
}

}  // namespace outflank
