// The web page that shows reviews.
#include <fmt/format.h>

#include "embedded/review_page.hpp"
#include "protocol/json/review.hpp"
#include "tools/commands/review/report.hpp"

namespace outflank::review {
namespace {

constexpr std::string_view kDataMarker = "<!-- data -->";

}  // namespace

Page::Page(const std::filesystem::path& path) : file_(path) {
  file_.write(embedded::review_page().substr(0, embedded::review_page().find(kDataMarker)));
}

void Page::add(const Review& review) {
  write_data("game", review_json(review));
}

void Page::finish(const Summary& summary) {
  for (const auto& [name, player] : summary) {
    write_data("player", player_json(name, player));
  }
  file_.write(embedded::review_page().substr(embedded::review_page().find(kDataMarker) +
                                             kDataMarker.size()));
  file_.commit();
}

// These characters occur only within strings, where an escape means the same and is no markup.
void Page::write_data(std::string_view kind, const std::string& json) {
  std::string element = fmt::format(R"(<script type="application/json" class="{}">)", kind);
  for (const char c : json) {
    if (c == '<' || c == '>' || c == '&') {
      element += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      element += c;
    }
  }
  file_.write(element + "</script>\n");
}

}  // namespace outflank::review
